import pytest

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
    attack_at_sea,
    back,
    battle,
    icons,
    lost,
    march,
    play,
    refused,
    sea_battle,
    strengths,
)


@pytest.mark.rule("T.support.1", "T.combat.2", "T.combat.3")
@pytest.mark.parametrize(("side", "result"), [("stark", (4, 3)), ("lannister", (2, 5)), (None, (2, 3))])
def test_a_third_house_backs_either_side_or_stays_out(side, result):
    table = battle(("stark", F), ("lannister", F))
    table.put("tyrell", "the-reach", K, order="support")
    attack(table)
    back(table, "tyrell", the_reach=side)
    if side:
        accept(table, side)
    play(table, RODRICK, HOUND)
    assert strengths(table) == result


@pytest.mark.rule("T.support.1")
def test_only_a_support_order_next_to_the_combat_is_asked():
    table = battle(("stark", F), ("lannister", F))
    table.put("tyrell", "highgarden", K, order="support")
    table.put("tyrell", "the-reach", K, order="defense-plus-one")
    attack(table)
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 3)


@pytest.mark.rule("T.support.2", "P.1")
def test_only_ships_support_a_combat_at_sea():
    table = sea_battle(("stark", SHIP), ("lannister", SHIP))
    table.put("tyrell", "riverrun", K, order="support")
    table.put("lannister", "lannisport", K, order="support")
    table.put("stark", "ironmans-bay", SHIP, SHIP, order="support")
    attack_at_sea(table)
    assert table.asked == [("stark", "support")]
    back(table, "stark", ironmans_bay="stark")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (4, 3)


@pytest.mark.rule("T.support.2")
def test_ships_support_a_combat_on_the_coast():
    table = battle(("stark", F), ("lannister", F), "riverrun")
    table.put("lannister", "the-golden-sound", SHIP, SHIP, order="support")
    attack(table, "riverrun")
    back(table, "lannister", the_golden_sound="lannister")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 5)


@pytest.mark.rule("T.support.3", "T.combat.2")
def test_support_is_declared_openly_in_turn_order_before_the_cards():
    table = battle(("stark", F), ("lannister", F))
    table.put("tyrell", "crackclaw-point", F, order="support")
    table.put("stark", "harrenhal", F, order="support")
    table.put("baratheon", "the-reach", F, order="support")
    attack(table)
    assert table.asked == [("baratheon", "support")]
    back(table, "baratheon", the_reach="lannister")
    assert table.log()[-1] == "Baratheon supports Lannister from The Reach."
    assert table.asked == [("stark", "support")]
    assert table.match.view("baratheon").sealed == []
    back(table, "stark", harrenhal="stark")
    assert table.asked == [("tyrell", "support")]


@pytest.mark.rule("T.support.4", "T.retreat.10")
@pytest.mark.parametrize(("order", "worth"), [("support", 3), ("support-plus-one", 4)])
def test_an_order_gives_all_its_standing_units_and_the_star_one_more(order, worth):
    table = battle(("stark", F), ("lannister", F))
    table.put("stark", "harrenhal", F, K, order=order)
    table.put("stark", "harrenhal", K, routed=True)
    attack(table)
    back(table, "stark", harrenhal="stark")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2 + worth, 3)


@pytest.mark.rule("T.support.4")
def test_a_house_decides_for_each_of_its_orders():
    table = battle(("stark", F), ("lannister", F))
    table.put("tyrell", "harrenhal", F, order="support")
    table.put("tyrell", "the-reach", K, order="support")
    table.put("tyrell", "crackclaw-point", K, order="support-plus-one")
    attack(table)
    back(table, "tyrell", harrenhal="stark", the_reach="lannister", crackclaw_point=None)
    accept(table, "stark")
    accept(table, "lannister")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (3, 5)


