"""The second decks of Lannister, Martell and Tyrell."""

from functools import partial

import pytest

from tests.games.thrones import battles
from tests.games.thrones.battles import (
    BLADE,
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
    lost,
    orders,
    play,
    refused,
    strengths,
    winner,
)

battle = partial(battles.battle, modules=["dance-cards"])

# Strength 2 and a fortification, with no text.
WILLAS, WALTON = "willas-tyrell", "steelshanks-walton"
ILYN, QYBURN, GERRIS = "ser-ilyn-payne", "qyburn", "ser-gerris-drinkwater"
THORNS, PAXTER, MARGAERY = "queen-of-thorns-dwd", "paxter-redwyne", "margaery-tyrell-dwd"


def ilyn_strikes(army=(K, K)):
    table = battle(("lannister", *army), ("tyrell", F, K))
    table.put("tyrell", "oldtown", F, order="consolidate-power")
    table.put("tyrell", "port-of-oldtown", SHIP)
    table.put("tyrell", "starfall", K)
    table.put("stark", "winterfell", F)
    return table


@pytest.mark.rule("TX.dancecard.1")
def test_ilyn_may_pick_only_one_footman_of_the_loser():
    table = ilyn_strikes()
    attack(table)
    play(table, ILYN, WILLAS)
    footmen = ["blackwater/tyrell/footman", "oldtown/tyrell/footman"]
    for illegal in (footmen, ["starfall/tyrell/knight"], ["winterfell/stark/footman"]):
        assert refused(table, "lannister", illegal) == "TX.dancecard.1"
    table.answer("lannister", [])
    finish(table)
    assert lost(table, "tyrell") == []


@pytest.mark.rule("TX.dancecard.1")
@pytest.mark.parametrize("token", [True, False])
def test_an_area_that_ilyn_empties_loses_its_order_and_without_a_token_its_ships(token):
    table = ilyn_strikes()
    if token:
        table.state.power_tokens["oldtown"] = "tyrell"
    attack(table)
    play(table, ILYN, WILLAS)
    table.answer("lannister", ["oldtown/tyrell/footman"])
    assert (table.units("oldtown"), "oldtown" in orders(table)) == ([], False)
    held = table.game.controller("oldtown"), table.units("port-of-oldtown")
    assert held == (("tyrell", ["tyrell ship"]) if token else (None, []))
    finish(table)
    assert table.units("blackwater") == ["lannister knight"] * 2


@pytest.mark.rule("TX.dancecard.1")
def test_ilyn_kills_on_top_of_the_casualties():
    table = battles.battle(("lannister", K, K), ("stark", F, F), modules=["dance-cards", "tides-of-battle"])
    attack(table, script={"tides": [["tides-sword", "tides-zero"]]})
    play(table, ILYN, "black-walder")
    table.answer("lannister", ["blackwater/stark/footman"])
    assert lost(table, "stark") == [F, F]


@pytest.mark.rule("TX.dancecard.1")
def test_ilyn_does_nothing_in_defeat():
    table = ilyn_strikes([F])
    attack(table)
    play(table, ILYN, WILLAS)
    assert (winner(table), table.asked, lost(table, "tyrell")) == ("tyrell", [], [])


@pytest.mark.rule("TX.dancecard.2")
@pytest.mark.parametrize(("way", "strength"), [(1, 3 + 1 + 3 + 2 + 1), (-1, 2 + 1 + 2 + 2 + 1)])
def test_addam_makes_his_own_knights_count_three_in_an_attack(way, strength):
    table = battle(*[("lannister", K, F), ("tyrell", K)][::way])
    table.put("lannister", "harrenhal", K, order="support")
    table.put("stark", "the-reach", K, order="support")
    attack(table)
    back(table, "lannister", harrenhal="lannister")
    back(table, "stark", the_reach="lannister")
    accept(table, "lannister")
    play(table, *["ser-addam-marbrand", WILLAS][::way])
    assert strengths(table)[::way] == (strength, 4)


def qyburn_meets(card, power=5):
    table = battle(("lannister", F), ("greyjoy", F))
    table.state.houses["lannister"].power = power
    hold_only(table, "lannister", QYBURN, ILYN)
    hold_only(table, "greyjoy", card, "qarl-the-maid")
    hold_only(table, "stark", "reek")
    attack(table)
    play(table, QYBURN, card)
    return table


