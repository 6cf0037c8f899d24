"""A power is offered round after round, so its holder can say when to be asked."""

from typing import Any

from moothall.engine import Question
from moothall.engine.forms import Form, Json
from moothall.engine.instructions import ASK, Switch, by_default
from moothall.games.thrones.modules.house_powers.module import POWERS, in_hand, module, use_power
from moothall.games.thrones.modules.house_powers.war import fury, unbowed
from moothall.games.thrones.play import Thrones


def while_unspent(game: Thrones, seat: str) -> Form[bool] | None:
    return Switch() if any(in_hand(game, seat, power) for power in game.rules[POWERS]) else None


def while_fury_is_unspent(game: Thrones, seat: str) -> Form[bool] | None:
    return Switch() if in_hand(game, seat, "fury") else None


def only_to_turn_a_defeat(game: Thrones, question: Question[Any], setting: Json) -> Json:
    strength, against = question.args
    return ASK if strength <= against <= 2 * strength else False


module.instruction(
    "keep-power",
    "Keep my house power, and don't ask me",
    dict.fromkeys((use_power, fury, unbowed), by_default),
    form=while_unspent,
    note="Clear this when you want to use it.",
    rule="house-powers.1",
)
module.instruction(
    "fury-when-it-counts",
    "Ask about Fury only when it could turn a defeat",
    {fury: only_to_turn_a_defeat},
    form=while_fury_is_unspent,
    rule="house-powers.16",
    usual=True,
)
