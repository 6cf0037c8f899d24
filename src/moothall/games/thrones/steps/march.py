"""Resolving a March order."""

from moothall.engine import Event, Moment, Signal
from moothall.engine.forms import Form
from moothall.games.thrones.base import base
from moothall.games.thrones.combat.fight import begin_combat, fight
from moothall.games.thrones.combat.neutral import gather_pledges, overcome
from moothall.games.thrones.control import leave_power_token, settle, update_control
from moothall.games.thrones.pieces import MARCH
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.marching import March, Marching, Pledges
from moothall.games.thrones.steps.rotation import TURN_BEGAN, TURNS, rotate
from moothall.games.thrones.transport import defended, held_by_strangers
from moothall.games.thrones.units import move_units

MARCHED_OUT: Signal[Thrones, [str, str]] = Signal(
    "marched-out", "A house's units have left an area, whose control has not changed yet."
)
MARCH_TURN: Moment[Thrones, [str]] = Moment("march-turn", "A house is about to declare a march.")
MARCH_TURN_ENDED: Signal[Thrones, [str]] = Signal(
    "march-turn-ended", "A house's March order is spent, whether or not anything moved."
)
MARCHING: Moment[Thrones, [str, March]] = Moment(
    "marching", "A house has declared a march. Cancel to spend the order with nothing moved."
)
ENCOUNTER: Moment[Thrones, [str, str, str]] = Moment(
    "encounter",
    "A house has marched from one area into another, and must fight a guard of no house.",
)
AFTER_MARCH: Moment[Thrones, [str, March]] = Moment(
    "after-march", "A house's march and its combat are over, and the board has settled."
)


@base.event("{house} marches {units} from {origin} to {to}.", rule="T.march.2")
class Marched(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    origin: str
    to: str


@base.event("{house} stays put in {area}.", rule="T.march.2", weight="minor")
class StayedPut(Event, frozen=True):
    house: str
    area: str


@base.question("Which March order does {house} resolve, and who goes where?", "T.march.2", "marching")
def march(game: Thrones, house: str, pledges: Pledges) -> Form[March]:
    return Marching(game, house, pledges)


async def declare_march(game: Thrones, house: str) -> tuple[March, Pledges]:
    """If too little support is offered against a neutral force, the house thinks again (T.neutral.4)."""
    pledges: Pledges = {}
    while True:
        chosen = await march(game, house, pledges)
        moves = chosen.by_destination
        area = next((area for area in moves if area in game.state.neutral_forces), None)
        if area is None or area in pledges:
            return chosen, pledges
        pledged, enough = await gather_pledges(game, house, chosen.origin, moves, area)
        pledges = {**pledges, area: pledged}
        if enough:
            return chosen, pledges


async def carry_out(game: Thrones, house: str, chosen: March, pledges: Pledges) -> None:
    origin, moves = chosen.origin, chosen.by_destination
    attacked = next((area for area in moves if defended(game, area, house)), None)
    encounter = attacked if attacked and held_by_strangers(game, attacked) else None
    if attacked in game.state.neutral_forces:
        overcome(game, house, origin, moves, attacked, pledges[attacked])
    elif attacked and not encounter:
        begin_combat(game, house, origin, attacked)
    for area in sorted(moves, key=lambda area: area == attacked):
        move_units(game, [Unit(house, kind) for kind in moves[area]], origin, area)
        game.announce(Marched(house, tuple(moves[area]), origin, area))
    # The power may have gone while support against a neutral force was being sought.
    if chosen.leave_power and game.power(house):
        leave_power_token(game, house, origin)
    MARCHED_OUT.send(game, house, origin)
    if game.state.combat:
        await update_control(game)
        await fight(game)
    elif encounter:
        await ENCOUNTER.fire(game, house, origin, encounter)


@base.step("Marches")
async def march_turn(game: Thrones, house: str) -> None:
    await TURN_BEGAN.fire(game, house)
    await MARCH_TURN.fire(game, house)
    # What was done as the turn began may have cost the house its last March order.
    if game.orders_of(house, MARCH):
        await resolve_a_march(game, house)
    MARCH_TURN_ENDED.send(game, house)


async def resolve_a_march(game: Thrones, house: str) -> None:
    chosen, pledges = await declare_march(game, house)
    if chosen.moves and await MARCHING.fire(game, house, chosen):
        await carry_out(game, house, chosen, pledges)
        game.state.orders.pop(chosen.origin, None)
        await settle(game)
        await AFTER_MARCH.fire(game, house, chosen)
    else:
        game.announce(StayedPut(house, chosen.origin))
        del game.state.orders[chosen.origin]


@base.step(
    "Marches", gist="One at a time in turn order. A combat adds up units, orders, support and house cards."
)
def marches(game: Thrones) -> None:
    game.next(rotate(MARCH, 0))


base.register(TURNS, {MARCH: march_turn})
