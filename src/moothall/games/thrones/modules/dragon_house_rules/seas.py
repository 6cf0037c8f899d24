"""Weaker support from the sea, and trade with the Iron Bank order."""

from collections.abc import Iterator

from msgspec import structs

from moothall.engine import NAMES, RuleSet, Term
from moothall.engine.setups import CAUTIONS
from moothall.games.thrones.combat.neutral import AGAINST_NEUTRAL
from moothall.games.thrones.combat.strength import STRENGTH, fighters, order_bonus, units_for
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.dragon_house_rules.module import Options, module
from moothall.games.thrones.modules.sea_orders import BANK_ORDER, TOKENS
from moothall.games.thrones.pieces import ORDERS, RAID, OrderType
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.consolidate import USES, USES_OFFERED
from moothall.games.thrones.steps.raid import RAIDING
from moothall.games.thrones.units import ships_in

TRADE = "sea-trade"


def trades(rules: RuleSet) -> bool:
    """Targaryen is in every game with Essos, and in no other."""
    return bool(rules.options[Options].sea_trade) and rules.setup.scenario == "mother-of-dragons"


weakened = module.rule("weakened", lambda game: game.options(Options).weak_sea_support)
trading = module.rule("trading", lambda game: trades(game.rules))

module.register(NAMES, {"from-the-sea": "support from the sea", TRADE: "trade"})
add_causes(module, {"plunder": ("plundered trade", "dragon-house-rules.22")})


def less_from_the_sea(game: Thrones, side: Side, *_: object) -> Iterator[Term]:
    areas = game.board.areas
    seas = [area for area in support_of(game, side) if areas[area].kind == "sea"]
    if seas and side.area in game.board.lands:
        everyone = fighters(game, side, units_for(game, side))
        for sea in seas:
            given = sum(fighter.strength for fighter in everyone if fighter.area == sea)
            given += order_bonus(game, sea)
            if lost := min(max(given, 0), game.options(Options).support_penalty):
                yield Term(-lost, "from-the-sea", (sea,), "support")


weakened.adds_to(STRENGTH)(less_from_the_sea)
weakened.adds_to(AGAINST_NEUTRAL)(less_from_the_sea)


def cargo(game: Thrones, house: str, area: str) -> int:
    return game.options(Options).trade_power * ships_in(game, house, area)


def reworded(rules: RuleSet) -> dict[str, OrderType]:
    text = f"Gain {rules.options[Options].trade_power} power for each ship here. A raider takes as much."
    return {BANK_ORDER: structs.replace(TOKENS[BANK_ORDER], text=text)} if trades(rules) else {}


def cautions(rules: RuleSet) -> dict[str, str]:
    if not (trades(rules) and "new-ports" in rules.setup.modules):
        return {}
    return {
        TRADE: "No new port can be built while the Iron Bank order trades for power. "
        f"To allow them, turn that off in the options of {module.title}."
    }


@trading.changes(USES_OFFERED, priority=1)
def trade_instead(game: Thrones, offered: dict[str, list[str]], house: str) -> None:
    for area in offered:
        if game.state.orders[area].token == BANK_ORDER:
            offered[area] = [TRADE]


async def trade(game: Thrones, house: str, area: str) -> None:
    gain_power(game, house, cargo(game, house, area), TRADE)


# After any rule that might cancel the raid, and after a broken treaty has been paid for.
@trading.at(RAIDING, priority=200)
def plunder(game: Thrones, house: str, origin: str, target: str) -> None:
    # Other acts count as raids, and can strike an area that has no order, but they take no cargo.
    if game.has_order(origin, RAID) and (order := game.state.orders[target]).token == BANK_ORDER:
        gain_power(game, house, cargo(game, order.house, target), "plunder")
        lose_power(game, order.house, cargo(game, order.house, target), "plunder")


module.register(CAUTIONS, cautions)
module.register(USES, {TRADE: trade})
module.register(ORDERS, reworded, replace=True)
