"""Both decks of House Targaryen, which loses every tie and starts, like the others, with 7 power."""

from functools import partial

import pytest

from moothall.games.thrones.expansions.mother.rules import essos
from tests.games.thrones import battles
from tests.games.thrones.battles import (
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    attack,
    attack_at_sea,
    back,
    finish,
    hold_only,
    icons,
    play,
    refused,
    strengths,
    winner,
)

SCENARIO = "mother-of-dragons-essos"
first = partial(battles.battle, players=8, scenario=SCENARIO)
second = partial(first, options={f"{SCENARIO}.targaryen-deck": "second"})

T, DRAGON = "targaryen", "dragon"
DROGO, VISERYS, ILLYRIO, GROLEO = "khal-drogo", "viserys-targaryen", "illyrio-mopatis", "captain-groleo"
ARSTAN, JORAH, ROBERT = "arstan-whitebeard", "ser-jorah-mormont", "robert-arryn"
AT_SEA = {"area": "the-golden-sound", "origin": "sunset-sea"}

either_way = pytest.mark.parametrize("way", [1, -1], ids=["attack", "defence"])


def piles(table):
    own = table.state.houses[T]
    return set(own.hand), set(own.discards)


def in_the_game(table, card):
    return any(card in pile for pile in piles(table))


@pytest.mark.rule("TX.mothercard.6")
@either_way
def test_drogo_gains_a_point_and_a_sword_for_each_fighting_knight_and_then_leaves(way):
    table = first(*[(T, K, K, F), ("stark", K)][::way])
    table.put(T, "harrenhal", K, order="support")
    attack(table)
    back(table, T, harrenhal=T)
    play(table, *[DROGO, RODRICK][::way])
    finish(table)
    assert (strengths(table)[::way], icons(table, T)) == ((5 + 2 + 4 + 2, 3), (2, 0))
    assert not in_the_game(table, DROGO)


@pytest.mark.rule("TX.mothercard.6", "T.combat.5")
def test_a_routed_knight_gives_drogo_a_sword_but_its_strength_cannot_be_raised():
    table = first(("stark", F), (T, K))
    table.put(T, "blackwater", K, routed=True)
    attack(table)
    play(table, RODRICK, DROGO)
    assert (strengths(table)[1], icons(table, T)) == (2 + 4 + 1, (2, 0))


@pytest.mark.rule("TX.mothercard.6")
def test_drogo_as_last_card_leaves_a_refilled_hand_even_in_defeat():
    table = first((T, F), ("stark", K, K))
    hold_only(table, T, DROGO)
    attack(table)
    play(table, None, RODRICK)
    hand, discards = piles(table)
    assert (winner(table), len(hand), discards, table.state.removed_cards) == ("stark", 6, set(), [DROGO])


@pytest.mark.rule("TX.mothercard.7")
@either_way
@pytest.mark.parametrize(("theirs", "each"), [(1, 2), (2, 1), (3, 1)])
def test_xaro_doubles_the_fighting_ships_of_the_larger_fleet(way, theirs, each):
    table = first(*[(T, SHIP, SHIP), ("lannister", *[SHIP] * theirs)][::way], **AT_SEA)
    table.put(T, "ironmans-bay", SHIP, order="support")
    table.put("lannister", "port-of-lannisport", SHIP, order="support")
    attack_at_sea(table)
    back(table, "lannister", port_of_lannisport="lannister")
    back(table, T, ironmans_bay=T)
    play(table, *["xaro-xhoan-daxos", HOUND][::way])
    assert strengths(table)[::way] == (2 * each + 1 + 2, theirs + 1 + 2)


@pytest.mark.rule("TX.mothercard.8")
@either_way
@pytest.mark.parametrize(
    ("army", "strength"), [([F], 1 + 1), ([DRAGON], 1 + 2 + 1), ([DRAGON] * 2, 2 + 2 + 1)]
)
def test_daenerys_gains_two_with_any_number_of_fighting_dragons(way, army, strength):
    table = first(*[(T, *army), ("stark", F)][::way])
    essos.state(table.game).dragon_strength = 1
    table.put(T, "harrenhal", DRAGON, order="support")
    attack(table)
    back(table, T, harrenhal=T)
    play(table, *["daenerys-targaryen-a", RODRICK][::way])
    assert strengths(table)[::way][0] == strength + 1


