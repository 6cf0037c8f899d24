"""Whispers of War: the deck, the hands, trading, and what nobody may be able to tell."""

from collections import Counter

import pytest

from moothall.bots import Lookout, bots
from moothall.engine import Refusal
from moothall.engine.asides import asides
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.modules.whispers_of_war.cards import CARDS
from moothall.games.thrones.modules.whispers_of_war.free import planning_window
from moothall.games.thrones.modules.whispers_of_war.piles import full_deck, hand_limit
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import game_round, planning_phase
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table, moving
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import SHIP, F, K, refused
from tests.games.thrones.modules.test_random_acts import play_with_acts
from tests.games.thrones.modules.whispers import EQUIPMENT, INTEL, WHISPERS, Court, ids, play
from tests.games.thrones.shortcuts import HOUSES, bid

OFFER, ACCEPT, WITHDRAW = (f"{WHISPERS}.{verb}-offer" for verb in ("make", "accept", "withdraw"))
SWITCHES = ("no-planning", "no-turn", "no-eve", "no-reveal", "no-answer", "no-riders", "choose-for-me")


@pytest.mark.rule("whispers-of-war.1", "whispers-of-war.2")
def test_the_deck():
    game = Court().game
    kinds = Counter((CARDS[name].type, CARDS[name].special) for name in full_deck(game))
    assert kinds == {
        ("intel", False): 24,
        ("equipment", False): 24,
        ("intel", True): 4,
        ("equipment", True): 4,
    }
    game.state.threat = None
    del game.state.westeros_discards["westeros-2"]
    assert set(CARDS) - set(full_deck(game)) == set(ids("nights-watch-raven", "shipment-from-braavos"))


@pytest.mark.rule("whispers-of-war.3")
def test_each_player_is_dealt_one_secret_card():
    table = Table(4, [WHISPERS, "vassals"])
    hands = table.match.view("stark").state()[WHISPERS]["hands"]
    assert {house: [card["value"] is not None for card in cards] for house, cards in hands.items()} == {
        house: [house == "stark"] for house in ("baratheon", "lannister", "stark", "greyjoy")
    }


@pytest.mark.rule("whispers-of-war.4")
def test_hand_limits_as_in_the_example():
    court = Court()
    court.state.tracks = {track: list(HOUSES) for track in court.state.tracks}
    assert [hand_limit(court.game, house) for house in HOUSES] == [6, 4, 3, 3, 3, 3]


@pytest.mark.rule("whispers-of-war.5")
def test_the_limit_waits_for_the_last_track_of_a_clash():
    court = Court(baratheon="ambush ambush rogue wildfire")
    court.run(westeros_card("clash-of-kings"))
    for _ in range(3):
        bid(court, tyrell=1, martell=1)
        court.answer(court.asked[0][0], court.question(court.asked[0][0]).form.default())
    assert court.asked == [("baratheon", "shed")]
    court.answer("baratheon", ids("rogue"))
    assert court.hand("baratheon") == ["ambush", "ambush", "wildfire"]
    assert "rogue" not in str(court.match.view("stark").state())


@pytest.mark.rule("whispers-of-war.5")
def test_a_lost_place_costs_a_card_at_once():
    court = Court(lannister="ambush ambush rogue rogue oil-pots", stark="exhibition")
    court.before_orders(stark=play("exhibition", effect="buy-a-place"))
    assert court.asked == [("lannister", "shed")]


def conquer(court, house, area, defender="stark", unit=F):
    origin = "sunset-sea" if unit == SHIP else "searoad-marches"
    court.state.units = {}
    court.put(house, origin, unit, unit, order="march")
    court.put(defender, area, *[unit] * bool(defender))
    court.state.houses["stark"].hand = ["catelyn-stark"]
    court.start(origin, {area: [unit, unit]})
    return court.play_defaults()


@pytest.mark.rule("whispers-of-war.6", "whispers-of-war.8", "whispers-of-war.9")
@pytest.mark.parametrize(
    ("house", "area", "defender", "unit", "gained"),
    [
        ("lannister", "blackwater", "stark", F, 1),
        ("lannister", "blackwater", "", F, 0),
        ("lannister", "the-golden-sound", "stark", SHIP, 0),
        ("greyjoy", "blackwater", "stark", F, 1),
        ("greyjoy", "the-reach", "stark", F, 2),
    ],
)
def test_spoils(house, area, defender, unit, gained):
    court = Court()
    conquer(court, house, area, defender, unit)
    assert (len(court.hand(house)), court.hand("stark")) == (gained, [])


@pytest.mark.rule("whispers-of-war.6", "whispers-of-war.12")
def test_a_neutral_force_gives_a_card_and_opens_no_window():
    court = Court(lannister="ambush")
    court.state.neutral_forces["blackwater"] = 2
    assert conquer(court, "lannister", "blackwater", "") == []
    assert len(court.hand("lannister")) == 2


