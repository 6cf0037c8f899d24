"""The cards that are played only by instruction, at moments when nobody is asked."""

from moothall.engine import CANCEL, NAMES, Event
from moothall.engine.forms import Amount, Json, OneOf
from moothall.games.thrones.combat.retreat import RETREATED
from moothall.games.thrones.modules.whispers_of_war.cards import (
    CONSOLIDATION,
    DEFEAT,
    INCOME,
    RAID,
    RETREAT,
    Card,
    card,
)
from moothall.games.thrones.modules.whispers_of_war.module import Shown, module, rule
from moothall.games.thrones.modules.whispers_of_war.playing import Occasion, played_at
from moothall.games.thrones.modules.whispers_of_war.riders import raven
from moothall.games.thrones.pieces import RAID as RAID_ORDER
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import EARNINGS, gain_power
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.consolidate import blockaded
from moothall.games.thrones.steps.raid import RAIDING
from moothall.games.thrones.units import lift_units, place_units, ships_in
from moothall.games.thrones.wildlings import OVERRUN

shift = card("a-shift-of-power")
negotiations = card("negotiations")
healer = card("healer-supplies")
shipment = card("shipment-from-braavos")

ANY_DEFEAT, AS_LOWEST = "any-wildling-victory", "as-lowest-bidder"
LARGEST_ARMY = 4
module.register(
    NAMES, {ANY_DEFEAT: "whenever the wildlings win", AS_LOWEST: "only if I am also the lowest bidder"}
)


@module.changes(EARNINGS)
def divert_the_crowns(game: Thrones, amount: int, house: str, cause: str) -> int | None:
    """Power whose cause is an area is being consolidated there."""
    if cause not in game.board.lands:
        return None
    crowns = min(amount, game.board.areas[cause].crowns)

    def fits(other: str, its: Card) -> bool:
        return crowns > 0 and other in map(game.controller, game.board.lands_by[cause])

    for shown in played_at(game, Occasion(CONSOLIDATION, [house], cause), game.other_players(house), fits):
        gain_power(game, shown.house, crowns, shift.id)
        amount, crowns = amount - crowns, 0
    return amount


# Before a treaty is broken by the raid.
@module.at(RAIDING, priority=50)
def talk_them_out_of_it(game: Thrones, house: str, origin: str, target: str) -> str | None:
    # Other acts count as raids, but have no Raid order behind them.
    if not game.has_order(origin, RAID_ORDER) or target not in game.state.orders:
        return None
    occasion, stopped = Occasion(RAID, [house, game.state.orders[target].house], target), list[Shown]()
    for shown in played_at(game, occasion, game.other_players(house), lambda other, its: not stopped):
        stopped.append(shown)
    return CANCEL if stopped else None


raven.is_set(lambda game, house: {"when": OneOf([ANY_DEFEAT, AS_LOWEST], label="Play it")})


@raven.reads
def not_with_the_bid(game: Thrones, house: str, setting: Json) -> Json:
    """Its instruction waits for the bids to be shown."""
    return {} if game.state.bids else None


@module.event("The wildlings pass {house} by.", rule(37))
class PassedBy(Event, frozen=True):
    house: str


@module.on(OVERRUN)
def a_warning_from_the_wall(game: Thrones, lowest: str, victims: list[str]) -> None:
    def fits(house: str, its: Card) -> bool:
        return house == lowest or its.instruction.setting(game, house)["when"] == ANY_DEFEAT

    for shown in played_at(
        game, Occasion(DEFEAT), [house for house in game.players if house in victims], fits
    ):
        victims.remove(shown.house)
        game.announce(PassedBy(shown.house))


healer.is_set(lambda game, house: {"least": Amount(1, LARGEST_ARMY, "Only if at least this many retreat")})


@module.event("{house} has {units} back on their feet in {area}.", healer.rule)
class Healed(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str


@module.on(RETREATED)
def tend_the_wounded(game: Thrones, units: list[Unit], area: str) -> None:
    if not (combat := game.state.combat):
        return
    house = units[0].house
    arrived = game.state.units[area][-len(units) :]
    routed = [unit for unit in arrived if unit.routed]

    def fits(house: str, its: Card) -> bool:
        return bool(routed) and len(units) >= its.instruction.setting(game, house)["least"]

    for _ in played_at(
        game, Occasion(RETREAT, [side.house for side in combat.sides], combat.area), [house], fits
    ):
        lift_units(game, area, routed)
        place_units(game, area, [Unit(house, unit.kind) for unit in routed])
        game.announce(Healed(house, tuple(unit.kind for unit in routed), area))


def cargo(game: Thrones, house: str) -> int:
    ports = [port.id for port in game.board.ports if game.controller(port.id) == house]
    manned = [port for port in ports if ships_in(game, house, port)]
    trading = sum(not blockaded(game, port, house) for port in manned or ports)
    return trading if manned else min(trading, 1)


@module.changes(EARNINGS)
def a_richer_cargo(game: Thrones, amount: int, house: str, cause: str) -> int | None:
    if cause != "game-of-thrones":
        return None
    for _ in played_at(game, Occasion(INCOME), [house], lambda house, its: cargo(game, house)):
        amount += cargo(game, house)
    return amount
