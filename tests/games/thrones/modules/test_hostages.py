"""Taking, ransoming and executing hostages."""

import pytest

from moothall.engine import Term
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.modules.hostages import module
from moothall.games.thrones.modules.hostages.executions import declare_executions
from moothall.games.thrones.modules.hostages.module import keepers
from moothall.games.thrones.modules.hostages.phase import hostage_phase
from moothall.games.thrones.modules.hostages.ransoms import move_hostages
from moothall.games.thrones.steps.round import action_phase
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import (
    HOUND,
    RODRICK,
    F,
    K,
    attack,
    battle,
    finish,
    hold_only,
    lost,
    play,
    refused,
)
from tests.games.thrones.modules.house_rules import bot, pieces
from tests.games.thrones.modules.staging import GIVE, act, charge, reload, set_power, visit_bank, with_vassals
from tests.games.thrones.modules.treaties import follow
from tests.games.thrones.shortcuts import HOUSES, panel, play_defaults, powers

rule = pytest.mark.rule
HOSTAGES = ["hostages"]
GREGOR, ROBB, EDDARD, MACE = "ser-gregor-clegane", "robb-stark", "eddard-stark", "mace-tyrell"
NO_OFFER = {"for": None}


def prisons(table):
    return module.state(table.game).prisons


def jail(table, card, prison, keeper):
    next(own for own in table.state.houses.values() if card in own.hand).hand.remove(card)
    if not table.game.units_of(keeper, prison):
        table.put(keeper, prison, F)
    prisons(table)[card] = prison


def hand(table, house):
    return table.state.houses[house].hand


@pytest.fixture
def table():
    """Lannister holds Robb in Riverrun."""
    table = Table(modules=[*HOSTAGES, "gifts"])
    jail(table, ROBB, "riverrun", "lannister")
    return table


def gregor_wins(area="riverrun", card=ROBB, defenders=(F, F, F), before=None, modules=HOSTAGES, **more):
    table = battle(("lannister", K, K, K), ("stark", *defenders), area, modules=modules)
    if before:
        before(table)
    attack(table, area, **more)
    play(table, GREGOR, card)
    return table


@rule("hostages.1", "hostages.2", "hostages.5", "hostages.6")
@pytest.mark.parametrize(("taken", "fallen", "held"), [(True, 2, {ROBB: "riverrun"}), (False, 3, {})])
def test_a_hostage_is_taken_in_place_of_one_casualty(taken, fallen, held):
    table = gregor_wins()
    assert (table.asked, bot(table, "lannister")) == ([("lannister", "take-hostage")], True)
    table.answer("lannister", taken)
    finish(table)
    assert (lost(table, "stark"), prisons(table)) == ([F] * fallen, held)
    assert (ROBB in table.state.houses["stark"].discards) != taken
    assert pieces(table, "hostage") == list(held.values())
    reload(table, "stark")


@rule("hostages.1", "hostages.2")
def test_losses_that_are_not_from_icons_give_no_hostage():
    table = battle(("tyrell", K, K), ("stark", F, F), modules=HOSTAGES)
    attack(table)
    play(table, MACE, RODRICK)
    assert lost(table, "stark") == [F]
    assert [kind for _, kind in play_defaults(table)] == ["retreat"]


@rule("hostages.2")
@pytest.mark.parametrize(
    ("tides", "asked"), [(["tides-skull", "tides-zero"], 1), (["tides-zero", "tides-skull"], 0)]
)
def test_only_the_winners_skull_gives_a_hostage(tides, asked):
    table = battle(("lannister", K, K), ("stark", F, F), modules=[*HOSTAGES, "tides-of-battle"])
    attack(table, script={"tides": [tides]})
    play(table, HOUND, RODRICK)
    assert [kind for _, kind in play_defaults(table)].count("take-hostage") == asked


@rule("hostages.3")
@pytest.mark.parametrize(("area", "asked"), [("blackwater", False), ("riverrun", True)])
def test_the_winner_needs_a_castle_once_the_combat_is_over(area, asked):
    table = gregor_wins(area, before=lambda table: table.put("tyrell", "lannisport", F))
    assert (table.asked == [("lannister", "take-hostage")]) == asked


@rule("hostages.3")
@pytest.mark.parametrize(("winner", "loser"), [("tyrell", "lannister"), ("lannister", "tyrell")])
def test_vassals_neither_take_nor_give_hostages(winner, loser):
    table = with_vassals("hostages")
    table.put(winner, "stoney-sept", K, K, K)
    table.put(winner, "stoney-sept", order="march")
    table.put(loser, "blackwater", F, F)
    charge(table, "beric-dondarrion", "bronn", "varys")
    table.state.combat.attacker.boosts.append(Term(3, "test", part="swords"))
    assert "take-hostage" not in [kind for _, kind in play_defaults(table)]
    assert lost(table, loser)


