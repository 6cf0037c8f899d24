"""The five kinds of special unit."""

import pytest

from moothall.games.thrones.cards.westeros import INCOME
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    SHIP,
    F,
    K,
    attack,
    back,
    hold_only,
    lost,
    march,
    moving,
    refused,
    strengths,
)
from tests.games.thrones.modules.house_rules import bot, eight_houses, no_cards, pieces
from tests.games.thrones.modules.staging import DRAGON, TARGARYEN, east, reload
from tests.games.thrones.shortcuts import levy

WOLF, RIDER, MACHINE = "direwolf", "rider", "warmachine"


@pytest.fixture
def table():
    return eight_houses("special-units")


def mustering(table, house, *castles):
    table.state.homes = {}
    for castle in castles:
        table.put(house, castle, F)
    table.run(muster_house(house))


@pytest.mark.parametrize(
    ("rule", "house", "kind", "cost", "most", "strength"),
    [
        ("special-units.6", "greyjoy", "longship", 2, 2, 2),
        ("special-units.7", "stark", WOLF, 3, 2, 2),
        ("special-units.10", "tyrell", "archer", 2, 5, 1),
        ("special-units.25", "arryn", MACHINE, 3, 2, 2),
        ("special-units.28", TARGARYEN, RIDER, 2, 2, 2),
    ],
)
def test_cost_maximum_and_strength(table, rule, house, kind, cost, most, strength):
    afloat = kind == "longship"
    origin, area = ("sunset-sea", "bay-of-ice") if afloat else ("stoney-sept", "blackwater")
    to = "ironmans-bay" if afloat else "seagard"
    table.put(house, origin, kind, order="march")
    for place in ["karhold", "kingswood", "yronwood"][: most - 2]:
        table.put(house, place, kind)
    mustering(table, house, "seagard", "the-reach")
    bought = levy("seagard", kind, to)
    assert (
        refused(table, house, [bought, levy("seagard", F)] + [levy("the-reach", F)] * (cost < 3))
        == "T.muster.3"
    )
    table.answer(house, [bought] + [levy("the-reach", F)] * (cost < 3))
    assert f"{house} {kind}" in table.units(to)
    table.run(muster_house(house))
    assert refused(table, house, [bought]) == "T.muster.7"

    table.put("martell", area, SHIP if afloat else F)
    attack(table, area, origin)
    assert strengths(table) == (strength, 1)


@pytest.mark.rule("special-units.5")
@pytest.mark.parametrize("castle", ["winterfell", "white-harbor"])
def test_two_castles_pool_their_points_for_a_direwolf(table, castle):
    mustering(table, "stark", "winterfell", "white-harbor")
    assert WOLF in table.options("stark", [{"castle": castle}])
    assert refused(table, "stark", [levy(castle, WOLF), levy("winterfell", F)]) == "T.muster.3"
    assert table.options("stark", [levy(castle, WOLF)]) == []
    table.answer("stark", [levy(castle, WOLF)])
    assert pieces(table, WOLF) == [castle]


@pytest.mark.rule("special-units.5")
def test_the_mustering_area_pays_a_point_of_its_own_and_one_area_is_never_enough(table):
    mustering(table, "stark", "winterfell", "white-harbor", "seagard")
    assert refused(table, "stark", [levy("white-harbor", WOLF), levy("white-harbor", F)]) == "T.muster.3"
    table.put("stark", "winterfell", order="special-consolidate-power")
    table.run(consolidation())
    table.answer("stark", {"area": "winterfell", "action": "muster"})
    assert refused(table, "stark", [levy("winterfell", WOLF)]) == "T.muster.3"


@pytest.mark.rule("special-units.3")
def test_only_its_own_house_musters_one_and_it_is_never_upgraded(table):
    table.state.homes = {}
    table.put("tyrell", "highgarden", "archer")
    table.run(muster_house("tyrell"))
    assert table.options("tyrell", [{"castle": "highgarden"}]) == [F, K, "siege-engine", SHIP, "archer"]


def test_options_choose_the_houses_the_costs_and_the_maxima():
    table = eight_houses("special-units", houses="stark", direwolf_cost=1, direwolves=1)
    mustering(table, "tyrell", "highgarden")
    assert refused(table, "tyrell", [levy("highgarden", "archer")]) == "T.muster.7"
    mustering(table, "stark", "white-harbor", "moat-cailin")
    assert refused(table, "stark", [levy("white-harbor", WOLF), levy("moat-cailin", WOLF)]) == "T.muster.7"
    table.answer("stark", [levy("white-harbor", WOLF), levy("moat-cailin", F)])
    assert table.match.rules.words.face("recruit", WOLF).text == "1 point"


def test_a_vassal_musters_none():
    table = Table(4, ["vassals", "special-units"])
    table.put("tyrell", "highgarden", F)
    table.run(muster_house("tyrell"))
    assert "archer" not in table.options("tyrell", [{"castle": "highgarden"}])