@pytest.mark.rule("whispers-of-war.8", "whispers-of-war.9", "whispers-of-war.5")
def test_spoils_as_in_the_example():
    court = Court(tyrell=f"{INTEL} {EQUIPMENT}")
    assert conquer(court, "tyrell", "the-reach", unit=K)[-1] == ("tyrell", "keep")
    assert (len(court.hand("tyrell")), len(court.piles.discards)) == (3, 1)
    assert ("tyrell", "shed") in conquer(court, "tyrell", "lannisport", unit=K)
    assert (len(court.hand("tyrell")), len(court.piles.discards)) == (3, 3)


@pytest.mark.rule("whispers-of-war.7", "whispers-of-war.10")
@pytest.mark.parametrize("target", ["harrenhal", None])
def test_a_raid_draws_even_from_an_empty_deck(target):
    court = Court()
    court.piles.deck, court.piles.discards = [], court.piles.deck
    court.put("stark", "blackwater", F, order="raid")
    court.put("martell", "harrenhal", F, order="support")
    court.run(raids())
    court.answer("stark", {"from": "blackwater", "target": target})
    assert (len(court.hand("stark")), len(court.piles.deck)) == ((1, 55) if target else (0, 0))


@pytest.mark.rule("whispers-of-war.11", "whispers-of-war.17")
@pytest.mark.parametrize(("limit", "again"), [("type", []), ("name", ["ambush"])])
def test_the_limit_of_a_round(limit, again):
    court = Court(limit=limit, lannister="ambush alchemys-rage alchemys-rage").clash()
    refused(court, "lannister", [play("alchemys-rage")] * 2)
    court.plays(lannister=play("alchemys-rage")).fought()
    court.state.units, court.piles.hands["lannister"][2:] = {}, []
    assert court.clash().offered("lannister") == again


@pytest.mark.rule("whispers-of-war.17")
def test_a_house_with_both_types_spent_is_not_asked():
    court = Court(stark="ambush", tyrell="ambush", martell="rogue")
    court.piles.played = {"stark": ids(INTEL, EQUIPMENT), "tyrell": ids(EQUIPMENT)}
    court.run(planning_window())
    assert court.asked == [("martell", "before-orders"), ("tyrell", "before-orders")]


@pytest.mark.rule("whispers-of-war.18", "whispers-of-war.23")
def test_plays_resolve_in_turn_and_one_that_has_lost_its_moment_stays_unseen():
    court = Court(baratheon="exhibition", stark="peaceful-takeover")
    court.state.houses["stark"].power, court.state.power_tokens = 2, {"karhold": "tyrell"}
    court.before_orders(
        stark=play("peaceful-takeover", area="karhold"),
        baratheon=play("exhibition", effect="take-their-power", house="stark"),
    ).play_defaults()
    assert (court.hand("stark"), court.game.controller("karhold")) == (["peaceful-takeover"], "tyrell")
    assert "Takeover" not in " ".join(court.log("baratheon"))


@pytest.mark.rule("whispers-of-war.21", "whispers-of-war.17")
@pytest.mark.parametrize(("cards", "asked"), [("", []), (INTEL, [("stark", "bid")])])
def test_a_rider_keeps_a_decision_from_being_made_automatically(cards, asked):
    court = Court(stark=cards)
    for own in court.state.houses.values():
        own.power = 0
    court.run(auction("iron-throne"))
    assert [each for each in court.asked if each[1] == "bid"] == asked


@pytest.mark.rule("whispers-of-war.22", "whispers-of-war.17")
def test_with_every_window_off_an_instructed_card_is_still_played():
    court = Court(lannister="ambush").instruct("lannister", "ambush", houses=["stark"])
    court.match.act("lannister", f"{WHISPERS}.no-eve", True)
    court.clash()
    assert len(list(court.match.follow_instructions())) == 1
    assert (court.asked[0][1], court.piles.played) == ("house-card", {"lannister": ids("ambush")})
    assert "play-ambush" not in str(court.game.root.instructions)


