"""The second decks of Stark, Baratheon and Greyjoy."""

from collections import Counter
from functools import partial

import msgspec
import pytest

from moothall.games.thrones.modules.vassals import module as vassals
from moothall.games.thrones.steps.westeros import reveal_westeros_cards
from tests.games.thrones import battles
from tests.games.thrones.battles import (
    SHIP,
    F,
    K,
    accept,
    attack,
    attack_at_sea,
    back,
    finish,
    hold_only,
    icons,
    orders,
    play,
    refused,
    strengths,
    winner,
)

battle = partial(battles.battle, modules=["dance-cards"])
with_tides = partial(battles.battle, modules=["dance-cards", "tides-of-battle"])

# Strength 2 and a fortification, with no text.
WILLAS = "willas-tyrell"
RAMSAY, WALDER, REEK = "ramsay-bolton", "walder-frey", "reek"
STANNIS, JON, MELISANDRE, MANCE = "stannis-baratheon-dwd", "jon-snow", "melisandre-dwd", "mance-rayder"
RODRIK, AERON = "rodrik-the-reader", "aeron-damphair-dwd"


@pytest.mark.rule("TX.dancecard.4")
@pytest.mark.parametrize(("other", "strength", "swords"), [(REEK, 5, 3), (WALDER, 4, 0)])
def test_ramsay_is_fiercer_while_reek_is_in_hand(other, strength, swords):
    table = battle(("stark", F), ("tyrell", F))
    hold_only(table, "stark", RAMSAY, other)
    attack(table)
    play(table, RAMSAY, WILLAS)
    assert (strengths(table)[0], icons(table, "stark")) == (strength, (swords, 0))


@pytest.mark.rule("TX.dancecard.5")
def test_walder_takes_the_support_of_third_houses_but_not_the_opponents_own():
    table = battle(("stark", F), ("tyrell", F))
    table.put("martell", "harrenhal", K, order="support-plus-one")
    table.put("tyrell", "the-reach", F, order="support")
    attack(table)
    back(table, "martell", harrenhal="tyrell")
    back(table, "tyrell", the_reach="tyrell")
    accept(table, "tyrell")
    play(table, WALDER, WILLAS)
    assert strengths(table) == (1 + 1 + 3, 1 + 2 + 1)


@pytest.mark.rule("TX.dancecard.5")
def test_walder_gains_nothing_from_an_order_that_stayed_out():
    table = battle(("stark", F), ("tyrell", F))
    table.put("martell", "harrenhal", K, order="support")
    attack(table)
    back(table, "martell", harrenhal=None)
    play(table, WALDER, WILLAS)
    assert strengths(table) == (2, 3)


@pytest.mark.rule("TX.dancecard.5")
@pytest.mark.parametrize(("enemy", "backer"), [("tyrell", "martell"), ("martell", "tyrell")])
def test_walder_takes_the_support_between_a_commander_and_its_vassal(enemy, backer):
    table = battles.battle(("stark", F), (enemy, F), players=5, modules=["dance-cards", "vassals"])
    vassals.state(table.game).commanders["martell"] = "tyrell"
    table.put(backer, "harrenhal", K, order="support")
    attack(table, script={"vassal-cards": [["janos-slynt", "varys", "bronn"]]})
    back(table, backer, harrenhal=enemy)
    play(table, WALDER, WILLAS if enemy == "tyrell" else "janos-slynt")
    assert strengths(table) == (1 + 1 + 2, 1 + 2)


@pytest.mark.rule("TX.dancecard.6")
@pytest.mark.parametrize("returns", [True, False])
def test_reek_fetches_ramsay_at_once_and_may_follow_him_after_a_loss(returns):
    table = battle(("stark", F), ("tyrell", F))
    hold_only(table, "stark", REEK, WALDER)
    attack(table)
    play(table, REEK, WILLAS)
    stark = table.state.houses["stark"]
    assert sorted(stark.hand) == [RAMSAY, WALDER]
    table.answer("stark", returns)
    stark = table.state.houses["stark"]
    assert (REEK in stark.hand, REEK in stark.discards) == (returns, not returns)