@pytest.mark.rule("special-units.1", "special-units.2", "special-units.6")
def test_they_sail_defend_support_fall_and_retreat_like_any_unit(table):
    table.put("greyjoy", "ironmans-bay", "longship", order="support")
    table.put("greyjoy", "pyke", K, K, order="march")
    table.put("stark", "seagard", WOLF, WOLF)
    hold_only(table, "greyjoy", "euron-crows-eye")
    attack(table, "seagard", "pyke")
    back(table, "greyjoy", ironmans_bay="greyjoy")
    table.answer("stark", "the-twins")
    assert strengths(table) == (4 + 2 + 4, 4)
    assert (lost(table, "stark"), table.units("the-twins")) == ([WOLF], ["stark direwolf routed"])


@pytest.mark.rule("special-units.4")
def test_a_longship_is_a_ship_to_the_cards(table):
    table.put("greyjoy", "sunset-sea", "longship", SHIP, order="march")
    table.put(TARGARYEN, "bay-of-ice", SHIP, SHIP)
    hold_only(table, "greyjoy", "victarion-greyjoy")
    hold_only(table, TARGARYEN, "xaro-xhoan-daxos")
    attack(table, "bay-of-ice", "sunset-sea")
    # Victarion leaves the Longship at 2, and Xaro's fleet is not the larger.
    assert strengths(table) == (2 + 2 + 3, 2 + 2)


@pytest.mark.rule("special-units.4")
def test_a_rider_is_no_knight_to_khal_drogo(table):
    table.put(TARGARYEN, "stoney-sept", RIDER, K, order="march")
    table.put("stark", "blackwater", F)
    hold_only(table, TARGARYEN, "khal-drogo")
    attack(table)
    assert strengths(table)[0] == 4 + 4 + 1


def reach(table, house, origin, kind):
    table.run(marches())
    return table.options(house, {"from": origin, "moves": [{"units": [kind]}]})


@pytest.mark.rule("special-units.8", "special-units.9")
def test_a_direwolf_steps_twice_through_free_land_or_by_ship(table):
    table.put("stark", "harrenhal", WOLF, F, order="march")
    table.put("stark", "ironmans-bay", SHIP)
    table.put("tyrell", "blackwater", F)
    table.state.neutral_forces["crackclaw-point"] = 1
    table.state.power_tokens["stoney-sept"] = "tyrell"
    areas = reach(table, "stark", "harrenhal", WOLF)
    assert {"seagard", "flints-finger", "blackwater"} <= set(areas)
    assert not {"the-reach", "kings-landing", "searoad-marches", "harrenhal"} & set(areas)
    assert refused(table, "stark", moving("harrenhal", {"seagard": [F]})) == "T.march.3"
    march(table, "harrenhal", {"flints-finger": [WOLF]})
    assert table.game.controller("riverrun") is None


@pytest.mark.rule("special-units.9")
def test_a_direwolf_beaten_on_its_second_step_goes_all_the_way_back(table):
    table.put("stark", "harrenhal", WOLF, order="march")
    table.put("tyrell", "seagard", K, K)
    attack(table, "seagard", "harrenhal")
    assert table.units("harrenhal") == ["stark direwolf routed"]


@pytest.mark.rule("special-units.10", "special-units.11")
@pytest.mark.parametrize(
    ("origin", "area", "kind", "given"),
    [("west-summer-sea", "redwyne-straits", SHIP, 5), ("three-towers", "oldtown", F, 7)],
)
def test_archers_support_at_two_and_reach_the_sea(table, origin, area, kind, given):
    table.put("tyrell", "highgarden", "archer", "archer", K, order="support-plus-one")
    table.put("tyrell", "the-arbor", K, order="support")
    table.put("martell", origin, kind, order="march")
    table.put("tyrell", area, kind)
    attack(table, area, origin)
    back(table, "tyrell", highgarden="tyrell")
    assert strengths(table) == (1, 1 + given)


@pytest.mark.rule("special-units.25", "special-units.26", "special-units.27")
def test_a_warmachine_takes_a_berth_and_guards_the_sea(table):
    port = "port-of-the-eyrie"
    table.put("arryn", port, SHIP, SHIP)
    mustering(table, "arryn", "the-eyrie", "riverrun", "seagard")
    assert (
        refused(table, "arryn", [levy("the-eyrie", MACHINE, port), levy("the-eyrie", SHIP, port)])
        == "T.port.2"
    )
    table.answer("arryn", [levy("the-eyrie", MACHINE, port)])
    table.put("arryn", port, order="march")
    assert reach(table, "arryn", port, MACHINE) == []
    table.put("arryn", port, order="support")
    table.put("arryn", "the-narrow-sea", SHIP)
    table.put("stark", "the-bite", SHIP, order="march")
    attack(table, "the-narrow-sea", "the-bite")
    reload(table, "arryn")
    back(table, "arryn", port_of_the_eyrie="arryn")
    assert strengths(table) == (1, 1 + 2 + 2)


