from itertools import groupby

import pytest

from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.round import action_phase, game_round
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import orders, play_defaults


@pytest.mark.rule("T.round.1", "T.round.2", "T.round.3")
def test_a_game_is_ten_rounds_and_all_but_the_first_open_with_westeros_cards():
    table = Table(3, bare=False)
    table.run(game_round())
    play_defaults(table)
    kinds = (told.event.kind.partition(".")[2] for outcome in table.outcomes for told in outcome.told)
    landmarks = ("round-began", "westeros-revealed", "orders-revealed", "game-ended")
    story = [kind for kind, _ in groupby(kind for kind in kinds if kind in landmarks)]
    assert story == ["round-began", "orders-revealed", *landmarks[:3] * 9, "game-ended"]
    assert [event.round for event in table.events("round-began")] == list(range(1, 11))
    assert table.state.round == 10


@pytest.mark.rule("T.round.1", "T.round.4", "T.round.5", "T.consolidate.1")
def test_the_parts_of_a_round_come_in_order():
    table = Table()
    table.state.round = 2
    table.stack("westeros-1", "a-throne-of-blades")
    table.stack("westeros-2", "game-of-thrones")
    table.stack("westeros-3", "web-of-lies")
    table.put("baratheon", "dragonstone", "footman")
    table.put("stark", "winterfell", "footman")
    table.put("tyrell", "searoad-marches", "footman")
    table.put("lannister", "lannisport", "footman")
    table.run(game_round())
    table.answer("baratheon", None)
    table.answer("baratheon", {"dragonstone": "special-consolidate-power"})
    table.answer("stark", {"winterfell": "march"})
    table.answer("tyrell", {"searoad-marches": "raid"})
    table.answer("lannister", {"lannisport": "consolidate-power"})
    assert len(orders(table)) == 4
    assert play_defaults(table, until="consolidate") == [
        ("lannister", "raven"),
        ("tyrell", "raid"),
        ("stark", "march"),
    ]
    assert table.asked == [("baratheon", "consolidate")]


@pytest.mark.rule("T.round.6", "T.round.5")
def test_clean_up_clears_orders_and_bans_stands_units_up_and_readies_the_raven():
    table = Table()
    table.put("lannister", "lannisport", "footman", order="support")
    table.put("lannister", "lannisport", "knight", routed=True)
    table.state.banned, table.state.used_tokens = ["raid"], ["messenger-raven"]
    table.run(action_phase())
    assert (orders(table), table.units("lannisport")) == ({}, ["lannister footman", "lannister knight"])
    table.run(game_round())
    table.answer("lannister", {"lannisport": "raid"})
    assert table.asked == [("lannister", "raven")]


@pytest.mark.rule("T.round.2")
def test_the_first_question_of_a_game_is_for_orders():
    table = Table(bare=False)
    table.run(game_round(), until=assign_orders())
    assert (table.asked, table.state.threat, table.state.westeros_cards) == ([], 2, {})
