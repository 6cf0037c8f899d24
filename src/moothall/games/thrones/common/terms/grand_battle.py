"""Grand Battle: armies are called in from all around, and supply is reckoned only afterwards."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from moothall.engine import Event
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.games.thrones.board import PORT_BERTHS
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES, CALLED_OFF, COMBAT_BEGAN, COMBAT_ENDED
from moothall.games.thrones.combat.playing import AFTER_COMBAT
from moothall.games.thrones.combat.retreat import refuges, withdraw
from moothall.games.thrones.common.terms.rule import GRAND_BATTLE, annals, in_force, terms
from moothall.games.thrones.control import leave_power_token, update_control
from moothall.games.thrones.pieces import MARCH
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit
from moothall.games.thrones.steps.march import MARCHED_OUT
from moothall.games.thrones.steps.marching import March, Marching
from moothall.games.thrones.supply import UNSUPPLIED, Supply, reconcile
from moothall.games.thrones.transport import guards, one_move_from
from moothall.games.thrones.units import Placed, move_units

grand_battle = terms.rule("grand-battle", when=lambda game: in_force(game, GRAND_BATTLE))


@terms.event("{house} calls {units} from {origin} to the Grand Battle in {area}.", "night-king.6")
class CalledIn(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    origin: str
    area: str


@terms.event("{house} disperses {units} from {origin} to {to}.", "night-king.7")
class Dispersed(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    origin: str
    to: str


def between_houses(game: Thrones, area: str) -> bool:
    """Whatever else may stand in an area or attack it is fought by its own rules."""
    if combat := game.state.combat:
        return all(side.house in game.state.houses for side in combat.sides)
    guard = guards(game).get(area)
    return (game.occupant(area) or (guard and guard.house)) in game.state.houses


@grand_battle.changes(UNSUPPLIED)
def until_it_regroups(game: Thrones, ignored: bool, house: str, area: str) -> bool:
    return ignored or (
        house in game.players and house not in annals(game).regrouped and between_houses(game, area)
    )


class Answering(Marching):
    """A march that can only go from one area to the battle."""

    def __init__(self, game: Thrones, house: str, origin: str) -> None:
        super().__init__(game, house, {})
        self.origins = [origin]

    def reach(self, origin: str) -> dict[str, list[str]]:
        game, area = self.game, self.game.combat.area
        ways = {kind: game.unit_types[kind].afloat for kind in self.army(origin)}
        return {
            kind: [area] if area in one_move_from(game, self.house, origin, afloat) else []
            for kind, afloat in ways.items()
        }


@terms.question(
    "Grand Battle: which units in {origin}, if any, join {house} in {area}? Their March order is then spent.",
    "night-king.6",
    "calling in armies",
)
def call_in(game: Thrones, house: str, origin: str, area: str) -> Form[March]:
    return Answering(game, house, origin)


@grand_battle.at(COMBAT_BEGAN, priority=-10)
async def call_the_armies(game: Thrones) -> None:
    for side in game.combat.sides:
        # A dragon that strikes without an order fights alone.
        if side.house in game.players and (side.order or not side.attacking):
            for origin in game.orders_of(side.house, MARCH):
                if origin not in (side.origin, side.area) and game.has_order(origin, MARCH):
                    await _call_from(game, side, origin)


async def _call_from(game: Thrones, side: Side, origin: str) -> None:
    house, area = side.house, side.area
    if not any(Answering(game, house, origin).reach(origin).values()):
        return
    march = await call_in(game, house, origin, area)
    if not (kinds := march.by_destination.get(area)):
        return
    move_units(game, [Unit(house, kind) for kind in kinds], origin, area)
    del game.state.orders[origin]
    if side.attacking:
        annals(game).called[origin] = kinds
    game.announce(CalledIn(house, tuple(kinds), origin, area))
    if march.leave_power:
        leave_power_token(game, house, origin)
    MARCHED_OUT.send(game, house, origin)
    await update_control(game)


# Once every casualty has been taken.
@grand_battle.at(AFTER_CASUALTIES, priority=50)
def back_where_they_came_from(game: Thrones) -> None:
    side = game.combat.attacker
    for origin, kinds in () if game.won(side) else annals(game).called.items():
        left = Counter(unit.kind for unit in game.standing(side.house, side.area)) & Counter(kinds)
        if left and origin in refuges(game, side.house, side.area):
            withdraw(game, [Unit(side.house, kind) for kind in left.elements()], side.area, origin)


def surplus(supply: Supply, changes: dict[str, int]) -> int:
    armies = zip_longest(supply.armies(changes), supply.limits, fillvalue=1)
    return sum(max(0, size - limit) for size, limit in armies)


def _veterans(game: Thrones, side: Side) -> Iterator[Placed]:
    """A loser's are routed. A winner's stand in the area, unless it was denied them."""
    areas = [side.area, side.retreated_to, side.origin, *(annals(game).called if side.attacking else ())]
    for area in dict.fromkeys(filter(None, areas)):
        units = [unit for unit in game.units_of(side.house, area) if unit.routed != game.won(side)]
        yield from (Placed(area, unit) for unit in units)
        if units and game.won(side):
            return


def dispersals(game: Thrones, house: str, camps: list[str]) -> dict[str, list[str]]:
    """For each unit from the battle, the camps in which it would lessen the surplus."""
    supply, ways = Supply(game, house), {}
    over = surplus(supply, {})
    for placed in _veterans(game, game.combat.side_of(house)):
        kind = game.unit_types[placed.unit.kind]
        ways[placed.id] = [
            camp
            for camp in (camps if kind.needs_supply else ())
            if kind.afloat != (camp in game.board.lands)
            and not (kind.afloat and len(game.units_of(house, camp)) >= PORT_BERTHS)
            and surplus(supply, {placed.area: -1, camp: 1}) < over
        ]
    return {unit: areas for unit, areas in ways.items() if areas}


@terms.question(
    "{house} is over its supply after the Grand Battle. Which unit leaves for an empty area of its own?",
    "night-king.7",
    "dispersing an army",
)
def disperse(game: Thrones, house: str, camps: list[str]) -> Form[dict[str, Any]]:
    cases = {unit: OneOf(areas, "area", "To") for unit, areas in dispersals(game, house, camps).items()}
    unit = OneOf([None, *cases], "unit", "Unit", "None: destroy the surplus")
    return Group({"unit": unit, "to": Depends("unit", cases)})


# Before any ability that asks whether there is room in supply.
@grand_battle.at(AFTER_COMBAT, priority=-100)
async def regroup(game: Thrones, side: Side) -> None:
    house, units = side.house, game.state.units
    camps = [area for area in game.board.areas if area not in units and game.controller(area) == house]
    while dispersals(game, house, camps) and (chosen := await disperse(game, house, camps))["unit"]:
        origin, unit = Placed.parse(chosen["unit"])
        move_units(game, [unit], origin, chosen["to"])
        game.announce(Dispersed(house, (unit.kind,), origin, chosen["to"]))
    annals(game).regrouped.append(house)
    await reconcile(game, house)


@grand_battle.at(COMBAT_ENDED)
def the_field_is_cleared(game: Thrones) -> None:
    annals(game).called, annals(game).regrouped = {}, []


@terms.step("Grand Battle")
async def feed_the_armies(game: Thrones, house: str) -> None:
    await reconcile(game, house)


@grand_battle.on(CALLED_OFF)
def there_is_no_battle_after_all(game: Thrones) -> None:
    annals(game).called = {}
    game.next(*(feed_the_armies(side.house) for side in game.combat.sides))