@pytest.mark.rule("special-units.27")
def test_a_warmachine_earns_no_trade_and_is_no_ship_to_capture(table):
    table.put("arryn", "port-of-the-eyrie", MACHINE)
    assert INCOME.total(table.game, "arryn", True) == INCOME.total(table.game, "arryn", False)
    table.put("stark", "the-vale-of-arryn", K, order="march")
    attack(table, "the-eyrie", "the-vale-of-arryn")
    assert (lost(table, "arryn"), table.units("port-of-the-eyrie"), table.asked) == ([MACHINE], [], [])


@pytest.mark.rule("special-units.29", "special-units.30")
def test_a_rider_rides_on_once_a_round_into_free_land(table):
    table.put(TARGARYEN, "riverrun", RIDER, order="march")
    table.put(TARGARYEN, "searoad-marches", F, order="march-minus-one")
    table.put("stark", "harrenhal", F)
    table.state.neutral_forces["blackwater"] = 1
    attack(table, "stoney-sept", "riverrun")
    assert table.options(TARGARYEN) == [None, "riverrun", "searoad-marches"]
    table.answer(TARGARYEN, "searoad-marches")
    table.answer(TARGARYEN, True)
    assert table.state.power_tokens == {"stoney-sept": TARGARYEN}
    march(table, "searoad-marches", {"the-reach": [RIDER]})
    assert (table.asked, pieces(table, RIDER)) == ([], ["the-reach"])


def rider_in_wait(table, defenders):
    """One Rider has marched to Harrenhal and one has not marched. A footman attacks Blackwater."""
    table.put(TARGARYEN, "riverrun", RIDER, order="march-minus-one")
    table.put(TARGARYEN, "the-reach", RIDER)
    table.put(TARGARYEN, "stoney-sept", F, order="march")
    table.put("stark", "blackwater", *defenders)
    table.state.houses[TARGARYEN].power = 0
    attack(table, "harrenhal", "riverrun")
    table.answer(TARGARYEN, None)
    march(table, "stoney-sept", {"blackwater": [F]})
    assert table.options(TARGARYEN) == [None, "harrenhal"]
    table.answer(TARGARYEN, "harrenhal")


@pytest.mark.rule("special-units.29", "special-units.31")
def test_a_rider_joins_an_attack_and_if_beaten_goes_back_its_own_way(table):
    rider_in_wait(table, [K, K])
    assert strengths(table) == (3, 4)
    assert table.units("harrenhal") == ["targaryen rider routed"]
    assert table.units("stoney-sept") == ["targaryen footman routed"]


@pytest.mark.rule("special-units.31")
def test_a_rider_that_has_fought_joins_a_defence(table):
    table.put(TARGARYEN, "riverrun", RIDER, order="march")
    table.put("tyrell", "harrenhal", "siege-engine")
    table.put(TARGARYEN, "blackwater", F)
    attack(table, "harrenhal", "riverrun")
    table.answer(TARGARYEN, None)
    no_cards(table)
    table.put("stark", "the-reach", K, order="march")
    attack(table, "blackwater", "the-reach")
    assert bot(table, TARGARYEN) in table.options(TARGARYEN)
    table.answer(TARGARYEN, "harrenhal")
    table.answer(TARGARYEN, False)
    assert (strengths(table), table.game.controller("harrenhal")) == ((2, 3), None)


@pytest.mark.rule("special-units.32")
@pytest.mark.parametrize("order", ["defense-plus-one", "support"])
def test_riders_support_a_dragon_under_any_order_and_count_once(table, order):
    east(table).dragon_strength = 1
    table.put(TARGARYEN, "pentos", DRAGON, order="march")
    table.put(TARGARYEN, "harrenhal", RIDER, order=order)
    table.put("stark", "blackwater", K, K)
    attack(table, "blackwater", "pentos")
    table.answer(TARGARYEN, bot(table, TARGARYEN))
    if order == "support":
        back(table, TARGARYEN, harrenhal=TARGARYEN)
    assert strengths(table) == (3, 4)


@pytest.mark.rule("special-units.32")
def test_riders_support_a_dragon_against_a_neutral_force(table):
    east(table).dragon_strength = 1
    table.state.neutral_forces |= {"blackwater": 3, "the-reach": 3}
    table.put(TARGARYEN, "harrenhal", RIDER, DRAGON, order="march")
    areas = reach(table, TARGARYEN, "harrenhal", DRAGON)
    assert ("blackwater" in areas, "the-reach" in areas) == (True, False)
    assert refused(table, TARGARYEN, moving("harrenhal", {"blackwater": [DRAGON], "riverrun": [RIDER]}))


def test_the_bot_musters_its_own_kind_and_rides_on_to_a_loyalty_token(table):
    mustering(table, "greyjoy", "pyke", "seagard")
    assert "longship" in [bought["recruit"] for bought in bot(table, "greyjoy")]
    table.put(TARGARYEN, "kingswood", RIDER, F, order="march")
    east(table).loyalty = {"storms-end": 1}
    attack(table, "the-boneway", "kingswood")
    assert bot(table, TARGARYEN) == "storms-end"