def what_stark_sees(card, switched_off):
    """Lannister holds one card through an eventful round, and never plays it."""
    court = Court(lannister=card, stark="ambush exhibition")
    court.put("lannister", "stoney-sept", F, order="march")
    court.put("lannister", "lannisport", F, order="consolidate-power")
    court.put("lannister", "harrenhal", F, order="raid")
    court.put("stark", "blackwater", K, K)
    court.state.houses["lannister"].power = 0
    steps = auction("iron-throne"), wildling_attack(0, None), muster_house("lannister"), planning_window()
    court.run(*steps, raids(), marches(), consolidation())
    for name in SWITCHES if switched_off else ():
        court.match.act("lannister", f"{WHISPERS}.{name}", True)
    seen = []
    while True:
        instant = len(list(court.match.follow_instructions()))
        view = court.match.view("stark")
        seen.append((instant, view.version, view.awaited, view.state(), view.scene(), court.log("stark")))
        if not court.asked:
            return seen
        house, kind = court.asked[0]
        moves = {
            "march": moving("stoney-sept", {"blackwater": [F]}),
            "eve": [play("ambush")] * (house == "stark"),
        }
        court.answer(house, moves.get(kind, court.question(house).form.default()))


@pytest.mark.rule("whispers-of-war.17", "whispers-of-war.21", "whispers-of-war.26")
@pytest.mark.parametrize("switched_off", [False, True])
def test_nobody_can_tell_a_card_from_who_is_asked_or_from_what_is_answered_at_once(switched_off):
    usual = what_stark_sees(EQUIPMENT, switched_off)
    awaited = {each.doing for step in usual for each in step[2] if each.seat == "lannister"}
    assert ("weighing an answer" in awaited) != switched_off
    for card in ("sabotage", "valyrian-steel-dagger", "iron-throne-crown", "castle-feast", "scout-party"):
        assert what_stark_sees(card, switched_off) == usual, card


def offer(court, give=("ambush",), ask=("rogue",)):
    court.match.act("stark", OFFER, {"to": "tyrell", "give": ids(*give), "ask": ids(*ask)})


def acts(court, seat):
    return [offered.act.name for offered in court.match.view(seat).acts()]


@pytest.mark.rule("whispers-of-war.14", "whispers-of-war.15")
def test_traded_cards_are_secret_and_wait_for_the_next_round():
    court = Court(stark="ambush", tyrell="rogue")
    court.run()
    before = court.match.view("martell")
    offer(court)
    after = court.match.view("martell")
    assert (after.version, after.state()) == (before.version, before.state())
    court.outcomes.append(court.match.act("tyrell", ACCEPT, 1))
    assert court.log("martell") == ["Stark gives Tyrell 1 Whispers card, and gets 1 Whispers card."]
    assert court.hand("stark") + court.hand("tyrell") == []
    court.run(game_round(), until=planning_phase())
    assert (court.hand("stark"), court.hand("tyrell")) == (["rogue"], ["ambush"])


@pytest.mark.rule("whispers-of-war.14")
def test_an_offer_needs_the_cards_on_both_sides_and_no_combat():
    court = Court(stark="ambush", tyrell="rogue")
    court.run()
    offer(court, ask=["wildfire"])
    assert ACCEPT not in acts(court, "tyrell")
    offer(court, ask=[])
    offer(court)
    court.match.act("tyrell", ACCEPT, 2)
    court.match.act("tyrell", ACCEPT, 3)
    assert court.hand("tyrell") == ["rogue"]
    court.piles.offers.clear()
    court.match.act("tyrell", OFFER, {"to": "stark", "give": ids("rogue")})
    assert acts(court.clash(), "stark") == []


@pytest.mark.rule("whispers-of-war.16")
def test_three_offers_a_round():
    court = Court(stark="ambush", tyrell="rogue")
    court.run()
    for _ in range(3):
        offer(court)
    court.match.act("stark", WITHDRAW, 1)
    with pytest.raises(Refusal):
        offer(court)
    with pytest.raises(Refusal):
        court.match.act("tyrell", ACCEPT, 1)
    court.run(game_round(), until=planning_phase())
    assert (acts(court, "stark"), acts(court, "tyrell")) == ([OFFER], [OFFER])


def test_the_bot_plays_instructs_and_accepts_a_gift():
    court, bot = Court(stark="ambush", tyrell=f"militia-mustering {INTEL}"), bots("thrones")["standard"](1)
    court.put("tyrell", "highgarden", F)
    court.run(planning_window())
    offer(court, ask=[])
    for aside in asides(court.match):
        court.match.act("tyrell", aside.act, bot.aside(aside, Lookout(court.match, "tyrell")))
    court.answer("tyrell", bot.answer(court.question("tyrell"), Lookout(court.match, "tyrell")))
    court.play_defaults()
    assert (len(court.units("highgarden")), len(court.piles.aside["tyrell"])) == (2, 1)
    assert court.game.root.instructions == {"tyrell": {f"{WHISPERS}.play-{INTEL}": {"houses": ["tyrell"]}}}


def test_trades_and_desertions_at_any_moment_keep_the_secrets():
    done = play_with_acts("base-game", 5, [WHISPERS, "fan-decks", "vassals"], seed=2, moves=200)
    assert OFFER in done
