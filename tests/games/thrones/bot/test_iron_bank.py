"""The standard bot at the Iron Bank."""

import pytest

from moothall.games.thrones.modules.iron_bank.module import module
from moothall.games.thrones.steps.consolidate import consolidate_turn
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import SHIP, F, K


def offering(card, round_number=4):
    """Lannister has a ship in port, and the card costs 1."""
    table = Table(modules=["sea-orders", "iron-bank"])
    table.state.round = round_number
    table.state.houses["lannister"].supply = 6
    module.state(table.game).slots = [None, None, card]
    table.put("lannister", "port-of-lannisport", SHIP)
    return table


def visit(table, card=None):
    table.put("lannister", "port-of-lannisport", order="sea-iron-bank")
    table.run(consolidate_turn("lannister"))
    if card:
        table.answer("lannister", card)


@pytest.mark.parametrize(("card", "goes"), [("vanguard-cavalry", True), ("spymaster", False)])
def test_it_sends_a_ship_to_the_bank_only_for_a_bargain(ask, card, goes):
    table = offering(card)
    table.run(assign_orders())
    assert (ask(table, "lannister")["port-of-lannisport"] == "sea-iron-bank") is goes


@pytest.mark.parametrize(
    ("round_number", "debts", "borrows"),
    [(4, 0, True), (10, 0, False), (4, 4, False)],
    ids=["a bargain", "too late to use", "deep in debt"],
)
def test_it_borrows_when_it_is_worth_the_interest(ask, round_number, debts, borrows):
    table = offering("vanguard-cavalry", round_number)
    module.state(table.game).loans["lannister"] = ["spymaster"] * debts
    visit(table)
    assert (ask(table, "lannister") is not None) is borrows


def test_hired_knights_go_to_the_castle_in_danger(ask):
    table = offering("vanguard-cavalry")
    table.put("lannister", "castle-black", F)
    table.put("lannister", "yronwood", F)
    table.put("martell", "starfall", K)
    visit(table, "vanguard-cavalry")
    areas = [hire["area"] for hire in ask(table, "lannister")]
    assert "yronwood" in areas
    assert "castle-black" not in areas


def test_the_pyromancer_burns_a_rivals_castle(ask):
    table = offering("pyromancer")
    table.put("lannister", "harrenhal", F)
    table.put("martell", "starfall", F)
    visit(table, "pyromancer")
    assert ask(table, "lannister") == ["starfall"]


def test_the_faceless_men_spare_the_borrowers_own(ask):
    table = offering("the-faceless-men")
    table.put("lannister", "harrenhal", F)
    table.put("martell", "starfall", K)
    visit(table, "the-faceless-men")
    first = ask(table, "lannister")
    assert first == ["starfall/martell/knight"]
    table.answer("lannister", first)
    assert ask(table, "lannister") == []
