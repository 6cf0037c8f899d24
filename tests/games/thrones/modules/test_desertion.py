import pytest

from moothall.engine import Luck, Match, set_up
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.common.money.debts import pay_interest
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.round import game_round, planning_phase
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.victory import scores
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import HOUND, RODRICK, F, K, winner
from tests.games.thrones.modules.staging import (
    BANK,
    CALL,
    DENY,
    FEAST,
    LEAVE,
    TARGARYEN,
    act,
    act_refused,
    bank,
    borrow,
    charge,
    commanders,
    east,
    reload,
    seats_asked,
    set_power,
    with_essos,
    with_vassals,
)
from tests.games.thrones.shortcuts import bid, levy, orders, play_defaults, powers, refused

STARK_ORDERS = {
    "winterfell": "march-plus-one",
    "white-harbor": "consolidate-power",
    "the-shivering-sea": "support",
}


def leave(table, house):
    act(table, house, LEAVE, True)


def bidding(table=None):
    table = table or with_vassals()
    table.run(auction("fiefdoms"))
    return table


def deserted(table):
    return [event.house for event in table.events("deserted")]


@pytest.mark.rule("vassals.4")
def test_players_may_desert_until_two_are_left():
    table = bidding()
    act(table, "stark", LEAVE, False)
    assert deserted(table) == []
    leave(table, "stark")
    assert act_refused(table, "stark", LEAVE, True) == "vassals.4"
    leave(table, "baratheon")
    assert act_refused(table, "greyjoy", LEAVE, True) == "vassals.4"
    assert act_refused(table, "greyjoy", CALL, "lannister") == "vassals.5"
    play_defaults(table)
    assert commanders(table) == dict.fromkeys(["tyrell", "martell", "stark", "baratheon"], "lannister")


@pytest.mark.rule("vassals.4", "TX.mother.2")
def test_targaryen_cannot_be_deserted():
    table = bidding(with_essos(4))
    assert act_refused(table, TARGARYEN, LEAVE, True) == "vassals.4"
    assert act_refused(table, "stark", CALL, TARGARYEN) == "vassals.5"


@pytest.mark.rule("vassals.5")
def test_it_takes_every_other_player_to_call_a_house_deserted():
    table = bidding()
    for house in ("baratheon", "lannister"):
        act(table, house, CALL, "stark")
    for house, called in [("lannister", "stark"), ("stark", "stark"), ("stark", "tyrell")]:
        assert act_refused(table, house, CALL, called) == "vassals.5"
    assert deserted(table) == []
    act(table, "greyjoy", CALL, "stark")
    assert deserted(table) == ["stark"]
    assert act_refused(table, "stark", DENY, True) == "vassals.5"
    assert act_refused(table, "stark", CALL, "greyjoy") == "vassals.5"


@pytest.mark.rule("vassals.5")
def test_a_player_who_is_still_there_clears_the_calls():
    table = bidding()
    for house in ("baratheon", "lannister"):
        act(table, house, CALL, "stark")
    act(table, "stark", DENY, True)
    for house in ("greyjoy", "baratheon"):
        act(table, house, CALL, "stark")
    assert deserted(table) == []


@pytest.mark.rule("vassals.5")
def test_the_calls_are_complete_when_the_only_player_yet_to_call_leaves():
    table = bidding()
    for house in ("baratheon", "lannister"):
        act(table, house, CALL, "stark")
    leave(table, "greyjoy")
    assert deserted(table) == ["greyjoy", "stark"]


@pytest.mark.rule("vassals.6")
@pytest.mark.parametrize(("sealed", "counted"), [(4, 4), (None, 0)])
def test_a_sealed_bid_stands_and_a_missing_one_is_nothing(sealed, counted):
    table = bidding()
    if sealed:
        table.answer("stark", sealed)
    leave(table, "stark")
    assert "stark" not in commanders(table)
    bid(table)
    assert table.state.bids.amounts["stark"] == counted
    play_defaults(table)
    assert "stark" in commanders(table)


