"""A march that betrays a partner sends some of the defenders away."""

from collections import Counter
from collections.abc import Sequence

from moothall.engine import Event, Refusal
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.board import PORT_BERTHS
from moothall.games.thrones.combat.retreat import refuges
from moothall.games.thrones.modules.diplomacy_module.breaches import AFTER_THE_OFFENCE
from moothall.games.thrones.modules.diplomacy_module.forms import Picking
from moothall.games.thrones.modules.diplomacy_module.module import module
from moothall.games.thrones.modules.diplomacy_module.quarrels import reckon
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import MARCHING
from moothall.games.thrones.steps.marching import March, parts_of
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import Placed, move_units


@module.event("Taken by surprise, {house} withdraws {units} from {area} to {to}.", "diplomacy-module.46")
class Surprised(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str
    to: str


def havens(game: Thrones, house: str, area: str, kinds: Sequence[str], closed: Sequence[str]) -> list[str]:
    supply, count = Supply(game, house), sum(game.unit_types[kind].needs_supply for kind in kinds)

    def fits(to: str) -> bool:
        crowded = game.board.areas[to].land and len(game.state.units.get(to, ())) + len(kinds) > PORT_BERTHS
        return not crowded and supply.fits({to: count, area: -count})

    return [to for to in refuges(game, house, area) if to not in closed and fits(to)]


@module.question(
    "{house} takes {victim} by surprise in {area}. Which defenders, up to {most}, does it send away?",
    "diplomacy-module.46",
    "springing a surprise",
)
def send_away(
    game: Thrones, house: str, victim: str, area: str, most: int, closed: list[str]
) -> Form[list[Placed]]:
    units = [Placed(area, unit) for unit in game.standing(victim, area)]
    parts = parts_of(tuple(sorted(placed.unit.kind for placed in units)))
    ways = [Counter(part) for part in parts if len(part) <= most and havens(game, victim, area, part, closed)]
    reason = (
        "At most {most} can be sent away, and they must fit together in an area that they can retreat to."
    )
    refusal = Refusal(reason, "diplomacy-module.46", most=most)
    return Picking(units, lambda placed: placed.unit.kind, [Counter(), *ways], refusal)


@module.question("Where does {house} withdraw to from {area}?", "diplomacy-module.46", "withdrawing")
def withdraw(game: Thrones, house: str, area: str, options: list[str]) -> Form[str]:
    return OneOf(options, "area", "Withdraw to")


@module.at(MARCHING, AFTER_THE_OFFENCE)
async def surprise(game: Thrones, house: str, march: March) -> None:
    """Before anything moves, so that an area left empty is entered without a combat."""
    betrayed = {quarrel.victim: quarrel.breached for quarrel in module.state(game).quarrels}
    await reckon(game)
    closed = [march.origin, *march.by_destination]
    for area in march.by_destination:
        if not (victim := game.occupant(area)) or not (most := betrayed.get(victim)):
            continue
        if units := [placed.unit for placed in await send_away(game, house, victim, area, most, closed)]:
            kinds = tuple(unit.kind for unit in units)
            to = await withdraw(game, victim, area, havens(game, victim, area, kinds, closed))
            move_units(game, units, area, to)
            game.announce(Surprised(victim, kinds, area, to))
            if not game.units_of(victim, area):
                game.state.orders.pop(area, None)
