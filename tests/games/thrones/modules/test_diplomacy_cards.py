"""The diplomacy module: its cards, and its hostages."""

from collections import Counter

import pytest

from moothall.games.thrones.modules.diplomacy_module.cards import deck
from moothall.games.thrones.modules.diplomacy_module.pairing import card_step, make_leads, make_pairs
from moothall.games.thrones.modules.diplomacy_module.payouts import powerplays, support_comes_due
from moothall.games.thrones.modules.diplomacy_module.phases import collect_taxes, mustering, power_comes_due
from moothall.games.thrones.modules.diplomacy_module.ransoms import hostage_step
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.march import marches
from tests.games.thrones.battles import RODRICK, F, K, finish, play, refused
from tests.games.thrones.modules.house_rules import bot
from tests.games.thrones.modules.realms import (
    ALLIANCE,
    ALLIES,
    MARRIAGE,
    MUSTER,
    POWERPLAY,
    SUPPORT,
    TRADE,
    TRUCE,
    UNION,
    WAR,
    captives,
    capture,
    deal,
    gold,
    hand,
    hold,
    lay,
    means,
    pairs,
    power,
    read,
    realm,
    realm_table,
    relate,
    rule,
    stage,
)
from tests.games.thrones.modules.staging import ESSOS
from tests.games.thrones.modules.treaties import warned
from tests.games.thrones.shortcuts import HOUSES, levy, panel

EDDARD, JAIME, ROOSE = "eddard-stark", "ser-jaime-lannister", "roose-bolton"
ONE, TWO, THREE = (f"power-token-{number}" for number in (1, 2, 3))


def coalition(relation=ALLIANCE, **options):
    table = realm_table(**options)
    relate(table, relation, "stark", "tyrell")
    return table


def lead(card, to="tyrell", **more):
    return {"card": card, "to": to, **more}


def leads(table):
    return [each.lead for each in realm(table).leads]


@rule("diplomacy-module.70")
def test_the_deck():
    kinds = [POWERPLAY, ALLIES, TRADE, SUPPORT, MUSTER, MARRIAGE, ONE, TWO, THREE]
    assert Counter(card.face for card in realm(realm_table()).deck) == dict.fromkeys(kinds, 4)


@rule("diplomacy-module.71")
@pytest.mark.parametrize(
    ("levels", "drawn"),
    [([WAR], 0), ([1, 1], 2), ([2, 1, 1], 3), ([2, 2, 1], 4), ([3, 1], 3), ([3, 2, 2], 7)],
)
def test_the_draw(levels, drawn):
    table = realm_table()
    for other, relation in zip(HOUSES[3:], levels, strict=False):
        relate(table, relation, "stark", other)
    table.run(card_step())
    assert len(hand(table, "stark")) == drawn


@rule("diplomacy-module.72")
def test_hands_are_secret_from_partners_and_the_discards_are_reshuffled():
    table = coalition()
    state = realm(table)
    state.deck, state.discards = state.deck[:1], state.deck[1:]
    table.run(card_step())
    seen = table.match.view("tyrell").game
    assert (deck.hand(seen, "stark"), deck.size(seen, "stark"), len(deck.hand(seen, "tyrell"))) == ([], 2, 2)
    assert "Stark now holds" in read(table, "stark")
    assert "Stark now holds" not in read(table, "tyrell")
    assert (len(realm(table).deck), realm(table).discards) == (32, [])


@rule("diplomacy-module.73", "diplomacy-module.75")
def test_a_lead_is_public_and_its_answer_is_hidden_from_the_leader_too():
    table = coalition()
    deal(table, "stark", TRADE, ALLIES, MARRIAGE)
    deal(table, "tyrell", MUSTER)
    table.run(make_leads(), make_pairs())
    assert table.options("stark") == [TRADE, ALLIES]
    stage(table, stark=[lead(TRADE), lead(ALLIES)])
    assert "Stark leads Joint Trade to Tyrell." in table.log()
    table.answer("tyrell", {realm(table).leads[0].id: MUSTER})
    assert (pairs(table), len(realm(table).discards)) == ([TRADE], 1)
    assert "Enhanced Muster" in panel(table, "card-pairs", "tyrell").cards[0].text
    assert "Enhanced Muster" not in panel(table, "card-pairs", "stark").cards[0].text + read(table, "stark")


