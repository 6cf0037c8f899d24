import pytest

from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from tests.games.thrones.battles import (
    ALESTER,
    HOUND,
    RODRICK,
    SHIP,
    SIEGE,
    F,
    K,
    accept,
    attack,
    back,
    battle,
    finish,
    garrisoned,
    march,
    orders,
    panel,
    play,
    strengths,
    winner,
)


@pytest.mark.rule("T.combat.1")
def test_marching_on_enemy_units_starts_a_combat_with_the_attackers_in_the_area():
    table = battle(("stark", K), ("lannister", F))
    attack(table)
    assert "Stark attacks Lannister in Blackwater." in table.log()
    assert (table.units("stoney-sept"), table.units("blackwater")) == (
        [],
        ["lannister footman", "stark knight"],
    )
    assert table.game.controller("blackwater") == "lannister"


@pytest.mark.rule("T.combat.3")
def test_initial_strength_is_shown_before_the_cards_and_leaves_out_units_that_stayed_behind():
    table = garrisoned(("stark", K, F, F), K, order="march-plus-one", defense="defense-plus-one")
    table.put("stark", "riverrun", F, order="support")
    table.put("lannister", "the-golden-sound", SHIP, order="support-plus-one")
    table.run(marches())
    march(table, "stoney-sept", {"lannisport": [K, F]})
    back(table, "lannister", the_golden_sound="lannister")
    back(table, "stark", riverrun="stark")
    assert [side.total for side in panel(table).sides] == [3 + 1 + 1, 2 + 1 + 2 + 2]


@pytest.mark.rule("T.combat.3", "T.terms.4")
@pytest.mark.parametrize(("area", "strength"), [("blackwater", 1), ("harrenhal", 5), ("riverrun", 5)])
def test_a_siege_engine_counts_only_in_an_attack_on_a_castle_area(area, strength):
    table = battle(("stark", SIEGE), ("lannister", SIEGE), area)
    attack(table, area)
    play(table, RODRICK, HOUND)
    assert strengths(table) == (strength, 2)


@pytest.mark.rule("T.combat.4")
@pytest.mark.parametrize(("order", "strength"), [("defense-plus-one", 4), ("defense-plus-two", 5)])
def test_a_defense_order_adds_to_its_own_area_only(order, strength):
    table = battle(("stark", F), ("lannister", F), defense=order)
    table.put("lannister", "harrenhal", F, order="defense-plus-one")
    attack(table)
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, strength)


@pytest.mark.rule("T.combat.5", "T.retreat.10")
def test_routed_units_do_not_defend():
    table = battle(("stark", F), ("lannister", F))
    table.put("lannister", "blackwater", K, routed=True)
    attack(table)
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 3)


@pytest.mark.rule("T.combat.5")
def test_no_ability_raises_a_routed_unit():
    table = battle(("lannister", K), ("stark", F))
    table.put("lannister", "harrenhal", F, order="support", routed=True)
    attack(table)
    back(table, "lannister", harrenhal="lannister")
    play(table, "ser-kevan-lannister", RODRICK)
    assert strengths(table) == (3, 2)


@pytest.mark.rule("T.combat.8", "T.combat.9")
@pytest.mark.parametrize(("use", "strength", "victor"), [(True, 3, "greyjoy"), (False, 2, "lannister")])
@pytest.mark.parametrize("attacking", [True, False])
def test_the_blade_adds_one_once_both_cards_are_known(attacking, use, strength, victor):
    way = 1 if attacking else -1
    table = battle(*[("greyjoy", F), ("lannister", F)][::way], blade=True)
    attack(table)
    play(table, *["dagmar-cleftjaw", HOUND][::way])
    assert table.asked == [("greyjoy", "blade")]
    assert "Lannister plays The Hound." in table.log("greyjoy")
    table.answer("greyjoy", use)
    assert (strengths(table)[::way], winner(table)) == ((strength, 3), victor)


@pytest.mark.rule("T.combat.8")
@pytest.mark.parametrize("used", [True, False])
def test_the_blade_is_offered_again_only_if_it_was_not_used(used):
    table = battle(("stark", F), ("greyjoy", K, K), blade=True)
    table.put("tyrell", "the-reach", F, order="march")
    attack(table)
    play(table, RODRICK, "dagmar-cleftjaw")
    table.answer("greyjoy", used)
    march(table, "the-reach", {"blackwater": [F]})
    play(table, ALESTER, "euron-crows-eye")
    assert table.asked == ([] if used else [("greyjoy", "blade")])


@pytest.mark.rule("T.combat.8")
def test_a_supporter_cannot_use_the_blade():
    table = battle(("stark", F), ("lannister", K), blade=True)
    table.put("greyjoy", "harrenhal", F, order="support")
    attack(table)
    back(table, "greyjoy", harrenhal="stark")
    accept(table, "stark")
    play(table, RODRICK, HOUND)
    assert (table.asked, strengths(table)) == ([], (3, 4))