@pytest.mark.rule("TX.dancecard.6")
def test_reek_is_discarded_after_a_win():
    table = battle(("stark", K, K), ("tyrell", F))
    attack(table)
    play(table, REEK, WILLAS)
    assert table.asked == [("tyrell", "retreat")]
    finish(table)
    assert table.state.houses["stark"].discards == [REEK]


def among_supporters():
    table = battle(("baratheon", F), ("tyrell", F))
    table.put("baratheon", "kings-landing", F, order="support")
    table.put("martell", "harrenhal", F, order="support")
    table.put("tyrell", "the-reach", K, order="support-plus-one")
    table.put("tyrell", "highgarden", F, order="support")
    table.put("tyrell", "searoad-marches", F, order="defense-plus-one")
    return table


@pytest.mark.rule("TX.dancecard.7")
@pytest.mark.parametrize(
    ("own", "expected", "removed"),
    [(None, (5, 3), {"kings-landing", "harrenhal", "the-reach"}), ("baratheon", (6, 6), set())],
)
def test_stannis_unsupported_sweeps_away_every_adjacent_support_order(own, expected, removed):
    table = among_supporters()
    before = set(orders(table))
    attack(table)
    back(table, "baratheon", kings_landing=own)
    back(table, "martell", harrenhal=None)
    back(table, "tyrell", the_reach="tyrell")
    play(table, STANNIS, WILLAS)
    finish(table)
    assert (strengths(table), before - set(orders(table))) == (expected, {"stoney-sept", *removed})


@pytest.mark.rule("TX.dancecard.7")
def test_stannis_at_sea_also_removes_orders_that_could_not_have_helped():
    table = battles.sea_battle(("baratheon", SHIP), ("tyrell", SHIP), modules=["dance-cards"])
    table.put("martell", "riverrun", F, order="support")
    attack_at_sea(table)
    play(table, STANNIS, WILLAS)
    assert "riverrun" not in orders(table)


@pytest.mark.rule("TX.dancecard.7", "TX.dancecard.5")
@pytest.mark.parametrize(("first", "expected"), [("baratheon", (5, 4)), ("stark", (5, 2))])
def test_turn_order_settles_stannis_against_walder(first, expected):
    table = battle(("baratheon", F), ("stark", F))
    table.state.tracks["iron-throne"].sort(key=lambda house: house != first)
    table.put("martell", "harrenhal", K, order="support")
    attack(table)
    back(table, "martell", harrenhal="baratheon")
    accept(table, "baratheon")
    play(table, STANNIS, WALDER)
    assert (strengths(table), "harrenhal" in orders(table)) == (expected, first == "baratheon")


@pytest.mark.rule("TX.dancecard.8")
@pytest.mark.parametrize(
    ("threat", "allowed", "chosen", "illegal"),
    [
        (4, [2, 4, 6], 2, 8),
        (4, [2, 4, 6], 4, 5),
        (8, [6, 8, 10], 10, 4),
        (10, [8, 10], 10, 12),
        (0, [0, 2], 2, -2),
    ],
)
def test_jon_may_move_the_threat_one_space_between_nought_and_ten(threat, allowed, chosen, illegal):
    table = battle(("baratheon", F), ("tyrell", F))
    table.state.threat = threat
    attack(table)
    play(table, JON, WILLAS)
    assert sorted(table.options("baratheon")) == allowed
    assert refused(table, "baratheon", illegal) == "TX.dancecard.8"
    table.answer("baratheon", chosen)
    finish(table)
    assert (table.state.threat, table.asked) == (chosen, [])


@pytest.mark.rule("P.20", "TX.dancecard.8", "TX.dancecard.16")
def test_jon_does_nothing_in_defeat_and_gerris_still_climbs():
    table = battle(("baratheon", F), ("martell", K, K))
    attack(table)
    play(table, JON, "ser-gerris-drinkwater")
    assert table.asked == [("martell", "gerris-track")]
    table.answer("martell", "iron-throne")
    assert (table.state.tracks["iron-throne"].index("martell"), table.state.threat) == (2, 2)