@rule("diplomacy-module.74")
@pytest.mark.parametrize(
    ("relation", "own", "theirs", "led"),
    [
        (TRUCE, [TRADE], [ALLIES], [TRADE]),
        (UNION, [TRADE, TRADE], [TRADE], [TRADE]),
        (UNION, [ONE, ONE], [TWO], [ONE, ONE, TWO]),
    ],
)
def test_a_lead_that_does_not_fit_stays_in_hand_unseen(relation, own, theirs, led):
    table = coalition(relation)
    deal(table, "stark", *own)
    deal(table, "tyrell", *theirs)
    table.run(make_leads())
    stage(table, stark=[lead(card) for card in own], tyrell=[lead(card, "stark") for card in theirs])
    assert leads(table) == led
    assert len(hand(table, "stark") + hand(table, "tyrell")) == len(own + theirs) - len(led)
    assert "stays in" not in read(table)


@rule("diplomacy-module.74", "diplomacy-module.75")
@pytest.mark.parametrize(("answer", "left"), [(ALLIES, ALLIES), (None, TRADE)])
def test_a_pair_is_replaced_only_if_the_new_lead_is_answered(answer, left):
    table = coalition(TRUCE)
    old = lay(table, "stark", "tyrell", TRADE)
    deal(table, "stark", ALLIES)
    deal(table, "tyrell", ALLIES)
    table.run(make_leads(), make_pairs())
    assert "would stay in your hand" in warned(table, "stark", [lead(ALLIES, replacing=None)])[0]
    stage(table, stark=[lead(ALLIES, replacing=old)])
    table.answer("tyrell", {realm(table).leads[0].id: answer})
    assert pairs(table) == [left]


@rule("diplomacy-module.76", "diplomacy-module.80")
def test_a_bluff_is_found_out_only_when_its_lead_is_due():
    table = coalition()
    lay(table, "stark", "tyrell", TRADE, ALLIES)
    table.run(power_comes_due())
    assert (pairs(table), power(table, "stark")) == ([TRADE], 5)
    table.run(collect_taxes())
    assert (pairs(table), gold(table, "stark")) == ([], 6)
    assert "Tyrell answered the Joint Trade of Stark with Powerful Allies: a bluff." in table.log()


@rule("diplomacy-module.77", "diplomacy-module.79", "diplomacy-module.80")
def test_lasting_pairs_pay_their_level_every_round_and_add_up():
    table = coalition()
    relate(table, TRUCE, "stark", "martell")
    lay(table, "stark", "tyrell", TRADE)
    lay(table, "stark", "tyrell", ALLIES)
    lay(table, "martell", "stark", ALLIES)
    table.run(*[collect_taxes(), power_comes_due()] * 2)
    assert power(table, "stark", "tyrell", "martell") == (5 + 6, 5 + 4, 5 + 2)
    assert gold(table, "stark", "tyrell", "martell") == (7 + 4, 7 + 4, 7)


@rule("diplomacy-module.78")
def test_example_3_a_two_and_a_three_give_two_power_once():
    table = coalition()
    lay(table, "stark", "tyrell", TWO, THREE)
    table.run(power_comes_due())
    assert (power(table, "stark", "tyrell"), pairs(table)) == ((7, 7), [])


@rule("diplomacy-module.81")
def test_enhanced_support_adds_the_level_whoever_is_supported():
    table = coalition()
    lay(table, "stark", "tyrell", SUPPORT)
    table.run(support_comes_due())
    table.put("lannister", "stoney-sept", K, order="march")
    table.put("martell", "blackwater", F)
    table.put("tyrell", "the-reach", F, order="support")
    table.attack("blackwater", "stoney-sept")
    table.answer("tyrell", {"the-reach": "martell"})
    table.play_defaults(until="house-card")
    play(table, "the-hound", "areo-hotah")
    assert table.strengths() == (4, 1 + 1 + 2 + 3)


@rule("diplomacy-module.82")
def test_enhanced_muster_gives_points_in_one_castle_and_in_that_phase_only():
    table = coalition()
    hold(table, "stark", "moat-cailin")
    lay(table, "stark", "tyrell", MUSTER)
    table.run(mustering())
    table.play_defaults(until="place-points")
    table.answer("stark", "moat-cailin")
    assert refused(table, "stark", [levy("winterfell", K), levy("winterfell", F)]) == "T.muster.3"
    table.answer("stark", [levy("moat-cailin", K)])
    table.play_defaults()
    assert (table.units("moat-cailin"), realm(table).extra_points) == (["stark knight"], {})


