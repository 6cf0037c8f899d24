import pytest

from tests.games.thrones.battles import (
    RODRICK,
    SHIP,
    F,
    K,
    accept,
    attack,
    attack_at_sea,
    back,
    battle,
    hold_only,
    icons,
    lost,
    play,
    refused,
    sea_battle,
    strengths,
)

AERON, BALON, EURON, VICTARION = "aeron-damphair", "balon-greyjoy", "euron-crows-eye", "victarion-greyjoy"


@pytest.mark.rule("T.card.17")
@pytest.mark.parametrize(
    ("way", "strength"), [(1, 4 + 2 + 1 + 3), (-1, 2 + 1 + 1 + 3)], ids=["attack", "defence"]
)
def test_victarion_doubles_greyjoy_ships_in_an_attack(way, strength):
    table = sea_battle(*[("greyjoy", SHIP, SHIP), ("stark", SHIP)][::way])
    table.put("greyjoy", "ironmans-bay", SHIP, order="support")
    table.put("lannister", "port-of-lannisport", SHIP, order="support")
    attack_at_sea(table)
    back(table, "lannister", port_of_lannisport="greyjoy")
    back(table, "greyjoy", ironmans_bay="greyjoy")
    accept(table, "greyjoy")
    play(table, *[VICTARION, RODRICK][::way])
    assert strengths(table)[::way] == (strength, 2)


@pytest.mark.rule("T.card.17")
def test_victarion_doubles_ships_that_support_an_attack_on_land():
    table = battle(("greyjoy", F), ("stark", F), "riverrun")
    table.put("greyjoy", "ironmans-bay", SHIP, SHIP, order="support")
    attack(table, "riverrun")
    back(table, "greyjoy", ironmans_bay="greyjoy")
    play(table, VICTARION, RODRICK)
    assert strengths(table) == (1 + 4 + 3, 2)


@pytest.mark.rule("T.card.18")
def test_balon_blanks_the_printed_strength_but_not_the_icons():
    table = battle(("greyjoy", F, F), ("stark", K, K, F))
    attack(table)
    play(table, BALON, "eddard-stark")
    assert (strengths(table), lost(table, "greyjoy")) == ((4, 5), [F, F])


@pytest.mark.rule("T.card.18")
def test_balon_leaves_the_opposing_ability_alone():
    table = battle(("lannister", K, K), ("greyjoy", F))
    attack(table)
    play(table, "tywin-lannister", BALON)
    assert (strengths(table), table.game.power("lannister")) == ((4, 3), 7)


@pytest.mark.rule("T.card.19")
@pytest.mark.parametrize(
    ("way", "area", "bonus"),
    [(-1, "harrenhal", 1), (-1, "riverrun", 1), (-1, "blackwater", 0), (1, "harrenhal", 0)],
)
def test_theon_gains_strength_and_a_sword_defending_a_castle_area(way, area, bonus):
    table = battle(*[("greyjoy", F), ("stark", F)][::way], area)
    attack(table, area)
    play(table, *["theon-greyjoy", RODRICK][::way])
    assert (strengths(table)[::way], icons(table, "greyjoy")) == ((3 + bonus, 2), (bonus, 0))


@pytest.mark.rule("T.card.20")
@pytest.mark.parametrize(("backed", "expected"), [(None, (2, 1)), ("stark", (2, 1)), ("greyjoy", (0, 0))])
def test_asha_has_her_icons_only_without_support(backed, expected):
    table = battle(("greyjoy", F), ("stark", F))
    table.put("tyrell", "the-reach", F, order="support")
    attack(table)
    back(table, "tyrell", the_reach=backed)
    if backed:
        accept(table, backed)
    play(table, "asha-greyjoy", RODRICK)
    assert icons(table, "greyjoy") == expected


@pytest.mark.rule("T.card.20", "T.support.10")
def test_asha_keeps_her_icons_by_refusing_support():
    table = battle(("greyjoy", F), ("stark", F))
    table.put("tyrell", "the-reach", F, order="support")
    attack(table)
    back(table, "tyrell", the_reach="greyjoy")
    table.answer("greyjoy", ["tyrell"])
    play(table, "asha-greyjoy", RODRICK)
    assert icons(table, "greyjoy") == (2, 1)


def aeron_defends(power=5, hand=None):
    table = battle(("stark", F), ("greyjoy", K))
    table.state.houses["greyjoy"].power = power
    if hand:
        hold_only(table, "greyjoy", *hand)
    attack(table)
    play(table, RODRICK, None if hand == [AERON] else AERON)
    return table


@pytest.mark.rule("T.card.21")
@pytest.mark.parametrize(
    ("card", "strength", "power", "discards"), [(EURON, 6, 0, [AERON, EURON]), (None, 2, 2, [AERON])]
)
def test_aeron_may_pay_two_power_for_another_card(card, strength, power, discards):
    table = aeron_defends(power=2)
    assert refused(table, "greyjoy", AERON) == "T.card.21"
    table.answer("greyjoy", card)
    greyjoy = table.state.houses["greyjoy"]
    assert (strengths(table)[1], greyjoy.power, greyjoy.discards) == (strength, power, discards)


@pytest.mark.rule("T.card.21")
@pytest.mark.parametrize(("power", "hand"), [(1, None), (5, [AERON])], ids=["too poor", "no other card"])
def test_aeron_needs_the_power_and_another_card(power, hand):
    table = aeron_defends(power, hand)
    assert (table.asked, strengths(table), table.game.power("greyjoy")) == ([], (2, 2), power)


@pytest.mark.rule("T.card.21")
def test_aeron_returns_with_the_refill_if_the_new_card_was_the_last():
    table = aeron_defends(hand=[AERON, EURON])
    table.answer("greyjoy", EURON)
    greyjoy = table.state.houses["greyjoy"]
    assert (len(greyjoy.hand), greyjoy.discards) == (6, [EURON])
