"""Both decks of House Arryn."""

from functools import partial

import pytest

from moothall.games.thrones.modules.vassals import module as vassals
from tests.games.thrones import battles
from tests.games.thrones.battles import (
    HOUND,
    RODRICK,
    SHIP,
    F,
    K,
    accept,
    attack,
    back,
    finish,
    hold_only,
    icons,
    play,
    refused,
    strengths,
    winner,
)
from tests.games.thrones.modules.staging import set_power

feast = partial(battles.battle, players=4, scenario="a-feast-for-crows")
mother = partial(battles.battle, players=7, scenario="mother-of-dragons")

EYRIE, MOUNTAINS = "the-eyrie", "the-mountains-of-the-moon"
YOHN, ALAYNE, LYSA, ROBERT = "bronze-yohn-royce-ffc", "alayne-stone", "lysa-arryn-mod", "robert-arryn"


def with_a_vassal(attacker, defender, commander="stark", deck="first"):
    options = {"vassals.houses": "martell", "mother-of-dragons.arryn-deck": deck}
    table = mother(attacker, defender, players=6, options=options)
    vassals.state(table.game).commanders["martell"] = commander
    return table


SLYNT = "janos-slynt"  # A vassal card of strength 2, with no text.


def dealing_slynt():
    return {"vassal-cards": [[SLYNT, "varys", "bronn"]]}


@pytest.mark.rule("TX.feastcard.1")
@pytest.mark.parametrize(("power", "strength"), [(6, 6), (5, 5), (4, 5)])
def test_yohn_gains_one_with_more_power_than_the_opponent(power, strength):
    table = feast(("arryn", F), ("stark", F))
    set_power(table, arryn=power, stark=5, lannister=9)
    attack(table)
    play(table, YOHN, RODRICK)
    assert strengths(table)[0] == strength


@pytest.mark.rule("TX.feastcard.1")
def test_yohn_gains_nothing_against_a_vassal():
    table = with_a_vassal(("arryn", F), ("martell", F), deck="second")
    set_power(table, arryn=9)
    attack(table, script=dealing_slynt())
    play(table, YOHN, SLYNT)
    assert strengths(table)[0] == 5


@pytest.mark.rule("TX.feastcard.2")
@pytest.mark.parametrize(
    ("card", "won", "power"),
    [("catelyn-stark", "arryn", 5), (RODRICK, "arryn", 7), ("eddard-stark", "stark", 13)],
)
def test_littlefinger_earns_double_the_other_card_win_or_lose(card, won, power):
    table = feast(("arryn", F), ("stark", F))
    attack(table)
    play(table, "littlefinger", card)
    finish(table)
    assert (winner(table), table.game.power("arryn")) == (won, power)


@pytest.mark.rule("TX.feastcard.2")
def test_littlefinger_goes_by_the_printed_strength():
    table = feast(("arryn", F), ("baratheon", F))
    hold_only(table, "baratheon", "ser-davos-seaworth", "patchface")
    attack(table)
    play(table, "littlefinger", "ser-davos-seaworth")
    finish(table)
    assert (strengths(table)[1], table.game.power("arryn")) == (4, 9)


@pytest.mark.rule("TX.feastcard.2")
@pytest.mark.parametrize(
    ("way", "army", "power"), [(1, [F], 7), (1, [K, K], 5), (-1, [F], 7), (-1, [K, K], 5)]
)
def test_littlefinger_needs_the_eyrie_once_the_combat_for_it_is_over(way, army, power):
    table = feast(*[("arryn", F), ("stark", *army)][::way], EYRIE, origin=MOUNTAINS)
    attack(table, EYRIE, MOUNTAINS)
    play(table, *["littlefinger", RODRICK][::way])
    finish(table)
    assert table.game.power("arryn") == power


@pytest.mark.rule("TX.feastcard.3")
@pytest.mark.parametrize(("pays", "left"), [(True, (0, 0)), (False, (2, 9))])
@pytest.mark.parametrize(("area", "origin"), [("blackwater", "stoney-sept"), (EYRIE, MOUNTAINS)])
def test_alayne_may_pay_two_to_ruin_the_loser_even_in_winning_the_eyrie_back(area, origin, pays, left):
    table = feast(("arryn", K), ("stark", F), area, origin=origin)
    set_power(table, arryn=2, stark=9)
    attack(table, area, origin)
    play(table, ALAYNE, RODRICK)
    table.answer("arryn", pays)
    assert (table.game.power("arryn"), table.game.power("stark")) == left