@pytest.mark.rule("T.support.5")
@pytest.mark.parametrize(("house", "enemy"), [("stark", "lannister"), ("lannister", "stark")])
def test_a_combatant_may_hold_back_but_never_back_its_enemy(house, enemy):
    table = battle(("stark", F), ("lannister", F))
    table.put(house, "harrenhal", K, order="support")
    attack(table)
    assert refused(table, house, {"harrenhal": enemy}) == "T.support.5"
    back(table, house, harrenhal=None)
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 3)


@pytest.mark.rule("T.support.6")
@pytest.mark.parametrize(
    ("area", "house", "result"),
    [("harrenhal", "stark", (6, 3)), ("blackwater", "stark", (2, 3)), ("harrenhal", "lannister", (2, 3))],
)
def test_a_siege_engine_supports_only_an_attack_on_a_castle(area, house, result):
    table = battle(("stark", F), ("lannister", F), area)
    table.put(house, "crackclaw-point", SIEGE, order="support")
    attack(table, area)
    back(table, house, crackclaw_point=house)
    play(table, RODRICK, HOUND)
    assert strengths(table) == result


@pytest.mark.rule("T.support.7", "T.combat.4")
def test_support_and_defense_orders_serve_in_every_combat_of_the_round():
    table = battle(("stark", F), ("lannister", F), defense="defense-plus-two")
    table.put("lannister", "harrenhal", K, order="support")
    table.put("tyrell", "the-reach", F, order="march")
    attack(table)
    back(table, "lannister", harrenhal="lannister")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 7)
    march(table, "the-reach", {"blackwater": [F]})
    back(table, "lannister", harrenhal="lannister")
    play(table, ALESTER, "ser-jaime-lannister")
    assert strengths(table) == (2, 7)


@pytest.mark.rule("T.support.8")
def test_supporters_of_the_loser_come_to_no_harm():
    table = battle(("lannister", K, K), ("tyrell", F))
    table.put("tyrell", "the-reach", F, SIEGE, order="support")
    attack(table)
    back(table, "tyrell", the_reach="tyrell")
    play(table, "ser-gregor-clegane", "randyll-tarly")
    assert lost(table, "tyrell") == [F]
    assert table.units("the-reach") == ["tyrell footman", "tyrell siege-engine"]


@pytest.mark.rule("T.support.9")
def test_a_support_order_adds_nothing_to_its_own_area():
    table = battle(("stark", F), ("lannister", K), defense="support-plus-one")
    attack(table)
    play(table, RODRICK, HOUND)
    assert strengths(table) == (2, 4)


@pytest.mark.rule("T.support.10")
def test_a_combatant_refuses_one_house_and_keeps_another():
    table = battle(("stark", F), ("lannister", F))
    table.put("baratheon", "harrenhal", F, order="support")
    table.put("tyrell", "the-reach", K, order="support")
    attack(table)
    back(table, "baratheon", harrenhal="stark")
    back(table, "tyrell", the_reach="stark")
    assert refused(table, "stark", ["lannister"]) == "T.support.10"
    table.answer("stark", ["tyrell"])
    play(table, RODRICK, HOUND)
    assert strengths(table) == (3, 3)


@pytest.mark.rule("T.support.11", "T.card.20")
@pytest.mark.parametrize("house", ["greyjoy", "tyrell"])
def test_any_houses_support_makes_a_side_supported_even_if_worth_nothing(house):
    table = battle(("greyjoy", K), ("stark", F))
    table.put(house, "harrenhal", SIEGE, order="support")
    attack(table)
    back(table, house, harrenhal="greyjoy")
    if house != "greyjoy":
        accept(table, "greyjoy")
    play(table, "asha-greyjoy", RODRICK)
    assert (strengths(table), icons(table, "greyjoy")) == ((3, 2), (0, 0))


@pytest.mark.rule("T.support.11", "T.timing.6")
def test_a_side_is_no_longer_supported_once_the_order_is_removed():
    table = battle(("greyjoy", K), ("tyrell", F, F))
    table.put("greyjoy", "harrenhal", F, order="support")
    attack(table)
    back(table, "greyjoy", harrenhal="greyjoy")
    play(table, "asha-greyjoy", "queen-of-thorns")
    assert lost(table, "tyrell") == [F, F]