def powerplay_answered(answer, purse=5, **options):
    table = coalition(**options)
    means(table, "stark", power=purse)
    deal(table, "stark", POWERPLAY)
    deal(table, "tyrell", answer)
    table.run(make_leads(), make_pairs())
    stage(table, stark=[lead(POWERPLAY)])
    if table.asked:
        table.answer("tyrell", {realm(table).leads[0].id: answer})
    return table


@rule("diplomacy-module.83")
def test_a_powerplay_needs_both_stakes_and_a_bluff_returns_them():
    assert pairs(powerplay_answered(POWERPLAY, purse=1)) == []
    table = powerplay_answered(TRADE)
    assert power(table, "stark", "tyrell") == (3, 3)
    table.run(powerplays())
    assert (power(table, "stark", "tyrell"), table.asked) == ((5, 5), [])


def test_a_host_can_change_the_stake():
    assert power(powerplay_answered(POWERPLAY, powerplay_stake=4), "stark", "tyrell") == (1, 1)


@rule("diplomacy-module.84")
def test_a_true_powerplay_moves_an_outsider_one_place():
    table = powerplay_answered(POWERPLAY)
    table.run(powerplays())
    assert table.options("stark") == ["baratheon", "lannister", "martell", "greyjoy"]
    table.answer("stark", {"house": "lannister", "move": "iron-throne/up"})
    assert (table.game.holder("iron-throne"), power(table, "stark", "tyrell"), pairs(table)) == (
        "lannister",
        (3, 3),
        [],
    )


def test_the_bot_answers_in_kind():
    table = coalition()
    deal(table, "stark", ONE)
    deal(table, "tyrell", TRADE, THREE)
    table.run(make_leads(), make_pairs())
    stage(table, stark=bot(table, "stark"))
    assert list(bot(table, "tyrell").values()) == [THREE]


def routed_by_gregor(card, *defenders, before=lambda table: None):
    table = realm_table()
    table.put("lannister", "stoney-sept", K, K, K, order="march")
    table.put("stark", "blackwater", *defenders)
    before(table)
    table.attack("blackwater", "stoney-sept")
    play(table, "ser-gregor-clegane", card if len(table.state.houses["stark"].hand) > 1 else None)
    finish(table)
    return table


@rule("diplomacy-module.59", "diplomacy-module.60")
def test_the_card_of_an_army_that_is_wiped_out_is_taken_hostage():
    table = routed_by_gregor(EDDARD, F, F)
    own = table.state.houses["stark"]
    assert (captives(table), EDDARD in own.hand + own.discards) == ({EDDARD: "lannister"}, False)
    assert panel(table, "hostages").cards[0].text.startswith("Held by Lannister, until round 5")
    assert captives(routed_by_gregor(RODRICK, F, F)) == {}


@rule("diplomacy-module.59")
def test_attackers_that_supply_keeps_from_going_back_are_wiped_out_though_others_stayed_behind():
    table = realm_table()
    table.put("stark", "stoney-sept", F, F, F, order="march")
    table.put("stark", "winterfell", F, F)
    table.put("stark", "harrenhal", F)
    table.put("lannister", "blackwater", K)
    table.run(marches())
    table.march("stoney-sept", {"harrenhal": [F], "blackwater": [F]})
    table.play_defaults(until="house-card")
    play(table, RODRICK, "the-hound")
    finish(table)
    assert (table.units("stoney-sept"), captives(table)) == (["stark footman"], {RODRICK: "lannister"})


@rule("diplomacy-module.59")
def test_a_garrison_alone_gives_no_hostage():
    def garrison(table):
        table.state.garrisons["blackwater"] = Garrison("stark", 2)

    assert captives(routed_by_gregor(EDDARD, before=garrison)) == {}


@rule("diplomacy-module.60")
@pytest.mark.parametrize(("size", "taken"), [(3, False), (4, True)])
def test_a_house_keeps_three_cards_and_its_last_card_brings_back_the_rest(size, taken):
    def thin(table):
        table.hold_only("stark", EDDARD)
        del table.state.houses["stark"].discards[size - 1 :]

    table = routed_by_gregor(EDDARD, F, before=thin)
    assert (bool(captives(table)), len(table.state.houses["stark"].hand)) == (taken, size - 1)


