"""How the standard bot trades objectives when the scenario's deck bids it."""

from functools import partial
from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.common.cards import arryn_advisers  # noqa: F401
from moothall.games.thrones.common.objectives.advisers import promise
from moothall.games.thrones.expansions.feast.deck import give_objective, take_objective
from moothall.games.thrones.expansions.feast.rules import rules


def take_the_best(council: Council, form: Form[Any]) -> Json:
    return max(options(form), key=partial(promise, council.game, council.house))


def give_the_worst(council: Council, form: Form[Any], cause: str) -> Json:
    return min(options(form), key=partial(promise, council.game, council.house))


rules.register(ADVISERS, {take_objective.name: take_the_best, give_objective.name: give_the_worst})
