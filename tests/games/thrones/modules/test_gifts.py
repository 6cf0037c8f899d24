import pytest

from moothall.games.thrones.bidding import auction
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.wildlings import wildling_attack
from tests.games.thrones.battles import HOUND, RODRICK, SIEGE, F, K, attack, back, battle, march, moving
from tests.games.thrones.modules.staging import (
    BANK,
    GIVE,
    LEAVE,
    TARGARYEN,
    act,
    act_refused,
    borrow,
    east,
    set_power,
    visit_bank,
    with_essos,
    with_vassals,
)
from tests.games.thrones.shortcuts import HOUSES, bid, play_defaults, powers, refused


def give(table, house, to, amount):
    act(table, house, GIVE, {"to": to, "amount": amount})


def cannot_give(table, house, to, amount):
    return act_refused(table, house, GIVE, {"to": to, "amount": amount}) == "TX.gift.1"


def planning(**amounts):
    table = Table(modules=["gifts"], bare=False)
    set_power(table, **amounts)
    table.run(assign_orders())
    return table


def at_auction(**amounts):
    table = Table(modules=["gifts"])
    set_power(table, **amounts)
    table.run(auction("fiefdoms"))
    return table


@pytest.mark.rule("TX.gift.1")
@pytest.mark.parametrize("amount", [1, 5])
def test_a_player_gives_any_part_of_its_power_and_play_stays_where_it_was(amount):
    table = planning()
    questions = [question.id for question in table.match.questions]
    give(table, "stark", "tyrell", amount)
    assert powers(table) == dict.fromkeys(HOUSES, 5) | {"stark": 5 - amount, "tyrell": 5 + amount}
    assert [question.id for question in table.match.questions] == questions
    assert table.log() == [f"Stark gives {amount} power to Tyrell."]


@pytest.mark.rule("TX.gift.1")
@pytest.mark.parametrize(
    ("to", "amount"),
    [("tyrell", 6), ("tyrell", 0), ("tyrell", -1), ("tyrell", True), ("stark", 1), ("arryn", 1), (None, 1)],
)
def test_a_gift_is_of_power_that_one_has_and_goes_to_another_house(to, amount):
    assert cannot_give(planning(), "stark", to, amount)


@pytest.mark.rule("TX.gift.1")
def test_vassals_neither_give_nor_receive():
    table = with_vassals("gifts")
    table.run(auction("fiefdoms"))
    assert cannot_give(table, "stark", "tyrell", 1)
    act_refused(table, "tyrell", GIVE, {"to": "stark", "amount": 1})


@pytest.mark.rule("vassals.6")
def test_a_house_that_is_leaving_neither_gives_nor_receives():
    table = with_vassals("gifts")
    table.run(auction("fiefdoms"))
    act(table, "stark", LEAVE, True)
    assert cannot_give(table, "stark", "greyjoy", 5)
    assert cannot_give(table, "greyjoy", "stark", 1)


@pytest.mark.rule("TX.gift.2")
def test_a_gift_is_cut_to_the_tokens_that_the_receiver_has_left():
    table = Table(modules=["gifts"])
    set_power(table, tyrell=16)
    table.state.power_tokens = {"oldtown": "tyrell", "the-reach": "tyrell"}
    table.run(auction("fiefdoms"))
    give(table, "stark", "tyrell", 5)
    assert (powers(table)["stark"], powers(table)["tyrell"]) == (3, 18)
    assert cannot_give(table, "stark", "tyrell", 1)


@pytest.mark.rule("TX.gift.3")
def test_in_a_combat_gifts_are_allowed_only_while_support_is_declared():
    table = battle(("stark", K), ("lannister", F), modules=["gifts"], blade=True)
    table.put("tyrell", "the-reach", K, order="support")
    table.put("tyrell", "oldtown", F, order="march")
    attack(table)
    give(table, "stark", "tyrell", 2)
    back(table, "tyrell", the_reach="stark")
    give(table, "lannister", "stark", 1)
    table.answer("stark", [])
    assert cannot_give(table, "stark", "tyrell", 1)
    table.answer("stark", RODRICK)
    table.answer("lannister", HOUND)
    assert table.asked == [("lannister", "retreat")]
    assert cannot_give(table, "greyjoy", "tyrell", 1)
    table.answer("lannister", "harrenhal")
    give(table, "greyjoy", "tyrell", 1)
    assert powers(table)["tyrell"] == 8


@pytest.mark.rule("TX.gift.4")
@pytest.mark.parametrize("step", [auction("fiefdoms"), wildling_attack(4, None)])
def test_a_sealed_bid_cannot_be_given_away(step):
    table = Table(modules=["gifts"])
    table.run(step)
    table.answer("stark", 3)
    assert cannot_give(table, "stark", "tyrell", 3)
    give(table, "stark", "tyrell", 2)
    assert cannot_give(table, "stark", "tyrell", 1)
    bid(table, tyrell=7)
    assert table.events("bids-revealed")[0].bids[2::3] == (("stark", 3), ("tyrell", 7))
    assert (powers(table)["stark"], powers(table)["tyrell"]) == (0, 0)


