"""The standard bot in A Feast for Crows."""

import pytest

from moothall.engine import Secret
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.expansions.feast.rules import rules
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.steps.westeros import resolve_westeros_cards, reveal_westeros_cards
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import K


def holding(house, *cards):
    table = Table(4, scenario="a-feast-for-crows")
    rules.state(table.game).hands[house] = [Secret(card, (house,)) for card in cards]
    return table


@pytest.mark.parametrize(("card", "goes"), [("take-the-black", True), ("the-raven", False)])
def test_it_marches_for_an_objective(ask, card, goes):
    table = holding("lannister", card)
    table.put("lannister", "karhold", K, order="march")
    table.put("stark", "winterfell", K, K)
    table.state.power_tokens["karhold"] = "lannister"
    table.state.round = table.state.last_round
    table.put("lannister", "the-narrow-sea", "ship")
    table.put("lannister", "the-shivering-sea", "ship")
    table.state.power_tokens["white-harbor"] = "baratheon"
    table.run(march_turn("lannister"))
    assert ("castle-black" in [move["to"] for move in ask(table, "lannister")["moves"]]) is goes


def test_it_gives_up_the_objective_that_is_furthest_off(ask):
    table = holding("stark", "take-the-black", "arbor-gold", "crossing-guard")
    table.put("stark", "winterfell", K)
    table.stack("westeros-1-ffc", "shifting-ambitions")
    table.run(reveal_westeros_cards(), resolve_westeros_cards())
    assert ask(table, "stark") == "arbor-gold"


def test_it_bids_more_for_a_token_that_scores(ask):
    def offered(card):
        table = holding("stark", card)
        table.run(auction("iron-throne"))
        return ask(table, "stark")

    assert offered("the-throne") >= offered("the-raven") + 2
