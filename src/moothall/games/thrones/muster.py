"""Mustering: castles raise new units."""

from moothall.engine import NAMES, Event, Filter, Moment, Signal
from moothall.engine.forms import Form
from moothall.games.thrones.base import base
from moothall.games.thrones.levies import RECRUITS, Levy, Mustering
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.units import Placed, place_units, replace_units

CALLED_TO_MUSTER: Filter[Thrones, list[str], [str]] = Filter(
    "called-to-muster", "The areas in which a Westeros card lets a house muster."
)
MUSTERING: Moment[Thrones, [str, tuple[str, ...]]] = Moment(
    "mustering", "A house is about to muster in castles."
)
MUSTERED: Moment[Thrones, [str, list[Levy]]] = Moment(
    "mustered", "A house's levies, if any, are on the board."
)
CALLED: Moment[Thrones, [str]] = Moment("called", "A house's turn begins, in a mustering of all the houses.")
CALL_ANSWERED: Moment[Thrones, [str, list[Levy]]] = Moment("call-answered", "That turn is about to end.")
SCHEDULED_MUSTERING: Signal[Thrones, []] = Signal(
    "scheduled-mustering", "A mustering that every round has is due. Steps that are queued now follow it."
)
MUSTERING_POINTS: Filter[Thrones, dict[str, int], [str]] = Filter(
    "mustering-points", "The points that each of a house's areas gives."
)

base.register(NAMES, {"mustering": "Mustering"})


@base.event("{house} musters {units} in {area}.", rule="T.muster.1")
class Mustered(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str


def mustering_points(game: Thrones, house: str) -> dict[str, int]:
    points = {area: game.board.castles[area] for area in game.castles_of(house)}
    return MUSTERING_POINTS.apply(game, points, house)


@base.question("What does {house} muster?", "T.muster.1", "mustering")
def muster(game: Thrones, house: str, castles: tuple[str, ...]) -> Form[list[Levy]]:
    points = mustering_points(game, house).items()
    return Mustering(game, house, {area: n for area, n in points if area in castles})


def place_levies(game: Thrones, house: str, levies: list[Levy]) -> None:
    recruits = [(levy.to, game.rules[RECRUITS][levy.recruit]) for levy in levies]
    for area in dict.fromkeys(area for area, recruit in recruits if not recruit.replaces):
        kinds = tuple(recruit.unit for to, recruit in recruits if to == area and not recruit.replaces)
        place_units(game, area, [Unit(house, kind) for kind in kinds])
        game.announce(Mustered(house, kinds, area))
    for area, recruit in recruits:
        if recruit.replaces:
            candidates = (unit for unit in game.units_of(house, area) if unit.kind == recruit.replaces)
            unit = min(candidates, key=lambda unit: unit.routed)
            replace_units(game, [Placed(area, unit)], recruit.unit, "mustering")


async def raise_units(game: Thrones, house: str, castles: tuple[str, ...]) -> list[Levy]:
    """One house musters in the castles named."""
    await MUSTERING.fire(game, house, castles)
    levies = await muster(game, house, castles)
    place_levies(game, house, levies)
    await MUSTERED.fire(game, house, levies)
    return levies


async def answer_the_call(game: Thrones, house: str, castles: list[str]) -> None:
    """The mustering that a Westeros card causes."""
    await CALLED.fire(game, house)
    levies = await raise_units(game, house, tuple(CALLED_TO_MUSTER.apply(game, castles, house)))
    await CALL_ANSWERED.fire(game, house, levies)


@base.step("Mustering")
async def muster_house(game: Thrones, house: str) -> None:
    await answer_the_call(game, house, list(mustering_points(game, house)))


def muster_all(game: Thrones) -> None:
    game.next(*map(muster_house, game.turn_order))
