"""Control of areas, and the power tokens that keep it."""

import pytest

from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import march, play_defaults, powers, refused


def owner(table, area):
    return table.match.view().scene().ground[area].owner


def marched(table, house, origin, to, kind="footman", leave_power=False):
    """A lone unit, put there unless it is there already, marches."""
    table.put(house, origin, *([] if table.units(origin) else [kind]), order="march")
    table.run(marches())
    table.answer(house, march(origin, to, kind, leave_power=leave_power))
    return table


@pytest.mark.rule("T.control.1")
def test_units_come_before_a_token_and_a_token_before_a_home():
    table = Table()
    table.state.power_tokens = {"lannisport": "stark", "karhold": "stark"}
    table.put("greyjoy", "winterfell", "footman", routed=True)
    held = [owner(table, area) for area in ("winterfell", "lannisport", "karhold", "pyke", "seagard")]
    assert held == ["greyjoy", "stark", "stark", "greyjoy", None]


@pytest.mark.rule("T.control.2")
@pytest.mark.parametrize("origin", ["the-shivering-sea", "port-of-white-harbor"])
def test_no_token_is_left_at_sea_or_in_a_port(origin):
    table = Table()
    table.put("stark", "white-harbor", "footman")
    table.put("stark", origin, "ship", order="march")
    table.run(marches())
    refused(table, "stark", march(origin, "the-narrow-sea", "ship", leave_power=True))
    table.answer("stark", march(origin, "the-narrow-sea", "ship"))
    assert (owner(table, "the-narrow-sea"), owner(table, "the-shivering-sea")) == ("stark", None)


@pytest.mark.rule("T.control.3", "T.power.1")
@pytest.mark.parametrize(("leave", "holder", "power"), [(True, "stark", 4), (False, None, 5)])
def test_the_last_unit_out_may_leave_a_token(leave, holder, power):
    table = marched(Table(), "stark", "karhold", "castle-black", leave_power=leave)
    assert (owner(table, "karhold"), powers(table)["stark"]) == (holder, power)


@pytest.mark.rule("T.control.3")
@pytest.mark.parametrize(("power", "staying"), [(0, []), (5, ["knight"])])
def test_a_token_needs_available_power_and_an_emptied_area(power, staying):
    table = Table()
    table.state.houses["stark"].power = power
    table.put("stark", "karhold", "footman", order="march")
    table.put("stark", "karhold", *staying, routed=True)
    table.run(marches())
    wanted = march("karhold", "castle-black", "footman", leave_power=True)
    assert refused(table, "stark", wanted).rule == "T.control.3"


@pytest.mark.rule("T.control.4")
def test_the_token_is_down_before_the_combat_begins():
    table = Table()
    table.put("greyjoy", "castle-black", "footman")
    marched(table, "stark", "karhold", "castle-black", leave_power=True)
    assert ("stark", "house-card") in table.asked
    assert (table.state.power_tokens, powers(table)["stark"]) == ({"karhold": "stark"}, 4)


@pytest.mark.rule("T.control.5")
def test_an_area_lost_by_a_retreat_gets_no_token():
    table = Table()
    table.put("martell", "castle-black", "footman")
    marched(table, "stark", "karhold", "castle-black", "knight")
    table.answer("stark", "robb-stark")
    table.answer("martell", "arianne-martell")
    play_defaults(table)
    assert table.units("castle-black") == []
    assert (owner(table, "castle-black"), powers(table)["martell"]) == (None, 5)


@pytest.mark.rule("T.control.6")
def test_a_token_stays_while_its_owners_units_come_and_go():
    table = marched(Table(), "stark", "karhold", "castle-black", leave_power=True)
    marched(table, "stark", "castle-black", "karhold")
    table.put("stark", "karhold", order="march")
    table.run(marches())
    refused(table, "stark", march("karhold", "castle-black", "footman", leave_power=True))
    table.answer("stark", march("karhold", "castle-black", "footman"))
    assert (table.state.power_tokens, powers(table)["stark"]) == ({"karhold": "stark"}, 4)


@pytest.mark.rule("T.control.7")
def test_a_lone_token_is_swept_into_the_pool_without_using_the_attack():
    table = Table()
    table.state.power_tokens["karhold"] = "greyjoy"
    table.put("greyjoy", "castle-black", "footman")
    table.put("stark", "winterfell", "footman", "knight", order="march")
    table.run(marches())
    moves = [{"units": ["footman"], "to": "karhold"}, {"units": ["knight"], "to": "castle-black"}]
    table.answer("stark", {"from": "winterfell", "moves": moves})
    assert table.state.combat.area == "castle-black"
    assert (owner(table, "karhold"), table.state.power_tokens, powers(table)["greyjoy"]) == ("stark", {}, 5)


@pytest.mark.rule("T.control.8")
def test_a_token_takes_no_order_and_is_no_crown():
    table = Table()
    table.state.power_tokens["moat-cailin"] = "stark"
    table.put("stark", "winterfell", "footman")
    table.run(westeros_card("game-of-thrones"), assign_orders())
    assert powers(table)["stark"] == 6
    assert refused(table, "stark", {"winterfell": "raid", "moat-cailin": "raid"}).rule == "T.planning.2"


@pytest.mark.rule("T.control.8", "T.influence.3")
def test_a_token_adds_no_strength():
    table = Table()
    table.state.power_tokens["karhold"] = "lannister"
    table.put("lannister", "karhold", "footman")
    marched(table, "stark", "castle-black", "karhold")
    table.answer("stark", "greatjon-umber")
    table.answer("lannister", "the-hound")
    play_defaults(table)
    assert [side.strength.value for side in table.state.last_combat.sides] == [3, 3]
    assert owner(table, "karhold") == "stark"


@pytest.mark.rule("T.control.9")
def test_a_house_keeps_its_home_without_a_token_and_may_not_place_one():
    table = Table()
    table.put("stark", "winterfell", "footman", order="march")
    table.run(marches())
    refused(table, "stark", march("winterfell", "karhold", "footman", leave_power=True))
    table.answer("stark", march("winterfell", "karhold", "footman"))
    assert owner(table, "winterfell") == "stark"


@pytest.mark.rule("T.control.9")
@pytest.mark.parametrize(("leave", "holder"), [(True, "greyjoy"), (False, "stark")])
def test_an_enemy_holds_a_home_only_with_a_unit_or_a_token(leave, holder):
    table = marched(Table(), "greyjoy", "winterfell", "karhold", leave_power=leave)
    assert owner(table, "winterfell") == holder