@pytest.mark.rule("TX.feastcard.3")
@pytest.mark.parametrize("lacking", ["win", "eyrie", "power"])
def test_alayne_needs_a_win_the_eyrie_and_two_power(lacking):
    table = feast(("arryn", F if lacking == "win" else K), ("stark", F))
    if lacking == "eyrie":
        table.put("lannister", EYRIE, F)
    set_power(table, arryn=1 if lacking == "power" else 5)
    attack(table)
    play(table, ALAYNE, RODRICK)
    assert table.asked == ([] if lacking == "win" else [("stark", "retreat")])
    assert table.game.power("stark") == 5


@pytest.mark.rule("TX.feastcard.4")
@pytest.mark.parametrize(
    ("theirs", "card", "power"), [(6, HOUND, 8), (5, HOUND, 5), (4, HOUND, 5), (4, "tywin-lannister", 8)]
)
def test_lysa_gains_three_if_the_opponent_is_richer_after_the_combat(theirs, card, power):
    table = feast(("arryn", F), ("lannister", F))
    set_power(table, lannister=theirs)
    attack(table)
    play(table, "lysa-arryn-ffc", card)
    assert table.game.power("arryn") == power


@pytest.mark.rule("TX.mothercard.1")
@pytest.mark.parametrize(("returns", "hand"), [(True, 1), (False, 6)])
def test_lysa_may_return_after_a_win_behind_a_defense_order_and_then_brings_no_refill(returns, hand):
    table = mother(("stark", F), ("arryn", F), defense="defense-plus-one")
    hold_only(table, "arryn", LYSA)
    attack(table)
    play(table, RODRICK, None)
    table.answer("arryn", returns)
    own = table.state.houses["arryn"]
    assert (LYSA in own.hand, len(own.hand), len(own.discards)) == (returns, hand, 7 - hand)


@pytest.mark.rule("TX.mothercard.1")
@pytest.mark.parametrize(
    ("way", "order", "army", "won"),
    [
        (-1, "support", [F], "arryn"),
        (-1, "defense-plus-one", [K, K, K], "stark"),
        (1, "defense-plus-one", [F], "arryn"),
    ],
    ids=["another order", "a loss", "the enemy's order"],
)
def test_lysa_is_otherwise_discarded(way, order, army, won):
    table = mother(*[("arryn", F), ("stark", *army)][::way], defense=order)
    attack(table)
    play(table, *[LYSA, RODRICK][::way])
    finish(table)
    assert (winner(table), table.state.houses["arryn"].discards) == (won, [LYSA])


@pytest.mark.rule("TX.mothercard.2")
@pytest.mark.parametrize(
    ("card", "boosted"),
    [("patchface", 1), ("melisandre", 1), ("ser-davos-seaworth", 1), ("renly-baratheon", 0)],
)
def test_vardis_stands_firm_against_a_printed_strength_of_two_or_less(card, boosted):
    table = mother(("arryn", F), ("baratheon", F))
    # With Stannis discarded, Ser Davos is worth 3 but is still printed 2.
    hold_only(table, "baratheon", card, "brienne-of-tarth")
    attack(table)
    play(table, "ser-vardis-egen", card)
    assert (strengths(table)[0], icons(table, "arryn")) == (3 + boosted, (0, 2 * boosted))


@pytest.mark.rule("TX.mothercard.3")
@pytest.mark.parametrize(("way", "strength"), [(-1, 4), (1, 2)], ids=["defence", "attack"])
def test_godric_defending_a_sea_counts_the_friendly_shores(way, strength):
    table = mother(*[("arryn", SHIP), ("stark", SHIP)][::way], "the-golden-sound", origin="sunset-sea")
    table.put("arryn", "lannisport", F)
    table.put("arryn", "port-of-lannisport", SHIP)
    table.put("arryn", "ironmans-bay", SHIP)
    table.put("stark", "searoad-marches", F)
    table.state.power_tokens["riverrun"] = "arryn"
    battles.attack_at_sea(table)
    play(table, *["godric-borrell", RODRICK][::way])
    assert strengths(table)[::way][0] == strength


