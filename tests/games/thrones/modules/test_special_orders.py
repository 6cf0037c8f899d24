"""Martell's assassins, Baratheon's Bastions and Lannister's bribes."""

import pytest

from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.sea_orders import BANK_ORDER
from moothall.games.thrones.modules.special_units import module
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.round import action_phase, advance_round, planning_phase, westeros_phase
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import SHIP, F, K, attack, finish, refused, strengths
from tests.games.thrones.modules.house_rules import bot, eight_houses, pieces
from tests.games.thrones.modules.staging import commanders, reload, with_vassals
from tests.games.thrones.shortcuts import play_defaults

CP, MURDER = "consolidate-power", "assassination"
MARK = {"area": "karhold", "house": "stark", "unit": K}


@pytest.fixture
def table():
    return eight_houses("special-units")


def plan(table, martell=MURDER):
    table.state.tracks["kings-court"].sort(key=lambda house: house != "martell")
    table.put("martell", "sunspear", F)
    table.put("stark", "karhold", K, F)
    table.put("tyrell", "yronwood", F)
    table.run(planning_phase(), action_phase(), advance_round(), until=westeros_phase())
    table.answer("stark", {"karhold": "support"})
    table.answer("tyrell", {"yronwood": "raid"})
    table.answer("martell", {"sunspear": martell})


@pytest.mark.rule("special-units.13")
def test_the_order_is_special_martells_own_and_for_land(table):
    table.state.tracks["kings-court"].sort(key=lambda house: house not in ("martell", "stark"))
    table.put("martell", "sea-of-dorne", SHIP)
    table.put("stark", "karhold", F)
    table.run(assign_orders())
    assert MURDER not in table.options("martell") + table.options("stark")
    assert refused(table, "martell", {"sea-of-dorne": MURDER}) == "T.planning.3"
    table.state.tracks["kings-court"].sort(key=lambda house: {"martell": 1, "targaryen": 2}.get(house, 0))
    table.state.units = {}
    table.put("martell", "sunspear", F)
    table.run(assign_orders())
    assert refused(table, "martell", {"sunspear": MURDER}) == "T.planning.3"


@pytest.mark.rule("special-units.13", "special-units.14", "special-units.15")
@pytest.mark.parametrize(("area", "left"), [("karhold", [F]), ("winterfell", [F, K])])
def test_the_note_is_secret_until_it_strikes_next_round(table, area, left):
    plan(table)
    assert sorted(pieces(table, "order-back", "martell")) == ["karhold", "yronwood"]
    table.answer("martell", MARK | {"area": area})
    reload(table, "stark")
    assert (pieces(table, "dagger", "martell"), pieces(table, "dagger", "stark")) == ([area], [])
    assert not any("knight" in line for line in table.log("stark"))
    table.answer("martell", {"action": None})
    table.answer("tyrell", {"from": "yronwood", "target": None})
    assert (table.state.round, table.game.power("martell")) == (2, 5)
    assert f"Martell's assassin looks for a Stark knight in {area.title()}." in table.log("stark")
    assert table.units("karhold") == [f"stark {kind}" for kind in left]


@pytest.mark.rule("special-units.14")
def test_a_plain_raid_drops_the_note_unseen_and_pillages_nothing(table):
    plan(table)
    table.answer("martell", MARK)
    table.answer("martell", {"action": None})
    table.answer("tyrell", {"from": "yronwood", "target": "sunspear"})
    assert (table.state.round, table.game.power("tyrell"), len(table.units("karhold"))) == (2, 5, 2)
    assert table.events("plot-foiled")
    assert not any("knight" in line for line in table.log("stark"))


def test_the_raven_can_bring_the_order_in_and_the_bot_marks_a_real_unit(table):
    plan(table, "support")
    table.answer("martell", {"action": "swap", "area": "sunspear", "order": MURDER})
    mark = bot(table, "martell")
    assert f"{mark['house']} {mark['unit']}" in table.units(mark["area"])


def test_a_vassals_orders_are_down_before_the_assassin_shows():
    table = with_vassals("special-units")
    steps = [step.name for step in table.match.rules.schedules[planning_phase.name]]
    assert (
        steps.index("vassals.order-vassals")
        < steps.index("special-units.plot-murder")
        < steps.index(use_raven.name)
    )


def bastions(table):
    return module.state(table.game).bastions


def uses(table, house, area, order=CP, kind=F):
    table.put(house, area, kind, order=order)
    table.run(consolidation())
    return table.options(house, {"area": area}) if table.asked else ["power"]


@pytest.mark.rule("special-units.16")
def test_a_bastion_comes_free_with_the_power(table):
    assert uses(table, "baratheon", "kings-landing") == ["power", "build-bastion"]
    table.answer("baratheon", bot(table, "baratheon"))
    assert (pieces(table, "bastion"), table.game.power("baratheon")) == (["kings-landing"], 8)
    assert (
        uses(table, "baratheon", "port-of-dragonstone", kind=SHIP)
        == uses(table, "stark", "karhold")
        == ["power"]
    )


@pytest.mark.rule("special-units.17")
@pytest.mark.parametrize("built", [["kingswood"], ["dragonstone", "storms-end", "the-reach"]])
def test_one_in_an_area_and_three_in_all(table, built):
    bastions(table).extend(built)
    assert uses(table, "baratheon", "kingswood") == ["power"]