def after_melisandre(power, *hand, army=(F,)):
    table = battle(("baratheon", *army), ("tyrell", K))
    table.state.houses["baratheon"].power = power
    hold_only(table, "baratheon", MELISANDRE, *hand)
    attack(table)
    play(table, MELISANDRE if hand else None, WILLAS)
    return table


@pytest.mark.rule("TX.dancecard.9")
@pytest.mark.parametrize(("card", "left"), [(STANNIS, 1), (MELISANDRE, 3), (MANCE, 5), (None, 5)])
def test_melisandre_buys_one_discard_back_for_its_strength(card, left):
    table = after_melisandre(5, JON)
    table.answer("baratheon", card)
    own = table.state.houses["baratheon"]
    assert (set(own.hand), own.power, table.asked) == ({JON, card} - {None}, left, [])
    assert card not in own.discards


@pytest.mark.rule("TX.dancecard.9")
def test_melisandre_offers_only_what_the_house_can_pay_for():
    table = after_melisandre(1, JON)
    assert set(table.options("baratheon")) == {None, MANCE, "ser-davos-seaworth-dwd", "ser-axell-florent"}
    assert refused(table, "baratheon", MELISANDRE) == "TX.dancecard.9"


@pytest.mark.rule("TX.dancecard.9")
def test_melisandre_as_last_card_can_rejoin_the_refilled_hand_after_a_win():
    table = after_melisandre(5, army=(K, K))
    table.answer("tyrell", "harrenhal")
    assert table.options("baratheon") == [None, MELISANDRE]
    table.answer("baratheon", MELISANDRE)
    assert len(table.state.houses["baratheon"].hand) == 7


@pytest.mark.rule("TX.dancecard.10")
@pytest.mark.parametrize("threat", [0, 4, 10])
def test_mance_is_exactly_as_strong_as_the_threat_whatever_else_is_there(threat):
    table = with_tides(("baratheon", K), ("tyrell", F), order="march-plus-one", blade=True)
    table.state.tracks["fiefdoms"].sort(key=lambda house: house != "baratheon")
    table.state.threat = threat
    table.put("baratheon", "harrenhal", K, order="support")
    attack(table, script={"tides": [["tides-three", "tides-zero"]]})
    back(table, "baratheon", harrenhal="baratheon")
    play(table, MANCE, WILLAS)
    while not table.events("combat-won"):
        assert table.asked != [("baratheon", "blade")]
        table.answer("baratheon", False)
    assert strengths(table) == (threat, 3)


@pytest.mark.rule("TX.dancecard.10", "TX.dancecard.20")
@pytest.mark.parametrize(("first", "strength"), [("baratheon", 2), ("tyrell", 8)])
def test_the_later_of_mance_and_margaery_prevails(first, strength):
    table = battle(("baratheon", K, K), ("tyrell", F))
    table.state.tracks["iron-throne"].sort(key=lambda house: house != first)
    table.state.threat, table.state.power_tokens["blackwater"] = 8, "tyrell"
    attack(table)
    play(table, MANCE, "margaery-tyrell-dwd")
    assert strengths(table) == (strength, 1)


@pytest.mark.rule("TX.dancecard.11")
@pytest.mark.parametrize(("first", "strength"), [("greyjoy", 5), ("tyrell", 6), ("martell", 5)])
def test_euron_gains_one_against_a_house_ahead_on_fiefdoms(first, strength):
    table = battle(("greyjoy", F), ("tyrell", F))
    table.state.tracks["fiefdoms"].sort(key=lambda house: house != first)
    attack(table)
    play(table, "euron-crows-eye-dwd", WILLAS)
    assert strengths(table)[0] == strength


