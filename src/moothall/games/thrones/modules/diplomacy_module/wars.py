"""The price of war, and the Iron Price."""

from collections import Counter

from moothall.engine import Event, Refusal, Term, by_default, sealed
from moothall.engine.forms import Form, Json, yes_or_no
from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.control import settle
from moothall.games.thrones.influence import TokenTaken
from moothall.games.thrones.modules.diplomacy_module.cards import forfeit_hand
from moothall.games.thrones.modules.diplomacy_module.forms import Picking
from moothall.games.thrones.modules.diplomacy_module.module import (
    PHASE,
    UNION,
    WAR,
    Options,
    enemies_of,
    level_between,
    module,
    others_than,
    partners_of,
    pays_iron_price,
)
from moothall.games.thrones.modules.diplomacy_module.quarrels import reckon, start_war
from moothall.games.thrones.modules.diplomacy_module.treasury import offer_loans
from moothall.games.thrones.pieces import THRONE
from moothall.games.thrones.play import CLAIMANTS, Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.supply import BARRELS, set_supply
from moothall.games.thrones.units import Placed, destroy
from moothall.games.thrones.victory import scores

# How far behind the leader a house must be.
BEHIND = 2
CHEAP = ("footman", "ship", "siege-engine")

add_causes(
    module,
    {
        "price-of-war": ("the price of war", "diplomacy-module.33"),
        "war-unpaid": ("the price of war", "diplomacy-module.35"),
        "iron-price": ("the Iron Price", "diplomacy-module.87"),
        "iron-spoils": ("spoils of the Iron Price", "diplomacy-module.90"),
    },
)


@module.event("{house} declares the Iron Price, and is at war with everyone.", "diplomacy-module.86", "major")
class IronPriceDeclared(Event, frozen=True):
    house: str


@module.event("The Iron Price of {house} ends, and its wars go on.", "diplomacy-module.87", "major")
class IronPriceEnded(Event, frozen=True):
    house: str


@module.question("Does {house} declare the Iron Price?", "diplomacy-module.86", "weighing the Iron Price")
def declare_iron_price(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no(label="War on everyone, for more gold, power, supply and troops")


@module.warns(declare_iron_price)
def what_it_costs(game: Thrones, house: str, draft: Json) -> list[str]:
    cost = (
        "You go to war with every house, and lose your diplomacy cards and your claim to the Iron Throne. "
        "It costs 1 power now, 2 next round, and so on."
    )
    return [cost] if draft else []


@module.question(
    "Does {house} pay {due} power to keep the Iron Price?", "diplomacy-module.87", "weighing the Iron Price"
)
def keep_iron_price(game: Thrones, house: str, due: int) -> Form[bool]:
    return yes_or_no()


module.instruction(
    "no-iron-price",
    "Don't offer me the Iron Price",
    {declare_iron_price: by_default},
    rule="diplomacy-module.86",
    usual=True,
)


def may_declare(game: Thrones, house: str) -> bool:
    points = scores(game)
    behind = max(points.values()) - points[house] >= BEHIND
    return behind and house not in module.state(game).iron_price and not partners_of(game, house, UNION)


async def _declare(game: Thrones, house: str) -> None:
    game.announce(IronPriceDeclared(house))
    forfeit_hand(game, house, "iron-price")
    for other in others_than(game, house):
        if level_between(game, house, other) != WAR:
            start_war(game, house, other)
    await set_supply(game, house, game.state.houses[house].supply + 1)


@module.step(PHASE)
async def iron_price(game: Thrones) -> None:
    paid, king = module.state(game).iron_price, game.holder(THRONE)
    due = {h: paid.get(h, 0) + 1 for h in game.players if paid.get(h) or may_declare(game, h)}
    agreed = await sealed(
        game,
        (
            keep_iron_price(game, house, price) if house in paid else declare_iron_price(game, house)
            for house, price in due.items()
            if game.power(house) >= price
        ),
    )
    for house, price in due.items():
        if agreed.get(house) and game.power(house) >= price:
            paid[house] = lose_power(game, house, price, "iron-price")
            if price == 1:
                await _declare(game, house)
        elif house in paid:
            paid[house] = 0
            game.announce(IronPriceEnded(house))
    if (holder := game.holder(THRONE)) and holder != king:
        game.announce(TokenTaken(holder, THRONE))
    await reckon(game)


@module.changes(CLAIMANTS, "limit", priority=1)
def no_throne_for_reavers(game: Thrones, houses: list[str], token: str) -> list[str] | None:
    paid = module.state(game).iron_price
    return [house for house in houses if not paid.get(house)] if paid and token == THRONE else None


@module.adds_to(BARRELS)
def plunder(game: Thrones, house: str) -> Term | None:
    return Term(1, "iron-spoils") if pays_iron_price(game, house) else None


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
    due -= (
        pay_gold(game, house, min(due, gold_of(game, house) // exchange) * exchange, "war-unpaid") // exchange
    )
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