@pytest.mark.rule("vassals.7")
def test_what_a_new_vassal_keeps_and_loses():
    table = with_vassals(bare=False)
    table.state.power_tokens["moat-cailin"] = "stark"
    table.run(westeros_card("put-to-the-sword"))
    units, tracks = dict(table.state.units), dict(table.state.tracks)
    leave(table, "stark")
    table.answer("greyjoy", None)
    stark = table.state.houses["stark"]
    assert (table.state.units, table.state.tracks) == (units, tracks)
    assert (table.state.power_tokens, stark.supply) == ({"moat-cailin": "stark"}, 1)
    assert (stark.power, stark.hand, len(table.state.removed_cards)) == (0, [], 7)
    assert "stark" not in scores(table.game)
    assert commanders(table) == {"stark": "baratheon", "tyrell": "baratheon", "martell": "lannister"}


@pytest.mark.rule("P.38", "vassals.6")
def test_a_house_deserted_while_objectives_are_dealt_holds_nobody_up():
    table = Table(4, ["vassals"], scenario=FEAST)
    table.match = Match.start(set_up("thrones", FEAST, 4, ["vassals"]), Luck("test"))
    leave(table, "arryn")
    answered = play_defaults(table, until="claim-vassals")
    assert sorted(house for house, _ in answered) == ["baratheon", "lannister", "stark"]
    assert table.options(table.asked[0][0]) == ["arryn"]


@pytest.mark.rule("vassals.6", "vassals.7")
def test_orders_sealed_before_deserting_stand_and_the_new_commander_resolves_them():
    table = with_vassals(bare=False)
    table.run(game_round())
    play_defaults(table, until="orders")
    table.answer("stark", STARK_ORDERS)
    leave(table, "stark")
    play_defaults(table, until="vassal-orders")
    reload(table, "greyjoy")
    assert ("stark", "vassal-orders") not in play_defaults(table, until="raven")
    assert orders(table).items() >= STARK_ORDERS.items()
    reload(table, "greyjoy")
    while table.asked != [("stark", "march")]:
        table.answer(table.asked[0][0], table.match.questions[0].form.default())
    assert seats_asked(table) == [("baratheon", "stark")]
    play_defaults(table, until="claim-vassals")
    assert powers(table)["stark"] == 0


def test_nobody_can_imagine_the_true_orders_of_a_deserter_with_many_areas():
    table = with_vassals(bare=False)
    far = {"karhold": "raid", "castle-black": "special-raid", "the-twins": "march-minus-one"}
    for area in far:
        table.put("stark", area, F)
    table.run(planning_phase())
    play_defaults(table, until="orders")
    true = STARK_ORDERS | far | {"the-shivering-sea": "raid"}
    table.answer("stark", true)
    leave(table, "stark")
    play_defaults(table, until="vassal-orders")
    planned = table.match.imagine("greyjoy", 0).driver.game.state.planned
    assert not {planned[area].value.token for area in true} & set(true.values())


@pytest.mark.rule("P.38", "vassals.7")
def test_a_player_who_deserts_while_choosing_vassals_passes_them_on():
    table = with_vassals(bare=False)
    table.run(planning_phase())
    leave(table, "baratheon")
    table.answer("lannister", ["martell"])
    assert commanders(table) == dict.fromkeys(["tyrell", "martell", "baratheon"], "lannister")
    assert [house for house, _ in table.asked] == ["lannister", "stark", "greyjoy"]
    assert ("baratheon", "vassal-orders") in play_defaults(table, until="raven")


@pytest.mark.rule("P.38")
def test_a_commander_who_deserts_while_ordering_a_vassal_holds_nobody_up():
    table = with_vassals(bare=False)
    table.run(planning_phase())
    play_defaults(table, until="vassal-orders")
    assert seats_asked(table) == [("baratheon", "tyrell")]
    leave(table, "baratheon")
    assert seats_asked(table) == [("lannister", "martell")]


@pytest.mark.rule("P.38", "vassals.6")
def test_a_combat_is_fought_out_with_the_card_that_the_deserter_sealed():
    table = with_vassals()
    table.put("lannister", "stoney-sept", K, order="march")
    table.put("stark", "blackwater", F)
    charge(table)
    table.answer("stark", RODRICK)
    leave(table, "stark")
    table.answer("lannister", HOUND)
    assert (winner(table), table.state.last_combat.defender.cards) == ("lannister", [RODRICK])
    assert (len(table.events("retreated")), table.asked) == (1, [])
    assert RODRICK in table.state.removed_cards
    reload(table, "lannister")


