"""The Iron Price: a house that is behind goes to war with everyone."""

from moothall.engine import Event, Term, by_default, sealed
from moothall.engine.forms import Form, Json, yes_or_no
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.influence import TokenTaken
from moothall.games.thrones.modules.diplomacy_module.cards import forfeit_hand
from moothall.games.thrones.modules.diplomacy_module.module import (
    PHASE,
    UNION,
    WAR,
    level_between,
    module,
    partners_of,
    pays_iron_price,
)
from moothall.games.thrones.modules.diplomacy_module.quarrels import reckon, start_war
from moothall.games.thrones.pieces import THRONE
from moothall.games.thrones.play import CLAIMANTS, Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.supply import BARRELS, set_supply
from moothall.games.thrones.victory import scores

# How far behind the leader a house must be.
BEHIND = 2

add_causes(
    module,
    {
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
    for other in game.other_players(house):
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
