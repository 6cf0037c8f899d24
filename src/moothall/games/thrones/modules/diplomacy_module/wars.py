"""The price of war, which is paid in power, then gold, then units."""

from collections import Counter

from moothall.engine import Refusal
from moothall.engine.forms import Form
from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.diplomacy_module.forms import Picking
from moothall.games.thrones.modules.diplomacy_module.module import (
    PHASE,
    Options,
    enemies_of,
    module,
    pays_iron_price,
)
from moothall.games.thrones.modules.diplomacy_module.treasury import offer_loans
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.units import Placed, destroy

CHEAP = ("footman", "ship", "siege-engine")

add_causes(
    module,
    {
        "price-of-war": ("the price of war", "diplomacy-module.33"),
        "war-unpaid": ("the price of war", "diplomacy-module.35"),
    },
)


@module.at(COMBAT_ENDED)
def count_the_victory(game: Thrones) -> None:
    for side in filter(game.won, game.combat.sides):
        module.state(game).victories.append((side.house, game.opponent(side).house))


def price_of_war(game: Thrones, house: str) -> int:
    won = module.state(game).victories

    def free(enemy: str) -> bool:
        iron = pays_iron_price(game, house) or pays_iron_price(game, enemy)
        return iron or won.count((house, enemy)) > won.count((enemy, house))

    return game.options(Options).war_price * sum(not free(enemy) for enemy in enemies_of(game, house))


def _worth(placed: Placed) -> int:
    return 1 if placed.unit.kind in CHEAP else 2


def _army(game: Thrones, house: str) -> list[Placed]:
    return [Placed(area, unit) for area in game.board.areas for unit in game.units_of(house, area)]


@module.question(
    "{house} cannot pay the price of war, and must destroy units worth {due}.",
    "diplomacy-module.35",
    "paying for its wars",
)
def pay_in_units(game: Thrones, house: str, due: int) -> Form[list[Placed]]:
    army = _army(game, house)
    # Dear units alone may overshoot by 1, since none of them could be left out.
    ways = [+Counter({1: max(0, due - 2 * dear), 2: dear}) for dear in range((due + 1) // 2 + 1)]
    reason = "The units must be worth {due}, with none to spare. Footmen, ships and siege engines count 1."
    whole = Counter(map(_worth, army))
    return Picking(
        army,
        _worth,
        [way for way in ways if way <= whole] or [whole],
        Refusal(reason, "diplomacy-module.35", due=due),
    )


@module.step(PHASE)
async def pay_for_wars(game: Thrones, house: str) -> None:
    due, exchange = price_of_war(game, house), game.options(Options).exchange
    due -= lose_power(game, house, due, "price-of-war")
    await offer_loans(game, house, due * exchange)
    covered = min(due, gold_of(game, house) // exchange)
    due -= pay_gold(game, house, covered * exchange, "war-unpaid") // exchange
    if due and _army(game, house):
        await destroy(game, await pay_in_units(game, house, due), "war-unpaid")
        await settle(game)


@module.step(PHASE)
def forget_victories(game: Thrones) -> None:
    module.state(game).victories = []


@module.step(PHASE)
def prices_of_war(game: Thrones) -> None:
    game.next(
        *(pay_for_wars(house) for house in game.players if price_of_war(game, house)), forget_victories()
    )