@pytest.mark.rule("TX.gift.4")
def test_lowering_a_sealed_bid_frees_power_and_a_gift_limits_raising_it():
    table = at_auction()
    table.answer("stark", 5)
    table.answer("stark", 1)
    give(table, "stark", "tyrell", 3)
    assert refused(table, "stark", 3).rule == "T.bidding.2"


@pytest.mark.rule("TX.gift.1")
def test_a_house_with_nothing_to_bid_is_asked_once_it_is_given_something():
    table = at_auction(tyrell=0)
    assert ("tyrell", "bid") not in table.asked
    give(table, "stark", "tyrell", 2)
    bid(table, tyrell=2)
    play_defaults(table)
    assert table.state.tracks["fiefdoms"][0] == "tyrell"


def test_the_last_bidder_that_gives_all_away_bids_nothing_and_sealed_bids_stand():
    table = at_auction()
    for amount, house in enumerate(HOUSES[:-1], 1):
        table.answer(house, amount)
    give(table, "tyrell", "stark", 5)
    assert table.state.tracks["fiefdoms"] == [*HOUSES[-2::-1], "tyrell"]
    assert powers(table)["stark"] == 7


@pytest.mark.rule("TX.gift.5")
def test_a_bribe_at_a_tie_changes_no_bid_and_binds_nobody():
    table = at_auction()
    bid(table, stark=3, tyrell=3)
    assert cannot_give(table, "stark", "baratheon", 3)
    give(table, "stark", "baratheon", 2)
    order = ["tyrell", "stark", "baratheon", "lannister", "martell", "greyjoy"]
    table.answer("baratheon", order)
    assert table.state.tracks["fiefdoms"] == order
    assert (powers(table)["stark"], powers(table)["baratheon"]) == (0, 7)


def test_a_bid_that_comes_back_after_a_gift_is_cut_to_the_limit():
    table = Table(modules=["gifts"])
    set_power(table, stark=20)
    table.stack("wildlings", "skinchanger-scout")
    table.run(wildling_attack(4, None))
    bid(table, stark=4, tyrell=4)
    give(table, "greyjoy", "stark", 3)
    table.answer("baratheon", "stark")
    assert powers(table)["stark"] == 20


def test_a_payment_being_weighed_is_declined_once_the_power_is_given_away():
    table = with_essos()
    table.run(westeros_card("empty-promises"))
    give(table, TARGARYEN, "stark", 6)
    assert table.asked == [(TARGARYEN, "pay")]
    give(table, TARGARYEN, "stark", 1)
    assert (table.asked, east(table).loyalty) == ([], {"kings-landing": 1, "the-stony-shore": 1})


def test_a_payment_is_made_before_its_effect_is_chosen():
    table = with_essos()
    table.run(westeros_card("empty-promises"))
    table.answer(TARGARYEN, True)
    assert cannot_give(table, TARGARYEN, "stark", 7)


def test_a_bid_that_targaryen_is_sharing_is_not_its_to_give_and_gains_nothing_from_a_gift():
    table = with_essos()
    table.run(auction("fiefdoms"))
    bid(table, targaryen=7)
    assert cannot_give(table, TARGARYEN, "stark", 1)
    give(table, "stark", TARGARYEN, 1)
    assert refused(table, TARGARYEN, ["stark"] * 8).rule == "TX.targaryen.3"


@pytest.mark.rule("TX.bank.4")
def test_gifts_change_which_loans_a_house_can_afford():
    table = Table(modules=[*BANK, "gifts"])
    set_power(table, stark=4)
    visit_bank(table, "customs-officer", "spymaster", "full-host")
    give(table, "tyrell", "stark", 3)
    assert table.options("stark") == [None, "customs-officer", "spymaster", "full-host"]
    give(table, "stark", "tyrell", 4)
    assert table.options("stark") == [None, "full-host"]
    give(table, "stark", "tyrell", 3)
    assert (table.asked, table.events("borrowed")) == ([], [])


def test_a_loan_is_placed_in_full_although_the_borrower_gives_all_it_has_left():
    table = Table(modules=[*BANK, "gifts"])
    table.state.power_tokens["karhold"] = "stark"
    borrow(table, "vanguard-cavalry")
    assert cannot_give(table, "stark", "tyrell", 7)
    give(table, "stark", "tyrell", 6)
    table.answer("stark", [{"unit": K, "area": "winterfell"}] * 3)
    assert table.units("winterfell") == ["stark knight"] * 3


def test_a_march_cannot_leave_a_token_that_has_been_given_away():
    table = Table(modules=["gifts"])
    table.put("stark", "karhold", F, order="march")
    table.run(marches())
    give(table, "stark", "tyrell", 5)
    assert refused(table, "stark", moving("karhold", {"winterfell": [F]}, True)).rule == "T.control.3"


@pytest.mark.rule("T.control.3")
def test_nor_one_given_away_to_buy_support_against_a_neutral_force():
    table = Table(modules=["gifts"])
    table.state.neutral_forces["kings-landing"] = 5
    table.put("stark", "blackwater", SIEGE, order="march")
    table.put("tyrell", "the-reach", F, order="support")
    table.run(marches())
    march(table, "blackwater", {"kings-landing": [SIEGE]}, leave_power=True)
    give(table, "stark", "tyrell", 5)
    back(table, "tyrell", the_reach="stark")
    assert (table.units("kings-landing"), table.state.power_tokens) == (["stark siege-engine"], {})
