"""The standard bot as Targaryen, and against it."""

import pytest

from moothall.games.thrones.bidding import auction
from moothall.games.thrones.expansions.mother.deck_four import loyalty_turn
from moothall.games.thrones.expansions.mother.rules import essos
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.steps.westeros import resolve_westeros_cards, reveal_westeros_cards
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import F, K, attack, battle, play
from tests.games.thrones.shortcuts import bid, play_defaults

ESSOS = {"scenario": "mother-of-dragons-essos", "players": 8}


def table_with(dragon_strength=0, **loyalty):
    table = Table(bare=False, **ESSOS)
    table.state.units = {}
    state = essos.state(table.game)
    state.dragon_strength = dragon_strength
    state.loyalty = {area.replace("_", "-"): count for area, count in loyalty.items()}
    return table


def destinations(table, ask, house):
    table.run(march_turn(house))
    return {move["to"] for move in ask(table, house)["moves"]}


@pytest.mark.parametrize("area", ["the-stony-shore", "the-arbor"])
def test_a_dragon_flies_to_loyalty(ask, area):
    table = table_with(**{area: 1})
    table.put("targaryen", "norvos", "dragon", order="march")
    assert destinations(table, ask, "targaryen") == {area}


@pytest.mark.parametrize(("strength", "attacks"), [(0, False), (5, True)])
def test_a_dragon_attacks_only_when_grown(ask, strength, attacks):
    table = table_with(strength, the_stony_shore=3)
    table.put("targaryen", "norvos", "dragon", order="march")
    table.put("stark", "the-stony-shore", K)
    assert ("the-stony-shore" in destinations(table, ask, "targaryen")) is attacks


def test_it_wins_pentos_back(ask):
    table = table_with(5)
    table.put("targaryen", "norvos", "dragon", order="march")
    del table.state.garrisons["pentos"]
    table.put("stark", "pentos", F)
    assert destinations(table, ask, "targaryen") == {"pentos"}


@pytest.mark.parametrize("area", ["the-stony-shore", "castle-black"])
def test_another_house_stands_guard_over_loyalty(ask, area):
    table = table_with(**{area: 2})
    table.put("targaryen", "norvos", "dragon", order="march")
    table.put("stark", "winterfell", K, order="march")
    table.put("stark", "moat-cailin", F)
    table.put("stark", "white-harbor", F)
    assert destinations(table, ask, "stark") == {area}


def test_it_pays_to_put_loyalty_where_nobody_guards_it(ask):
    table = table_with()
    table.put("stark", "moat-cailin", K, K)
    table.stack("westeros-4", "empty-promises")
    table.run(reveal_westeros_cards(), resolve_westeros_cards())
    play_defaults(table, until="pay")
    table.answer("targaryen", ask(table, "targaryen"))
    assert ask(table, "targaryen") == ["the-mountains-of-the-moon"]


def test_a_rival_moves_loyalty_under_guard_and_targaryen_pays_to_undo_it(ask):
    table = table_with(castle_black=1)
    table.put("stark", "karhold", K, K)
    table.run(loyalty_turn("lannister", "scattering-dissent", 1))
    move = ask(table, "lannister")
    assert move == {"from": "castle-black", "to": "karhold"}
    table.answer("lannister", move)
    assert ask(table, "targaryen") is True


def test_it_saves_its_power_rather_than_bid_for_a_track(ask):
    table = table_with()
    table.run(auction("kings-court"))
    assert ask(table, "targaryen") == 0


def test_it_shares_its_bid_to_outbid_the_leader(ask):
    table = table_with()
    table.put("stark", "white-harbor", F)
    table.run(auction("kings-court"))
    bid(table, targaryen=2, stark=4, tyrell=3)
    assert ask(table, "targaryen") == ["tyrell", "tyrell"]


@pytest.mark.parametrize(("defenders", "discards"), [([F], False), ([K, F], True)])
def test_viserys_spends_a_card_only_to_win(ask, defenders, discards):
    table = battle(("targaryen", K), ("stark", *defenders), "harrenhal", **ESSOS)
    attack(table, "harrenhal")
    play(table, "viserys-targaryen", "ser-rodrick-cassel")
    assert (ask(table, "targaryen") is not None) is discards
