"""Dragons that die and serve the Night King, and the terror that they spread."""

from moothall.engine import Event
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.combat.retreat import cheapest, losses_on_the_way, refuges, retreat_losses
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.night_king.haunting import embattled
from moothall.games.thrones.modules.night_king.lands import ESSOS
from moothall.games.thrones.modules.night_king.module import TARGARYEN, WATCH_ROUND, lowest_on, module
from moothall.games.thrones.pieces import FIEFDOMS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.units import DESTROYED, OWNED, Placed, destroy, move_units

DRAGON = "dragon"

add_causes(module, {"dragon-terror": ("nowhere to flee from the dead dragon", 37)})


@module.event("The dragon that fell in {area} rises to serve the Night King.", "night-king.35", "major")
class DragonTurned(Event, frozen=True):
    area: str


@module.event("{house} names {area}, and a dead dragon descends on it.", "night-king.36", "major")
class TerrorStruck(Event, frozen=True):
    house: str
    area: str


@module.event("{house} flees with {units} from {origin} to {to}.", "night-king.37")
class Fled(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    origin: str
    to: str


@module.at(DESTROYED)
def a_dragon_rises(game: Thrones, lost: list[Placed], cause: str) -> None:
    for area, unit in lost if game.state.round >= WATCH_ROUND else ():
        if unit.kind == DRAGON and area == embattled(game):
            module.state(game).dead_dragons += 1
            game.announce(DragonTurned(area))


@module.changes(OWNED)
def it_never_returns(game: Thrones, owned: dict[str, int], house: str) -> dict[str, int] | None:
    if house != TARGARYEN or DRAGON not in owned:
        return None
    return owned | {DRAGON: owned[DRAGON] - module.state(game).dead_dragons}


@module.question(
    "Which area, if any, does {house} send a dead dragon to empty?", "night-king.36", "loosing a dead dragon"
)
def terror(game: Thrones, house: str) -> Form[str | None]:
    areas = sorted(game.board.lands.difference(ESSOS).intersection(game.state.units))
    return OneOf([None, *areas], "area", "Empty")


@module.question("Where does {house} flee to from {area}?", "night-king.37", "fleeing a dead dragon")
def flee_the_dragon(game: Thrones, house: str, area: str, options: list[str]) -> Form[str]:
    return OneOf(options, "area", "Flee to")


async def _flee(game: Thrones, house: str, area: str) -> None:
    near = [other for other in refuges(game, house, area) if other in game.board.lands_by[area]]
    if not (options := sorted(cheapest(game, house, area, near))):
        await destroy(game, [Placed(area, unit) for unit in game.units_of(house, area)], "dragon-terror")
        return
    to = await flee_the_dragon(game, house, area, options)
    if count := losses_on_the_way(game, house, area, [to])[to]:
        await destroy(game, await retreat_losses(game, house, area, to, count), "retreat-supply")
    units = move_units(game, game.units_of(house, area), area, to)
    game.announce(Fled(house, tuple(unit.kind for unit in units), area, to))


@module.step("Dragon terror")
async def dragon_terror(game: Thrones) -> None:
    house = lowest_on(game, FIEFDOMS)
    if module.state(game).dead_dragons and (area := await terror(game, house)):
        game.announce(TerrorStruck(house, area))
        for victim in dict.fromkeys(unit.house for unit in game.state.units[area]):
            await _flee(game, victim, area)
        await settle(game)