def rodrik_reads(army=(K,)):
    """The only Sea of Storms is already among the discards of deck III."""
    table = battle(("greyjoy", *army), ("tyrell", K))
    table.stack("westeros-3", "sea-of-storms")
    table.run(reveal_westeros_cards())
    attack(table)
    play(table, RODRIK, WILLAS)
    return table


def third_deck(table):
    return [card.face for card in table.state.westeros_decks["westeros-3"]]


@pytest.mark.rule("TX.dancecard.12")
def test_rodrik_puts_a_card_on_top_and_shuffles_the_rest_without_the_discards():
    table = rodrik_reads()
    before = third_deck(table)
    assert table.options("greyjoy") == [None, "westeros-1", "westeros-2", "westeros-3"]
    table.answer("greyjoy", "westeros-3")
    assert set(table.options("greyjoy")) == set(before)
    assert refused(table, "greyjoy", "sea-of-storms") == "TX.dancecard.12"
    table.answer("greyjoy", "web-of-lies")
    assert (third_deck(table)[0], Counter(third_deck(table))) == ("web-of-lies", Counter(before))
    before.remove("web-of-lies")
    assert third_deck(table)[1:] not in (before, sorted(before))
    assert table.state.westeros_discards["westeros-3"] == ["sea-of-storms"]


@pytest.mark.rule("TX.dancecard.12")
@pytest.mark.parametrize("seats", [(), ("tyrell",)])
def test_nobody_else_learns_which_card_rodrik_picked(seats):
    def sent(card):
        table = rodrik_reads()
        table.answer("greyjoy", "westeros-3")
        table.answer("greyjoy", card)
        view = table.match.view(*seats)
        return view.state(), msgspec.to_builtins(view.scene()), table.log(*seats)

    assert sent("web-of-lies") == sent("wildlings-attack")


@pytest.mark.rule("TX.dancecard.12")
@pytest.mark.parametrize("wins", [True, False])
def test_the_decks_are_untouched_if_rodrik_declines_or_loses(wins):
    table = rodrik_reads([K] if wins else [F])
    before = third_deck(table)
    if wins:
        table.answer("greyjoy", None)
    assert (third_deck(table), table.asked) == (before, [("tyrell", "retreat")] * wins)


@pytest.mark.rule("TX.dancecard.13")
@pytest.mark.parametrize(
    ("way", "army", "won", "power"),
    [(1, [F], "tyrell", 8), (1, [K], "greyjoy", 5), (-1, [F], "tyrell", 5), (-1, [K], "greyjoy", 5)],
)
def test_qarl_brings_three_power_only_from_a_failed_attack(way, army, won, power):
    table = battle(*[("greyjoy", *army), ("tyrell", F)][::way])
    attack(table)
    play(table, *["qarl-the-maid", WILLAS][::way])
    finish(table)
    assert (winner(table), table.game.power("greyjoy")) == (won, power)


@pytest.mark.rule("TX.dancecard.14")
@pytest.mark.parametrize("paid", [0, 2, 5])
def test_aeron_buys_strength_with_the_power_that_the_house_has(paid):
    table = battle(("greyjoy", F), ("tyrell", F))
    attack(table)
    play(table, AERON, WILLAS)
    assert refused(table, "greyjoy", 6) == refused(table, "greyjoy", -1) == "TX.dancecard.14"
    table.answer("greyjoy", paid)
    assert (strengths(table)[0], table.game.power("greyjoy")) == (1 + paid, 5 - paid)


@pytest.mark.rule("TX.dancecard.14")
def test_aeron_pays_after_the_reveal_and_before_the_tides_and_the_blade():
    table = with_tides(("greyjoy", F), ("tyrell", F), blade=True)
    attack(table)
    play(table, AERON, WILLAS)
    assert table.asked == [("greyjoy", "aeron-payment")]
    assert len(table.events("cards-played")) == 2
    assert not any(outcome.draws for outcome in table.outcomes)
    table.answer("greyjoy", 1)
    assert any(outcome.draws for outcome in table.outcomes)
