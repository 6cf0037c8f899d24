import pytest

from moothall.games.thrones.steps.march import marches
from tests.games.thrones.battles import (
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    accept,
    attack,
    attack_at_sea,
    back,
    battle,
    finish,
    hold_only,
    lost,
    march,
    play,
    refused,
    sea_battle,
    strengths,
)

DAVOS, RENLY, SALLADHOR = "ser-davos-seaworth", "renly-baratheon", "salladhor-saan"


@pytest.mark.rule("T.card.1")
@pytest.mark.parametrize(("behind", "strength"), [(False, 5), (True, 6)])
def test_stannis_gains_one_against_a_house_ahead_on_the_throne(behind, strength):
    table = battle(("baratheon", F), ("stark", F))
    if behind:
        table.state.tracks["iron-throne"].reverse()
    attack(table)
    play(table, "stannis-baratheon", RODRICK)
    assert strengths(table) == (strength, 2)


@pytest.mark.rule("T.card.2", "P.18")
def test_renly_knights_the_footman_that_fought_and_not_the_one_left_behind():
    table = battle(("baratheon", F, F), ("stark", F))
    table.run(marches())
    march(table, "stoney-sept", {"blackwater": [F]})
    play(table, RENLY, RODRICK)
    assert refused(table, "baratheon", ["stoney-sept/baratheon/footman"]) == "T.card.2"
    table.answer("baratheon", ["blackwater/baratheon/footman"])
    finish(table)
    assert (table.units("blackwater"), table.units("stoney-sept")) == (
        ["baratheon knight"],
        ["baratheon footman"],
    )


@pytest.mark.rule("T.card.2")
@pytest.mark.parametrize(("picked", "kind"), [(["harrenhal/baratheon/footman"], K), ([], F)])
def test_renly_may_knight_one_of_his_own_footmen_that_backed_him(picked, kind):
    table = battle(("stark", F), ("baratheon", K))
    table.put("baratheon", "harrenhal", F, order="support")
    table.put("baratheon", "the-reach", F, order="support")
    table.put("tyrell", "crackclaw-point", F, order="support")
    attack(table)
    back(table, "baratheon", harrenhal="baratheon", the_reach=None)
    back(table, "tyrell", crackclaw_point="baratheon")
    accept(table, "baratheon")
    play(table, RODRICK, RENLY)
    assert table.options("baratheon") == ["harrenhal/baratheon/footman"]
    table.answer("baratheon", picked)
    assert table.units("harrenhal") == [f"baratheon {kind}"]


@pytest.mark.rule("T.card.2")
@pytest.mark.parametrize("lacks", ["a win", "a knight"])
def test_renly_needs_a_win_and_a_knight_in_stock(lacks):
    table = battle(("stark", *([K, K] if lacks == "a win" else [F])), ("baratheon", F))
    if lacks == "a knight":
        for area in ("dragonstone", "kingswood", "storms-end", "the-boneway", "yronwood"):
            table.put("baratheon", area, K)
    attack(table)
    play(table, RODRICK, RENLY)
    assert table.asked == ([("baratheon", "retreat")] if lacks == "a win" else [])


@pytest.mark.rule("T.card.3")
@pytest.mark.parametrize(("other", "strength", "losses"), [("stannis-baratheon", 3, []), (RENLY, 4, [F])])
def test_davos_gains_strength_and_a_sword_while_stannis_is_discarded(other, strength, losses):
    table = battle(("baratheon", F), ("stark", F))
    hold_only(table, "baratheon", DAVOS, other)
    attack(table)
    play(table, DAVOS, "catelyn-stark")
    assert (strengths(table)[0], lost(table, "stark")) == (strength, losses)


@pytest.mark.rule("T.card.3", "P.19")
def test_davos_as_the_last_card_keeps_his_bonus_until_the_combat_is_over():
    table = battle(("baratheon", F), ("stark", F))
    hold_only(table, "baratheon", DAVOS)
    attack(table)
    play(table, None, "catelyn-stark")
    assert (strengths(table)[0], lost(table, "stark")) == (4, [F])
    assert table.state.houses["baratheon"].discards == [DAVOS]


@pytest.mark.rule("T.card.4")
@pytest.mark.parametrize(("backed", "result"), [("baratheon", (2 + 1, 2)), (None, (2, 4))])
def test_salladhor_blanks_enemy_ships_only_while_supported(backed, result):
    table = sea_battle(("baratheon", SHIP), ("lannister", SHIP, SHIP))
    table.put("baratheon", "ironmans-bay", SHIP, order="support")
    attack_at_sea(table)
    back(table, "baratheon", ironmans_bay=backed)
    play(table, SALLADHOR, HOUND)
    assert strengths(table) == result


@pytest.mark.rule("T.card.4")
def test_salladhor_blanks_friendly_and_hostile_support_ships_but_not_the_star_or_land_units():
    table = battle(("baratheon", F), ("lannister", F), "riverrun")
    table.put("lannister", "the-golden-sound", SHIP, SHIP, order="support-plus-one")
    table.put("greyjoy", "ironmans-bay", SHIP, SHIP, order="support")
    attack(table, "riverrun")
    back(table, "lannister", the_golden_sound="lannister")
    back(table, "greyjoy", ironmans_bay="baratheon")
    accept(table, "baratheon")
    play(table, SALLADHOR, HOUND)
    assert strengths(table) == (1 + 1, 1 + 1 + 2)


@pytest.mark.rule("T.card.4")
@pytest.mark.parametrize("way", [1, -1], ids=["baratheon ahead", "greyjoy ahead"])
def test_salladhor_beats_victarion_in_either_turn_order(way):
    table = sea_battle(("greyjoy", SHIP, SHIP), ("baratheon", SHIP))
    table.put("baratheon", "ironmans-bay", SHIP, order="support")
    table.state.tracks["iron-throne"] = table.state.tracks["iron-throne"][::way]
    attack_at_sea(table)
    back(table, "baratheon", ironmans_bay="baratheon")
    play(table, "victarion-greyjoy", SALLADHOR)
    assert strengths(table) == (3, 3)


@pytest.mark.rule("T.card.5")
@pytest.mark.parametrize("army", [[F], [K, K]], ids=["loses", "wins"])
@pytest.mark.parametrize("card", ["eddard-stark", None])
def test_patchface_may_discard_a_card_from_the_opponents_hand_win_or_lose(army, card):
    table = battle(("stark", F), ("baratheon", *army))
    attack(table)
    play(table, RODRICK, "patchface")
    if army == [F]:
        table.answer("baratheon", "harrenhal")
    assert refused(table, "baratheon", RODRICK) == "T.card.5"
    table.answer("baratheon", card)
    assert table.state.houses["stark"].discards == ([RODRICK, card] if card else [RODRICK])
