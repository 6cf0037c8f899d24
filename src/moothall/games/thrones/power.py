"""The doors through which power is gained and lost."""

from moothall.engine import Event, Filter, Signal
from moothall.games.thrones.base import base
from moothall.games.thrones.play import Thrones

POWER_TOKENS = 20

POWER_LIMIT: Filter[Thrones, int, [str]] = Filter("power-limit", "The most available power a house can hold.")
POWER_FORGONE: Signal[Thrones, [str, int, str]] = Signal(
    "power-forgone", "A house has earned this much more power than it can hold, by the cause given."
)
EARNINGS: Filter[Thrones, int, [str, str]] = Filter(
    "earnings", "What a house gets of the power that it earns by some cause. It is applied once to each gain."
)
EARNED: Signal[Thrones, [str, int]] = Signal(
    "earned", "A house has gained power as income: not given to it, bought, or handed back."
)


@base.event("{house} gains {amount} power ({cause}).", rule="T.power.2")
class PowerGained(Event, frozen=True):
    house: str
    amount: int
    cause: str


@base.event("{house} gives up {amount} power ({cause}).", rule="T.power.3")
class PowerLost(Event, frozen=True):
    house: str
    amount: int
    cause: str


def power_limit(game: Thrones, house: str) -> int:
    return POWER_LIMIT.apply(game, POWER_TOKENS - list(game.state.power_tokens.values()).count(house), house)


def room_for_power(game: Thrones, house: str) -> int:
    return power_limit(game, house) - game.power(house)


def gain_power(game: Thrones, house: str, amount: int, cause: str | None, earned: bool = True) -> int:
    """Gives what the house can hold, and returns how much that was. With no cause, the caller logs it.

    Power that is given by another house, bought or handed back is not `earned`.
    """
    if cause and earned:
        amount = EARNINGS.apply(game, amount, house, cause)
    gained = max(0, min(amount, room_for_power(game, house)))
    game.state.houses[house].power += gained
    if gained and cause:
        game.announce(PowerGained(house, gained, cause))
    if gained and earned:
        EARNED.send(game, house, gained)
    if gained < amount and cause and earned:
        POWER_FORGONE.send(game, house, amount - gained, cause)
    return gained


def lose_power(game: Thrones, house: str, amount: int, cause: str | None) -> int:
    """Takes what the house has, and returns how much that was. With no cause, the caller logs it."""
    lost = min(amount, game.power(house))
    game.state.houses[house].power -= lost
    if lost and cause:
        game.announce(PowerLost(house, lost, cause))
    return lost
