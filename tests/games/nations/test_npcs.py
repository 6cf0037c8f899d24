import msgspec
import pytest

from moothall.games.nations.npc import need, npc_orders
from moothall.games.nations.orders.legality import Scope
from tests.games.nations.table import Table, case


def orders_of(sheet, other="54", **others):
    table = Table(A=other, **others, N=f"{sheet} npc")
    orders = npc_orders(table.game, "N")
    Scope(table.game, "N").check(orders)
    return orders


@pytest.mark.rule("N.npc.5")
def test_it_researches_the_cheapest_and_first_listed():
    basics = "masonry herbalism writing ritual drill farming"
    assert [orders_of(f"20 {known}").research for known in ("masonry", basics)] == [
        "herbalism",
        "architecture",
    ]


@pytest.mark.rule("N.npc.6")
def test_it_crusades_against_its_largest_heathen_neighbour():
    others = {"B": "29 30 ismere", "C": "50 51 52 ismere", "D": "19 1 2 3"}
    assert orders_of("20 holy-war", "21 ismere", **others).crusade == "B"


@pytest.mark.rule("N.npc.7")
def test_it_places_at_the_capital_then_the_camp_then_forts():
    assert orders_of("*29:1 21+camp 20+fort 30+fort fortifications").place == ["29", "21", "20"]


@pytest.mark.rule("N.npc.8")
@pytest.mark.parametrize(
    ("sheet", "build"),
    [
        ("*19 20 21", "camp 20"),
        ("19+camp+academy 20 21 academics", "academy 20"),
        ("19+camp+academy 20+city 21+settlement+academy academics architecture sanitation", "metropolis 20"),
        ("19+camp+academy 20 academics", "settlement 19"),
        ("19+camp+settlement 20+settlement fortifications", "fort 20"),
        ("19+camp+settlement 20+settlement", "temple 20"),
    ],
)
def test_it_builds_the_first_thing_that_it_can(sheet, build):
    assert [f"{each.what} {each.province}" for each in orders_of(sheet, "29").build] == [build]


@pytest.mark.rule("N.npc.9")
@pytest.mark.parametrize(("target", "armies"), [("20", 1), ("22", 2), ("12", 0), ("29", 3), ("30", 4)])
def test_what_a_target_needs(target, armies):
    table = Table(A="12+fort 29:2 30:1+fort", N="21:1 npc")
    assert need(Scope(table.game, "N"), "21", target) == armies


@pytest.mark.parametrize(
    ("sheet", "other", "moves"),
    [
        case(["N.npc.10", "N.npc.2"], "*20:3", "54", [("20", "10", 3)]),
        case("N.npc.10", "*20:3", "29", [("20", "29", 2)]),
        case("N.npc.10", "19:1", "10:3 20:1 28:1", []),
        case("N.npc.11", "1:2 2 10 3 11", "54", [("1", "10", 2)]),
    ],
)
def test_where_it_moves(sheet, other, moves):
    assert list(map(msgspec.structs.astuple, orders_of(sheet, other).move)) == moves


@pytest.mark.rule("N.npc.2")
def test_it_does_not_see_sealed_orders():
    table = Table(A="21 22:5", N="20:1 npc").move("A", 22, 21, 5).resolve()
    assert [(event.target, event.defenders) for event in table.events("fought")] == [("21", 5)]


def test_a_regent_plays_for_a_player_who_can_still_win():
    table = Table(turn=50, A="*20 21", B="54").open()
    table.match.act("chevron", "nations.regency", True)
    table.outcomes += table.match.follow_instructions()
    assert (table.resolve().held(20), table.winners) == ([("A", 1)], ["A"])