def viserys_attacks(*hand):
    table = first((T, F), ("stark", F))
    hold_only(table, T, VISERYS, *hand)
    attack(table)
    play(table, VISERYS, RODRICK)
    return table


@pytest.mark.rule("TX.mothercard.9")
@pytest.mark.parametrize(("card", "strength"), [(ARSTAN, 5), (DROGO, 6)])
def test_viserys_adds_only_the_printed_strength_of_a_card_discarded_from_hand(card, strength):
    table = viserys_attacks(card, ILLYRIO)
    assert refused(table, T, JORAH) == refused(table, T, VISERYS) == "TX.mothercard.9"
    table.answer(T, card)
    finish(table)
    assert (strengths(table)[0], icons(table, T), table.state.removed_cards) == (strength, (0, 0), [])
    assert piles(table)[0] == {ILLYRIO}
    assert piles(table)[1] >= {VISERYS, card}


@pytest.mark.rule("TX.mothercard.9")
@pytest.mark.parametrize("card", [None, ILLYRIO])
def test_viserys_leaves_the_game_on_a_loss(card):
    table = viserys_attacks(ILLYRIO, JORAH)
    table.answer(T, card)
    assert (winner(table), in_the_game(table, VISERYS), table.state.removed_cards) == (
        "stark",
        False,
        [VISERYS],
    )


@pytest.mark.rule("TX.mothercard.9")
def test_a_hand_that_viserys_empties_is_refilled_at_the_clean_up():
    table = viserys_attacks(ARSTAN)
    table.answer(T, ARSTAN)
    assert (table.asked, piles(table)[0]) == ([("stark", "retreat")], set())
    finish(table)
    assert piles(table)[1] == {VISERYS}


@pytest.mark.rule("TX.mothercard.9")
def test_viserys_has_left_before_the_retreat_and_the_refill_still_waits():
    table = first(("stark", K), (T, F))
    hold_only(table, T, VISERYS)
    attack(table)
    play(table, RODRICK, None)
    assert (table.asked, table.state.removed_cards, piles(table)[0]) == ([(T, "retreat")], [VISERYS], set())
    finish(table)
    assert [len(pile) for pile in piles(table)] == [6, 0]


@pytest.mark.rule("TX.mothercard.5", "TX.mothercard.9")
def test_robert_finds_a_beaten_viserys_gone_and_takes_the_next_weakest():
    table = first((T, F), ("arryn", K, K))
    hold_only(table, T, *(piles(table)[0] - {ARSTAN}))
    attack(table)
    play(table, VISERYS, ROBERT)
    table.answer(T, None)
    table.answer("arryn", True)
    assert sorted(table.state.removed_cards) == [ARSTAN, ROBERT, VISERYS]


@pytest.mark.rule("TX.mothercard.5", "TX.mothercard.6", "TX.mothercard.10")
@pytest.mark.parametrize("card", [DROGO, ILLYRIO])
def test_a_card_that_robert_has_removed_does_not_leave_a_second_time(card):
    table = first((T, F), ("arryn", K, K, K))
    attack(table)
    play(table, card, ROBERT)
    table.answer("arryn", True)
    assert (sorted(table.state.removed_cards), table.state.combat) == ([card, ROBERT], None)


@pytest.mark.rule("TX.mothercard.10")
@pytest.mark.parametrize(
    ("army", "before", "after", "stays"),
    [([F], 2, 4, True), ([F], 3, 5, False), ([K, K], 0, 1, True), ([K, F], 5, 5, False)],
)
def test_illyrio_earns_the_gap_win_or_lose_and_retires_on_five_power(army, before, after, stays):
    table = first((T, *army), ("stark", K))
    table.state.houses[T].power = before
    attack(table)
    play(table, ILLYRIO, RODRICK)
    finish(table)
    assert (table.game.power(T), in_the_game(table, ILLYRIO)) == (after, stays)


