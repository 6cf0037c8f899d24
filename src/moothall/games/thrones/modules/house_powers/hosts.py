"""The powers that raise units or kill them before orders are placed."""

from moothall.engine import Event
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.house_powers.module import PLANNING, Power, add_powers, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.transport import defended
from moothall.games.thrones.units import Placed, all_units, destroy, place_units, some_units, stock
from moothall.games.thrones.victory import scores

GREYJOY, STARK, MARTELL = "greyjoy", "stark", "martell"


@module.event("{house} raises {units} in {area}.", rule="house-powers.4")
class Raised(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str


def rivals(game: Thrones, house: str) -> int:
    """None count unless somebody is strictly ahead."""
    points = scores(game)
    margins = [points.get(other, 0) - points.get(house, 0) for other in game.other_players(house)]
    return sum(margin >= 0 for margin in margins) if max(margins, default=0) > 0 else 0


def levied(game: Thrones, house: str, kind: str) -> int:
    return min(rivals(game, house), stock(game, house).get(kind, 0))


def _raise(game: Thrones, house: str, kinds: tuple[str, ...], area: str) -> None:
    place_units(game, area, [Unit(house, kind) for kind in kinds])
    game.announce(Raised(house, kinds, area))


def landings(game: Thrones) -> dict[str, int]:
    """How many footmen each shore has room for."""
    count, supply = levied(game, GREYJOY, "footman"), Supply(game, GREYJOY)

    def is_open(area: str) -> bool:
        empty = not (game.controller(area) or area in game.state.units or area in game.state.blocked)
        return game.controller(area) == GREYJOY or (empty and not defended(game, area, GREYJOY))

    shores = [area for area in sorted(game.board.lands) if game.board.seas_by[area] and is_open(area)]
    return {area: room for area in shores if (room := supply.room(area, count))}


@module.question(
    "Drowned God: where do up to {count} footmen land?", "house-powers.5", "calling the Drowned God"
)
def landing(game: Thrones, house: str, count: int) -> Form[str]:
    return OneOf(list(landings(game)), "area", "Land in")


async def drowned_god(game: Thrones) -> None:
    area = await landing(game, GREYJOY, levied(game, GREYJOY, "footman"))
    _raise(game, GREYJOY, ("footman",) * landings(game)[area], area)
    await settle(game)


def godswoods(game: Thrones) -> list[str]:
    supply = Supply(game, STARK)
    return [area for area in sorted(game.lands_of(STARK)) if supply.fits({area: 1})]


@module.question("Old Faith: where does knight {number} of {count} go?", "house-powers.10", "placing knights")
def knighting(game: Thrones, house: str, number: int, count: int) -> Form[str]:
    return OneOf(godswoods(game), "area", "Place it in")


async def old_faith(game: Thrones) -> None:
    count = levied(game, STARK, "knight")
    for number in range(1, count + 1):
        if godswoods(game):
            _raise(game, STARK, ("knight",), await knighting(game, STARK, number, count))
    await settle(game)


def prey(game: Thrones) -> list[Placed]:
    near = {area for own in all_units(game, MARTELL) for area in game.board.neighbours[own.area]}
    knights = (p for house in game.state.houses if house != MARTELL for p in all_units(game, house, "knight"))
    return sorted((placed for placed in knights if placed.area in near), key=lambda placed: placed.id)


@module.question("Viper: which knight is destroyed?", "house-powers.13", "loosing the Viper")
def poisoning(game: Thrones, house: str) -> Form[list[Placed]]:
    return some_units(prey(game), 1)


async def viper(game: Thrones) -> None:
    await destroy(game, await poisoning(game, MARTELL), "viper")
    await settle(game)


add_powers(
    {
        "drowned-god": Power(
            GREYJOY,
            "Drowned God",
            "Before orders, while you trail: land a footman for each player level or ahead, on one shore.",
            PLANNING,
            landings,
            drowned_god,
        ),
        "old-faith": Power(
            STARK,
            "Old Faith",
            "Before orders, while you trail: raise a knight for each player level or ahead.",
            PLANNING,
            lambda game: levied(game, STARK, "knight") and godswoods(game),
            old_faith,
        ),
        "viper": Power(
            MARTELL,
            "Viper",
            "Before orders: destroy a knight next to one of your units.",
            PLANNING,
            prey,
            viper,
        ),
    }
)