@rule("diplomacy-module.60")
def test_a_card_that_returns_to_hand_is_not_taken():
    def hopeless(table):
        table.hold_only("stark", ROOSE, EDDARD)

    table = routed_by_gregor(ROOSE, F, before=hopeless)
    assert (captives(table), ROOSE in table.state.houses["stark"].hand) == ({}, True)


@rule("diplomacy-module.60")
def test_its_own_text_cannot_take_a_hostage_out_of_the_game():
    table = realm_table(players=8, scenario=ESSOS)
    table.put("lannister", "stoney-sept", K, K, K, order="march")
    table.put("targaryen", "blackwater", F)
    drogo = next(card for card in table.state.houses["targaryen"].hand if "drogo" in card)
    table.attack("blackwater", "stoney-sept")
    play(table, "ser-gregor-clegane", drogo)
    finish(table)
    assert (captives(table), table.state.removed_cards) == ({drogo: "lannister"}, [])


def ransoming(taken=1, **setup):
    """Lannister holds Eddard Stark, of strength 4, and Stark holds Ser Jaime, of 2."""
    table = realm_table(**setup)
    capture(table, "lannister", "stark", EDDARD, taken)
    capture(table, "stark", "lannister", JAIME)
    table.run(hostage_step())
    return table


@rule("diplomacy-module.61", "diplomacy-module.62", "diplomacy-module.63")
@pytest.mark.parametrize(
    ("offer", "held"), [({"gold": 4}, {JAIME: "stark"}), ({"gold": 2, "hostages": [JAIME]}, {})]
)
def test_example_3_the_ransom_of_eddard_stark(offer, held):
    table = ransoming()
    assert refused(table, "stark", {EDDARD: {"gold": 3}}) == "diplomacy-module.61"
    stage(table, stark={EDDARD: offer})
    stage(table, lannister={EDDARD: "stark"})
    assert (captives(table), gold(table, "stark", "lannister")) == (
        held,
        (5 - offer["gold"], 5 + offer["gold"]),
    )
    assert EDDARD in table.state.houses["stark"].hand


@rule("diplomacy-module.62", "diplomacy-module.63")
def test_a_third_house_buys_a_hostage_with_its_term_and_a_sale_can_fall_through():
    table = ransoming()
    stage(table, tyrell={EDDARD: {"gold": 4}, JAIME: {"gold": 2}})
    stage(table, lannister={EDDARD: "tyrell"}, stark={JAIME: "tyrell"})
    assert (captives(table), gold(table, "tyrell")) == ({EDDARD: "tyrell", JAIME: "stark"}, 1)
    assert realm(table).hostages[EDDARD].taken_in_round == 1


@rule("diplomacy-module.64", "diplomacy-module.62")
@pytest.mark.parametrize(("taken", "held"), [(0, {EDDARD: "lannister"}), (-1, {})])
def test_a_hostage_goes_home_after_three_rounds_or_when_released(taken, held):
    table = ransoming(taken)
    stage(table)
    stage(table, stark={JAIME: "release"})
    assert (captives(table), JAIME in table.state.houses["lannister"].hand) == (held, True)


def on_trial(spare, execute):
    table = ransoming()
    stage(table)
    stage(table, lannister={EDDARD: "execute"})
    assert table.options("lannister") == ["execute"]
    stage(
        table,
        stark={"side": "spare", "power": spare},
        lannister={"side": "execute", "power": 1},
        tyrell={"side": "execute", "power": execute - 1},
    )
    return table


@rule("diplomacy-module.65", "diplomacy-module.66")
def test_an_execution_costs_every_bid_and_a_reprieve_none():
    table = on_trial(2, 3)
    assert (table.state.removed_cards, power(table, "stark", "lannister", "tyrell")) == ([EDDARD], (3, 4, 3))
    table = on_trial(4, 3)
    assert (EDDARD in table.state.houses["stark"].hand, power(table, "stark", "lannister")) == (True, (5, 5))
    assert "The bids come to 4 to spare Eddard Stark, and 3 to execute." in table.log()
    assert "Tyrell" not in read(table)


@rule("diplomacy-module.66")
def test_the_throne_breaks_a_tie_and_by_default_spares():
    table = on_trial(2, 2)
    assert table.play_defaults() == [("baratheon", "casting-vote")]
    assert EDDARD in table.state.houses["stark"].hand
