"""Stark borrows for 1 of its 7 power. It holds Winterfell and the Bay of Ice, with armies of 3 and 2."""

import pytest

from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from moothall.games.thrones.victory import scores
from tests.games.thrones.battles import (
    HOUND,
    RODRICK,
    SHIP,
    SIEGE,
    F,
    K,
    attack,
    lost,
    play,
    refused,
    strengths,
)
from tests.games.thrones.modules.staging import (
    BANK,
    DRAGON,
    TARGARYEN,
    borrow,
    reload,
    set_power,
    with_essos,
    with_vassals,
)
from tests.games.thrones.shortcuts import levy, play_defaults, powers

PORT = "port-of-winterfell"


def north(*held, supply=1):
    table = Table(modules=BANK)
    table.state.power_tokens = dict.fromkeys(held, "stark")
    table.state.houses["stark"].supply = supply
    return table


def hires(*pairs):
    return [{"unit": unit, "area": area} for unit, area in pairs]


def supply(table, house):
    return table.state.houses[house].supply


@pytest.mark.rule("TX.loan.1")
@pytest.mark.parametrize(("before", "after"), [(7, 16), (11, 20), (15, 20)])
def test_customs_officer_gives_ten_power_after_the_price(before, after):
    table = north()
    set_power(table, stark=before)
    borrow(table, "customs-officer")
    assert powers(table)["stark"] == after


@pytest.mark.rule("TX.loan.2", "TX.bank.8")
def test_expert_artificer_adds_a_crown_that_pays_whoever_holds_it():
    table = north()
    borrow(table, "expert-artificer")
    assert refused(table, "stark", ["bay-of-ice"])
    table.answer("stark", ["lannisport"])
    assert powers(table)["stark"] == 14
    reload(table, "stark")
    table.run(westeros_card("game-of-thrones"))
    assert powers(table)["lannister"] == 8


@pytest.mark.parametrize(
    ("rule", "loan", "units"),
    [
        ("TX.loan.3", "full-host", [F, K, SIEGE, SHIP]),
        ("TX.loan.8", "sea-raiders", [SHIP, SHIP, SHIP, F]),
        ("TX.loan.9", "siege-engineers", [SIEGE, SIEGE, F]),
        ("TX.loan.12", "vanguard-cavalry", [K, K, K]),
    ],
)
def test_the_units_that_each_loan_hires(rule, loan, units):
    table = north("karhold", supply=6)
    borrow(table, loan)
    chosen = hires(*((unit, PORT if unit == SHIP else "karhold") for unit in units))
    assert refused(table, "stark", [*chosen, *hires((F, "winterfell"))]) == "TX.bank.7"
    table.answer("stark", chosen)
    assert sorted(table.units("karhold") + table.units(PORT)) == sorted(f"stark {unit}" for unit in units)


@pytest.mark.rule("TX.loan.3", "TX.dragon.8")
def test_targaryen_hires_neither_a_siege_engine_nor_a_dragon():
    table = with_essos()
    borrow(table, "full-host", house=TARGARYEN, sea="bay-of-pentos")
    assert table.options(TARGARYEN) == [F, K, SHIP]
    assert refused(table, TARGARYEN, hires((DRAGON, "pentos"))) == "TX.bank.7"


@pytest.mark.rule("TX.bank.7", "iron-bank.3")
@pytest.mark.parametrize(
    "wrong",
    [
        [(F, "castle-black"), (SHIP, PORT), (SHIP, PORT), (SHIP, "bay-of-ice")],
        [(F, "bay-of-ice"), (SHIP, PORT), (SHIP, PORT), (SHIP, "bay-of-ice")],
        [(F, "karhold"), (SHIP, "winterfell"), (SHIP, PORT), (SHIP, PORT)],
        [(F, "karhold"), (SHIP, "sunset-sea"), (SHIP, PORT), (SHIP, PORT)],
        [(F, "karhold"), (SHIP, PORT), (SHIP, PORT), (SHIP, PORT)],
        [(F, "karhold"), (SHIP, PORT), (SHIP, PORT)],
        [],
    ],
    ids=["not held", "footman at sea", "ship ashore", "empty sea", "port full", "one left", "none"],
)
def test_hired_units_go_where_the_borrower_holds_and_all_that_fit_must_go(wrong):
    table = north("karhold", supply=6)
    table.put("stark", PORT, SHIP)
    borrow(table, "sea-raiders")
    assert refused(table, "stark", hires(*wrong)) == "TX.bank.7"


