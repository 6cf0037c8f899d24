import pytest

from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    attack,
    attack_at_sea,
    back,
    battle,
    garrisoned,
    march,
    moving,
    orders,
    play,
    refused,
    sea_battle,
    strengths,
)

PORT, SOUND = "port-of-lannisport", "the-golden-sound"
HARBOR = "port-of-white-harbor"


@pytest.mark.rule("T.port.1", "T.port.3", "P.9")
@pytest.mark.parametrize("holder", ["stark", "greyjoy", None])
def test_a_ship_enters_a_port_only_if_its_house_holds_the_land(holder):
    table = Table()
    table.put("stark", "the-narrow-sea", SHIP, order="march")
    if holder:
        table.state.power_tokens["white-harbor"] = holder
    table.run(marches())
    if holder == "stark":
        march(table, "the-narrow-sea", {HARBOR: [SHIP]})
        assert table.units(HARBOR) == ["stark ship"]
    else:
        assert refused(table, "stark", moving("the-narrow-sea", {HARBOR: [SHIP]})) == "T.port.3"


@pytest.mark.rule("T.port.1")
def test_a_port_opens_on_its_one_sea():
    table = Table()
    table.put("stark", "white-harbor", F)
    table.put("stark", HARBOR, SHIP, order="march")
    table.run(marches())
    assert table.options("stark", {"from": HARBOR, "moves": [{"units": [SHIP]}]}) == ["the-narrow-sea"]


@pytest.mark.rule("T.port.2")
@pytest.mark.parametrize(("supply", "fit", "rule"), [(6, 2, "T.port.2"), (0, 1, "T.march.6")])
def test_a_port_holds_three_ships_within_supply(supply, fit, rule):
    table = Table()
    table.state.houses["lannister"].supply = supply
    table.put("lannister", PORT, SHIP)
    table.put("lannister", SOUND, *[SHIP] * (fit + 1), order="march")
    table.run(marches())
    assert refused(table, "lannister", moving(SOUND, {PORT: [SHIP] * (fit + 1)})) == rule
    march(table, SOUND, {PORT: [SHIP] * fit})
    assert len(table.units(PORT)) == fit + 1


@pytest.mark.rule("T.port.2")
def test_ships_in_port_need_an_order():
    table = Table()
    table.put("lannister", "lannisport", F)
    table.put("lannister", PORT, SHIP)
    table.run(assign_orders())
    assert refused(table, "lannister", {"lannisport": "march"}) == "T.planning.2"


@pytest.mark.rule("T.port.3")
def test_ships_attack_out_of_a_port_and_go_back_to_it_if_beaten():
    table = battle(("lannister", SHIP), ("stark", SHIP, SHIP), SOUND, origin=PORT)
    attack(table, SOUND, PORT)
    play(table, HOUND, RODRICK)
    assert table.units(PORT) == ["lannister ship routed"]


@pytest.mark.rule("T.port.3")
def test_a_port_cannot_be_attacked():
    table = battle(("stark", SHIP, SHIP), ("lannister", SHIP), PORT, origin=SOUND)
    table.run(marches())
    assert refused(table, "stark", moving(SOUND, {PORT: [SHIP, SHIP]})) == "T.port.3"


@pytest.mark.rule("T.port.4")
def test_a_port_supports_a_combat_in_its_sea():
    table = sea_battle(("stark", SHIP), ("lannister", SHIP))
    table.put("lannister", PORT, SHIP, SHIP, order="support")
    attack_at_sea(table)
    back(table, "lannister", port_of_lannisport="lannister")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 5)


@pytest.mark.rule("T.port.4")
def test_a_port_adds_nothing_to_its_own_land():
    table = battle(("stark", F), ("lannister", F), "lannisport")
    table.put("lannister", PORT, SHIP, SHIP, order="support")
    attack(table, "lannisport")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 3)


@pytest.mark.rule("T.port.5")
@pytest.mark.parametrize(
    ("origin", "targets"), [(PORT, {SOUND}), (SOUND, {PORT, "riverrun"}), ("riverrun", {"lannisport"})]
)
def test_raids_pass_between_a_port_and_its_sea_only(origin, targets):
    table = Table()
    table.put("lannister", "lannisport", F, order="support" if origin == "riverrun" else None)
    table.put("lannister", PORT, SHIP, order="support")
    table.put("greyjoy", SOUND, SHIP, order="support")
    table.put("stark", "riverrun", F, order="support")
    house = table.game.controller(origin)
    table.put(house, origin, order="raid")
    table.run(raids())
    assert set(table.options(house, {"from": origin})) == targets | {None}


