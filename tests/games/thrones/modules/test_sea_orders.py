import pytest

from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    HOUND,
    RODRICK,
    SHIP,
    F,
    attack_at_sea,
    back,
    play,
    refused,
    sea_battle,
    strengths,
)
from tests.games.thrones.shortcuts import orders, play_defaults, powers

SEA = ["sea-orders"]
THREE = {"sea-march", "sea-support", "sea-iron-bank"}
LANDS = ["pyke", "seagard", "riverrun", "harrenhal", "the-twins", "karhold", "blackwater", "oldtown"]
LANDS += ["yronwood", "starfall", "kingswood"]
PLAIN = ["march-minus-one", "march", *["defense-plus-one", "support", "raid", "consolidate-power"] * 2]


def planning(lands, waters, card="last-days-of-summer"):
    """Greyjoy has no stars."""
    table = Table(modules=SEA)
    for area in (*lands, *waters):
        table.put("greyjoy", area, F if area in lands else SHIP)
    table.run(westeros_card(card), assign_orders())
    return table


@pytest.mark.rule("TX.sea.1", "TX.sea.2")
def test_a_house_without_stars_has_one_of_each_for_ships_at_sea_or_in_port():
    table = planning(["pyke"], ["port-of-pyke", "ironmans-bay", "sunset-sea"])
    given = {"pyke": "march", "port-of-pyke": "sea-iron-bank", "ironmans-bay": "sea-march"}
    given["sunset-sea"] = "sea-support"
    assert refused(table, "greyjoy", given | {"sunset-sea": "sea-march"}) == "T.planning.1"
    assert refused(table, "greyjoy", given | {"pyke": "sea-support", "sunset-sea": "raid"}) == "T.planning.3"
    table.answer("greyjoy", given)
    assert {area: order.face.token for area, order in table.state.planned.items()} == given


@pytest.mark.rule("TX.sea.2")
def test_the_raven_swaps_one_in_only_for_ships():
    table = Table(modules=SEA)
    table.put("lannister", "lannisport", F, order="march")
    table.put("lannister", "the-golden-sound", SHIP, order="raid")
    table.run(use_raven())
    swap = {"action": "swap", "order": "sea-march"}
    assert refused(table, "lannister", swap | {"area": "lannisport"}) == "T.planning.8"
    table.answer("lannister", swap | {"area": "the-golden-sound"})
    assert orders(table)["the-golden-sound"] == "sea-march"


@pytest.mark.rule("TX.sea.1", "TX.sea.3")
def test_sea_march_attacks_at_minus_one_and_sea_support_adds_its_ships():
    table = sea_battle(("stark", SHIP, SHIP), ("lannister", SHIP), order="sea-march", modules=SEA)
    table.put("lannister", "ironmans-bay", SHIP, SHIP, order="sea-support")
    attack_at_sea(table)
    back(table, "lannister", ironmans_bay="lannister")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 5)


@pytest.mark.rule("TX.sea.3", "TX.sea.5")
@pytest.mark.parametrize(
    ("card", "banned"),
    [("web-of-lies", {"sea-support"}), ("feast-for-crows", set()), ("rains-of-autumn", set())],
)
def test_only_a_ban_on_support_reaches_a_sea_order(card, banned):
    assert THREE - set(planning([], ["sunset-sea"], card).options("greyjoy")) == banned


@pytest.mark.rule("TX.sea.3", "TX.sea.5")
@pytest.mark.parametrize(
    ("raid", "token", "removed"),
    [("raid", "sea-support", True), ("raid", "sea-iron-bank", True), ("special-raid", "sea-march", False)],
)
def test_raids_remove_all_but_the_march_and_pillage_nothing(raid, token, removed):
    table = Table(modules=SEA)
    table.put("stark", "bay-of-ice", SHIP, order=raid)
    table.put("greyjoy", "sunset-sea", SHIP, order=token)
    table.run(raids())
    play_defaults(table)
    assert (orders(table) == {}, set(powers(table).values())) == (removed, {5})


@pytest.mark.rule("TX.sea.4")
def test_without_the_bank_its_order_does_nothing_even_in_port():
    table = Table(modules=SEA)
    table.put("greyjoy", "port-of-pyke", SHIP, order="sea-iron-bank")
    table.run(consolidation())
    assert (table.asked, orders(table), powers(table)["greyjoy"]) == ([], {}, 5)


@pytest.mark.rule("sea-orders.1")
@pytest.mark.parametrize(("lands", "short"), [(10, False), (11, True)])
def test_ships_must_take_sea_orders_that_leave_the_others_for_the_armies(lands, short):
    table = planning(LANDS[:lands], ["sunset-sea"])
    assert bool(table.events("orders-in-turn")) == short
    ashore = dict(zip(LANDS, PLAIN, strict=False))
    assert refused(table, "greyjoy", ashore)
    assert refused(table, "greyjoy", dict(zip(["sunset-sea", *LANDS], PLAIN, strict=False)))
    table.answer("greyjoy", ashore | {"sunset-sea": "sea-support"})
    assert len(table.state.planned) == 11
