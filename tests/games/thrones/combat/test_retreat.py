import pytest

from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.round import clean_up
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    SHIP,
    SIEGE,
    F,
    K,
    attack,
    attack_at_sea,
    battle,
    lost,
    march,
    moving,
    play,
    refused,
    sea_battle,
    strengths,
)


def cornered(*units):
    """Stark in Harrenhal, whose ways out are Blackwater, Crackclaw Point and Riverrun."""
    return battle(("lannister", K, K, K), ("stark", *units), "harrenhal")


def beat(table, area="harrenhal"):
    attack(table, area)
    play(table, HOUND, RODRICK)


@pytest.mark.rule("T.retreat.1", "T.retreat.9", "T.combat.14")
def test_a_beaten_attacker_goes_back_routed_to_those_that_stayed():
    table = battle(("stark", F, K), ("lannister", K))
    table.run(marches())
    march(table, "stoney-sept", {"blackwater": [F]})
    play(table, RODRICK, HOUND)
    assert table.units("stoney-sept") == ["stark footman routed", "stark knight"]
    assert (table.units("blackwater"), table.asked) == (["lannister knight"], [])


@pytest.mark.rule("T.retreat.2", "T.retreat.9")
def test_the_defender_picks_one_adjacent_area_for_all_its_survivors():
    table = cornered(F, K)
    table.put("stark", "riverrun", F)
    beat(table)
    assert set(table.options("stark")) == {"blackwater", "crackclaw-point", "riverrun"}
    assert refused(table, "stark", "seagard") == "T.retreat.2"
    table.answer("stark", "riverrun")
    assert table.units("riverrun") == ["stark footman", "stark footman routed", "stark knight routed"]


@pytest.mark.rule("T.retreat.3")
@pytest.mark.parametrize("obstacle", ["units", "routed", "token", "garrison", "neutral", "blocked"])
def test_an_area_held_by_anyone_else_is_no_refuge(obstacle):
    table = cornered(F)
    state = table.state
    match obstacle:
        case "units" | "routed":
            table.put("tyrell", "riverrun", F, routed=obstacle == "routed")
        case "token":
            state.power_tokens["riverrun"] = "tyrell"
        case "garrison":
            state.garrisons["riverrun"] = Garrison("tyrell", 2)
        case "neutral":
            state.neutral_forces["riverrun"] = 3
        case "blocked":
            state.blocked.append("riverrun")
    state.power_tokens["blackwater"] = "stark"
    beat(table)
    assert set(table.options("stark")) == {"blackwater", "crackclaw-point"}
    assert refused(table, "stark", "riverrun") == "T.retreat.3"


@pytest.mark.rule("T.retreat.3")
@pytest.mark.parametrize("held", [False, True])
def test_an_empty_enemy_home_is_a_refuge_only_under_the_defenders_own_token(held):
    table = battle(("lannister", K, K), ("stark", F), "searoad-marches")
    if held:
        table.state.power_tokens["highgarden"] = "stark"
    beat(table, "searoad-marches")
    assert set(table.options("stark")) == {"blackwater", "the-reach"} | ({"highgarden"} if held else set())


@pytest.mark.rule("P.4", "T.retreat.3", "T.retreat.12")
def test_the_bare_area_is_the_only_way_out_and_is_taken_at_once():
    table = cornered(F)
    table.state.neutral_forces["blackwater"] = 3
    table.state.power_tokens["riverrun"] = "greyjoy"
    beat(table)
    assert table.units("crackclaw-point") == ["stark footman routed"]
    assert table.game.controller("crackclaw-point") == "stark"


@pytest.mark.rule("T.retreat.4")
def test_the_defender_cannot_retreat_to_where_the_attack_came_from():
    table = cornered(F)
    beat(table)
    assert table.game.controller("stoney-sept") is None
    assert refused(table, "stark", "stoney-sept") == "T.retreat.4"


@pytest.mark.rule("T.retreat.5")
def test_land_units_retreat_only_to_land():
    table = battle(("lannister", K, K), ("stark", F), "riverrun")
    beat(table, "riverrun")
    assert set(table.options("stark")) == {"harrenhal", "seagard"}


@pytest.mark.rule("T.retreat.5")
@pytest.mark.parametrize(
    ("owner", "berthed", "offered"), [("lannister", 2, True), ("lannister", 3, False), ("tyrell", 0, False)]
)
def test_ships_retreat_to_a_sea_or_to_a_friendly_port_with_room(owner, berthed, offered):
    table = sea_battle(("stark", SHIP, SHIP, SHIP), ("lannister", SHIP))
    table.state.houses["lannister"].supply = 6
    table.put(owner, "lannisport", F)
    table.put(owner, "port-of-lannisport", *[SHIP] * berthed)
    attack_at_sea(table)
    play(table, RODRICK, HOUND)
    if offered:
        assert set(table.options("lannister")) == {"ironmans-bay", "port-of-lannisport"}
    else:
        assert table.units("ironmans-bay") == ["lannister ship routed"]


