"""Lannister's gold: bribes, richer orders, and nothing for raiders."""

from functools import partial
from typing import Any

from moothall.engine import CANCEL, NAMES, Event, Term
from moothall.engine.forms import Depends, Form, Group, Json, OneOf, yes_or_no
from moothall.engine.instructions import by_default
from moothall.games.thrones.board import PORT_BERTHS
from moothall.games.thrones.common.forces.vacating import vacate
from moothall.games.thrones.common.money.purses import TAKE_GOLD
from moothall.games.thrones.common.treaties.hostility import PRICES, of_raid
from moothall.games.thrones.control import settle
from moothall.games.thrones.levies import RECRUITS
from moothall.games.thrones.modules.special_units.module import Options, favoured, module, switch_for
from moothall.games.thrones.pieces import BASE_UNITS, CONSOLIDATE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.consolidate import CONSOLIDATION, USES, USES_OFFERED, order_and_crowns
from moothall.games.thrones.steps.raid import PILLAGING, RAID_TARGETS, RAIDING
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import Placed, lift_units, place_units, stock

# Each use that bribes, and how the order is collected if nobody is bribed after all.
BRIBES = {"bribe": "power", "bribe-or-gold": TAKE_GOLD}


@module.event(
    "{house} pays {price} power, and a {victim} {unit} in {area} changes sides and comes to {to}.",
    "special-units.20",
    "major",
)
class Bribed(Event, frozen=True):
    house: str
    victim: str
    unit: str
    area: str
    to: str
    price: int


@module.event("{house} has hidden its gold, and {raider} pillages nothing.", rule="special-units.24")
class PillageDenied(Event, frozen=True):
    house: str
    raider: str


def price(game: Thrones, kind: str) -> int:
    return game.rules[RECRUITS][kind].cost


def _sites(game: Thrones, house: str, origin: str, bought: Placed) -> list[str]:
    """Where the unit could be mustered from the order's area, once it has left its own."""
    if not game.unit_types[bought.unit.kind].afloat:
        return [origin]
    units, board = game.state.units, game.board
    seas = [
        sea
        for sea in board.seas_by[origin]
        if game.occupant(sea) in (None, house) or (sea == bought.area and len(units[sea]) == 1)
    ]
    ports = [port for port in board.ports_by[origin] if len(units.get(port, ())) < PORT_BERTHS]
    return [area for area in seas + ports if area not in game.state.blocked]


def for_sale(game: Thrones, house: str, origin: str) -> dict[str, list[str]]:
    """Each unit that can be bribed from an area, with where it could then be placed."""
    units, spare, supply = game.state.units, stock(game, house), Supply(game, house)
    near = [area for area in game.board.neighbours[origin] if game.occupant(area) not in (None, house)]
    allowed = RAID_TARGETS.apply(game, {origin: list(near)}, house).get(origin, ())
    offers = {}
    for placed in (Placed(area, unit) for area in near if area in allowed for unit in units[area]):
        kind = placed.unit.kind
        if kind in BASE_UNITS and spare.get(kind, 0) > 0 and price(game, kind) <= game.power(house):
            offers[placed.id] = [to for to in _sites(game, house, origin, placed) if supply.fits({to: 1})]
    return {unit: sites for unit, sites in offers.items() if sites}


@module.changes(USES_OFFERED)
def offer_a_bribe(game: Thrones, offered: dict[str, list[str]], house: str) -> None:
    for area in offered if favoured(game, house, "lannister") else ():
        if area in game.board.lands and game.has_order(area, CONSOLIDATE) and for_sale(game, house, area):
            offered[area].append("bribe-or-gold" if TAKE_GOLD in offered[area] else "bribe")


@module.question("Which unit does {house} bribe from {area}?", "special-units.20", "offering a bribe")
def bribe(game: Thrones, house: str, area: str) -> Form[dict[str, Any]]:
    sites = {unit: OneOf(areas, "area", "Place it in") for unit, areas in for_sale(game, house, area).items()}
    whom = OneOf([None, *sites], "unit", "Bribe", "Nobody: collect instead")
    return Group({"unit": whom, "to": Depends("unit", sites)})


@module.warns(bribe)
def price_of_a_bribe(game: Thrones, house: str, draft: Json, origin: str) -> list[str]:
    area = Placed.parse(draft["unit"]).area if draft.get("unit") else None
    return PRICES.apply(game, [], house, of_raid(game, area))


async def buy_a_unit(otherwise: str, game: Thrones, house: str, origin: str) -> None:
    chosen = await bribe(game, house, origin)
    if not chosen["unit"]:
        await game.rules[USES][otherwise](game, house, origin)
        return
    area, unit = Placed.parse(chosen["unit"])
    # Breaking a pact may have cost the power that the bribe needed.
    if await RAIDING.fire(game, house, origin, area) and price(game, unit.kind) <= game.power(house):
        paid = lose_power(game, house, price(game, unit.kind), None)
        lift_units(game, area, [unit])
        place_units(game, chosen["to"], [Unit(house, unit.kind)])
        game.announce(Bribed(house, unit.house, unit.kind, area, chosen["to"], paid))
        await vacate(game, unit.house, area)
        await settle(game)


@module.adds_to(CONSOLIDATION)
def gold_of_the_rock(game: Thrones, house: str, area: str) -> Term | None:
    if favoured(game, house, "lannister") and order_and_crowns(game, house, area):
        return Term(game.options(Options).lannister_bonus, "lannister-gold")
    return None


@module.question("Does {house} deny {raider} its pillage?", "special-units.24", "hiding its gold")
def deny_pillage(game: Thrones, house: str, raider: str) -> Form[bool]:
    return yes_or_no(default=True)


@module.at(PILLAGING)
async def hide_the_gold(game: Thrones, raider: str, house: str) -> str | None:
    if favoured(game, house, "lannister") and await deny_pillage(game, house, raider):
        game.announce(PillageDenied(house, raider))
        return CANCEL
    return None


module.instruction(
    "always-deny",
    "Always deny raiders their pillage",
    {deny_pillage: by_default},
    form=switch_for("lannister"),
    rule="special-units.24",
    usual=True,
)
module.register(USES, {use: partial(buy_a_unit, otherwise) for use, otherwise in BRIBES.items()})
module.register(NAMES, dict.fromkeys(BRIBES, "bribe a unit next door") | {"lannister-gold": "Lannister gold"})