@pytest.mark.rule("T.port.6")
@pytest.mark.parametrize("order", ["consolidate-power", "special-consolidate-power"])
@pytest.mark.parametrize(("at_sea", "power"), [(None, 6), ("lannister", 6), ("greyjoy", 5)])
def test_consolidating_in_port_gains_one_unless_blockaded_and_never_musters(order, at_sea, power):
    table = Table()
    table.put("lannister", PORT, SHIP, SHIP, order=order)
    if at_sea:
        table.put(at_sea, SOUND, SHIP)
    table.run(consolidation())
    assert (table.asked, table.game.power("lannister")) == ([], power)


@pytest.mark.rule("T.port.7")
@pytest.mark.parametrize(
    ("ships", "at_sea", "power"), [(0, None, 5), (1, None, 6), (3, "lannister", 6), (1, "greyjoy", 5)]
)
def test_a_trading_port_pays_one_power(ships, at_sea, power):
    table = Table()
    table.put("lannister", PORT, *[SHIP] * ships)
    if at_sea:
        table.put(at_sea, SOUND, SHIP)
    table.run(westeros_card("game-of-thrones"))
    assert table.game.power("lannister") == power


def take_lannisport(table):
    table.put("lannister", PORT, SHIP, SHIP, SHIP, order="consolidate-power")
    attack(table, "lannisport")
    play(table, RODRICK, HOUND)


@pytest.mark.rule("T.port.8", "T.combat.15")
@pytest.mark.parametrize("taken", [0, 1, 3])
def test_the_conqueror_replaces_as_many_of_the_ships_as_it_likes(taken):
    table = garrisoned(("stark", K, K))
    take_lannisport(table)
    assert refused(table, "stark", 4) == "T.port.8"
    table.answer("stark", taken)
    assert (table.units(PORT), orders(table)) == (["stark ship"] * taken, {})


@pytest.mark.rule("T.port.8")
@pytest.mark.parametrize(("limit", "most"), [("supply", 1), ("stock", 2)])
def test_captures_are_limited_by_supply_and_stock(limit, most):
    table = garrisoned(("stark", K, K))
    if limit == "supply":
        table.put("stark", "winterfell", F, F)
    else:
        for sea in ("bay-of-ice", "sunset-sea", "the-narrow-sea", "the-shivering-sea"):
            table.put("stark", sea, SHIP)
    take_lannisport(table)
    assert table.options("stark") == list(range(most + 1))


@pytest.mark.rule("T.port.8")
def test_ships_are_captured_without_a_combat_too():
    table = Table()
    table.put("stark", "stoney-sept", F, order="march")
    table.put("lannister", PORT, SHIP, order="march")
    table.state.tracks["iron-throne"].reverse()
    attack(table, "lannisport")
    table.answer("stark", 1)
    assert (table.units(PORT), table.asked) == (["stark ship"], [])


@pytest.mark.rule("T.port.9")
@pytest.mark.parametrize("attacking", [False, True])
@pytest.mark.parametrize("token", [False, True])
def test_ships_are_lost_at_once_when_their_land_is_left_to_nobody(attacking, token):
    table = Table()
    table.put("stark", "white-harbor", F, order="march")
    table.put("stark", HARBOR, SHIP)
    if attacking:
        table.put("greyjoy", "moat-cailin", F)
    attack(table, "moat-cailin", "white-harbor", leave_power=token)
    assert (table.state.combat is not None) == attacking
    assert table.units(HARBOR) == (["stark ship"] if token else [])


@pytest.mark.rule("T.port.9")
def test_the_home_house_captures_the_ships_once_the_march_is_over():
    table = battle(("tyrell", K), ("stark", F), "riverrun", origin="lannisport")
    table.put("tyrell", PORT, SHIP, SHIP)
    attack(table, "riverrun", "lannisport")
    assert table.units(PORT) == ["tyrell ship"] * 2
    play(table, ALESTER, RODRICK)
    table.answer("stark", "seagard")
    table.answer("lannister", 2)
    assert table.units(PORT) == ["lannister ship"] * 2
