"""Earning gold: from Consolidate Power, and in place of power that a house cannot hold."""

from moothall.engine import NAMES, Event
from moothall.games.thrones.common.purses import SWAP, TAKE_GOLD, gain_gold, in_the_bank
from moothall.games.thrones.modules.gold.module import minted, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_FORGONE, gain_power
from moothall.games.thrones.steps.consolidate import CONSOLIDATION, USES, USES_OFFERED
from moothall.games.thrones.steps.round import begin_round


@module.event("{house} gets no gold from {area}.", rule="gold.10", weight="minor")
class NoGoldYielded(Event, frozen=True):
    house: str
    area: str


@module.event("{house} gains {amount} gold ({area}).")
class GoldYielded(Event, frozen=True):
    house: str
    amount: int
    area: str
    cause: str


@minted.on(POWER_FORGONE)
def gold_for_power(game: Thrones, house: str, amount: int, cause: str) -> None:
    gain_gold(game, house, amount, "empty-pool")


def may_swap(game: Thrones, house: str) -> bool:
    return house not in module.state(game).swapped and in_the_bank(game) > 0


@minted.changes(USES_OFFERED, "set")
def gold_from_orders(game: Thrones, offered: dict[str, list[str]], house: str) -> None:
    for area, uses in offered.items() if house in game.players else ():
        if "power" not in uses:
            continue
        if game.order_types[game.state.orders[area].token].special:
            uses[uses.index("power")] = TAKE_GOLD
        elif may_swap(game, house) and CONSOLIDATION.total(game, house, area).value:
            uses.append(SWAP)


async def take_gold(game: Thrones, house: str, area: str) -> None:
    coins = gain_gold(game, house, CONSOLIDATION.total(game, house, area).value, None)
    game.announce(GoldYielded(house, coins, area, TAKE_GOLD) if coins else NoGoldYielded(house, area))


async def swap(game: Thrones, house: str, area: str) -> None:
    module.state(game).swapped.append(house)
    if coin := gain_gold(game, house, 1, None):
        game.announce(GoldYielded(house, coin, area, SWAP))
    gain_power(game, house, CONSOLIDATION.total(game, house, area).value - coin, area)


@module.step(after=begin_round)
def renew_swaps(game: Thrones) -> None:
    module.state(game).swapped = []


module.register(USES, {TAKE_GOLD: take_gold, SWAP: swap})
module.register(
    NAMES,
    {
        "empty-pool": "in place of power that it cannot hold",
        TAKE_GOLD: "gain gold",
        SWAP: "gain 1 gold, and the rest as power",
    },
)
