"""The standard bot hires no more than it can pay for, and lets a company go before it would turn."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.bot.advisers import options
from moothall.games.thrones.common.money.purses import gold_of
from moothall.games.thrones.hands import LIKELY_HAND
from moothall.games.thrones.modules.sellswords.employment import (
    DISMISS,
    KEEP,
    engage,
    first_hires,
    retain,
    tokens_left,
)
from moothall.games.thrones.modules.sellswords.handover import move_camp
from moothall.games.thrones.modules.sellswords.hiring import Hiring
from moothall.games.thrones.modules.sellswords.module import (
    Options,
    companies,
    deployed,
    employed_by,
    module,
    price,
    price_deployed,
    salary,
)
from moothall.games.thrones.play import Thrones

# How many salaries it keeps in hand when it hires.
RESERVE = 2


@module.changes(LIKELY_HAND)
def with_the_company_cards(game: Thrones, hand: list[str], house: str) -> list[str] | None:
    combat, name = game.state.combat, employed_by(game, house)
    fighting = combat and any(area == combat.area for area, _ in deployed(game, house))
    return hand + companies(game)[name].cards.hand if name and fighting else None


def what_it_can_keep(council: Council, form: Form[Any], *_: object) -> Json:
    game, house = council.game, council.house
    salaries = min(RESERVE, council.rounds_left + 1) * game.options(Options).salary / 100

    def affordable(kinds: list[str]) -> bool:
        cost = price(game.rules, kinds)
        return cost + salaries * (cost + price_deployed(game, house)) <= gold_of(game, house)

    hired: list[str] = []
    while kinds := [kind for kind in options(form, hired) if affordable([*hired, kind])]:
        hired.append(max(kinds, key=lambda kind: council.unit_worth(kind) * council.whim()))
    return hired


def any_company_at_the_front(council: Council, form: Form[Any]) -> Json:
    company = council.random.choice(options(form))
    return {"company": company, "camp": max(options(form, {"company": company}), key=council.pull)}


def keep_if_it_can_pay(council: Council, form: Form[Any], company: str) -> Json:
    game, house = council.game, council.house
    if not council.rounds_left:
        return form.default()
    if salary(game, house) > gold_of(game, house) + 1:
        return {"choice": DISMISS}
    return {"choice": KEEP, "hire": what_it_can_keep(council, Hiring(game, house, company))}


def hold_what_is_worth_it(council: Council, form: Form[Any], areas: list[str]) -> Json:
    dear = sorted((area for area in areas if council.worth(area) > council.power_worth), key=council.worth)
    return dear[::-1][: council.game.power(council.house)]


def at_the_front(council: Council, form: Form[Any], company: str, areas: list[str]) -> Json:
    return max(areas, key=council.pull)


module.register(
    ADVISERS,
    {
        engage.name: any_company_at_the_front,
        first_hires.name: what_it_can_keep,
        retain.name: keep_if_it_can_pay,
        tokens_left.name: hold_what_is_worth_it,
        move_camp.name: at_the_front,
    },
)
