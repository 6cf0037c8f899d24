"""Consolidate Power."""

from collections.abc import Awaitable, Callable
from typing import Any

from moothall.engine import NAMES, Event, Filter, Refusal, Registry, Tally, Term, Terms
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.muster import mustering_points, raise_units
from moothall.games.thrones.pieces import CONSOLIDATE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.steps.rotation import TURN_BEGAN, TURNS, rotate

Use = Callable[[Thrones, str, str], Awaitable[None]]

USES: Registry[Use] = Registry(
    "uses", "What a house can do with an order in an area on its turn in this step."
)
USES_OFFERED: Filter[Thrones, dict[str, list[str]], [str]] = Filter(
    "uses-offered", "The uses to which each of a house's orders can be put."
)
CONSOLIDATION: Tally[Thrones, [str, str]] = Tally(
    "consolidation", "The power a house's order gains in an area."
)

base.register(NAMES, {"power": "gain power", "muster": "muster", "nothing": "do nothing"})


@base.event(
    "{house} consolidates power in {area} and gains no power.", rule="T.consolidate.3", weight="minor"
)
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


@base.question("Which order does {house} resolve?", "T.consolidate.1", "consolidating power")
def consolidate(game: Thrones, house: str) -> Form[dict[str, Any]]:
    def why_not(action: str) -> None:
        if action == "muster":
            raise Refusal("Only the special order musters, and only in a castle area.", "T.consolidate.4")

    def uses(area: str) -> list[str]:
        if not game.has_order(area, CONSOLIDATE):
            return ["nothing"]
        special = game.order_types[game.state.orders[area].token].special
        return ["power", "muster"] if special and area in mustering_points(game, house) else ["power"]

    offered = USES_OFFERED.apply(
        game, {area: uses(area) for area in game.orders_of(house, CONSOLIDATE)}, house
    )
    cases = {area: OneOf(actions, explain=why_not) for area, actions in offered.items()}
    return Group({"area": OneOf(list(cases), "area", "Order in"), "action": Depends("area", cases)})


async def collect(game: Thrones, house: str, area: str) -> None:
    if not gain_power(game, house, CONSOLIDATION.total(game, house, area).value, area):
        game.announce(NothingConsolidated(house, area))


async def muster_here(game: Thrones, house: str, area: str) -> None:
    await raise_units(game, house, (area,))


@base.step("Consolidate Power")
async def consolidate_turn(game: Thrones, house: str) -> None:
    await TURN_BEGAN.fire(game, house)
    chosen = await consolidate(game, house)
    del game.state.orders[chosen["area"]]
    if use := game.rules[USES].get(chosen["action"]):
        await use(game, house, chosen["area"])


@base.step("Consolidate Power", gist="One at a time in turn order, these orders are resolved.")
def consolidation(game: Thrones) -> None:
    game.next(rotate(CONSOLIDATE, 0))


base.register(TURNS, {CONSOLIDATE: consolidate_turn})
base.register(USES, {"power": collect, "muster": muster_here})
