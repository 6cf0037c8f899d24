import pytest

from moothall.games.thrones.steps.march import marches
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    F,
    K,
    attack,
    back,
    battle,
    finish,
    lost,
    march,
    orders,
    play,
    refused,
    strengths,
)

LORAS, MACE, QUEEN = "ser-loras-tyrell", "mace-tyrell", "queen-of-thorns"


@pytest.mark.rule("T.card.22")
@pytest.mark.parametrize("way", [1, -1], ids=["attack", "defence"])
def test_mace_destroys_one_footman_before_it_counts_whatever_the_fortifications(way):
    table = battle(*[("tyrell", F), ("stark", F, F, K)][::way])
    attack(table)
    play(table, *[MACE, RODRICK][::way])
    assert (lost(table, "stark"), strengths(table)[::way]) == ([F], (5, 4))


@pytest.mark.rule("T.card.22", "T.timing.12")
def test_mace_reaches_neither_a_knight_nor_a_supporter():
    table = battle(("tyrell", F), ("stark", K))
    table.put("stark", "harrenhal", F, order="support")
    attack(table)
    back(table, "stark", harrenhal="stark")
    play(table, MACE, RODRICK)
    assert (lost(table, "stark"), strengths(table)) == ([], (5, 4))


@pytest.mark.rule("T.card.22", "T.timing.1")
@pytest.mark.parametrize(("victim", "strength"), [("footman", 1), ("footman/routed", 2)])
def test_tyrell_must_pick_between_a_standing_and_a_routed_footman(victim, strength):
    table = battle(("tyrell", F), ("stark", F))
    table.put("stark", "blackwater", F, routed=True)
    attack(table)
    play(table, MACE, RODRICK)
    assert refused(table, "tyrell", []) == "T.card.22"
    table.answer("tyrell", [f"blackwater/stark/{victim}"])
    assert strengths(table) == (5, strength)


@pytest.mark.rule("T.card.23")
def test_loras_marches_on_at_a_later_turn_with_the_same_modifier():
    table = battle(("tyrell", K), ("stark", F), order="march-plus-one")
    table.put("lannister", "harrenhal", F)
    table.put("baratheon", "storms-end", F, order="march")
    table.put("baratheon", "kingswood", F, order="march-minus-one")
    table.run(marches())
    march(table, "kingswood", {})
    march(table, "stoney-sept", {"blackwater": [K]})
    play(table, LORAS, RODRICK)
    table.answer("stark", "the-reach")
    assert table.asked == [("baratheon", "march")]
    march(table, "storms-end", {})
    assert orders(table) == {"blackwater": "march-plus-one"}
    march(table, "blackwater", {"harrenhal": [K]})
    play(table, ALESTER, HOUND)
    finish(table)
    assert (strengths(table), orders(table)) == ((4, 3), {})


@pytest.mark.rule("T.card.23")
@pytest.mark.parametrize(
    ("armies", "cards"),
    [
        ([("tyrell", F), ("stark", K, K)], (LORAS, RODRICK)),
        ([("stark", F), ("tyrell", F)], (RODRICK, LORAS)),
        ([("tyrell", K), ("martell", F)], (LORAS, "arianne-martell")),
    ],
    ids=["loses", "defends", "kept out"],
)
def test_loras_carries_no_order_unless_he_takes_the_area(armies, cards):
    table = battle(*armies)
    attack(table)
    play(table, *cards)
    finish(table)
    assert (orders(table), table.asked) == ({}, [])


@pytest.mark.rule("T.card.24")
@pytest.mark.parametrize("way", [1, -1], ids=["attack", "defence"])
def test_the_queen_must_remove_an_adjacent_order_of_the_opponent(way):
    table = battle(*[("tyrell", F), ("stark", F)][::way], defense="defense-plus-one")
    table.put("stark", "harrenhal", K, order="support")
    table.put("stark", "the-reach", F, order="consolidate-power")
    table.put("stark", "riverrun", F, order="consolidate-power")
    table.put("lannister", "crackclaw-point", F, order="consolidate-power")
    attack(table)
    back(table, "stark", harrenhal="stark")
    play(table, *[QUEEN, RODRICK][::way])
    assert set(table.options("tyrell")) == {"harrenhal", "the-reach"}
    assert refused(table, "tyrell", None) == "T.card.24"
    table.answer("tyrell", "harrenhal")
    assert strengths(table) == ((1, 3) if way == 1 else (2, 2))
    assert set(orders(table)) - {"blackwater"} == {"the-reach", "riverrun", "crackclaw-point"}