@pytest.mark.rule("T.combat.9")
@pytest.mark.parametrize(("card", "strength"), [("catelyn-stark", 0), ("greatjon-umber", 1)])
def test_only_the_final_strength_is_raised_to_zero(card, strength):
    table = battle(("stark", SIEGE), ("lannister", SIEGE), order="march-minus-one")
    attack(table)
    play(table, card, "cersei-lannister")
    assert (strengths(table), winner(table)) == ((strength, 0), "stark")


@pytest.mark.rule("T.combat.10")
@pytest.mark.parametrize(("unit", "victor"), [(F, "stark"), (K, "lannister")], ids=["tie", "stronger"])
@pytest.mark.parametrize("way", [1, -1], ids=["attacking", "defending"])
def test_the_stronger_side_wins_and_fiefdoms_settles_a_tie(way, unit, victor):
    table = battle(*[("stark", K), ("lannister", unit)][::way])
    attack(table)
    play(table, *[RODRICK, HOUND][::way])
    assert winner(table) == victor


@pytest.mark.rule("T.combat.14", "T.combat.15")
def test_a_winning_attacker_takes_the_area_and_clears_it():
    table = garrisoned(("stark", K, K, K), F, defense="defense-plus-one")
    attack(table, "lannisport")
    play(table, RODRICK, HOUND)
    table.answer("lannister", "riverrun")
    assert table.units("lannisport") == ["stark knight"] * 3
    assert table.units("riverrun") == ["lannister footman routed"]
    assert (table.game.controller("lannisport"), orders(table), table.state.garrisons) == ("stark", {}, {})


@pytest.mark.rule("T.combat.15")
def test_the_losers_power_token_goes_to_the_pool():
    table = battle(("stark", K, K), ("lannister", F))
    table.state.power_tokens["blackwater"] = "lannister"
    attack(table)
    play(table, RODRICK, HOUND)
    finish(table)
    assert (table.state.power_tokens, table.game.power("lannister")) == ({}, 5)


@pytest.mark.rule("T.combat.16")
def test_a_winning_defender_keeps_its_token_and_can_still_march():
    table = battle(("stark", F), ("tyrell", K), defense="march")
    table.state.power_tokens["blackwater"] = "tyrell"
    attack(table)
    play(table, RODRICK, ALESTER)
    assert (orders(table), table.state.power_tokens) == ({"blackwater": "march"}, {"blackwater": "tyrell"})
    march(table, "blackwater", {"harrenhal": [K]})
    assert table.units("harrenhal") == ["tyrell knight"]


@pytest.mark.rule("T.combat.19")
def test_an_order_left_without_units_is_removed_last_of_all():
    table = battle(("tyrell", F), ("baratheon", F), defense="defense-plus-two")
    table.put("baratheon", "harrenhal", K, K, order="support")
    attack(table)
    back(table, "baratheon", harrenhal="baratheon")
    play(table, "mace-tyrell", "patchface")
    assert (winner(table), table.asked) == ("baratheon", [("baratheon", "patchface-discard")])
    assert orders(table) == {"blackwater": "defense-plus-two", "harrenhal": "support"}
    table.answer("baratheon", None)
    assert orders(table) == {"harrenhal": "support"}


@pytest.mark.rule("T.combat.20")
def test_a_defender_with_no_units_left_can_still_win():
    table = battle(("tyrell", F), ("lannister", F), defense="defense-plus-two")
    attack(table)
    play(table, "mace-tyrell", "tywin-lannister")
    assert (strengths(table), table.game.power("lannister")) == ((5, 6), 7)
    assert (table.units("blackwater"), table.units("stoney-sept")) == ([], ["tyrell footman routed"])


@pytest.mark.rule("T.combat.20")
@pytest.mark.parametrize("area", ["the-reach", "highgarden"], ids=["power token", "garrison"])
def test_an_attacker_that_wins_with_no_units_drives_the_defender_out_and_takes_nothing(area):
    table = battle(("lannister", F), ("tyrell", F), area, origin="searoad-marches", defense="raid")
    table.put("lannister", "dornish-marches", K, K, order="support")
    table.state.power_tokens["the-reach"] = "tyrell"
    table.state.garrisons["highgarden"] = Garrison("tyrell", 2)
    attack(table, area, "searoad-marches")
    back(table, "lannister", dornish_marches="lannister")
    play(table, "tywin-lannister", "mace-tyrell")
    finish(table)
    assert (winner(table), table.units(area), table.game.controller(area)) == ("lannister", [], "tyrell")
    assert (area in orders(table), area in table.state.garrisons) == (False, False)
    assert table.state.power_tokens == {"the-reach": "tyrell"}
