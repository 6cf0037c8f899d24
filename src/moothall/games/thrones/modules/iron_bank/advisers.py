"""When the standard bot borrows, and what it does with each loan."""

from collections.abc import Callable
from functools import partial
from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, best_few, options
from moothall.games.thrones.bot.council import CROWN, MUSTERING_POINT, POWER, POWER_WORTH, Council
from moothall.games.thrones.bot.court import BID_WANTED, advantage
from moothall.games.thrones.bot.losses import destroy_the_most_missed
from moothall.games.thrones.bot.mustering import IN_PORT
from moothall.games.thrones.bot.orders import ORDER_WORTH
from moothall.games.thrones.modules.iron_bank.hiring import Hiring, place_hired
from moothall.games.thrones.modules.iron_bank.lending import loan, prices
from moothall.games.thrones.modules.iron_bank.loans import (
    HIRES,
    PAYOUTS,
    faceless_victim,
    loan_areas,
    pyromancer_icon,
    spymaster_order,
)
from moothall.games.thrones.modules.iron_bank.module import module
from moothall.games.thrones.modules.sea_orders import BANK_ORDER
from moothall.games.thrones.play import Thrones

# A round's interest on a first loan, and how much dearer each loan already held makes it.
INTEREST = 0.6
INDEBTED = 0.5
# A hired unit is worth more than a mustered one, since it comes where and when it is needed.
SELLSWORD = 1.3
# Units and improvements need about this many rounds to earn their full worth.
PAYBACK_ROUNDS = 3
ASSASSINS = 6.0
SPIES = 1.0
# The share of a point that it is worth to burn a rival's castle, before the rival's nearness to winning.
ARSON = 0.25


def debts(council: Council) -> int:
    return len(module.state(council.game).loans.get(council.house, ()))


def postings(council: Council, form: Form[Any]) -> list[dict[str, str]]:
    """Each hired unit goes where it adds most."""
    draft: list[dict[str, str]] = []

    def gain(kind: str, area: str) -> float:
        earlier = tuple(hire["unit"] for hire in draft if hire["area"] == area)
        added = council.reinforcing(area, (*earlier, kind)) - council.reinforcing(area, earlier)
        in_port = council.game.board.areas[area].kind == "port"
        return added + council.unit_worth(kind) * (IN_PORT if in_port else 1)

    while kinds := options(form, draft):
        kind = max(kinds, key=council.unit_worth)
        area = max(options(form, [*draft, {"unit": kind}]), key=partial(gain, kind))
        draft.append({"unit": kind, "area": area})
    return draft


def lasting(council: Council, worth: float) -> float:
    return worth * min(council.rounds_left / PAYBACK_ROUNDS, 1)


def hiring(*kinds: str) -> Callable[[Council], float]:
    def worth(council: Council) -> float:
        hires = postings(council, Hiring(council.game, council.house, kinds))
        return lasting(council, SELLSWORD * sum(council.unit_worth(hire["unit"]) for hire in hires))

    return worth


def small_castles(game: Thrones) -> list[str]:
    return [area for area, size in game.board.castles.items() if size == 1]


def fortifying(council: Council) -> float:
    own = [area for area in small_castles(council.game) if council.game.controller(area) == council.house]
    return lasting(council, 2 * MUSTERING_POINT * len(own[:2]))


def arson(council: Council, castle: str) -> float:
    owner = council.game.controller(castle)
    if owner is None:
        return 0.0
    points = council.point_worth * council.later.points(owner).get(castle, 0)
    return -council.worth(castle) if council.friendly(owner) else points * (ARSON + council.brink(owner))


# What each loan brings, besides the power that two of them pay out.
BENEFITS: dict[str, Callable[[Council], float]] = {
    "expert-artificer": lambda council: lasting(council, CROWN),
    "loyal-maester": lambda council: lasting(council, 2 * council.barrel_worth),
    "master-at-arms": fortifying,
    "pyromancer": lambda council: max((arson(council, c) for c in small_castles(council.game)), default=0),
    "savvy-steward": lambda council: lasting(council, 2 * council.barrel_worth),
    "spymaster": lambda council: lasting(council, SPIES),
    "the-faceless-men": lambda council: lasting(council, ASSASSINS),
    **{card: hiring(*units) for card, units in HIRES.items()},
}


def bargains(council: Council) -> dict[str, float]:
    """What each loan is worth after its price and interest, of those that leave the next interest in hand."""
    power, owed = council.game.power(council.house), debts(council) + 1 if council.rounds_left else 0
    interest = INTEREST * (1 + INDEBTED * debts(council)) * council.rounds_left
    found = {}
    for card, price in prices(council.game, council.house).items():
        change = PAYOUTS.get(card, 0) - price
        if power >= price and power + change >= owed:
            benefit = BENEFITS[card](council) if card in BENEFITS else 0
            found[card] = benefit + council.purse_change(change) - interest
    return found


@module.changes(ORDER_WORTH)
def the_best_bargain(game: Thrones, worth: float, council: Council, area: str, token: str) -> float | None:
    return max([0.0, *bargains(council).values()]) if token == BANK_ORDER else None


@module.changes(POWER_WORTH)
def interest_is_due(game: Thrones, worth: float, council: Council) -> float | None:
    return worth + POWER if game.power(council.house) < debts(council) else None


@module.changes(BID_WANTED, "limit")
def keep_the_interest(game: Thrones, wanted: float, council: Council, stake: str) -> float | None:
    return min(wanted, game.power(council.house) - debts(council)) if council.rounds_left else None


def borrow_if_it_pays(council: Council, form: Form[Any]) -> Json:
    worths = bargains(council)
    return max(options(form), key=lambda card: worths.get(card, -1) if card else 0)


def improve_the_safest(council: Council, form: Form[Any], card: str, *_: object) -> Json:
    def worth(area: str) -> float:
        owner = council.game.controller(area)
        if owner == council.house:
            return council.safety(area, council.later.army(area))
        return -1 - council.rivalry(owner) if owner else 0

    return best_few(form, partial(arson, council) if card == "pyromancer" else worth)


def crown_unless_short_of_supply(council: Council, form: Form[Any], area: str) -> Json:
    own = council.game.controller(area) == council.house
    return "barrel" if own and council.barrel_worth > CROWN else "crown"


def keep_the_welcome_cards(council: Council, form: Form[Any], deck: str) -> Json:
    gain = partial(advantage, council)
    return [card for card in best_few(form, gain) if gain(card) > 0]


ADVICE: dict[str, Adviser] = {
    loan.name: borrow_if_it_pays,
    place_hired.name: lambda council, form, units: postings(council, form),
    loan_areas.name: improve_the_safest,
    pyromancer_icon.name: crown_unless_short_of_supply,
    spymaster_order.name: keep_the_welcome_cards,
    faceless_victim.name: destroy_the_most_missed,
}
module.register(ADVISERS, ADVICE)