@pytest.mark.rule("P.38", "vassals.6")
def test_a_deserters_vassal_plays_a_card_that_nobody_learns_beforehand():
    table = with_vassals()
    table.put("lannister", "stoney-sept", K, order="march")
    table.put("tyrell", "blackwater", F)
    charge(table)
    told = len(table.log("lannister"))
    leave(table, "stark")
    assert table.asked == [("lannister", "house-card")]
    assert table.log("lannister")[told:] == [
        "Stark is deserted, and becomes a vassal once this step is over.",
        "Nobody is there for Tyrell, so the default settles its part in choosing a house card.",
    ]
    play_defaults(table)
    assert (table.state.combat, commanders(table)["tyrell"]) == (None, "baratheon")


@pytest.mark.rule("P.38", "TX.vassal.21")
def test_the_throne_settles_its_tie_by_default_and_then_passes_on():
    table = bidding()
    bid(table)
    leave(table, "baratheon")
    assert (table.asked, table.game.holder("iron-throne")) == ([], "lannister")
    assert "Lannister takes the Iron Throne." in table.log()


@pytest.mark.rule("vassals.6")
def test_the_house_is_a_vassal_before_the_steps_that_its_last_step_leads_to():
    table = with_vassals()
    table.run(westeros_card("dark-wings-dark-words"))
    leave(table, "baratheon")
    table.answer("lannister", "clash-of-kings")
    assert "baratheon" in commanders(table)
    bid(table)
    assert table.asked == [("lannister", "break-ties")]


@pytest.mark.rule("P.38", "vassals.7")
def test_a_mustering_queued_for_the_house_falls_to_its_commander_and_its_home():
    table = with_vassals(bare=False)
    table.run(muster_house("lannister"), muster_house("stark"))
    leave(table, "stark")
    table.answer("lannister", [])
    assert seats_asked(table) == [("baratheon", "stark")]
    assert refused(table, "stark", [levy("white-harbor", F)]).rule == "T.muster.1"


@pytest.mark.rule("P.38")
def test_a_deserter_who_bid_least_pays_the_wildlings_by_default():
    table = with_vassals(bare=False)
    table.stack("wildlings", "mammoth-riders")
    table.run(wildling_attack(8, None))
    leave(table, "stark")
    bid(table, baratheon=1, lannister=1, greyjoy=1)
    assert table.asked == [("baratheon", "destroy-units")]
    assert sum(unit.house == "stark" for units in table.state.units.values() for unit in units) == 1


@pytest.mark.rule("P.38", "TX.deckfour.12")
def test_a_queued_turn_at_moving_loyalty_is_skipped():
    table = with_essos(4)
    table.run(westeros_card("word-spreads-quickly"))
    leave(table, "stark")
    play_defaults(table)
    assert [event.house for event in table.events("loyalty-moved")] == ["baratheon", "lannister", TARGARYEN]
    assert sum(east(table).loyalty.values()) == 3


@pytest.mark.rule("P.38")
@pytest.mark.parametrize("loan", ["full-host", "pyromancer", "spymaster", "the-faceless-men"])
def test_a_loan_being_placed_is_settled_by_default(loan):
    table = with_vassals(*BANK, bare=False)
    borrow(table, loan)
    assert seats_asked(table) == [("stark", "stark")]
    leave(table, "stark")
    assert (table.asked, commanders(table)["stark"]) == ([], "baratheon")


@pytest.mark.rule("iron-bank.4", "TX.bank.10")
def test_a_new_vassal_owes_no_interest_and_its_bank_order_does_nothing():
    table = with_vassals(*BANK)
    bank(table).loans, bank(table).slots = {"stark": ["spymaster"]}, [None, None, "full-host"]
    table.put("stark", "bay-of-ice", "ship", order="sea-iron-bank")
    table.put("baratheon", "kingswood", F, order="march")
    table.run(marches(), consolidation(), pay_interest())
    leave(table, "stark")
    play_defaults(table)
    assert (table.units("bay-of-ice"), orders(table), table.events("defaulted")) == (["stark ship"], {}, [])
    assert not any("Iron Bank" in line for line in table.log())


@pytest.mark.rule("TX.bank.6")
def test_targaryen_collects_from_the_blades_holder_if_no_other_player_is_left():
    table = with_essos(4, bare=False)
    bank(table).loans = {"stark": ["spymaster"]}
    set_power(table, stark=0)
    table.run(auction("kings-court"), pay_interest())
    leave(table, "baratheon")
    leave(table, "lannister")
    play_defaults(table, until="collect-debt")
    assert table.asked == [(TARGARYEN, "collect-debt")]
