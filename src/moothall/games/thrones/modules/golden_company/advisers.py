"""The standard bot recruits the Company, ships it in for others, and takes on groups that it can afford."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.bot.advisers import best_few, options
from moothall.games.thrones.bot.council import UNIT_WORTH
from moothall.games.thrones.common.money.advisers import coin_worth, sells
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.modules.golden_company.abandoned import claim_group, parley, place_group, ransom
from moothall.games.thrones.modules.golden_company.bane import bane_areas
from moothall.games.thrones.modules.golden_company.module import MATCHES, module, price
from moothall.games.thrones.modules.golden_company.recruiting import lend_ships, seek_ships
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.units import stock

FARE = 2


@module.changes(UNIT_WORTH)
def less_the_gold(game: Thrones, worth: float, council: Council, kind: str) -> float | None:
    return worth - price(game.rules, [kind]) * coin_worth(council) if kind in MATCHES else None


def _bargain(council: Council, group: list[str] | tuple[str, ...], cost: int) -> bool:
    return sum(council.unit_worth(MATCHES[kind]) for kind in group) > cost * coin_worth(council)


def ask_the_least_rival(council: Council, form: Form[Any], fleets: list[str]) -> Json:
    left = stock(council.game, council.house)
    run_out = any(left.get(own) == 0 for own in ("footman", "knight"))
    if not run_out or gold_of(council.game, council.house) < 2 * FARE:
        return form.default()
    return {"to": min(fleets, key=council.rivalry), "gold": FARE}


def lend_for_a_fair_fare(council: Council, form: Form[Any], buyer: str, gold: int) -> Json:
    return sells(council, buyer, gold)


def claim_a_bargain(council: Council, form: Form[Any], units: tuple[str, ...], area: str, cost: int) -> Json:
    return True in options(form) and _bargain(council, units, cost)


def where_most_needed(council: Council, form: Form[Any], units: tuple[str, ...], areas: list[str]) -> Json:
    return max(areas, key=lambda area: council.reinforcing(area, units))


def pay_for_bargains(council: Council, form: Form[Any], areas: list[str]) -> Json:
    groups = module.state(council.game).groups
    return [area for area in areas if _bargain(council, groups[area], ransom(council.game, area))][:1]


def where_least_missed(council: Council, form: Form[Any], *_: object) -> Json:
    return best_few(form, lambda area: -council.pull(area))


module.register(
    ADVISERS,
    {
        seek_ships.name: ask_the_least_rival,
        lend_ships.name: lend_for_a_fair_fare,
        claim_group.name: claim_a_bargain,
        place_group.name: where_most_needed,
        parley.name: pay_for_bargains,
        bane_areas.name: where_least_missed,
    },
)
