"""Neutral forces that arise in play, perhaps in somebody's home."""

from moothall.engine import Rule
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.bot import ADVISERS
from moothall.games.thrones.bot.battles import best_refuge
from moothall.games.thrones.combat.fight import GARRISON_FELL
from moothall.games.thrones.combat.retreat import cheapest, fall_back, refuges
from moothall.games.thrones.combat.strength import fighters
from moothall.games.thrones.control import CONTROL
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit
from moothall.games.thrones.transport import guards
from moothall.games.thrones.units import Placed, destroy

lawless = Rule("lawless")


@lawless.changes(CONTROL, "limit")
def nobody_controls_them(game: Thrones, control: dict[str, str]) -> None:
    for area in game.state.neutral_forces:
        control.pop(area, None)


def raise_neutral_force(game: Thrones, area: str, strength: int) -> None:
    """The area must hold no units. Its garrison is the caller's affair, and so is `control.settle`."""
    game.state.neutral_forces[area] = strength
    game.state.power_tokens.pop(area, None)
    game.state.orders.pop(area, None)


def strength_of(game: Thrones, area: str, units: list[Unit]) -> int:
    standing = [(area, unit) for unit in units if not unit.routed]
    return sum(each.strength for each in fighters(game, Side(units[0].house, area), standing)) if units else 0


def defence_of(game: Thrones, area: str, units: list[Unit]) -> int:
    """What these units and any garrison put up against rebels."""
    guard = guards(game).get(area)
    return strength_of(game, area, units) + (guard.strength if guard else 0)


@lawless.question("Where does {house} retreat to from the rebels in {area}?", "T.retreat.2", "retreating")
def flee(game: Thrones, house: str, area: str, options: list[str]) -> Form[str]:
    return OneOf(options, "area", "Retreat to")


lawless.register(ADVISERS, {flee.name: best_refuge})


async def overrun(game: Thrones, area: str, force: int) -> None:
    """Rebels drive out whoever is there, as beaten defenders. Follow this with `control.settle`."""

    def caught(unit: Unit) -> bool:
        return unit.routed or not game.unit_types[unit.kind].retreats or unit.house != house

    house = game.occupant(area)
    await destroy(
        game, [Placed(area, u) for u in game.state.units.get(area, ()) if caught(u)], "cannot-retreat"
    )
    if house and game.units_of(house, area):
        options = cheapest(game, house, area, refuges(game, house, area))
        await fall_back(game, house, area, await flee(game, house, area, options) if options else None)
    raise_neutral_force(game, area, force)
    if garrison := game.state.garrisons.pop(area, None):
        GARRISON_FELL.send(game, garrison.house, area)