@pytest.mark.rule("special-units.12", "special-units.18")
@pytest.mark.parametrize(("marcher", "defence"), [(F, 4), ("archer", 2)])
def test_it_adds_two_unless_an_archer_marches(table, marcher, defence):
    bastions(table).append("kingswood")
    table.put("baratheon", "kingswood", F, order="defense-plus-one")
    table.put("tyrell", "the-reach", marcher, order="march")
    attack(table, "kingswood", "the-reach")
    assert (strengths(table), bastions(table)) == ((1, defence), ["kingswood"])


@pytest.mark.rule("special-units.18", "special-units.19")
@pytest.mark.parametrize(("area", "defence"), [("kingswood", 2), ("storms-end", 4)])
def test_it_holds_and_defends_alone_adds_to_a_garrison_and_falls_in_defeat(table, area, defence):
    bastions(table).append(area)
    table.state.garrisons["storms-end"] = Garrison("baratheon", 2)
    table.put("tyrell", "the-boneway", K, K, K, order="march")
    assert table.game.controller(area) == "baratheon"
    attack(table, area, "the-boneway")
    finish(table)
    assert (strengths(table), bastions(table), table.game.controller(area)) == ((6, defence), [], "tyrell")


@pytest.mark.rule("special-units.19")
def test_it_goes_when_the_area_is_lost_without_a_fight(table):
    bastions(table).append("kingswood")
    table.put("tyrell", "kingswood", F)
    table.state.control["kingswood"] = "baratheon"
    with pytest.raises(StopIteration):
        settle(table.game).send(None)
    assert bastions(table) == []


def bribing(table, area="stoney-sept"):
    assert "bribe" in uses(table, "lannister", area)
    table.answer("lannister", {"area": area, "action": "bribe"})
    return table.options("lannister")[1:]


@pytest.mark.rule("special-units.20", "special-units.22")
def test_a_bribed_knight_changes_sides_and_its_area_loses_its_order(table):
    table.put("stark", "harrenhal", K, order="support")
    assert bribing(table) == ["harrenhal/stark/knight"]
    table.answer("lannister", bot(table, "lannister"))
    table.answer("stark", True)
    assert table.units("stoney-sept") == ["lannister footman", "lannister knight"]
    assert (table.game.power("lannister"), table.state.orders, table.units("harrenhal")) == (3, {}, [])
    assert table.game.controller("harrenhal") == "stark"


@pytest.mark.rule("special-units.20", "special-units.21", "special-units.22")
def test_only_ordinary_units_that_can_be_paid_for_and_placed(table):
    table.put("stark", "riverrun", "direwolf", K)
    table.put("targaryen", "searoad-marches", "dragon", F)
    table.put("greyjoy", "the-golden-sound", SHIP)
    table.put("greyjoy", "harrenhal", F)
    table.state.houses["lannister"].power = 1
    assert bribing(table, "lannisport") == [
        "searoad-marches/targaryen/footman",
        "the-golden-sound/greyjoy/ship",
    ]
    sites = table.options("lannister", {"unit": "the-golden-sound/greyjoy/ship"})
    assert sites == ["the-golden-sound", "port-of-lannisport"]
    table.put("lannister", "stoney-sept", F)
    table.state.houses["lannister"].supply = 0
    assert uses(table, "lannister", "stoney-sept") == ["power"]


@pytest.mark.rule("special-units.22")
def test_a_house_that_may_not_be_raided_may_not_be_bribed():
    table = with_vassals("special-units")
    assert commanders(table)["martell"] == "lannister"
    table.put("martell", "harrenhal", F)
    table.put("tyrell", "riverrun", F)
    assert bribing(table) == ["riverrun/tyrell/footman"]


@pytest.mark.parametrize("order", [None, BANK_ORDER])
def test_a_bribe_plunders_no_trade(order):
    table = Table(modules=["special-units", "dragon-house-rules"])
    table.put("greyjoy", "the-golden-sound", SHIP, SHIP, order=order)
    table.state.tracks["iron-throne"].sort(key=lambda house: house != "lannister")
    before = table.game.power("lannister")
    assert bribing(table, "lannisport") == ["the-golden-sound/greyjoy/ship"]
    table.answer("lannister", {"unit": "the-golden-sound/greyjoy/ship", "to": "port-of-lannisport"})
    assert table.game.power("lannister") == before - 1


@pytest.mark.rule("special-units.23")
@pytest.mark.parametrize(("area", "kind", "gain"), [("stoney-sept", F, 3), ("sunset-sea", SHIP, 0)])
def test_lannister_collects_one_more(table, area, kind, gain):
    uses(table, "lannister", area, kind=kind)
    assert table.game.power("lannister") == 5 + gain


@pytest.mark.rule("special-units.24")
@pytest.mark.parametrize("denies", [True, False])
def test_lannister_may_deny_the_pillage_and_still_loses_its_own(table, denies):
    table.put("lannister", "stoney-sept", F, order=CP)
    table.put("stark", "riverrun", F, order="raid")
    table.run(raids())
    table.answer("stark", {"from": "riverrun", "target": "stoney-sept"})
    play_defaults(table) if denies else table.answer("lannister", False)
    assert (table.game.power("lannister"), table.game.power("stark")) == (4, 5 if denies else 6)
