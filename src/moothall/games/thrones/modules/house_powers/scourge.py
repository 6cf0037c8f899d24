"""Targaryen's Scourge: dragons burn castles."""

from moothall.engine import Event, Refusal
from moothall.engine.forms import Form, Json, OneOf
from moothall.games.thrones.combat.fight import KEEPS_OUT, fight
from moothall.games.thrones.combat.neutral import AGAINST_NEUTRAL
from moothall.games.thrones.combat.retreat import cheapest, fall_back, refuges
from moothall.games.thrones.combat.strength import fighters
from moothall.games.thrones.combat.support import ask_for_support, supporters
from moothall.games.thrones.common.money.debts import WILDFIRE
from moothall.games.thrones.common.treaties.hostility import PRICES, of_march
from moothall.games.thrones.control import CONTROL, settle
from moothall.games.thrones.modules.house_powers.module import MARCHING, Power, add_powers, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Combat, Side, Unit
from moothall.games.thrones.steps import march
from moothall.games.thrones.steps.marching import MARCH_REACH, March, Move
from moothall.games.thrones.transport import defended, guards, held_by_strangers
from moothall.games.thrones.units import Placed, all_units, destroy, move_units

TARGARYEN, DRAGON = "targaryen", "dragon"
ONE_DRAGON = Unit(TARGARYEN, DRAGON)


@module.event("The dragon in {origin} strikes at {area}.", "house-powers.21", "major")
class DragonStruck(Event, frozen=True):
    origin: str
    area: str


@module.event("The strike on {area} fails.", rule="house-powers.24")
class StrikeFailed(Event, frozen=True):
    area: str


def roosts(game: Thrones) -> list[str]:
    """The area of each unrouted dragon."""
    return [placed.area for placed in all_units(game, TARGARYEN, DRAGON) if not placed.unit.routed]


def targets(game: Thrones, origin: str) -> list[str]:
    shut = (*game.state.blocked, *module.state(game).struck)
    castles = sorted(area for area, size in game.board.castles.items() if size == 1 and area not in shut)
    castles = [area for area in castles if not held_by_strangers(game, area)]
    allowed = MARCH_REACH.apply(game, {DRAGON: list(castles)}, TARGARYEN, origin).get(DRAGON, ())
    return [area for area in castles if area in allowed or game.controller(area) in (None, TARGARYEN)]


@module.question(
    "Scourge: which castle does the dragon in {origin} strike?", "house-powers.21", "loosing a dragon"
)
def strike_at(game: Thrones, house: str, origin: str) -> Form[str | None]:
    def why_not(area: str) -> None:
        if area in module.state(game).struck:
            raise Refusal("A dragon has struck at {area} already.", area=area)

    return OneOf([None, *targets(game, origin)], "area", "Strike at", "None", why_not)


@module.warns(strike_at)
def price_of_a_strike(game: Thrones, house: str, area: Json, origin: str) -> list[str]:
    return PRICES.apply(game, [], house, of_march(game, house, [area] if area else []))


@module.question(
    "A dragon strikes at {area}. Does {house} fight, or flee?", "house-powers.23", "facing a dragon"
)
def flee(game: Thrones, house: str, area: str) -> Form[str | None]:
    return OneOf([None, *cheapest(game, house, area, refuges(game, house, area))], "area", "Flee to", "Fight")


@module.step("Scourge")
async def strike(game: Thrones, origin: str) -> None:
    if origin not in roosts(game) or not (area := await strike_at(game, TARGARYEN, origin)):
        return
    foreign = game.controller(area) not in (None, TARGARYEN)
    if foreign and not await march.MARCHING.fire(game, TARGARYEN, March(origin, [Move([DRAGON], area)])):
        return
    module.state(game).struck.append(area)
    game.announce(DragonStruck(origin, area))
    if await _breaks_through(game, origin, area):
        await WILDFIRE.fire(game, TARGARYEN, area)
    else:
        game.announce(StrikeFailed(area))
    await settle(game)


async def _breaks_through(game: Thrones, origin: str, area: str) -> bool:
    if area in game.state.neutral_forces:
        return await _outmatches_neutrals(game, origin, area)
    if not defended(game, area, TARGARYEN):
        return True
    defender = game.occupant(area) or guards(game)[area].house
    if area not in guards(game) and (to := await flee(game, defender, area)):
        await _retreat(game, defender, area, to)
        return True
    state, combat = module.state(game), Combat(Side(TARGARYEN, area, origin), Side(defender, area))
    game.state.combat, state.roost = combat, origin
    move_units(game, [ONE_DRAGON], origin, area)
    await fight(game)
    state.roost = None
    return combat.winner == TARGARYEN


async def _retreat(game: Thrones, house: str, area: str, to: str) -> None:
    stuck = [u for u in game.units_of(house, area) if u.routed or not game.unit_types[u.kind].retreats]
    await destroy(game, [Placed(area, unit) for unit in stuck], "cannot-retreat")
    await fall_back(game, house, area, to)


async def _outmatches_neutrals(game: Thrones, origin: str, area: str) -> bool:
    offers, orders = supporters(game, area, [TARGARYEN]), game.state.orders
    side = Side(
        TARGARYEN, area, origin, support=[a for a in offers if game.one_family(orders[a].house, TARGARYEN)]
    )

    def enough() -> bool:
        strength = AGAINST_NEUTRAL.total(game, side, {area: [DRAGON]}).value
        if origin in side.support:
            # The dragon cannot also support from where it stands.
            strength -= fighters(game, side, [(origin, ONE_DRAGON)])[0].strength
        return strength >= game.state.neutral_forces[area]

    for other in game.turn_order:
        if not game.one_family(other, TARGARYEN) and not enough():
            declared = await ask_for_support(game, other, area, offers)
            side.support += [supporter for supporter, backed in declared.items() if backed]
    return enough()


@module.changes(KEEPS_OUT)
def takes_no_area(game: Thrones, kept_out: bool, defender: Side) -> bool:
    return kept_out or module.state(game).roost is not None


@module.changes(CONTROL)
def never_leaves_home(game: Thrones, control: dict[str, str]) -> None:
    if (roost := module.state(game).roost) and not game.occupant(roost):
        control[roost] = TARGARYEN


add_powers(
    {
        "scourge": Power(
            TARGARYEN,
            "Scourge",
            "Before the marches: each dragon may strike at a castle, to burn it as the Pyromancer does.",
            MARCHING,
            lambda game: game.hooks[WILDFIRE] and any(targets(game, origin) for origin in roosts(game)),
            lambda game: game.next(*map(strike, roosts(game))),
        )
    }
)