@pytest.mark.rule("TX.dancecard.3")
@pytest.mark.parametrize(
    ("owner", "card", "numbers"),
    [
        ("lannister", "ser-jaime-lannister-dwd", (4, 1, 1)),
        ("greyjoy", "victarion-greyjoy-dwd", (3, 2, 0)),
        # Their own text would add to each of these.
        ("greyjoy", "euron-crows-eye-dwd", (4, 0, 0)),
        ("stark", "ramsay-bolton", (3, 0, 0)),
    ],
)
def test_qyburn_pays_two_for_the_printed_numbers_of_any_discard(owner, card, numbers):
    table = qyburn_meets("asha-greyjoy-dwd", power=2)
    table.answer("lannister", card)
    assert (strengths(table)[0] - 1, *icons(table, "lannister")) == numbers
    assert table.game.power("lannister") == 0
    assert card in table.state.houses[owner].discards


@pytest.mark.rule("TX.dancecard.3")
def test_qyburn_cannot_copy_a_card_in_hand_or_in_play_and_may_decline():
    table = qyburn_meets("asha-greyjoy-dwd")
    for card in (ILYN, "reek", "asha-greyjoy-dwd"):
        assert refused(table, "lannister", card) == "TX.dancecard.3"
    table.answer("lannister", None)
    assert (strengths(table)[0], table.game.power("lannister")) == (1, 5)


@pytest.mark.rule("TX.dancecard.3")
def test_qyburn_is_not_offered_with_one_power():
    table = qyburn_meets("asha-greyjoy-dwd", power=1)
    assert (strengths(table)[0], table.game.power("lannister")) == (1, 1)


@pytest.mark.rule("TX.dancecard.3")
def test_balon_does_not_cancel_what_qyburn_copied():
    table = qyburn_meets("balon-greyjoy")
    table.answer("lannister", "ser-jaime-lannister-dwd")
    assert strengths(table)[0] == 5


@pytest.mark.rule("TX.dancecard.15")
@pytest.mark.parametrize(("others", "strength"), [(0, 4), (1, 3), (4, 0), (6, 0)])
def test_doran_trades_strength_for_icons_by_the_cards_left_in_hand(others, strength):
    table = battle(("martell", K), ("tyrell", F))
    rest = [card for card in table.state.houses["martell"].hand if card != "doran-martell-dwd"]
    hold_only(table, "martell", "doran-martell-dwd", *rest[:others])
    attack(table)
    play(table, "doran-martell-dwd" if others else None, WILLAS)
    assert (strengths(table)[0], icons(table, "martell")) == (2 + strength, (others, others))


@pytest.mark.rule("TX.dancecard.17")
@pytest.mark.parametrize("discards", [0, 2, 6])
def test_quentyn_gains_one_for_each_earlier_discard(discards):
    table = battle(("martell", F), ("tyrell", F))
    rest = [card for card in table.state.houses["martell"].hand if card != "quentyn-martell"]
    hold_only(table, "martell", "quentyn-martell", *rest[discards:])
    hold_only(table, "tyrell", WILLAS, PAXTER)
    attack(table)
    play(table, "quentyn-martell" if discards < 6 else None, WILLAS)
    assert strengths(table)[0] == 1 + 1 + discards


@pytest.mark.rule("TX.dancecard.16")
@pytest.mark.parametrize(
    ("track", "passed"),
    [("iron-throne", "stark"), ("fiefdoms", "tyrell"), ("kings-court", "stark"), (None, None)],
)
def test_gerris_may_swap_with_the_house_above_on_one_track(track, passed):
    table = battle(("martell", K, K), ("tyrell", F))
    expected = {name: list(order) for name, order in table.state.tracks.items()}
    if track:
        expected[track] = [{"martell": passed, passed: "martell"}.get(h, h) for h in expected[track]]
    attack(table)
    play(table, GERRIS, WILLAS)
    table.answer("martell", track)
    assert (table.state.tracks, table.asked) == (expected, [("tyrell", "retreat")])


@pytest.mark.rule("TX.dancecard.16")
def test_gerris_takes_the_token_with_first_place_and_cannot_climb_past_it():
    table = battle(("martell", K, K), ("tyrell", F))
    table.state.tracks["fiefdoms"][1:3] = ["martell", "tyrell"]
    table.state.tracks["kings-court"].sort(key=lambda house: house != "martell")
    attack(table)
    play(table, GERRIS, WILLAS)
    assert refused(table, "martell", "kings-court") == "TX.dancecard.16"
    table.answer("martell", "fiefdoms")
    assert table.game.holder(BLADE) == "martell"


@pytest.mark.rule("TX.dancecard.16")
def test_gerris_does_nothing_in_defeat():
    table = battle(("martell", F), ("tyrell", F))
    attack(table)
    play(table, GERRIS, WILLAS)
    assert (winner(table), table.asked, table.events("track-changed")) == ("tyrell", [], [])


