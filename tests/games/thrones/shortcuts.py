"""Moves and checks that many of the stories share."""

import pytest

from moothall.engine import Refusal
from moothall.games.thrones.testing import Table

# The six-player Iron Throne track at the start.
HOUSES = ["baratheon", "lannister", "stark", "martell", "greyjoy", "tyrell"]

play_defaults = Table.play_defaults


def refusal_of(table, move, *arguments):
    """The refusal that a move meets, having made sure that it changed nothing."""
    before = table.match.digest(), table.asked
    with pytest.raises(Refusal) as refusal:
        move(*arguments)
    assert (table.match.digest(), table.asked) == before
    return refusal.value


def refused(table, house, answer):
    return refusal_of(table, table.answer, house, answer)


def bid(table, **amounts):
    """Every house that is asked bids, 0 unless told otherwise."""
    bidders = [house for house, kind in table.asked if kind == "bid"]
    assert bidders
    assert set(amounts) <= set(bidders)
    for house in bidders:
        table.answer(house, amounts.get(house, 0))


def march(origin, to, *units, leave_power=False):
    return {"from": origin, "moves": [{"units": list(units), "to": to}], "leave_power": leave_power}


def levy(castle, recruit, to=None):
    return {"castle": castle, "recruit": recruit, "to": to or castle}


def powers(table):
    return {house: own.power for house, own in table.state.houses.items()}


def orders(table):
    return {area: order.token for area, order in table.state.orders.items()}


def panel(table, name, *seats):
    return next((shown for shown in table.match.view(*seats).scene().panels if shown.id == name), None)
