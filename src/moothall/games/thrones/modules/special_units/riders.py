"""Dothraki Riders, who move twice and ride with the dragons."""

from collections import Counter
from collections.abc import Mapping

from moothall.engine import NAMES, Event, Term
from moothall.engine.forms import Form, OneOf, SomeOf
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES, CALLED_OFF, COMBAT_BEGAN
from moothall.games.thrones.combat.neutral import AGAINST_NEUTRAL, Moves
from moothall.games.thrones.combat.strength import STRENGTH, fighters
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.common.forces.vacating import vacate
from moothall.games.thrones.control import settle, update_control
from moothall.games.thrones.modules.special_units.module import Ride, favoured, module, switch_for
from moothall.games.thrones.modules.special_units.troops import RIDER, free_land
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit
from moothall.games.thrones.steps.march import AFTER_MARCH
from moothall.games.thrones.steps.marching import March
from moothall.games.thrones.steps.round import clean_up
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import move_units

TARGARYEN, DRAGON = "targaryen", "dragon"
ONE_RIDER = (Unit(TARGARYEN, RIDER),)


@module.event("A Dothraki Rider rides on from {origin} to {to}.", rule="special-units.30")
class RodeOn(Event, frozen=True):
    origin: str
    to: str


@module.event("A Dothraki Rider from {origin} joins the combat in {to}.", rule="special-units.31")
class RodeIn(Event, frozen=True):
    origin: str
    to: str


@module.event("A beaten Dothraki Rider returns to {to}, routed.", rule="special-units.31")
class RodeBack(Event, frozen=True):
    to: str


@module.event("The Dothraki Riders in {areas} support the dragon.", rule="special-units.32")
class RodeWithDragon(Event, frozen=True):
    areas: tuple[str, ...]


def riders_in(game: Thrones, area: str) -> int:
    return game.state.units.get(area, []).count(ONE_RIDER[0])


def can_ride(game: Thrones, origin: str, to: str) -> bool:
    return Supply(game, TARGARYEN).fits({origin: -1, to: 1})


def forget_the_fallen(game: Thrones) -> None:
    """Riders are alike, so where one of several has gone it is taken to be a tired one."""
    state, kept = module.state(game), list[Ride]()
    for ride in sorted(state.rides, key=lambda ride: ride.tired):
        if sum(other.area == ride.area for other in kept) < riders_in(game, ride.area):
            kept.append(ride)
    state.rides = kept


@module.step(after=clean_up)
def rest_the_horses(game: Thrones) -> None:
    module.state(game).rides = []


@module.question(
    "Does a Dothraki Rider of {house} ride on from {area}? If not, it may join a combat later.",
    "special-units.30",
    "moving a Rider",
)
def ride_on(game: Thrones, house: str, area: str) -> Form[str | None]:
    areas = [
        to for to in game.board.lands_by[area] if free_land(game, house, to) and can_ride(game, area, to)
    ]
    return OneOf([None, *areas], "area", "Ride to", "Stay")


@module.at(AFTER_MARCH)
async def second_move(game: Thrones, house: str, march: March) -> None:
    state = module.state(game)
    arrived = _arrivals(game, march) if favoured(game, house, "targaryen") else []
    forget_the_fallen(game)
    for ride in arrived:
        if ride.tired or not any(ride is kept for kept in state.rides):
            continue
        if to := await ride_on(game, house, ride.area):
            await _ride(game, ride, RodeOn(ride.area, to))
            await settle(game)


def _arrivals(game: Thrones, march: March) -> list[Ride]:
    """Follows each Rider of a march. Those that had not marched yet are the first to have gone."""
    rides, fought = module.state(game).rides, game.state.last_combat
    ends = [area for area, kinds in march.by_destination.items() for kind in kinds if kind == RIDER]
    here = sorted((ride for ride in rides if ride.area == march.origin), key=lambda ride: not ride.tired)
    gone = here[riders_in(game, march.origin) :]
    new = [Ride(march.origin) for _ in ends[len(gone) :]]
    rides += new
    moved = [*new, *gone][: len(ends)]
    for ride, area in zip(moved, ends, strict=True):
        # An attacker that wins and is kept out stands unrouted where it began.
        if game.occupant(area) == TARGARYEN or not (fought and fought.winner == TARGARYEN):
            ride.area = area
    return moved


