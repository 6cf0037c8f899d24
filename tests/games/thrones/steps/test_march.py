import pytest

from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    attack,
    back,
    battle,
    finish,
    march,
    moving,
    orders,
    play,
    refused,
    strengths,
)


def marching(*units, house="lannister", origin="stoney-sept"):
    table = Table()
    table.put(house, origin, *units, order="march")
    return table


@pytest.mark.rule("T.march.1")
def test_houses_resolve_one_march_each_in_turn_order_until_none_is_left():
    table = Table()
    table.put("stark", "karhold", F, order="march")
    table.put("lannister", "stoney-sept", F, order="march")
    table.put("lannister", "the-reach", F, order="march-minus-one")
    table.run(marches())
    for house, origin in [("lannister", "the-reach"), ("stark", "karhold"), ("lannister", "stoney-sept")]:
        assert table.asked == [(house, "march")]
        march(table, origin, {})
    assert (table.asked, orders(table)) == ([], {})


@pytest.mark.rule("T.march.1")
def test_the_next_march_waits_for_the_combat_and_its_retreat():
    table = battle(("stark", K, K), ("lannister", F))
    table.put("tyrell", "oldtown", F, order="march")
    attack(table)
    assert table.asked == [("stark", "house-card"), ("lannister", "house-card")]
    play(table, RODRICK, HOUND)
    assert table.asked == [("lannister", "retreat")]
    table.answer("lannister", "harrenhal")
    assert table.asked == [("tyrell", "march")]


@pytest.mark.rule("T.march.1")
@pytest.mark.parametrize("origin", ["harrenhal", "the-reach", "riverrun", "atlantis"])
def test_a_march_needs_the_houses_own_march_order(origin):
    table = marching(F)
    table.put("lannister", "harrenhal", F, order="support")
    table.put("tyrell", "the-reach", F, order="march")
    table.run(marches())
    assert refused(table, "lannister", moving(origin, {"blackwater": [F]})) == "T.march.1"


@pytest.mark.rule("T.march.2", "T.march.5")
@pytest.mark.parametrize(
    ("moves", "stay"),
    [
        ({}, [F, F, K]),
        ({"harrenhal": [K]}, [F, F]),
        ({"harrenhal": [F, F, K]}, []),
        ({"harrenhal": [F], "riverrun": [K], "blackwater": [F]}, []),
    ],
)
def test_all_some_or_none_move_together_or_apart_and_the_order_is_spent(moves, stay):
    table = marching(F, F, K)
    table.run(marches())
    march(table, "stoney-sept", moves)
    for area, kinds in {**moves, "stoney-sept": stay}.items():
        assert table.units(area) == [f"lannister {kind}" for kind in kinds]
    assert orders(table) == {}


@pytest.mark.rule("T.march.2", "T.retreat.10")
@pytest.mark.parametrize(
    "moves",
    [{"harrenhal": [K]}, {"harrenhal": [F, F]}, {"harrenhal": [F], "riverrun": [F]}, {"harrenhal": []}],
    ids=["routed", "too many", "one unit twice", "nobody"],
)
def test_only_the_standing_units_in_the_area_can_march(moves):
    table = marching(F)
    table.put("lannister", "stoney-sept", K, routed=True)
    table.run(marches())
    assert table.options("lannister", {"from": "stoney-sept"}) == [[F]]
    assert refused(table, "lannister", moving("stoney-sept", moves)) == "T.march.2"


@pytest.mark.rule("T.march.3")
@pytest.mark.parametrize(
    ("kind", "origin", "reach"),
    [
        (K, "lannisport", {"riverrun", "searoad-marches", "stoney-sept"}),
        (SHIP, "the-golden-sound", {"ironmans-bay", "sunset-sea", "port-of-lannisport"}),
    ],
)
def test_a_unit_moves_one_area_within_its_own_element(kind, origin, reach):
    table = marching(kind, origin=origin)
    table.run(marches())
    assert set(table.options("lannister", {"from": origin, "moves": [{"units": [kind]}]})) == reach
    for area in set(table.game.board.areas) - reach:
        assert refused(table, "lannister", moving(origin, {area: [kind]})) == "T.march.3"


@pytest.mark.rule("T.march.3", "T.setup.10")
def test_no_march_enters_a_blocked_area():
    table = Table(3)
    table.put("lannister", "searoad-marches", F, order="march")
    table.run(marches())
    assert refused(table, "lannister", moving("searoad-marches", {"highgarden": [F]})) == "T.setup.10"


@pytest.mark.rule("T.march.4", "T.neutral.5")
@pytest.mark.parametrize(
    "second", ["harrenhal", "lannisport", "riverrun"], ids=["units", "garrison", "neutral"]
)
def test_a_march_makes_only_one_attack(second):
    table = battle(("stark", K, K), ("tyrell", F))
    table.put("tyrell", "harrenhal", F)
    table.state.garrisons["lannisport"] = Garrison("lannister", 2)
    table.state.neutral_forces["riverrun"] = 1
    table.run(marches())
    assert refused(table, "stark", moving("stoney-sept", {"blackwater": [K], second: [K]})) == "T.march.4"