@rule("hostages.4")
def test_the_cards_text_resolves_before_it_is_taken_from_the_hand():
    table = gregor_wins(card="roose-bolton", before=lambda t: hold_only(t, "stark", "roose-bolton", ROBB))
    table.answer("lannister", True)
    finish(table)
    assert (len(hand(table, "stark")), list(prisons(table))) == (6, ["roose-bolton"])


@rule("hostages.5")
def test_the_winner_settles_a_tie_for_the_nearest_castle():
    def two_castles(table):
        table.state.power_tokens |= {"harrenhal": "lannister", "the-reach": "lannister"}

    table = gregor_wins("blackwater", defenders=[F], before=two_castles)
    table.answer("lannister", True)
    play_defaults(table, until="choose-prison")
    assert table.options("lannister") == ["harrenhal", "the-reach"]
    table.answer("lannister", "the-reach")
    assert panel(table, "hostages").cards[0].text.startswith("Held by Lannister in The Reach.")


@rule("hostages.6")
@pytest.mark.parametrize("left", [0, 1])
def test_a_house_fights_with_its_only_card_each_time_or_with_none(left):
    table = battle(("lannister", K), ("stark", F), modules=HOSTAGES)
    for card in [card for card in hand(table, "stark") if card != RODRICK or not left]:
        jail(table, card, "lannisport", "lannister")
    attack(table)
    play(table, HOUND, None)
    finish(table)
    assert table.state.last_combat.defender.cards == hand(table, "stark") == [RODRICK] * left


@rule("hostages.7", "hostages.8", "hostages.9")
@pytest.mark.parametrize(("house", "kept"), [("greyjoy", {ROBB: "greyjoy"}), ("stark", {})])
def test_whoever_takes_the_prison_keeps_or_frees_the_hostage(table, house, kept):
    del table.state.units["riverrun"]
    table.state.power_tokens["riverrun"] = "lannister"
    table.put(house, "seagard", F, order="march")
    attack(table, "riverrun", "seagard")
    assert (keepers(table.game), ROBB in hand(table, "stark")) == (kept, not kept)


@rule("hostages.8")
def test_an_abandoned_prison_opens(table):
    table.put("lannister", "riverrun", order="march")
    attack(table, "stoney-sept", "riverrun")
    assert ROBB in hand(table, "stark")


@rule("hostages.8")
def test_a_burnt_prison_opens():
    table = Table(modules=[*HOSTAGES, "iron-bank"])
    jail(table, ROBB, "harrenhal", "tyrell")
    visit_bank(table, None, None, "pyromancer", house="tyrell")
    table.answer("tyrell", "pyromancer")
    table.answer("tyrell", ["harrenhal"])
    play_defaults(table)
    assert ROBB in hand(table, "stark")


@rule("hostages.8")
def test_a_vassal_only_holds_its_hostages():
    table = with_vassals("hostages")
    jail(table, ROBB, "riverrun", "martell")
    table.run(action_phase())
    assert (table.asked, keepers(table.game)) == ([], {ROBB: "martell"})


@rule("hostages.10", "hostages.11")
def test_the_phase_is_offers_then_answers_then_moves_then_executions(table):
    table.run(action_phase())
    table.answer("baratheon", {"for": ROBB, "power": 2})
    assert panel(table, "ransoms").rows[0].cells == ["Robb Stark", "2 power"]
    offers = [(house, "offer-ransom") for house in HOUSES[2:]]
    keeper = [("lannister", kind) for kind in ("answer-ransom", "move-hostage", "condemn")]
    assert play_defaults(table) == offers + keeper
    assert (set(powers(table).values()), panel(table, "ransoms")) == ({5}, None)


def offer(table, **offers):
    table.run(hostage_phase())
    while table.asked[0][1] == "offer-ransom":
        house = table.asked[0][0]
        waiting = offers.get(house, [])
        table.answer(house, waiting.pop(0) if waiting else NO_OFFER)


@rule("hostages.12", "hostages.14")
@pytest.mark.parametrize(("buyer", "held"), [("stark", {}), ("greyjoy", {ROBB: "seagard"})])
def test_one_offer_is_accepted_and_all_changes_hands(table, buyer, held):
    set_power(table, lannister=18)
    table.put("greyjoy", "seagard", F)
    offer(table, stark=[{"for": ROBB, "power": 3}], greyjoy=[{"for": ROBB, "power": 3}])
    table.answer("lannister", buyer)
    assert (prisons(table), ROBB in hand(table, "stark")) == (held, not held)
    assert {house: n for house, n in powers(table).items() if n != 5} == {"lannister": 20, buyer: 2}
    assert "answer-ransom" not in [kind for _, kind in play_defaults(table)]


