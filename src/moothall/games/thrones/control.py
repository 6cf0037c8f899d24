"""Who controls each land area, and what follows when that changes."""

from moothall.engine import NAMES, Event, Filter, Moment, Signal, Words
from moothall.engine.forms import Amount, Form
from moothall.games.thrones.base import base
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.state import Unit
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import Placed, destroy, place_units, stock
from moothall.games.thrones.victory import check_victory

CONTROL: Filter[Thrones, dict[str, str], []] = Filter("control", "Who controls each land area.")
SETTLING: Moment[Thrones, []] = Moment(
    "settling", "An effect is complete, and control is about to be updated."
)
SETTLED: Signal[Thrones, []] = Signal("settled", "The board is at rest, and victory is about to be tested.")
CONTROL_CHANGED: Moment[Thrones, [str, str | None, str | None]] = Moment(
    "control-changed", "A land area has passed from one house, or none, to another."
)

base.register(NAMES, {"port-lost": "the port's land was lost"})


@base.event(rule="T.control.1")
class ControlChanged(Event, frozen=True):
    area: str
    before: str | None
    after: str | None

    def sentence(self, words: Words) -> str:
        if self.after is None:
            return self.say(words, "{before} no longer holds {area}.")
        return self.say(
            words, "{after} takes {area} from {before}." if self.before else "{after} takes {area}."
        )


@base.event("{house} leaves a power token in {area}.", rule="T.control.3")
class PowerTokenLeft(Event, frozen=True):
    house: str
    area: str


@base.event("{house} captures {ships} in {port}.", rule="T.port.8")
class ShipsCaptured(Event, frozen=True):
    house: str
    ships: tuple[str, ...]
    port: str


def current_control(game: Thrones) -> dict[str, str]:
    state, lands = game.state, game.board.lands
    control = state.homes | state.power_tokens
    for area in state.units:
        if area in lands and (house := game.occupant(area)):
            control[area] = house
    if state.combat and not state.combat.over and state.combat.area in lands:
        control[state.combat.area] = state.combat.defender.house
    return CONTROL.apply(game, control)


async def update_control(game: Thrones) -> None:
    """The one door through which control changes. Ships whose port now belongs to nobody are lost."""
    state = game.state
    before, after = state.control, current_control(game)
    if before == after:
        return
    state.control = after
    for area in before | after:
        if before.get(area) != after.get(area):
            if state.power_tokens.get(area) not in (None, after.get(area)):
                del state.power_tokens[area]
            game.announce(ControlChanged(area, before.get(area), after.get(area)))
            await CONTROL_CHANGED.fire(game, area, before.get(area), after.get(area))
    for port in game.board.ports:
        if port.id in state.units and port.land not in after:
            await _empty_port(game, port.id)


async def _empty_port(game: Thrones, port: str) -> int:
    """Gives the number of ships that were there."""
    lost = [Placed(port, unit) for unit in game.state.units[port]]
    game.state.orders.pop(port, None)
    await destroy(game, lost, "port-lost")
    return sum(game.unit_types[placed.unit.kind].afloat for placed in lost)


@base.question("How many of the ships in {port} does {house} make its own?", "T.port.8", "capturing ships")
def capture_ships(game: Thrones, house: str, port: str, ships: int) -> Form[int]:
    most = Supply(game, house).room(port, min(ships, stock(game, house).get("ship", 0)))
    return Amount(0, most, "Ships", usual=most)


async def capture_ports(game: Thrones) -> None:
    for port in game.board.ports:
        owner = game.state.control.get(port.land)
        if owner and port.id in game.state.units and game.occupant(port.id) != owner:
            taken = await capture_ships(game, owner, port.id, await _empty_port(game, port.id))
            if taken:
                place_units(game, port.id, [Unit(owner, "ship")] * taken)
                game.announce(ShipsCaptured(owner, ("ship",) * taken, port.id))


def leave_power_token(game: Thrones, house: str, area: str) -> None:
    lose_power(game, house, 1, None)
    game.state.power_tokens[area] = house
    game.announce(PowerTokenLeft(house, area))


async def settle(game: Thrones) -> None:
    """Call after anything that may have emptied or taken an area. It may end the game."""
    if not game.state.combat:
        await SETTLING.fire(game)
    await settle_board(game)
    SETTLED.send(game)
    check_victory(game)


async def settle_board(game: Thrones) -> None:
    await update_control(game)
    await capture_ports(game)
    orders = game.state.orders
    for area in [area for area, order in orders.items() if game.occupant(area) != order.house]:
        del orders[area]
