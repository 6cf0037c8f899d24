import pytest

from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import levy, orders, powers, refused

PLAIN, SPECIAL = "consolidate-power", "special-consolidate-power"


def consolidating(area, token, kind="footman"):
    table = Table()
    table.put("stark", area, kind, order=token)
    table.run(consolidation())
    return table


@pytest.mark.rule("T.consolidate.1", "T.terms.10")
def test_orders_are_resolved_in_rotation_and_each_leaves_the_board():
    table = Table()
    table.put("stark", "karhold", "footman", order=PLAIN)
    table.put("stark", "moat-cailin", "footman", order=PLAIN)
    table.put("tyrell", "highgarden", "footman", order=SPECIAL)
    table.run(consolidation())
    table.answer("stark", {"area": "moat-cailin", "action": "power"})
    assert table.asked == [("tyrell", "consolidate")]
    assert (set(orders(table)), powers(table)["stark"]) == ({"karhold", "highgarden"}, 6)
    table.answer("tyrell", {"area": "highgarden", "action": "power"})
    assert (orders(table), powers(table)["stark"]) == ({}, 8)


@pytest.mark.rule("T.consolidate.2")
@pytest.mark.parametrize(("area", "gain"), [("moat-cailin", 1), ("karhold", 2), ("kings-landing", 3)])
def test_on_land_it_gains_one_and_one_for_each_crown(area, gain):
    assert powers(consolidating(area, PLAIN))["stark"] == 5 + gain


@pytest.mark.rule("T.consolidate.3")
@pytest.mark.parametrize("token", [PLAIN, SPECIAL])
def test_at_sea_it_gains_nothing(token):
    table = consolidating("bay-of-ice", token, "ship")
    assert (powers(table)["stark"], orders(table), table.asked) == (5, {}, [])


@pytest.mark.rule("T.consolidate.4", "P.12")
@pytest.mark.parametrize(
    ("area", "kind", "gain"), [("karhold", "footman", 2), ("port-of-winterfell", "ship", 1)]
)
def test_outside_a_castle_area_the_special_order_is_a_plain_one(area, kind, gain):
    table = consolidating(area, SPECIAL, kind)
    assert (powers(table)["stark"], table.asked) == (5 + gain, [])


@pytest.mark.rule("T.consolidate.4")
def test_only_the_special_order_musters_and_taking_power_gives_that_up():
    table = Table()
    table.put("stark", "winterfell", "footman", order=SPECIAL)
    table.put("stark", "white-harbor", "footman", order=PLAIN)
    table.run(consolidation())
    assert refused(table, "stark", {"area": "white-harbor", "action": "muster"}).rule == "T.consolidate.4"
    table.answer("stark", {"area": "winterfell", "action": "power"})
    assert (powers(table)["stark"], table.asked) == (8, [])


@pytest.mark.rule("T.consolidate.4", "P.12")
def test_a_muster_spent_in_part_gives_no_power():
    table = consolidating("winterfell", SPECIAL)
    table.answer("stark", {"area": "winterfell", "action": "muster"})
    table.answer("stark", [levy("winterfell", "footman")])
    assert table.units("winterfell") == ["stark footman"] * 2
    assert (powers(table)["stark"], orders(table), table.asked) == (5, {}, [])


@pytest.mark.rule("T.consolidate.4")
def test_it_musters_only_in_its_own_area_and_with_that_areas_points():
    table = consolidating("white-harbor", SPECIAL)
    table.answer("stark", {"area": "white-harbor", "action": "muster"})
    refused(table, "stark", [levy("winterfell", "footman")])
    refused(table, "stark", [levy("white-harbor", "knight")])
    table.answer("stark", [levy("white-harbor", "ship", "the-narrow-sea")])
    assert table.units("the-narrow-sea") == ["stark ship"]
