import pytest

from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import HOUSES, levy, play_defaults, refused

NORTH = ["karhold", "castle-black", "the-stony-shore", "widows-watch", "the-twins"]


@pytest.fixture
def table():
    """Stark, well supplied, holds the stronghold of Winterfell and the castle of White Harbor."""
    table = Table()
    table.state.houses["stark"].supply = 6
    table.state.power_tokens["white-harbor"] = "stark"
    return table


def mustering(table):
    table.run(muster_house("stark"))
    return table


def spread(table, kind, count):
    areas = ["sunset-sea", "sea-of-dorne", "blackwater-bay"] if kind == "ship" else NORTH
    for number in range(count):
        table.put("stark", areas[number % len(areas)], kind)


@pytest.mark.rule("T.muster.1", "T.westeros.8", "T.terms.9")
def test_houses_muster_one_at_a_time_in_turn_order():
    table = Table()
    table.state.tracks["iron-throne"].reverse()
    table.run(westeros_card("mustering"))
    assert table.asked == [("tyrell", "muster")]
    assert play_defaults(table) == [(house, "muster") for house in reversed(HOUSES)]


@pytest.mark.rule("T.muster.1", "T.muster.4", "T.terms.7")
def test_an_empty_stronghold_gives_two_points_and_an_empty_castle_one(table):
    two, one = [levy("winterfell", "footman")] * 2, [levy("white-harbor", "footman")]
    mustering(table)
    assert refused(table, "stark", [*two, two[0]]).rule == "T.muster.3"
    assert refused(table, "stark", one * 2).rule == "T.muster.3"
    table.answer("stark", two + one)
    assert table.units("winterfell") == ["stark footman"] * 2
    assert table.units("white-harbor") == ["stark footman"]


@pytest.mark.rule("T.muster.1")
@pytest.mark.parametrize("area", ["karhold", "moat-cailin", "pyke", "winterfell"])
def test_only_castle_areas_that_the_house_controls_give_points(table, area):
    table.put("stark", "karhold", "footman")
    table.put("greyjoy", "winterfell", "footman")
    assert refused(mustering(table), "stark", [levy(area, "footman")]).rule == "T.muster.1"


@pytest.mark.rule("T.muster.2", "T.muster.3")
@pytest.mark.parametrize("kind", ["knight", "siege-engine"])
def test_a_knight_or_siege_engine_takes_both_points_of_one_stronghold(table, kind):
    mustering(table)
    assert refused(table, "stark", [levy("white-harbor", kind)]).rule == "T.muster.3"
    greedy = [levy("winterfell", kind), levy("winterfell", "footman")]
    assert refused(table, "stark", greedy).rule == "T.muster.3"
    table.answer("stark", [levy("winterfell", kind)])
    assert table.units("winterfell") == [f"stark {kind}"]


@pytest.mark.rule("T.muster.2")
def test_an_upgrade_costs_one_point(table):
    table.put("stark", "winterfell", "footman", "footman", "footman")
    both = [levy("winterfell", "upgrade-to-knight"), levy("winterfell", "upgrade-to-siege-engine")]
    assert refused(mustering(table), "stark", [*both, both[0]]).rule == "T.muster.3"
    table.answer("stark", both)
    assert table.units("winterfell") == ["stark footman", "stark knight", "stark siege-engine"]


@pytest.mark.rule("T.muster.2")
def test_only_a_footman_in_the_mustering_area_can_be_converted(table):
    table.put("stark", "winterfell", "knight")
    table.put("stark", "karhold", "footman")
    mustering(table)
    assert refused(table, "stark", [levy("winterfell", "upgrade-to-siege-engine")]).rule == "T.muster.2"
    assert refused(table, "stark", [levy("winterfell", "upgrade-to-ship")]).rule == "T.muster.2"
    refused(table, "stark", [levy("winterfell", "upgrade-to-knight", "karhold")])
    offered = table.options("stark", [{"castle": "winterfell"}])
    assert sorted(offered) == ["footman", "knight", "ship", "siege-engine"]


@pytest.mark.rule("T.muster.3")
def test_points_may_go_unspent_and_are_not_saved(table):
    mustering(table).answer("stark", [])
    assert table.state.units == {}
    assert refused(mustering(table), "stark", [levy("white-harbor", "knight")]).rule == "T.muster.3"


@pytest.mark.rule("T.muster.4", "T.terms.2")
@pytest.mark.parametrize("to", ["white-harbor", "karhold", "bay-of-ice", "port-of-winterfell"])
def test_land_units_appear_only_where_they_are_mustered(table, to):
    assert refused(mustering(table), "stark", [levy("winterfell", "footman", to)]).rule == "T.muster.4"


