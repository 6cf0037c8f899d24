import pytest

from moothall.games.thrones.common.money.debts import pay_interest
from moothall.games.thrones.modules.iron_bank.lending import slide_loans
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.round import game_round
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import SHIP, F, K, lost, refused
from tests.games.thrones.modules.staging import (
    BANK,
    DANCE,
    FEAST,
    bank,
    borrow,
    set_power,
    visit_bank,
    with_essos,
    with_vassals,
)
from tests.games.thrones.shortcuts import orders, powers

OFFER = ["vanguard-cavalry", "siege-engineers", "sea-raiders"]


def in_debt(table=None, **debts):
    table = table or Table(modules=BANK)
    bank(table).loans = {house: OFFER[:count] for house, count in debts.items()}
    return table


@pytest.mark.rule("TX.bank.1")
def test_one_of_twelve_shuffled_loans_is_dealt_to_the_dearest_slot():
    banks = [bank(Table(modules=BANK, seed=seed)) for seed in "ab"]
    decks = [[each.slots[0], *(card.face for card in each.deck)] for each in banks]
    assert (banks[0].slots[1:], len(set(decks[0]))) == ([None, None], 12)
    assert decks[0] != decks[1]


@pytest.mark.rule("iron-bank.1")
@pytest.mark.parametrize(("scenario", "players"), [(None, 3), (DANCE, 6), (FEAST, 4)])
def test_players_start_with_seven_power_or_what_the_table_sets(scenario, players):
    assert set(powers(Table(players, BANK, scenario=scenario)).values()) == {7}
    options = {"iron-bank.starting-power": 9}
    assert set(powers(Table(players, BANK, scenario=scenario, options=options)).values()) == {9}


def test_the_bank_brings_sea_orders_with_it():
    assert "sea-orders" in [module.name for module in Table(modules=["iron-bank"]).match.rules.modules]


@pytest.mark.rule("TX.bank.2")
def test_loans_and_gaps_slide_down_and_the_unsold_go_under_the_deck():
    table = Table(modules=BANK)
    first, (second, third, fourth) = bank(table).slots[0], [card.face for card in bank(table).deck[:3]]
    table.run(slide_loans())
    assert bank(table).slots == [second, first, None]
    bank(table).slots[0] = None
    table.run(slide_loans())
    assert bank(table).slots == [third, None, first]
    table.run(slide_loans())
    assert (bank(table).slots, bank(table).deck[-1].face) == ([fourth, third, None], first)


@pytest.mark.rule("TX.bank.2", "TX.bank.5")
@pytest.mark.parametrize(("number", "offered", "power"), [(1, 1, 7), (2, 2, 5)])
def test_loans_slide_and_interest_falls_due_only_in_later_rounds(number, offered, power):
    table = in_debt(Table(modules=BANK, bare=False), stark=2)
    table.stack("westeros-1", "mustering")
    table.state.round = number
    table.run(game_round())
    assert (len(list(filter(None, bank(table).slots))), powers(table)["stark"]) == (offered, power)


@pytest.mark.rule("TX.bank.1", "TX.bank.4", "iron-bank.2", "TX.sea.4")
@pytest.mark.parametrize(("slot", "price"), [(0, 7), (1, 4), (2, 1)])
@pytest.mark.parametrize("braavos", [False, True])
def test_the_price_is_paid_first_and_braavos_takes_one_off(slot, price, braavos):
    table = with_essos() if braavos else Table(modules=BANK)
    table.put("stark", "braavos" if braavos else "karhold", F)
    visit_bank(table, *OFFER)
    table.answer("stark", OFFER[slot])
    assert (powers(table)["stark"], bank(table).slots[slot]) == (7 - price + braavos, None)
    assert (bank(table).loans, table.asked) == ({"stark": [OFFER[slot]]}, [("stark", "place-hired")])


@pytest.mark.rule("TX.bank.4")
def test_a_loan_cannot_pay_for_itself_and_braavos_helps_only_its_holder():
    table = with_essos()
    table.put("tyrell", "braavos", F)
    set_power(table, stark=3)
    visit_bank(table, None, "customs-officer", "spymaster")
    assert refused(table, "stark", "customs-officer") == "TX.bank.3"


