"""Tables and moves for the modules that use gold."""

from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.modules.gold import module as gold
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import BLADE

NO_OFFER = {"to": None}


def rich_table(*modules, options=None, bare=True, players=6, **purses):
    """The Blade is spent. If any purse is given, the others are empty."""
    table = Table(players, ["gold", *modules], options=options, bare=bare)
    table.state.used_tokens = [BLADE]
    if purses:
        gold.state(table.game).purses = purses
    return table


def coins(table, *houses):
    held = tuple(gold_of(table.game, house) for house in houses)
    return held if len(houses) > 1 else held[0]


def propose(table, house, to, deal, price, **terms):
    table.answer(house, {"to": to, "terms": {"deal": deal, "gold": price, **terms}})


def no_offers(table):
    while table.asked and table.asked[0][1] == "offer":
        table.answer(table.asked[0][0], NO_OFFER)


def assault(table, origin, area):
    table.run(marches())
    no_offers(table)
    table.march(origin, {area: [unit.kind for unit in table.state.units[origin]]})
    no_offers(table)
