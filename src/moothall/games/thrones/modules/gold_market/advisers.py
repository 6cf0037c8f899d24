"""The standard bot borrows when it is short, robs its rivals, buys a truce in danger, and shops."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.bot.advisers import options
from moothall.games.thrones.bot.mustering import IN_PORT
from moothall.games.thrones.common.money.advisers import coin_worth
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.modules.gold.advisers import PROPOSAL
from moothall.games.thrones.modules.gold.deals import in_force
from moothall.games.thrones.modules.gold_market import shop
from moothall.games.thrones.modules.gold_market.favours import FAVOUR
from moothall.games.thrones.modules.gold_market.homes import rebel_coin
from moothall.games.thrones.modules.gold_market.loans import BORROW, REPAY, banking, interest, owed
from moothall.games.thrones.modules.gold_market.module import Options, module
from moothall.games.thrones.modules.gold_market.theft import rob
from moothall.games.thrones.pieces import RAID
from moothall.games.thrones.play import Thrones

# It borrows with less gold than the first, and repays with more than the second.
SHORT, FLUSH = 2, 8
# What a garrison, and fortifying it, are worth for each round that is left.
GARRISON, FORTIFYING = 0.6, 0.7
# The chance of losing a castle this round at which a truce is worth buying.
PERIL = 0.6


def one_loan_when_short(council: Council, form: Form[Any]) -> Json:
    game, house = council.game, council.house
    short = gold_of(game, house) < SHORT and not owed(game, house) and game.power(house) > SHORT
    flush = gold_of(game, house) > FLUSH and council.rounds_left > 1
    action = BORROW if short else REPAY if flush else None
    return {"action": action, "loans": 1} if action and action in options(form) else form.default()


def _coin_is_dearer(council: Council) -> bool:
    return coin_worth(council) > council.power_worth


def pay_with_the_cheaper(council: Council, form: Form[Any], *_: object) -> Json:
    return options(form)[0 if _coin_is_dearer(council) else -1]


def take_the_dearer(council: Council, form: Form[Any], *_: object) -> Json:
    return _coin_is_dearer(council)


def rob_a_rival(council: Council, form: Form[Any], *_: object) -> Json:
    fair_game = [victim for victim in options(form) if victim and not council.scruple(RAID, victim)]
    return max(fair_game, key=council.rivalry, default=None)


def _worth(council: Council, ware: str, area: str | None) -> float:
    game = council.game
    if area:
        kind = shop.TROOPS[ware]
        berthed = IN_PORT if game.board.areas[area].kind == "port" else 1
        return council.unit_worth(kind) * berthed + council.reinforcing(area, (kind,))
    return {
        shop.SELL: game.options(Options).power_sells_for * coin_worth(council) - council.power_worth * 1.5,
        shop.POWER: council.power_worth,
        shop.BARREL: council.barrel_worth * council.rounds_left / 2,
        shop.REACTIVATE: GARRISON * council.rounds_left,
    }.get(ware, FORTIFYING * council.rounds_left * council.whim())


def best_buy(council: Council, form: Form[Any], when: str) -> Json:
    """Mustering points cost nothing, so they are spent first."""
    wares, best, gain = shop.wares(council.game.rules), form.default(), 0.0
    for ware in filter(None, options(form)) if when == shop.AFTER else ():
        for area in options(form, {"buy": ware}) or [None]:
            if (net := _worth(council, ware, area) - wares[ware].price * coin_worth(council)) > gain:
                best, gain = {"buy": ware} | ({"area": area} if area else {}), net
    return best


@module.changes(PROPOSAL)
def buy_a_truce(game: Thrones, proposal: Json, council: Council, form: Form[Any]) -> Json:
    house, forces = council.house, council.now
    if proposal["to"] or game.state.combat or not forces.revealed:
        return None
    calm = [deal.seller for deal in in_force(game, FAVOUR) if deal.buyer == house]
    for castle in game.lands_of(house):
        if castle in game.board.castles and council.risk(castle, forces.army(castle), forces) > PERIL:
            foe = max(forces.threats(castle), key=lambda threat: threat.strength).house
            if foe not in calm and foe in options(form) and f"buy-{FAVOUR}" in options(form, {"to": foe}):
                gold = min(gold_of(game, house), game.options(Options).most_for_a_favour)
                return {"to": foe, "terms": {"deal": f"buy-{FAVOUR}", "gold": gold}}
    return None


module.register(
    ADVISERS,
    {
        banking.name: one_loan_when_short,
        interest.name: pay_with_the_cheaper,
        rebel_coin.name: take_the_dearer,
        rob.name: rob_a_rival,
        shop.purchase.name: best_buy,
    },
)
