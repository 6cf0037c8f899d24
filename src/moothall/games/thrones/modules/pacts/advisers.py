"""The standard bot makes pacts with all but its chosen prey, and keeps them unless betrayal pays."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, options
from moothall.games.thrones.bot.council import SCRUPLES, Council
from moothall.games.thrones.common.treaties.advisers import HONOUR, SUPPLY_STEP, TEMPTING, temptation
from moothall.games.thrones.common.treaties.hostility import Hostility
from moothall.games.thrones.modules.pacts.breaking import broken_by, penalty
from moothall.games.thrones.modules.pacts.module import module
from moothall.games.thrones.modules.pacts.rewards import reward
from moothall.games.thrones.modules.pacts.talks import (
    COMMITTED,
    NONE,
    OFFERS,
    PACT,
    WAR,
    Stances,
    neutrals_of,
    stance_of,
    stances,
)
from moothall.games.thrones.pieces import BLADE, THRONE
from moothall.games.thrones.play import Thrones

# A house on which an attack is worth less than this is offered two rounds.
HARMLESS = 1.0


@module.changes(SCRUPLES)
def price_of_betrayal(game: Thrones, cost: float, council: Council, kind: str, victim: str) -> float:
    house = council.house
    for pact in broken_by(game, house, [Hostility(kind, victim, "")]):
        price, purse = penalty(game, house, pact), game.power(house)
        cost += (
            HONOUR + council.purse_change(reward(game, pact)) - council.purse_change(-min(price.power, purse))
        )
        if purse < price.power:
            cost += SUPPLY_STEP * min(price.supply, game.state.houses[house].supply)
    return cost


def wanted_stance(council: Council, other: str) -> str:
    game, house = council.game, council.house
    wronged = any((b.breaker, b.victim) == (other, house) for b in module.state(game).betrayals)
    tempted = temptation(council, other)
    if wronged or council.about_to_win(other) or tempted >= TEMPTING:
        # War sharpens the Blade and costs the Iron Throne a token. Otherwise it only costs friends.
        return WAR if game.holder(BLADE) == house or game.holder(THRONE) == other else NONE
    own, theirs = stance_of(game, house, other), stance_of(game, other, house)
    if theirs in OFFERS:
        # Where the offers differ, both settle on the lesser.
        return theirs if own not in OFFERS or own == theirs else PACT
    return COMMITTED if tempted < HARMLESS and council.rounds_left else PACT


def take_stances(council: Council, form: Form[Any], *_: object) -> Json:
    assert isinstance(form, Stances)
    answer = form.default()
    for other in neutrals_of(council.game, council.house):
        if (stance := wanted_stance(council, other)) in options(form.forms[other]):
            answer[other] = stance
    return answer


module.register(ADVISERS, {stances.name: take_stances})
