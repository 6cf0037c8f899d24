import pytest

from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    attack,
    battle,
    march,
    moving,
    orders,
    play,
    refused,
    strengths,
)


def fleet(*seas, house="stark", **details):
    """A Stark army in Winterfell with a March order, and a ship in each sea."""
    table = Table()
    table.put("stark", "winterfell", F, K, order="march")
    for sea in seas:
        table.put(house, sea, SHIP, **details)
    return table


@pytest.mark.rule("T.transport.1", "T.transport.2")
@pytest.mark.parametrize("details", [{}, {"routed": True}, {"order": "support"}], ids=str)
def test_a_chain_of_any_length_carries_an_army_and_the_ships_stay(details):
    chain = ["bay-of-ice", "sunset-sea", "west-summer-sea", "east-summer-sea"]
    table = fleet(*chain, **details)
    table.run(marches())
    march(table, "winterfell", {"salt-shore": [F, K]})
    assert table.units("salt-shore") == ["stark footman", "stark knight"]
    assert [len(table.units(sea)) for sea in chain] == [1, 1, 1, 1]


@pytest.mark.rule("T.transport.2")
def test_one_ship_carries_again_and_again():
    table = fleet("bay-of-ice")
    table.put("stark", "castle-black", F, order="march-minus-one")
    table.run(marches())
    march(table, "winterfell", {"flints-finger": [F], "greywater-watch": [K]})
    march(table, "castle-black", {"flints-finger": [F]})
    assert table.units("flints-finger") == ["stark footman"] * 2


@pytest.mark.rule("T.transport.1", "T.transport.3")
@pytest.mark.parametrize("gap", [None, "greyjoy"], ids=["empty", "another house"])
def test_a_sea_without_the_houses_own_ship_breaks_the_chain(gap):
    table = fleet("bay-of-ice", "west-summer-sea")
    if gap:
        table.put(gap, "sunset-sea", SHIP, order="support")
    table.run(marches())
    for area in ("searoad-marches", "starfall"):
        assert refused(table, "stark", moving("winterfell", {area: [F]})) == "T.march.3"


@pytest.mark.rule("T.transport.3")
def test_a_ship_in_port_carries_nobody():
    table = fleet("port-of-winterfell")
    table.run(marches())
    assert refused(table, "stark", moving("winterfell", {"flints-finger": [F]})) == "T.march.3"


@pytest.mark.rule("T.transport.4")
def test_an_attack_by_sea_that_fails_goes_back_the_way_it_came():
    table = fleet("bay-of-ice")
    table.put("lannister", "flints-finger", K, K)
    attack(table, "flints-finger", "winterfell")
    play(table, RODRICK, HOUND)
    assert table.units("winterfell") == ["stark footman routed", "stark knight routed"]


@pytest.mark.rule("T.transport.1", "T.retreat.2")
@pytest.mark.parametrize(("carrier", "offered"), [("tyrell", True), ("greyjoy", False)])
def test_a_defender_retreats_over_its_own_ships_only(carrier, offered):
    table = battle(("stark", K, K), ("tyrell", F), "searoad-marches")
    table.put(carrier, "west-summer-sea", SHIP)
    attack(table, "searoad-marches")
    play(table, RODRICK, ALESTER)
    assert ("the-arbor" in table.options("tyrell")) == offered


@pytest.mark.rule("T.transport.5")
def test_ships_carry_neither_support_nor_the_reach_of_a_card():
    table = battle(("stark", F), ("tyrell", F), "flints-finger", origin="greywater-watch")
    table.put("stark", "bay-of-ice", SHIP)
    table.put("stark", "winterfell", K, order="support")
    attack(table, "flints-finger", "greywater-watch")
    play(table, RODRICK, "queen-of-thorns")
    assert strengths(table) == (2, 1)
    assert orders(table)["winterfell"] == "support"


@pytest.mark.rule("T.transport.5")
def test_ships_carry_neither_a_raid_nor_a_muster():
    table = fleet("bay-of-ice", "sunset-sea")
    table.put("stark", "winterfell", order="raid")
    table.put("greyjoy", "flints-finger", F, order="support")
    table.put("greyjoy", "moat-cailin", F, order="support")
    table.run(raids())
    assert refused(table, "stark", {"from": "winterfell", "target": "flints-finger"}) == "T.raid.3"
    table.run(muster_house("stark"))
    levy = {"castle": "winterfell", "recruit": SHIP}
    assert refused(table, "stark", [{**levy, "to": "sunset-sea"}]) == "T.muster.5"