@pytest.mark.rule("TX.bank.3")
def test_the_order_takes_a_turn_in_the_rotation_even_under_blockade_and_may_be_declined():
    table = Table(modules=BANK)
    bank(table).slots = [None, "spymaster", "customs-officer"]
    table.put("lannister", "port-of-lannisport", SHIP, order="sea-iron-bank")
    table.put("lannister", "stoney-sept", F, order="consolidate-power")
    table.put("stark", "the-golden-sound", SHIP, order="sea-iron-bank")
    table.run(consolidation())
    table.answer("lannister", {"area": "port-of-lannisport", "action": "borrow"})
    table.answer("lannister", "customs-officer")
    assert (powers(table)["lannister"], table.options("stark")) == (16, [None, "spymaster"])
    table.answer("stark", None)
    assert (powers(table)["lannister"], powers(table)["stark"], orders(table)) == (18, 7, {})


@pytest.mark.rule("TX.bank.5")
def test_each_loan_costs_one_power_every_round_even_in_braavos():
    table = in_debt(with_essos(), stark=2, tyrell=1)
    table.put("stark", "braavos", F)
    table.run(pay_interest(), pay_interest())
    assert [powers(table)[house] for house in ("stark", "tyrell", "martell")] == [3, 5, 7]


@pytest.mark.rule("TX.bank.6")
def test_the_blade_takes_a_unit_for_each_power_unpaid_and_no_arrears_build_up():
    table = in_debt(greyjoy=1, stark=3)
    set_power(table, stark=1, greyjoy=0)
    table.put("stark", "winterfell", F, K)
    table.put("stark", "bay-of-ice", SHIP)
    table.put("greyjoy", "pyke", F, K)
    table.run(pay_interest())
    for wrong in (["winterfell/stark/knight"], ["winterfell/stark/knight", "pyke/greyjoy/knight"]):
        assert refused(table, "greyjoy", wrong) == "TX.bank.6"
    table.answer("greyjoy", ["winterfell/stark/knight", "bay-of-ice/stark/ship"])
    table.answer("tyrell", ["pyke/greyjoy/knight"])
    assert (lost(table, "stark"), lost(table, "greyjoy"), powers(table)["stark"]) == ([K, SHIP], [K], 0)
    set_power(table, stark=5, greyjoy=5)
    table.run(pay_interest())
    assert (powers(table)["stark"], powers(table)["greyjoy"]) == (2, 4)


@pytest.mark.rule("TX.bank.6")
def test_a_vassal_next_on_fiefdoms_does_not_collect():
    table = in_debt(with_vassals(*BANK, bare=False), greyjoy=1)
    table.state.tracks["fiefdoms"] = ["greyjoy", "tyrell", "martell", "baratheon", "stark", "lannister"]
    set_power(table, greyjoy=0)
    table.run(pay_interest())
    assert table.asked == [("baratheon", "collect-debt")]


@pytest.mark.rule("TX.bank.9")
def test_a_default_that_empties_a_castle_loses_its_port():
    table = in_debt(stark=1)
    set_power(table, stark=0)
    table.put("stark", "white-harbor", F)
    table.put("stark", "port-of-white-harbor", SHIP)
    table.run(pay_interest())
    table.answer("greyjoy", ["white-harbor/stark/footman"])
    assert table.state.units == {}


@pytest.mark.rule("TX.bank.9")
def test_a_loan_that_empties_an_area_removes_its_order_and_may_win_the_game():
    table = Table(modules=BANK)
    castles = ["white-harbor", "moat-cailin", "seagard", "riverrun", "harrenhal", "flints-finger"]
    table.state.power_tokens = dict.fromkeys(castles, "stark")
    table.put("tyrell", "winterfell", K, order="consolidate-power")
    borrow(table, "the-faceless-men")
    assert (orders(table), table.match.ending.winners) == ({}, ("stark",))