@pytest.mark.rule("T.retreat.5", "T.retreat.6")
def test_ships_for_which_the_only_port_has_no_berth_are_lost():
    table = sea_battle(("stark", SHIP, SHIP, SHIP), ("lannister", SHIP, SHIP))
    table.state.houses["lannister"].supply = 6
    table.put("lannister", "port-of-lannisport", SHIP, SHIP)
    table.put("greyjoy", "ironmans-bay", SHIP)
    attack_at_sea(table)
    play(table, RODRICK, HOUND)
    assert table.units("port-of-lannisport") == ["lannister ship"] * 2 + ["lannister ship routed"]


@pytest.mark.rule("T.retreat.6", "P.5")
def test_an_area_that_breaks_supply_cannot_be_picked_while_another_does_not():
    table = cornered(F, K)
    table.put("stark", "riverrun", F, F)
    beat(table)
    assert set(table.options("stark")) == {"blackwater", "crackclaw-point"}
    assert refused(table, "stark", "riverrun") == "T.retreat.6"


@pytest.mark.rule("T.retreat.6", "P.5")
def test_if_every_area_breaks_supply_just_enough_units_are_lost_on_the_way_to_the_cheapest():
    table = cornered(F, F, K)
    table.put("stark", "riverrun", F)
    table.put("stark", "blackwater", F, F)
    table.put("tyrell", "crackclaw-point", F)
    beat(table)
    for wrong in ([], ["harrenhal/stark/footman"] * 2, ["riverrun/stark/footman"]):
        assert refused(table, "stark", wrong) == "T.retreat.6"
    table.answer("stark", ["harrenhal/stark/knight"])
    assert table.units("riverrun") == ["stark footman"] + ["stark footman routed"] * 2


@pytest.mark.rule("T.retreat.7")
def test_with_no_way_out_the_army_is_destroyed():
    table = cornered(F, K)
    for area in ("riverrun", "blackwater", "crackclaw-point"):
        table.put("tyrell", area, F)
    beat(table)
    assert (lost(table, "stark"), table.units("harrenhal")) == ([F, K], ["lannister knight"] * 3)


@pytest.mark.rule("T.retreat.8")
def test_a_beaten_attackers_siege_engine_is_destroyed():
    table = battle(("stark", F, SIEGE), ("lannister", K))
    attack(table)
    play(table, RODRICK, HOUND)
    assert (lost(table, "stark"), table.units("stoney-sept")) == ([SIEGE], ["stark footman routed"])


@pytest.mark.rule("T.retreat.9")
def test_routed_units_stand_up_at_clean_up():
    table = cornered(F)
    beat(table)
    table.answer("stark", "riverrun")
    assert table.units("riverrun") == ["stark footman routed"]
    table.run(clean_up())
    assert table.units("riverrun") == ["stark footman"]


@pytest.mark.rule("T.retreat.10")
def test_routed_units_count_for_supply_and_must_be_fought_for_their_area():
    table = battle(("stark", F, F), ("lannister",))
    table.put("stark", "riverrun", F, F, routed=True)
    table.put("lannister", "blackwater", F, routed=True)
    table.run(marches())
    assert refused(table, "stark", moving("stoney-sept", {"riverrun": [F, F]})) == "T.march.6"
    march(table, "stoney-sept", {"blackwater": [F]})
    play(table, "catelyn-stark", HOUND)
    assert (strengths(table), table.game.controller("blackwater")) == ((1, 2), "lannister")


@pytest.mark.rule("T.retreat.11", "P.6")
def test_a_unit_routed_earlier_is_destroyed_and_the_other_retreats():
    table = cornered(F)
    table.put("stark", "harrenhal", F, routed=True)
    beat(table)
    table.answer("stark", "riverrun")
    assert (lost(table, "stark"), table.units("riverrun")) == ([F], ["stark footman routed"])
    assert table.state.combat is None


@pytest.mark.rule("T.retreat.13")
def test_an_attacker_whose_return_would_break_supply_loses_just_enough():
    table = battle(("stark", F, F, K), ("lannister", K, K))
    table.put("stark", "winterfell", F, F)
    table.put("stark", "riverrun", F)
    table.run(marches())
    march(table, "stoney-sept", {"riverrun": [F], "blackwater": [K]})
    play(table, RODRICK, HOUND)
    assert (lost(table, "stark"), table.units("stoney-sept")) == ([K], ["stark footman"])


def sally_from_lannisport(leave_power):
    table = battle(("tyrell", F, K), ("stark", K, K), "riverrun", origin="lannisport")
    attack(table, "riverrun", "lannisport", leave_power=leave_power)
    play(table, ALESTER, RODRICK)
    return table


@pytest.mark.rule("T.retreat.14", "P.7")
def test_an_attacker_that_gave_up_an_enemy_home_has_nowhere_to_return_to():
    table = sally_from_lannisport(leave_power=False)
    assert (table.units("lannisport"), table.game.controller("lannisport")) == ([], "lannister")
    line = next(line for line in table.log() if line.startswith("Tyrell loses"))
    assert all(part in line for part in ("footman", "knight", "nowhere to retreat to"))


@pytest.mark.rule("T.retreat.14")
def test_a_power_token_keeps_the_way_back_to_an_enemy_home_open():
    table = sally_from_lannisport(leave_power=True)
    assert table.units("lannisport") == ["tyrell footman routed", "tyrell knight routed"]