@pytest.mark.rule("TX.bank.7")
@pytest.mark.parametrize(("level", "elsewhere", "placed"), [(0, 0, 2), (6, 4, 1)])
def test_units_beyond_supply_or_stock_are_forfeited(level, elsewhere, placed):
    table = north(supply=level)
    table.put("stark", "winterfell", *[K] * min(elsewhere, 2))
    table.put("stark", "karhold", *[K] * (elsewhere // 2))
    borrow(table, "vanguard-cavalry")
    play_defaults(table)
    assert sum(len(event.units) for event in table.events("hired")) == placed


@pytest.mark.rule("TX.loan.4", "TX.bank.8")
def test_loyal_maester_adds_two_barrels_that_count_from_the_next_recount():
    table = north()
    borrow(table, "loyal-maester")
    for wrong in (["winterfell", "winterfell"], ["winterfell"]):
        assert refused(table, "stark", wrong)
    table.answer("stark", ["winterfell", "lannisport"])
    assert supply(table, "stark") == 1
    table.run(westeros_card("supply"))
    assert (supply(table, "stark"), supply(table, "lannister")) == (2, 3)


@pytest.mark.rule("iron-bank.2")
def test_an_area_out_of_play_cannot_be_improved():
    table = Table(3, BANK)
    borrow(table, "savvy-steward")
    assert refused(table, "stark", ["highgarden"]) == "TX.bank.8"


@pytest.mark.rule("TX.loan.5")
def test_master_at_arms_makes_strongholds_of_two_castles():
    table = north("moat-cailin", "white-harbor")
    borrow(table, "master-at-arms")
    for other in ("winterfell", "karhold", "moat-cailin"):
        assert refused(table, "stark", ["moat-cailin", other])
    table.answer("stark", ["moat-cailin", "white-harbor"])
    table.run(westeros_card("mustering"))
    table.answer("baratheon", [])
    table.answer("lannister", [])
    table.answer("stark", [levy("moat-cailin", K), levy("white-harbor", K)])
    assert table.units("moat-cailin") == table.units("white-harbor") == ["stark knight"]


@pytest.mark.rule("TX.loan.6")
@pytest.mark.parametrize(("icon", "power", "level"), [("crown", 9, 2), ("barrel", 8, 3)])
def test_pyromancer_burns_a_castle_for_an_icon_and_spares_its_port(icon, power, level):
    table = north()
    table.put("lannister", "white-harbor", F)
    table.put("lannister", "port-of-white-harbor", SHIP)
    borrow(table, "pyromancer")
    assert refused(table, "stark", ["lannisport"])
    table.answer("stark", ["white-harbor"])
    table.answer("stark", icon)
    table.run(*map(westeros_card, ["game-of-thrones", "supply", "mustering"]))
    assert (powers(table)["lannister"], supply(table, "lannister")) == (power, level)
    table.answer("baratheon", [])
    assert (scores(table.game)["lannister"], table.options("lannister")) == (1, ["lannisport"])
    table.put("stark", "winterfell", SIEGE, order="march")
    attack(table, "white-harbor", "winterfell")
    play(table, RODRICK, HOUND)
    assert strengths(table) == (1, 3)


@pytest.mark.rule("TX.loan.7")
@pytest.mark.parametrize(("before", "after"), [(3, 4), (6, 6)])
def test_savvy_steward_adds_a_barrel_anywhere_and_a_supply_level_now(before, after):
    table = north(supply=before)
    borrow(table, "savvy-steward")
    table.answer("stark", ["lannisport"])
    assert (supply(table, "stark"), supply(table, "lannister")) == (after, 2)
    table.run(westeros_card("supply"))
    assert supply(table, "lannister") == 3


@pytest.mark.rule("TX.loan.10")
@pytest.mark.parametrize(
    ("top", "bottom"), [((0, 1), ()), ((1, 0), ()), ((1,), (0,)), ((), (0, 1)), ((), (1, 0))]
)
def test_spymaster_puts_two_cards_on_top_or_underneath_in_private(top, bottom):
    table, cards = with_essos(), ["empty-promises", "the-long-plan"]
    table.stack("westeros-4", *cards)
    rest = [card.face for card in table.state.westeros_decks["westeros-4"][2:]]
    borrow(table, "spymaster")
    table.answer("stark", "westeros-4")
    reload(table, "tyrell")
    table.answer("stark", [cards[n] for n in top])
    if not top:
        table.answer("stark", cards[bottom[-1]])
    deck = [card.face for card in table.state.westeros_decks["westeros-4"]]
    assert deck == [*(cards[n] for n in top), *rest, *(cards[n] for n in bottom)]
    assert [cards[0] in str(table.match.view(seat).state()) for seat in ("stark", "tyrell")] == [True, False]
    assert "Empty Promises" not in " ".join(table.log("tyrell"))


@pytest.mark.rule("TX.loan.11")
@pytest.mark.parametrize("second", [["oldtown/tyrell/footman"], []])
def test_the_faceless_men_kill_a_knight_and_perhaps_a_footman_elsewhere(second):
    table = with_vassals(*BANK)
    table.put("lannister", "lannisport", F, K, SIEGE)
    table.put("tyrell", "oldtown", F, K)
    borrow(table, "the-faceless-men")
    for wrong in ([], ["lannisport/lannister/siege-engine"]):
        assert refused(table, "stark", wrong) == "TX.loan.11"
    table.answer("stark", ["lannisport/lannister/knight"])
    for wrong in ("lannisport/lannister/footman", "oldtown/tyrell/knight"):
        assert refused(table, "stark", [wrong]) == "TX.loan.11"
    table.answer("stark", second)
    assert (lost(table, "lannister"), lost(table, "tyrell")) == ([K], [F] * len(second))