@pytest.mark.rule("TX.mothercard.3")
def test_godric_gains_nothing_on_land():
    table = mother(("stark", F), ("arryn", F))
    table.put("arryn", "harrenhal", F)
    attack(table)
    play(table, RODRICK, "godric-borrell")
    assert strengths(table)[1] == 2


@pytest.mark.rule("TX.mothercard.4")
@pytest.mark.parametrize(("card", "gain"), [(RODRICK, 3), ("eddard-stark", 0)], ids=["win", "loss"])
def test_anya_pays_the_winner_and_each_of_its_backers_once(card, gain):
    table = mother(("arryn", F), ("stark", F))
    table.state.tracks["iron-throne"].sort()
    table.put("arryn", "crackclaw-point", F, order="support")
    table.put("lannister", "harrenhal", F, order="support")
    table.put("lannister", "the-reach", F, order="support")
    table.put("tyrell", "kings-landing", F, order="support")
    attack(table)
    back(table, "arryn", crackclaw_point="arryn")
    back(table, "lannister", harrenhal="arryn", the_reach="arryn")
    back(table, "tyrell", kings_landing="stark")
    accept(table, "arryn")
    accept(table, "stark")
    play(table, "anya-waynwood", card)
    gains = [table.game.power(house) - 5 for house in ("arryn", "lannister", "tyrell", "stark")]
    assert gains == [gain, gain, 0, 0]


@pytest.mark.rule("TX.mothercard.4")
def test_anya_pays_neither_a_vassal_nor_its_commander():
    table = with_a_vassal(("arryn", F), ("stark", F), commander="lannister")
    table.put("martell", "harrenhal", K, order="support")
    attack(table)
    back(table, "martell", harrenhal="arryn")
    accept(table, "arryn")
    play(table, "anya-waynwood", RODRICK)
    assert [table.game.power(house) for house in ("arryn", "martell", "lannister")] == [8, 0, 5]


def robert_defends(card, *discards, army=(K, K, K)):
    table = mother(("stark", F), ("arryn", *army))
    hold_only(table, "stark", *(other for other in table.state.houses["stark"].hand if other not in discards))
    attack(table)
    play(table, card, ROBERT)
    return table


def cards_of(table, house):
    own = table.state.houses[house]
    return {*own.hand, *own.discards}


@pytest.mark.rule("TX.mothercard.5")
@pytest.mark.parametrize(("card", "discard"), [(RODRICK, "robb-stark"), ("robb-stark", RODRICK)])
def test_robert_may_leave_the_game_with_the_weakest_discard_even_the_card_just_played(card, discard):
    table = robert_defends(card, discard)
    table.answer("arryn", True)
    assert set(table.state.removed_cards) == {ROBERT, RODRICK}
    assert table.state.houses["stark"].discards == ["robb-stark"]
    assert ROBERT not in cards_of(table, "arryn")


@pytest.mark.rule("TX.mothercard.5")
def test_arryn_picks_among_the_equally_weak_after_a_loss_too():
    table = robert_defends(RODRICK, "the-blackfish", "robb-stark", army=[F])
    table.answer("arryn", "harrenhal")
    table.answer("arryn", True)
    assert refused(table, "arryn", "robb-stark") == "TX.mothercard.5"
    table.answer("arryn", "the-blackfish")
    assert set(table.state.houses["stark"].discards) == {RODRICK, "robb-stark"}


@pytest.mark.rule("TX.mothercard.5")
def test_robert_may_stay():
    table = robert_defends(RODRICK)
    table.answer("arryn", False)
    assert (table.state.removed_cards, table.state.houses["arryn"].discards) == ([], [ROBERT])


@pytest.mark.rule("TX.mothercard.5")
def test_robert_may_leave_alone_when_the_opponent_has_no_discards():
    table = robert_defends("roose-bolton", RODRICK)
    table.answer("arryn", True)
    assert (table.state.removed_cards, len(cards_of(table, "stark"))) == ([ROBERT], 7)


@pytest.mark.rule("TX.mothercard.5")
def test_robert_does_nothing_in_an_attack():
    table = mother(("arryn", F), ("stark", F))
    attack(table)
    play(table, ROBERT, RODRICK)
    assert (table.asked, table.state.houses["arryn"].discards) == ([], [ROBERT])
