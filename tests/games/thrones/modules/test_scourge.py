"""Targaryen's house power."""

import pytest

from moothall.games.thrones.modules.house_powers.module import march_window
from moothall.games.thrones.state import Garrison
from tests.games.thrones.battles import SHIP, F, K, back, hold_only, lost, orders, strengths
from tests.games.thrones.modules.house_rules import bot, eight_houses
from tests.games.thrones.modules.staging import DRAGON, TARGARYEN, commanders, east, reload, with_essos


@pytest.fixture
def table():
    """One dragon of strength 3 holds Volantis, with its port."""
    table = eight_houses("house-powers")
    table.state.homes = {}
    east(table).dragon_strength = 3
    table.put(TARGARYEN, "volantis", DRAGON, order="march-plus-one")
    table.put(TARGARYEN, "port-of-volantis", SHIP)
    return table


def strike(table, area=None):
    table.run(march_window())
    table.answer(TARGARYEN, "scourge")
    if area:
        table.answer(TARGARYEN, area)


def burnt(table, area):
    if (TARGARYEN, "pyromancer-icon") in table.asked:
        table.answer(TARGARYEN, "barrel")
    return area not in table.game.board.castles


@pytest.mark.rule("house-powers.21", "house-powers.22", "house-powers.26")
def test_each_unrouted_dragon_burns_a_different_castle_and_stays_put(table):
    table.put(TARGARYEN, "volantis", DRAGON)
    table.put(TARGARYEN, "myr", DRAGON, routed=True)
    table.state.power_tokens["harrenhal"] = "stark"
    table.state.neutral_forces["the-reach"] = 4
    strike(table)
    assert not {"riverrun", "blackwater"} & set(table.options(TARGARYEN))
    assert bot(table, TARGARYEN) == "harrenhal"
    table.answer(TARGARYEN, "the-reach")
    assert not burnt(table, "the-reach")
    assert "the-reach" not in table.options(TARGARYEN)
    table.answer(TARGARYEN, "harrenhal")
    assert burnt(table, "harrenhal")
    assert (table.game.board.areas["harrenhal"].barrels, table.game.controller("harrenhal")) == (1, "stark")
    assert (table.asked, len(table.units("volantis")), orders(table)) == (
        [],
        2,
        {"volantis": "march-plus-one"},
    )


@pytest.mark.rule("house-powers.26")
def test_support_can_outmatch_a_neutral_force_which_stays(table):
    table.state.neutral_forces["the-reach"] = 4
    table.put("tyrell", "highgarden", F, order="support")
    strike(table, "the-reach")
    back(table, "tyrell", highgarden=TARGARYEN)
    assert burnt(table, "the-reach")
    assert table.state.neutral_forces == {"the-reach": 4}


@pytest.mark.rule("house-powers.23")
def test_those_who_flee_retreat_without_casualties(table):
    table.put("stark", "harrenhal", F, "siege-engine", order="support")
    strike(table, "harrenhal")
    assert table.question("stark").form.default() is None
    table.answer("stark", "riverrun")
    assert burnt(table, "harrenhal")
    assert (table.units("riverrun"), lost(table, "stark")) == (["stark footman routed"], ["siege-engine"])
    assert "harrenhal" not in orders(table)


@pytest.mark.rule("house-powers.22", "house-powers.23", "house-powers.24")
def test_a_garrison_must_fight_and_a_winning_dragon_takes_nothing(table):
    table.put("stark", "harrenhal", F)
    table.state.garrisons["harrenhal"] = Garrison("stark", 1)
    strike(table, "harrenhal")
    reload(table, "stark")
    table.answer("stark", "riverrun")
    assert (strengths(table), burnt(table, "harrenhal"), table.game.controller("harrenhal")) == (
        (3, 2),
        True,
        None,
    )
    assert (table.units("volantis"), orders(table)) == (["targaryen dragon"], {"volantis": "march-plus-one"})
    assert table.units("port-of-volantis") == ["targaryen ship"]


@pytest.mark.rule("house-powers.24")
@pytest.mark.parametrize(
    ("card", "left"), [("ser-rodrick-cassel", ["targaryen dragon routed"]), ("eddard-stark", [])]
)
def test_a_beaten_dragon_burns_nothing(table, card, left):
    table.put("stark", "harrenhal", K, K)
    hold_only(table, "stark", card)
    strike(table, "harrenhal")
    table.answer("stark", None)
    assert (burnt(table, "harrenhal"), table.units("volantis")) == (False, left)


@pytest.mark.rule("house-powers.25")
def test_a_ban_on_marching_is_a_ban_on_striking():
    table = with_essos(7, modules=["house-powers"])
    vassal = next(iter(commanders(table)))
    commanders(table)[vassal] = TARGARYEN
    table.put(TARGARYEN, "volantis", DRAGON)
    table.put(vassal, "harrenhal", F)
    table.put("stark", "moat-cailin", F)
    table.run(march_window())
    while table.asked[0][0] != TARGARYEN:
        table.answer(table.asked[0][0], None)
    table.answer(TARGARYEN, "scourge")
    assert {"harrenhal", "moat-cailin"} & set(table.options(TARGARYEN)) == {"moat-cailin"}
