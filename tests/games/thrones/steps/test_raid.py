import pytest

from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import orders, powers, refused

SOFT = [
    "support",
    "support-plus-one",
    "raid",
    "special-raid",
    "consolidate-power",
    "special-consolidate-power",
]
DEFENSES = ["defense-plus-one", "defense-plus-two"]
MARCHES = ["march-minus-one", "march", "march-plus-one"]


def put(table, house, area, order):
    table.put(house, area, "footman" if area in table.game.board.lands else "ship", order=order)


def raid(origin, target):
    return {"from": origin, "target": target}


def raiding(origin, token, target, victim):
    """Stark has a spare Raid, so that it is asked even if this one has no target."""
    table = Table()
    put(table, "stark", origin, token)
    put(table, "stark", "the-arbor", "raid")
    put(table, "tyrell", target, victim)
    table.run(raids())
    return table


@pytest.mark.rule("T.raid.1", "T.raid.2")
@pytest.mark.parametrize(
    ("token", "victim"), [("raid", t) for t in SOFT] + [("special-raid", t) for t in SOFT + DEFENSES]
)
def test_what_a_raid_removes(token, victim):
    table = raiding("winterfell", token, "karhold", victim)
    table.answer("stark", raid("winterfell", "karhold"))
    assert [event.order for event in table.events("raided")] == [victim]
    assert orders(table) == {}


@pytest.mark.rule("T.raid.2")
@pytest.mark.parametrize(
    ("token", "victim"), [("raid", t) for t in DEFENSES + MARCHES] + [("special-raid", t) for t in MARCHES]
)
def test_what_a_raid_cannot_remove(token, victim):
    table = raiding("winterfell", token, "karhold", victim)
    assert refused(table, "stark", raid("winterfell", "karhold")).rule == "T.raid.2"


@pytest.mark.rule("T.raid.1", "T.terms.1")
def test_a_raid_removes_one_order_and_only_an_enemys():
    table = Table()
    put(table, "stark", "winterfell", "special-raid")
    put(table, "stark", "white-harbor", "support")
    put(table, "tyrell", "karhold", "support")
    put(table, "tyrell", "castle-black", "support")
    table.run(raids())
    refused(table, "stark", raid("winterfell", "white-harbor"))
    refused(table, "stark", raid("white-harbor", None))
    table.answer("stark", raid("winterfell", "karhold"))
    assert orders(table) == {"white-harbor": "support", "castle-black": "support"}


@pytest.mark.rule("T.raid.3")
@pytest.mark.parametrize(
    ("origin", "target"),
    [
        ("redwyne-straits", "highgarden"),
        ("redwyne-straits", "west-summer-sea"),
        ("redwyne-straits", "port-of-oldtown"),
        ("port-of-winterfell", "bay-of-ice"),
    ],
)
def test_where_a_raid_by_ships_reaches(origin, target):
    table = raiding(origin, "raid", target, "support")
    table.answer("stark", raid(origin, target))
    assert target not in orders(table)


@pytest.mark.rule("T.raid.3")
@pytest.mark.parametrize(
    ("origin", "target"),
    [
        ("winterfell", "bay-of-ice"),
        ("oldtown", "port-of-oldtown"),
        ("port-of-oldtown", "oldtown"),
        ("port-of-dragonstone", "port-of-storms-end"),
        ("winterfell", "seagard"),
    ],
)
def test_where_a_raid_does_not_reach(origin, target):
    assert (
        refused(raiding(origin, "raid", target, "support"), "stark", raid(origin, target)).rule == "T.raid.3"
    )


@pytest.mark.rule("T.raid.3")
def test_ships_do_not_carry_a_raid():
    table = Table()
    put(table, "stark", "bay-of-ice", "support")
    put(table, "stark", "winterfell", "raid")
    put(table, "tyrell", "flints-finger", "support")
    table.run(raids())
    assert (table.asked, orders(table)) == ([], {"bay-of-ice": "support", "flints-finger": "support"})


@pytest.mark.rule("T.raid.4", "P.11", "T.power.3")
@pytest.mark.parametrize("target", ["kings-landing", "crackclaw-point", "shipbreaker-bay"])
@pytest.mark.parametrize("victim", ["consolidate-power", "special-consolidate-power"])
@pytest.mark.parametrize(("before", "after"), [(5, 4), (0, 0)])
def test_pillage_is_one_power_each_way_whatever_the_area(target, victim, before, after):
    table = raiding("blackwater-bay", "raid", target, victim)
    table.state.houses["tyrell"].power = before
    table.answer("stark", raid("blackwater-bay", target))
    assert (powers(table)["stark"], powers(table)["tyrell"]) == (6, after)


@pytest.mark.rule("T.raid.4", "T.power.2")
@pytest.mark.parametrize(("victim", "power", "left"), [("support", 5, 5), ("consolidate-power", 20, 4)])
def test_the_raider_gains_nothing_from_other_orders_or_beyond_twenty(victim, power, left):
    table = raiding("winterfell", "raid", "karhold", victim)
    table.state.houses["stark"].power = power
    table.answer("stark", raid("winterfell", "karhold"))
    assert (powers(table)["stark"], powers(table)["tyrell"]) == (power, left)


@pytest.mark.rule("T.raid.5", "T.raid.6", "T.terms.10")
@pytest.mark.parametrize("wasted", ["the-arbor", "riverrun"])
def test_a_raid_without_a_target_or_declined_uses_the_turn(wasted):
    table = Table()
    put(table, "stark", wasted, "raid")
    put(table, "stark", "winterfell", "raid")
    put(table, "tyrell", "karhold", "raid")
    put(table, "tyrell", "seagard", "support")
    put(table, "tyrell", "castle-black", "consolidate-power")
    table.run(raids())
    table.answer("stark", raid(wasted, None))
    table.answer("tyrell", raid("karhold", "winterfell"))
    assert (table.asked, orders(table)) == ([], {"seagard": "support", "castle-black": "consolidate-power"})


@pytest.mark.rule("T.terms.10", "T.terms.9")
@pytest.mark.parametrize(("step", "token"), [(raids, "raid"), (marches, "march")])
def test_houses_take_one_order_each_in_turn_and_cannot_pass(step, token):
    table = Table()
    table.state.tracks["iron-throne"].reverse()
    for house, areas in {
        "stark": ["karhold", "castle-black", "white-harbor"],
        "tyrell": ["moat-cailin", "the-stony-shore"],
        "lannister": ["riverrun"],
    }.items():
        for area in areas:
            put(table, house, area, token)
    table.run(step())
    refused(table, "tyrell", None)
    refused(table, "tyrell", {})
    while table.asked:
        house = table.asked[0][0]
        last = {"from": table.options(house)[-1]}
        table.answer(house, last | ({"target": None} if token == "raid" else {}))
    turns = [event.house for event in table.events("raid-unused" if token == "raid" else "stayed-put")]
    assert turns == ["tyrell", "stark", "lannister", "tyrell", "stark", "stark"]