@rule("hostages.11", "hostages.14")
def test_bots_exchange_their_hostages(table):
    jail(table, GREGOR, "winterfell", "stark")
    table.run(hostage_phase())
    while table.asked:
        table.answer(table.asked[0][0], bot(table, table.asked[0][0]))
    assert (ROBB in hand(table, "stark"), GREGOR in hand(table, "lannister")) == (True, True)
    assert set(powers(table).values()) == {5}


@rule("hostages.13")
def test_an_offer_that_cannot_be_paid_or_housed_cannot_be_accepted(table):
    jail(table, EDDARD, "riverrun", "lannister")
    table.put("martell", "highgarden", F)
    both = [{"for": card, "power": 4} for card in (ROBB, EDDARD)]
    offer(table, stark=both, tyrell=[{"for": EDDARD, "power": 5}])
    table.answer("lannister", "stark")
    assert table.asked == [("lannister", "move-hostage")]


@rule("hostages.15")
@pytest.mark.parametrize("price", [1, 3])
def test_a_hostage_is_moved_for_a_price(price):
    table = Table(modules=HOSTAGES, options={"hostages.move-price": price})
    jail(table, ROBB, "riverrun", "lannister")
    table.run(move_hostages("lannister"))
    refused(table, "lannister", {"hostage": ROBB, "to": "harrenhal"})
    table.answer("lannister", {"hostage": ROBB, "to": "lannisport"})
    assert (prisons(table), table.game.power("lannister")) == ({ROBB: "lannisport"}, 5 - price)


def condemn(table, **bids):
    table.run(declare_executions("lannister"))
    table.answer("lannister", ROBB)
    for house in [house for house in HOUSES if house != "lannister"]:
        assert table.asked == [(house, "bid-to-spare")]
        table.answer(house, table.question(house).form.complete(bids.get(house, {})))


@rule("hostages.16", "hostages.17", "hostages.18", "hostages.21", "hostages.22")
@pytest.mark.parametrize("dies", [True, False])
def test_the_keeper_pays_what_pledges_leave_uncovered_or_backs_down(table, dies):
    condemn(table, stark={"power": 3}, baratheon={"power": 2})
    table.answer("martell", {"power": 0})
    table.answer("greyjoy", {"power": 2})
    refused(table, "tyrell", {"power": 4})
    table.answer("tyrell", {"power": 0})
    assert panel(table, "trial").title.endswith("3 uncovered")
    table.answer("lannister", dies)
    paid = {house: 5 - power for house, power in powers(table).items() if power != 5}
    assert paid == ({"stark": 3, "baratheon": 2, "greyjoy": 2, "lannister": 3} if dies else {})
    assert (table.state.removed_cards, ROBB in prisons(table), table.asked) == ([ROBB] * dies, not dies, [])
    reload(table, "stark")


@rule("hostages.19")
@pytest.mark.parametrize(("bid", "removed"), [(0, [ROBB]), (2, [])])
def test_a_keeper_is_not_asked_if_it_is_free_or_beyond_its_means(table, bid, removed):
    set_power(table, lannister=1)
    condemn(table, stark={"power": bid})
    assert "go-through" not in [kind for _, kind in play_defaults(table)]
    assert table.state.removed_cards == removed


@rule("hostages.19")
def test_power_given_away_no_longer_spares_a_hostage(table):
    condemn(table, stark={"power": 5})
    play_defaults(table, until="go-through")
    act(table, "stark", GIVE, {"to": "tyrell", "amount": 4})
    table.answer("lannister", True)
    assert (table.game.power("lannister"), table.game.power("stark")) == (4, 0)


@rule("hostages.20")
def test_gold_counts_in_an_execution_but_not_in_a_ransom():
    table = Table(modules=[*HOSTAGES, "gold"])
    jail(table, ROBB, "riverrun", "lannister")
    table.run(hostage_phase())
    refused(table, "baratheon", {"for": ROBB, "power": 1, "gold": 1})
    play_defaults(table, until="condemn")
    table.answer("lannister", None)
    condemn(table, stark={"power": 5, "gold": 3})
    table.answer("baratheon", {"power": 0, "gold": 2})
    play_defaults(table, until="go-through")
    table.answer("lannister", True)
    assert table.options("lannister") == [1, 2, 3]
    table.answer("lannister", 2)
    purses = [(table.game.power(house), gold_of(table.game, house)) for house in HOUSES[:3]]
    assert purses == [(5, 1), (1, 1), (0, 0)]


def test_with_the_usual_instruction_only_the_owner_is_asked_for_a_ransom(table):
    table.run(hostage_phase())
    for house in HOUSES:
        follow(table, house, "hostages.own-ransoms")
    assert table.asked == [("stark", "offer-ransom")]
