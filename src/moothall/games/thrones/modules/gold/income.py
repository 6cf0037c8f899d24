"""Earning gold: from Consolidate Power, and in place of power that a house cannot hold."""

from typing import Any

from moothall.engine import ASK, NAMES, Event, Question
from moothall.engine.forms import Json, OneOf
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import SWAP, TAKE_GOLD, gain_gold, in_the_bank
from moothall.games.thrones.modules.gold.module import minted, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_FORGONE, gain_power
from moothall.games.thrones.steps.consolidate import CONSOLIDATION, USES, USES_OFFERED, consolidate
from moothall.games.thrones.steps.round import begin_round

ALL_POWER, ONE_COIN = "all-as-power", "one-coin-a-round"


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


def _collect_as_set(game: Thrones, question: Question[Any], setting: Json) -> Json:
    """Takes only the orders whose one choice is between power and a coin."""
    form = question.form
    for area in next(form.choices({})).options or ():
        if set(next(form.choices({"area": area})).options or ()) == {"power", SWAP}:
            return {"area": area, "action": SWAP if setting == ONE_COIN else "power"}
    return ASK


module.instruction(
    "coin-or-power",
    "What my ordinary Consolidate Power orders collect",
    {consolidate: _collect_as_set},
    form=lambda game, seat: OneOf([ALL_POWER, ONE_COIN]),
    rule="gold.8",
    usual=True,
)
module.register(USES, {TAKE_GOLD: take_gold, SWAP: swap})
module.register(NAMES, {ALL_POWER: "power only", ONE_COIN: "1 gold a round, and the rest as power"})
add_causes(
    module,
    {
        "empty-pool": ("in place of power that it cannot hold", "gold.11"),
        TAKE_GOLD: ("gain gold", "gold.10"),
        SWAP: ("gain 1 gold, and the rest as power", "gold.8"),
    },
)