@pytest.mark.rule("TX.dancecard.18")
@pytest.mark.parametrize(
    ("house", "card", "numbers"),
    [
        ("stark", "ramsay-bolton", (3, 0, 0)),
        ("stark", "roose-bolton-dwd", (4, 1, 0)),
        ("stark", "reek", (0, 0, 0)),
        ("greyjoy", "aeron-damphair-dwd", (0, 0, 0)),
        ("greyjoy", "qarl-the-maid", (1, 0, 0)),
        ("baratheon", "mance-rayder", (0, 0, 0)),
        ("baratheon", "melisandre-dwd", (2, 0, 0)),
    ],
)
def test_the_queen_of_thorns_leaves_the_other_card_only_its_printed_numbers(house, card, numbers):
    table = battle((house, F), ("tyrell", K, K, F))
    attack(table)
    play(table, card, THORNS)
    assert (strengths(table)[0] - 1, *icons(table, house)) == numbers
    assert (table.asked, table.game.power(house), table.state.houses[house].discards) == ([], 5, [card])


@pytest.mark.rule("TX.dancecard.18")
@pytest.mark.parametrize(("first", "cancelled"), [("lannister", True), ("tyrell", False)])
def test_turn_order_settles_the_queen_of_thorns_against_another_cancelling_card(first, cancelled):
    table = battle(("lannister", F), ("tyrell", K))
    table.state.tracks["iron-throne"].sort(key=lambda house: house != first)
    hold_only(table, "lannister", "tyrion-lannister", ILYN)
    attack(table)
    play(table, "tyrion-lannister", THORNS)
    assert table.asked == [("lannister", "tyrion-cancel")] * cancelled


@pytest.mark.rule("TX.dancecard.19")
@pytest.mark.parametrize("way", [1, -1], ids=["attack", "defence"])
def test_paxter_doubles_his_own_ships_at_sea(way):
    table = battles.sea_battle(*[("tyrell", SHIP, SHIP), ("stark", SHIP)][::way], modules=["dance-cards"])
    table.put("tyrell", "ironmans-bay", SHIP, order="support")
    table.put("lannister", "port-of-lannisport", SHIP, order="support")
    attack_at_sea(table)
    back(table, "lannister", port_of_lannisport="tyrell")
    back(table, "tyrell", ironmans_bay="tyrell")
    accept(table, "tyrell")
    play(table, *[PAXTER, WALTON][::way])
    assert strengths(table)[::way] == (4 + 2 + 1 + 1, 3)


@pytest.mark.rule("TX.dancecard.19")
def test_paxter_does_nothing_for_ships_that_support_a_combat_on_land():
    table = battle(("tyrell", F), ("stark", F), "searoad-marches")
    table.put("tyrell", "sunset-sea", SHIP, order="support")
    attack(table, "searoad-marches")
    back(table, "tyrell", sunset_sea="tyrell")
    play(table, PAXTER, WALTON)
    assert strengths(table) == (3, 3)


@pytest.mark.rule("TX.dancecard.20")
@pytest.mark.parametrize(
    ("area", "token", "strength"),
    [("highgarden", False, 2), ("blackwater", True, 2), ("blackwater", False, 6), ("lannisport", False, 6)],
)
def test_margaery_holds_the_attacker_to_two_at_home_or_on_her_token(area, token, strength):
    table = battle(("stark", K, K), ("tyrell", F), area, origin="searoad-marches")
    if token:
        table.state.power_tokens[area] = "tyrell"
    attack(table, area, "searoad-marches")
    play(table, WALTON, MARGAERY)
    assert strengths(table) == (strength, 1)


@pytest.mark.rule("TX.dancecard.20")
def test_margaery_raises_a_weaker_attacker_to_two():
    table = battle(("stark", F), ("tyrell", F), order="march-minus-one")
    table.state.power_tokens["blackwater"] = "tyrell"
    attack(table)
    play(table, "reek", MARGAERY)
    assert (strengths(table), winner(table)) == ((2, 1), "stark")


@pytest.mark.rule("TX.dancecard.20")
def test_margaery_leaves_the_attacker_its_icons_and_ability():
    table = battle(("stark", K), ("tyrell", F))
    table.state.power_tokens["blackwater"] = "tyrell"
    attack(table)
    play(table, "ramsay-bolton", MARGAERY)
    assert (strengths(table), icons(table, "stark"), lost(table, "tyrell")) == ((2, 1), (3, 0), [F])


@pytest.mark.rule("TX.dancecard.20")
def test_margaery_does_nothing_in_an_attack_even_on_her_own_home():
    table = battle(("tyrell", F), ("stark", K), "highgarden", origin="the-reach")
    attack(table, "highgarden", "the-reach")
    play(table, MARGAERY, WALTON)
    assert strengths(table) == (1, 4)