@pytest.mark.rule("T.march.4", "T.march.5")
def test_peaceful_moves_and_the_power_token_come_before_the_attack_and_the_order_goes_last():
    table = battle(("stark", K, F, F), ("tyrell", F))
    table.state.power_tokens["harrenhal"] = "tyrell"
    table.run(marches())
    march(table, "stoney-sept", {"blackwater": [K], "harrenhal": [F], "riverrun": [F]}, leave_power=True)
    assert table.asked == [("stark", "house-card"), ("tyrell", "house-card")]
    assert table.units("harrenhal") == table.units("riverrun") == ["stark footman"]
    assert table.state.power_tokens == {"stoney-sept": "stark"}
    assert orders(table) == {"stoney-sept": "march"}
    play(table, RODRICK, ALESTER)
    assert "harrenhal" not in table.options("tyrell")
    finish(table)
    assert orders(table) == {}


@pytest.mark.rule("T.march.6")
@pytest.mark.parametrize(
    "moves",
    [{"harrenhal": [F, F]}, {"riverrun": [F]}, {"blackwater": [F, F], "riverrun": [F]}],
    ids=["too large", "too many", "attackers are an army"],
)
def test_a_march_may_not_break_supply(moves):
    table = battle(("stark", F, F, F), ("tyrell", F))
    table.put("stark", "harrenhal", F, F)
    table.put("stark", "riverrun", F)
    table.run(marches())
    assert refused(table, "stark", moving("stoney-sept", moves)) == "T.march.6"


@pytest.mark.rule("T.march.6")
def test_only_the_position_after_all_the_moves_must_fit_supply():
    table = marching(F, F, F, house="stark")
    table.put("stark", "winterfell", F, F)
    table.put("stark", "riverrun", F)
    table.run(marches())
    march(table, "stoney-sept", {"riverrun": [F], "harrenhal": [F]})
    assert table.units("riverrun") == ["stark footman"] * 2


@pytest.mark.rule("T.march.7", "T.combat.3")
@pytest.mark.parametrize(("order", "strength"), [("march-minus-one", 2), ("march", 3), ("march-plus-one", 4)])
def test_the_modifier_counts_in_the_attack_and_never_in_defence(order, strength):
    table = battle(("stark", K), ("tyrell", F), order=order, defense=order)
    attack(table)
    play(table, RODRICK, ALESTER)
    assert strengths(table) == (strength, 2)


@pytest.mark.rule("T.march.8")
def test_units_march_on_with_an_order_that_they_join():
    table = marching(K)
    table.put("lannister", "harrenhal", F, order="march-minus-one")
    table.run(marches())
    march(table, "stoney-sept", {"harrenhal": [K]})
    march(table, "harrenhal", {"crackclaw-point": [F, K]})
    assert table.units("crackclaw-point") == ["lannister footman", "lannister knight"]


@pytest.mark.rule("T.march.8")
def test_units_that_join_a_support_order_back_the_attack_of_the_same_march():
    table = battle(("stark", F, K), ("tyrell", F))
    table.put("stark", "harrenhal", F, order="support")
    table.run(marches())
    march(table, "stoney-sept", {"blackwater": [F], "harrenhal": [K]})
    back(table, "stark", harrenhal="stark")
    play(table, RODRICK, ALESTER)
    assert strengths(table) == (1 + 3 + 1, 2)


@pytest.mark.rule("T.march.9")
def test_orders_travel_with_neither_a_march_nor_a_retreat():
    table = battle(("stark", K, K, F), ("tyrell", F), defense="defense-plus-one")
    table.put("stark", "riverrun", F, order="consolidate-power")
    table.put("tyrell", "the-reach", F, order="consolidate-power")
    table.run(marches())
    march(table, "stoney-sept", {"blackwater": [K, K], "riverrun": [F]})
    play(table, RODRICK, ALESTER)
    table.answer("tyrell", "the-reach")
    assert orders(table) == {"riverrun": "consolidate-power", "the-reach": "consolidate-power"}


@pytest.mark.rule("T.march.10")
def test_play_passes_by_position_when_the_throne_track_changes_in_a_combat():
    table = battle(("lannister", K), ("martell", F))
    table.put("stark", "karhold", F, order="march")
    table.put("martell", "yronwood", F, order="march")
    attack(table)
    play(table, HOUND, "doran-martell")
    table.answer("martell", "iron-throne")
    finish(table)
    # Lannister acted second. Stark has slipped into that place, and Martell is now third.
    assert table.asked == [("martell", "march")]
    march(table, "yronwood", {})
    assert table.asked == [("stark", "march")]


@pytest.mark.rule("T.march.10")
def test_a_house_dropped_down_the_throne_track_can_march_twice_running():
    table = battle(("lannister", K), ("martell", F))
    table.put("lannister", "lannisport", F, order="march-minus-one")
    table.put("stark", "karhold", F, order="march")
    attack(table)
    play(table, HOUND, "doran-martell")
    table.answer("martell", "iron-throne")
    finish(table)
    assert table.asked == [("lannister", "march")]
