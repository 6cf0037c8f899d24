"""Standing instructions, so that the terms do not slow a game by post."""

from typing import Any

from moothall.engine import ASK, Question, as_set, by_default
from moothall.engine.forms import Form, Json, SomeOf
from moothall.games.thrones.combat.strength import lead
from moothall.games.thrones.common.terms.grand_battle import call_in
from moothall.games.thrones.common.terms.last_stand import make_a_stand
from moothall.games.thrones.common.terms.revenge import accuse, avenge, chargeable, judge
from moothall.games.thrones.common.terms.rule import terms
from moothall.games.thrones.common.terms.tournament import (
    MOST_STAKED,
    a_bet,
    a_knight,
    bet,
    enter,
    stables,
    take_the_place,
)
from moothall.games.thrones.play import Thrones

# The most by which house cards usually differ.
SAFE_LEAD = 4


def lead_of(game: Thrones, house: str) -> int:
    return lead(game, game.combat.side_of(house))


def _unless_far_ahead(game: Thrones, question: Question[Any], _: Json) -> Json:
    return question.form.default() if lead_of(game, question.actor) >= SAFE_LEAD else ASK


def _only_when_it_is_close(game: Thrones, question: Question[Any], _: Json) -> Json:
    return ASK if -SAFE_LEAD < lead_of(game, question.actor) <= 0 else False


def _others(game: Thrones, seat: str) -> Form[list[str]] | None:
    return SomeOf(others, 1, len(others), "house", "Accuse") if (others := chargeable(game, seat)) else None


def _has_gold(game: Thrones) -> bool:
    """In the campaign the lists open as the first coins are dealt, so plans are laid before there are any."""
    return "gold" in game.rules.setup.modules


def _any_bet(game: Thrones, seat: str) -> Form[dict[str, Any]] | None:
    return a_bet(game.players, MOST_STAKED) if _has_gold(game) else None


def _knights(game: Thrones, seat: str) -> Form[str | None] | None:
    return a_knight(areas, "Stay out") if _has_gold(game) and (areas := stables(game, seat)) else None


terms.instruction(
    "call-in-when-needed",
    "Grand Battle: don't ask me to call in armies when I lead by 4",
    {call_in: _unless_far_ahead},
    rule="night-king.6",
    usual=True,
)
terms.instruction(
    "stand-when-close",
    "Last Stand: ask me only when I am level, or behind by less than 4",
    {make_a_stand: _only_when_it_is_close},
    rule="night-king.20",
    usual=True,
)
terms.instruction(
    "no-bets",
    "Tournament: don't ask me to bet, or to fill an empty place",
    dict.fromkeys((bet, take_the_place), by_default),
    note="A bet that you set in advance is still placed.",
    rule="night-king.11",
    usual=True,
)
terms.instruction(
    "next-bet",
    "Tournament: my next bet",
    {bet: as_set},
    form=_any_bet,
    note="It is placed only if that house has entered and you have the gold.",
    rule="night-king.11",
    once=True,
)
terms.instruction(
    "next-entry",
    "Tournament: the knight that I enter",
    {enter: as_set},
    form=_knights,
    rule="night-king.9",
    once=True,
)
terms.instruction("no-entry", "Tournament: never enter", {enter: by_default}, rule="night-king.9")
terms.instruction(
    "no-charges",
    "Sweet Revenge: don't ask me whom I accuse",
    {accuse: by_default},
    note="Charges that you set in advance are still brought.",
    rule="night-king.79",
    usual=True,
)
terms.instruction(
    "next-charges",
    "Sweet Revenge: whom I accuse of a broken deal",
    {accuse: as_set},
    form=_others,
    rule="night-king.79",
    once=True,
)
terms.instruction(
    "no-revenge",
    "Sweet Revenge: take none, and uphold no charge",
    dict.fromkeys((avenge, judge), by_default),
    rule="night-king.18",
)