@pytest.mark.rule("TX.mothercard.11")
@pytest.mark.parametrize(
    ("army", "before", "after"), [([F], 7, 4), ([F], 2, 0), ([K, K], 7, 7), ([K, K, K], 7, 5)]
)
def test_daenerys_costs_the_opponent_the_gap_win_or_lose(army, before, after):
    table = second((T, F), ("stark", *army))
    table.state.houses["stark"].power = before
    attack(table)
    play(table, "daenerys-targaryen-b", RODRICK)
    finish(table)
    assert (table.game.power("stark"), table.game.power(T)) == (after, 7)


@pytest.mark.rule("TX.mothercard.12")
@pytest.mark.parametrize(
    "origin", ["highgarden", "flints-finger"], ids=["over a border too", "by ship alone"]
)
def test_groleo_counts_his_own_ships_beside_the_landing(origin):
    table = second((T, F), ("stark", F), "searoad-marches", origin=origin)
    table.put(T, "west-summer-sea", SHIP, SHIP)
    table.put(T, "sunset-sea", SHIP)
    table.put(T, "bay-of-ice", SHIP)
    table.put("greyjoy", "the-golden-sound", SHIP)
    attack(table, "searoad-marches", origin)
    play(table, GROLEO, RODRICK)
    assert strengths(table)[0] == 1 + 1 + 3


@pytest.mark.rule("TX.mothercard.12", "P.30")
@pytest.mark.parametrize(("unit", "origin"), [(DRAGON, "pentos"), (F, "stoney-sept"), (F, "highgarden")])
def test_groleo_gains_nothing_when_the_attackers_fly_or_walk(unit, origin):
    table = second((T, unit), ("stark", F), "searoad-marches", origin=origin)
    essos.state(table.game).dragon_strength = 1
    table.put(T, "the-golden-sound", SHIP)
    table.put(T, "bay-of-pentos", SHIP)
    attack(table, "searoad-marches", origin)
    play(table, GROLEO, RODRICK)
    assert strengths(table)[0] == 2


@pytest.mark.rule("TX.mothercard.12")
@pytest.mark.parametrize(
    ("way", "unit", "area", "origin"),
    [(-1, F, "searoad-marches", "lannisport"), (1, SHIP, "sunset-sea", "ironmans-bay")],
    ids=["defending", "at sea"],
)
def test_groleo_gains_nothing_except_in_an_attack_on_land(way, unit, area, origin):
    table = second(*[(T, unit), ("stark", unit)][::way], area, origin=origin)
    table.put(T, "the-golden-sound", SHIP)
    attack(table, area, origin)
    play(table, *[GROLEO, RODRICK][::way])
    assert strengths(table) == (2, 2)


@pytest.mark.rule("TX.mothercard.13")
@either_way
@pytest.mark.parametrize(("area", "knight"), [("searoad-marches", 4), ("harrenhal", 2), ("kings-landing", 2)])
def test_rakharo_makes_fighting_knights_count_four_in_open_country(way, area, knight):
    table = second(*[(T, K, F), ("stark", K)][::way], area, origin="blackwater")
    behind = "crackclaw-point" if knight == 2 else "the-reach"
    table.put(T, behind, K, order="support")
    attack(table, area, "blackwater")
    table.answer(T, {behind: T})
    play(table, *["rakharo", RODRICK][::way])
    assert strengths(table)[::way] == (knight + 1 + 2 + 1, 3)


def missandei_attacks(*army):
    """The defenders come to 4."""
    table = second((T, *army), ("stark", K, F))
    hold_only(table, T, "missandei", "rakharo")
    attack(table)
    play(table, "missandei", RODRICK)
    return table


@pytest.mark.rule("TX.mothercard.14")
@pytest.mark.parametrize("army", [[K], [K, K]], ids=["by two", "on a tie"])
@pytest.mark.parametrize("card", ["grey-worm", None])
def test_missandei_may_recover_another_card_after_a_narrow_loss(army, card):
    table = missandei_attacks(*army)
    assert refused(table, T, "missandei") == "TX.mothercard.14"
    table.answer(T, card)
    assert (piles(table)[0], table.asked) == ({"rakharo", card} - {None}, [])


@pytest.mark.rule("TX.mothercard.14")
@pytest.mark.parametrize("army", [[F], [K, K, F]], ids=["a loss by three", "a win by one"])
def test_missandei_otherwise_does_nothing(army):
    table = missandei_attacks(*army)
    finish(table)
    assert piles(table)[0] == {"rakharo"}