async def _ride(game: Thrones, ride: Ride, event: RodeOn | RodeIn) -> None:
    move_units(game, ONE_RIDER, event.origin, event.to)
    ride.area, ride.tired = event.to, True
    game.announce(event)
    await vacate(game, TARGARYEN, event.origin)


def _own_side(game: Thrones) -> Side | None:
    side = next((side for side in game.combat.sides if side.house == TARGARYEN), None)
    return side if side and side.area in game.board.lands and favoured(game, TARGARYEN, "targaryen") else None


@module.question("Does a Dothraki Rider join {house} in {area}?", "special-units.31", "calling a Rider")
def ride_in(game: Thrones, house: str, area: str) -> Form[str | None]:
    ready = dict.fromkeys(ride.area for ride in module.state(game).rides if not ride.tired)
    near = [at for at in ready if at in game.board.lands_by[area] and riders_in(game, at)]
    return OneOf([None, *(at for at in near if can_ride(game, at, area))], "area", "Rider from", "No")


@module.question("Which Dothraki Riders support the dragon of {house}?", "special-units.32", "calling Riders")
def ride_with_dragon(game: Thrones, house: str, areas: list[str]) -> Form[list[str]]:
    return SomeOf(areas, 0, len(areas), "area", "The Riders in")


@module.at(COMBAT_BEGAN)
async def call_the_riders(game: Thrones) -> None:
    if not (side := _own_side(game)):
        return
    state = module.state(game)
    # Only a march or a defence can be joined: a dragon that strikes without an order fights alone.
    while (side.order or not side.attacking) and any(not ride.tired for ride in state.rides):
        if not (origin := await ride_in(game, TARGARYEN, side.area)):
            break
        ride = next(ride for ride in state.rides if ride.area == origin and not ride.tired)
        state.joined.append(origin)
        await _ride(game, ride, RodeIn(origin, side.area))
        await update_control(game)
    near = [area for area in game.board.lands_by[side.area] if riders_in(game, area)]
    with_dragon = side.attacking and Unit(TARGARYEN, DRAGON) in game.state.units[side.area]
    if near and with_dragon and (areas := await ride_with_dragon(game, TARGARYEN, near)):
        state.outriders = areas
        game.announce(RodeWithDragon(tuple(areas)))


@module.at(AFTER_CASUALTIES, priority=1)
def back_where_they_joined(game: Thrones) -> None:
    state, side = module.state(game), game.combat.attacker
    joined, state.joined, state.outriders = state.joined, [], []
    for area in joined if side.house == TARGARYEN and not game.won(side) else ():
        if (
            riders_in(game, side.area)
            and free_land(game, TARGARYEN, area)
            and can_ride(game, side.area, area)
        ):
            move_units(game, ONE_RIDER, side.area, area, rout=True)
            game.announce(RodeBack(area))


@module.on(CALLED_OFF)
def stand_down(game: Thrones) -> None:
    state = module.state(game)
    state.joined, state.outriders = [], []


def _outriders(game: Thrones, side: Side, counts: Mapping[str, int]) -> Term | None:
    """Those under a Support order that backs the side are counted with it."""
    backing = support_of(game, side)
    units = [(area, ONE_RIDER[0]) for area, n in counts.items() if area not in backing for _ in range(n)]
    strength = sum(fighter.strength for fighter in fighters(game, side, units))
    return Term(strength, "outriders", part="support") if units else None


@module.adds_to(STRENGTH)
def beside_the_dragon(game: Thrones, side: Side) -> Term | None:
    areas = module.state(game).outriders if side.attacking else []
    return _outriders(game, side, {area: riders_in(game, area) for area in areas}) if areas else None


@module.adds_to(AGAINST_NEUTRAL)
def beside_the_dragon_against_neutrals(game: Thrones, side: Side, moves: Moves) -> Term | None:
    if DRAGON not in moves.get(side.area, ()) or not favoured(game, side.house, "targaryen"):
        return None
    change = Counter({area: list(kinds).count(RIDER) for area, kinds in moves.items()})
    change[side.origin or ""] -= change.total()
    near = game.board.lands_by[side.area]
    return _outriders(game, side, {area: riders_in(game, area) + change[area] for area in near})


module.instruction(
    "always-ride",
    "Riders always support my dragons",
    {ride_with_dragon: lambda game, question, setting: question.args[0]},
    form=switch_for("targaryen"),
    rule="special-units.32",
    usual=True,
)
module.register(NAMES, {"outriders": "Riders beside the dragon"})
