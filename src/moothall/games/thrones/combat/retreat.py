"""Retreats."""

from collections.abc import Iterable

from moothall.engine import NAMES, Event, Filter, Refusal, Signal, Words
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.board import PORT_BERTHS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.transport import defended, one_move_from
from moothall.games.thrones.units import Placed, destroy, move_units, some_units

PURSUER: Filter[Thrones, str, [Side]] = Filter("pursuer", "Who may pick the area that a side retreats to.")
RETREATED: Signal[Thrones, [list[Unit], str]] = Signal("retreated", "Units have been routed into an area.")

base.register(
    NAMES, {"no-retreat-area": "nowhere to retreat to", "retreat-supply": "no room for them in the retreat"}
)


@base.event(rule="T.retreat.9")
class Retreated(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    origin: str
    to: str
    unrouted: tuple[str, ...] = ()

    def sentence(self, words: Words) -> str:
        how = "routed but for {unrouted}" if self.unrouted else "routed"
        if len(self.unrouted) == len(self.units):
            how = "in good order"
        return self.say(words, "{house} retreats {units} from {origin} to {to}, " + how + ".")


@base.event("{house} takes {units} back from {origin} to {to}.", rule="T.card.14")
class Withdrew(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    origin: str
    to: str


@base.question("Where does {house} retreat to from {area}?", "T.retreat.2", "retreating")
def retreat(game: Thrones, house: str, area: str, options: list[str]) -> Form[str]:
    def why_not(to: str) -> None:
        if to == game.combat.attacker.origin:
            raise Refusal("The attack came from {to}, so there is no retreat to it.", "T.retreat.4", to=to)
        if to in refuges(game, house, area):
            raise Refusal("A retreat to {to} would cost more units than it must.", "T.retreat.6", to=to)
        if to in game.state.blocked or to in one_move_from(game, house, area, area not in game.board.lands):
            raise Refusal("{to} is neither friendly nor free.", "T.retreat.3", to=to)

    return OneOf(options, "area", "Retreat to", explain=why_not)


@base.question("Where does {house} drive {loser} from {area}?", "T.card.10", "directing the retreat")
def direct_retreat(game: Thrones, house: str, loser: str, area: str, options: list[str]) -> Form[str | None]:
    return OneOf([None, *options], "area", "Retreat to", "Leave it to them")


@base.question("{house} must lose {count} of its units to fit into {to}.", "T.retreat.6", "retreating")
def retreat_losses(game: Thrones, house: str, area: str, to: str, count: int) -> Form[list[Placed]]:
    return some_units(_needing_room(game, house, area), count)


def _needing_room(game: Thrones, house: str, area: str) -> list[Placed]:
    return [
        Placed(area, unit) for unit in game.units_of(house, area) if game.unit_types[unit.kind].needs_supply
    ]


def open_to(game: Thrones, house: str, area: str) -> bool:
    return game.controller(area) in (None, house) and not defended(game, area, house)


def refuges(game: Thrones, house: str, area: str) -> list[str]:
    reachable = one_move_from(game, house, area, afloat=area not in game.board.lands)
    return [other for other in reachable if open_to(game, house, other)]


def losses_on_the_way(game: Thrones, house: str, area: str, options: Iterable[str]) -> dict[str, int]:
    """How many units each destination would cost, for want of supply or of berths."""
    supply = Supply(game, house)
    count = supply.sizes.pop(area, 0)

    def room(to: str) -> int:
        port = game.board.areas[to].kind == "port"
        return supply.room(to, min(count, PORT_BERTHS - len(game.state.units.get(to, ()))) if port else count)

    return {to: count - room(to) for to in options}


def cheapest(game: Thrones, house: str, area: str, options: Iterable[str]) -> list[str]:
    """An area with no room for any of the units is no way out."""
    losses = losses_on_the_way(game, house, area, options)
    fewest = min([*losses.values(), len(game.units_of(house, area)) - 1])
    return [to for to, lost in losses.items() if lost == fewest]


async def fall_back(game: Thrones, house: str, area: str, to: str | None, rout: bool = True) -> None:
    """Takes all the house's units out of an area, destroying those for which there is no room."""
    if to is None:
        await destroy(game, [Placed(area, unit) for unit in game.units_of(house, area)], "no-retreat-area")
        return
    if count := losses_on_the_way(game, house, area, [to])[to]:
        await destroy(game, await retreat_losses(game, house, area, to, count), "retreat-supply")
    if units := game.units_of(house, area):
        withdraw(game, units, area, to, rout)


def withdraw(game: Thrones, units: list[Unit], area: str, to: str, rout: bool = True) -> None:
    house, arrived = units[0].house, move_units(game, units, area, to, rout)
    kinds, unrouted = tuple(u.kind for u in arrived), tuple(u.kind for u in arrived if not u.routed)
    game.announce(Retreated(house, kinds, area, to, unrouted) if rout else Withdrew(house, kinds, area, to))
    if rout:
        RETREATED.send(game, units, to)


async def beat_retreat(game: Thrones, loser: Side) -> None:
    house, area, origin = loser.house, loser.area, game.combat.attacker.origin
    if not game.units_of(house, area):
        return
    elsewhere = [other for other in refuges(game, house, area) if other != origin]
    # An attack that arose inside the area has nowhere to go back to.
    returning = loser.attacking and origin != area
    back = [origin] if origin and returning and open_to(game, house, origin) else []
    own = back if returning else cheapest(game, house, area, elsewhere)

    to = None
    if (pursuer := PURSUER.apply(game, house, loser)) != house:
        options = cheapest(game, house, area, back + elsewhere)
        if len(options) > 1 or options != own:
            to = await direct_retreat(game, pursuer, house, area, options)
    if to is None and own:
        to = own[0] if returning else await retreat(game, house, area, own)
    loser.retreated_to = to
    await fall_back(game, house, area, to)