@pytest.mark.rule("T.muster.5", "T.terms.2", "T.terms.8")
@pytest.mark.parametrize("to", ["bay-of-ice", "the-narrow-sea", "port-of-white-harbor", "winterfell"])
def test_a_ship_cannot_go_to_an_enemy_sea_a_far_sea_another_port_or_land(table, to):
    table.put("greyjoy", "bay-of-ice", "ship")
    table.put("stark", "the-shivering-sea", "ship")
    assert refused(mustering(table), "stark", [levy("winterfell", "ship", to)]).rule == "T.muster.5"


@pytest.mark.rule("T.muster.5", "T.muster.2")
def test_ships_go_to_the_port_or_any_adjacent_sea_and_need_no_port(table):
    table.state.power_tokens["moat-cailin"] = "stark"
    table.put("stark", "bay-of-ice", "ship")
    ships = [levy("winterfell", "ship", "bay-of-ice"), levy("winterfell", "ship", "port-of-winterfell")]
    mustering(table).answer("stark", [*ships, levy("moat-cailin", "ship", "the-narrow-sea")])
    assert table.units("bay-of-ice") == ["stark ship"] * 2
    assert table.units("port-of-winterfell") == table.units("the-narrow-sea") == ["stark ship"]


@pytest.mark.rule("T.muster.6")
def test_a_blockaded_port_takes_ships_up_to_three(table):
    table.put("greyjoy", "bay-of-ice", "ship")
    table.put("stark", "port-of-winterfell", "ship", "ship")
    ship = levy("winterfell", "ship", "port-of-winterfell")
    assert refused(mustering(table), "stark", [ship, ship]).rule == "T.port.2"
    table.answer("stark", [ship])
    assert table.units("port-of-winterfell") == ["stark ship"] * 3


@pytest.mark.rule("T.terms.3", "T.muster.7")
@pytest.mark.parametrize(
    ("kind", "owned"), [("footman", 10), ("knight", 5), ("siege-engine", 2), ("ship", 6)]
)
def test_the_last_unit_in_stock_can_be_mustered_and_no_more(table, kind, owned):
    spread(table, kind, owned - 1)
    wanted = [levy("winterfell", kind, "bay-of-ice" if kind == "ship" else None)]
    mustering(table).answer("stark", wanted)
    assert refused(mustering(table), "stark", wanted).rule == "T.muster.7"


@pytest.mark.rule("P.13", "T.muster.7")
def test_the_stock_counts_what_this_muster_has_already_chosen(table):
    table.put("stark", "seagard", "siege-engine")
    first, second = levy("winterfell", "siege-engine"), levy("seagard", "siege-engine")
    assert refused(mustering(table), "stark", [first, second]).rule == "T.muster.7"
    assert "siege-engine" not in table.options("stark", [first, {"castle": "seagard"}])


@pytest.mark.rule("T.muster.7", "T.terms.3")
def test_a_footman_freed_by_an_upgrade_can_be_mustered_again_at_once(table):
    spread(table, "footman", 9)
    table.put("stark", "winterfell", "footman")
    upgrade, footman = levy("winterfell", "upgrade-to-knight"), levy("white-harbor", "footman")
    assert refused(mustering(table), "stark", [footman]).rule == "T.muster.7"
    table.answer("stark", [upgrade, footman])
    assert (table.units("winterfell"), table.units("white-harbor")) == (["stark knight"], ["stark footman"])


@pytest.mark.rule("T.muster.7")
def test_a_footman_cannot_be_freed_by_its_own_upgrade(table):
    spread(table, "footman", 10)
    circular = [levy("winterfell", "footman"), levy("winterfell", "upgrade-to-knight")]
    assert refused(mustering(table), "stark", circular).rule == "T.muster.7"


@pytest.mark.rule("T.muster.7")
def test_an_upgrade_needs_its_unit_in_stock(table):
    spread(table, "knight", 5)
    table.put("stark", "winterfell", "footman")
    assert refused(mustering(table), "stark", [levy("winterfell", "upgrade-to-knight")]).rule == "T.muster.7"


@pytest.mark.rule("T.muster.8")
def test_a_routed_footman_is_upgraded_to_a_routed_knight(table):
    table.put("stark", "winterfell", "footman", routed=True, order="special-consolidate-power")
    table.run(consolidation())
    table.answer("stark", {"area": "winterfell", "action": "muster"})
    table.answer("stark", [levy("winterfell", "upgrade-to-knight")])
    assert table.units("winterfell") == ["stark knight routed"]
