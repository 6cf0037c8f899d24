"""Raids."""

from functools import partial
from typing import Any

from moothall.engine import NAMES, Event, Filter, Moment, Refusal
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.pieces import CONSOLIDATE, RAID, OrderType
from moothall.games.thrones.play import LEFT_ALONE, Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Order
from moothall.games.thrones.steps.rotation import TURN_BEGAN, TURNS, rotate

RAID_TARGETS: Filter[Thrones, dict[str, list[str]], [str]] = Filter(
    "raid-targets", "For each of a house's Raids, the areas that it can hit."
)
RAIDING: Moment[Thrones, [str, str, str]] = Moment(
    "raiding", "A house is about to raid from one area into another. Cancel to spare the target."
)
RAID_RESOLVED: Moment[Thrones, [str, str]] = Moment(
    "raid-resolved", "A house has resolved its Raid in an area, and the order is about to leave."
)
PILLAGING: Moment[Thrones, [str, str]] = Moment(
    "pillaging", "A raider is about to gain by pillaging a house. Cancel to leave it empty-handed."
)

base.register(NAMES, {"pillage": "pillage", "pillaged": "pillaged"})


@base.event("{house} raids from {origin} and removes the {order} of {victim} in {target}.", rule="T.raid.1")
class Raided(Event, frozen=True):
    house: str
    origin: str
    victim: str
    order: str
    target: str


@base.event("{house} makes no raid from {origin}.", rule="T.raid.5", weight="minor")
class RaidUnused(Event, frozen=True):
    house: str
    origin: str


def raid_reach(game: Thrones, origin: str) -> list[str]:
    board = game.board
    return {"land": board.lands_by, "sea": board.neighbours, "port": board.seas_by}[board.areas[origin].kind][
        origin
    ]


def removes(game: Thrones, raid: OrderType, area: str) -> bool:
    """Whether this Raid can remove the kind of order that lies in the area."""
    order = game.state.orders.get(area)
    raided_by = game.order_types[order.token].raided_by if order else "none"
    return raided_by == "any" or (raided_by == "special" and raid.special)


def raid_targets(game: Thrones, house: str) -> dict[str, list[str]]:
    orders, targets = game.state.orders, {}
    for origin in game.orders_of(house, RAID):
        token = game.order_types[orders[origin].token]
        enemies = [
            area for area in raid_reach(game, origin) if area in orders and orders[area].house != house
        ]
        targets[origin] = [area for area in enemies if removes(game, token, area)]
    return RAID_TARGETS.apply(game, targets, house)


@base.question("Which Raid does {house} resolve, and against what?", "T.raid.1", "raiding")
def raid(game: Thrones, house: str) -> Form[dict[str, Any]]:
    def why_not(origin: str, target: str) -> None:
        if target in game.board.areas and target not in raid_reach(game, origin):
            raise Refusal(
                "A Raid in {origin} does not reach {target}.", "T.raid.3", origin=origin, target=target
            )
        if target in game.board.areas:
            raise Refusal("{target} holds no enemy order that this Raid removes.", "T.raid.2", target=target)

    def friends_last(areas: list[str | None]) -> list[str | None]:
        spared = LEFT_ALONE.apply(game, [], house, RAID)
        return sorted(areas, key=lambda area: game.occupant(area or "") in spared) if spared else areas

    targets = raid_targets(game, house)
    cases = {
        origin: OneOf(friends_last([*areas, None]), "area", "Target", "No target", partial(why_not, origin))
        for origin, areas in targets.items()
    }
    origins = sorted(targets, key=lambda origin: not targets[origin])
    return Group({"from": OneOf(origins, "area", "Raid from"), "target": Depends("from", cases)})


@base.step("Raids")
async def raid_turn(game: Thrones, house: str) -> None:
    await TURN_BEGAN.fire(game, house)
    chosen = await raid(game, house)
    origin, target = chosen["from"], chosen["target"]
    if target and await RAIDING.fire(game, house, origin, target):
        pillage = game.has_order(target, CONSOLIDATE)
        order = game.state.orders.pop(target)
        game.announce(Raided(house, origin, order.house, order.token, target))
        if pillage:
            if await PILLAGING.fire(game, house, order.house):
                gain_power(game, house, 1, "pillage")
            lose_power(game, order.house, 1, "pillaged")
    else:
        game.announce(RaidUnused(house, origin))
    await RAID_RESOLVED.fire(game, house, origin)
    order = game.state.orders.pop(origin)
    if not target and len(order.spent) + 1 < len(game.order_types[order.token].kinds):
        game.state.orders[origin] = Order(house, order.token, (*order.spent, RAID))


@base.step("Raids", gist="One at a time in turn order, each Raid may remove an adjacent order.")
def raids(game: Thrones) -> None:
    game.next(rotate(RAID, 0))


base.register(TURNS, {RAID: raid_turn})
