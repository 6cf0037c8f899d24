"""Consolidate Power."""

from typing import Any

from moothall.engine import NAMES, Event, Refusal, Tally, Term, Terms
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.muster import mustering_points, raise_units
from moothall.games.thrones.pieces import CONSOLIDATE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.steps.rotation import TURNS, rotate

CONSOLIDATION: Tally[Thrones, [str, str]] = Tally(
    "consolidation", "The power a house's order gains in an area."
)

base.register(NAMES, {"power": "gain power", "muster": "muster"})


@base.event("{house} consolidates power in {area} and gains nothing.", rule="T.consolidate.3", weight="minor")
class NothingConsolidated(Event, frozen=True):
    house: str
    area: str


def blockaded(game: Thrones, port: str, house: str) -> bool:
    return game.occupant(game.board.areas[port].sea) not in (None, house)


@base.adds_to(CONSOLIDATION, "base")
def order_and_crowns(game: Thrones, house: str, name: str) -> Terms:
    area = game.board.areas[name]
    if area.kind == "sea" or (area.kind == "port" and blockaded(game, name, house)):
        return None
    return Term(1, CONSOLIDATE), Term(area.crowns, "crowns")


@base.question(
    "Which Consolidate Power order does {house} resolve?", "T.consolidate.1", "consolidating power"
)
def consolidate(game: Thrones, house: str) -> Form[dict[str, Any]]:
    def why_not(action: str) -> None:
        if action == "muster":
            raise Refusal("Only the special order musters, and only in a castle area.", "T.consolidate.4")

    def actions(area: str) -> OneOf[str]:
        special = game.order_types[game.state.orders[area].token].special
        musters = special and area in mustering_points(game, house)
        return OneOf(["power", "muster"] if musters else ["power"], explain=why_not)

    cases = {area: actions(area) for area in game.orders_of(house, CONSOLIDATE)}
    return Group({"area": OneOf(list(cases), "area", "Order in"), "action": Depends("area", cases)})


@base.step("Consolidate Power")
async def consolidate_turn(game: Thrones, house: str) -> None:
    chosen = await consolidate(game, house)
    area = chosen["area"]
    if chosen["action"] == "muster":
        await raise_units(game, house, (area,))
    elif not gain_power(game, house, CONSOLIDATION.total(game, house, area).value, area):
        game.announce(NothingConsolidated(house, area))
    del game.state.orders[area]


@base.step("Consolidate Power")
def consolidation(game: Thrones) -> None:
    game.next(rotate(CONSOLIDATE, 0))


base.register(TURNS, {CONSOLIDATE: consolidate_turn})
