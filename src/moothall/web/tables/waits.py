"""What a table is waiting for: the answers to questions, and in a game of acts, the acts that are owed."""

from typing import Any

import msgspec

from moothall.engine import Match, Question
from moothall.engine.play import OWED, Owed

Wait = Question[Any] | Owed


def waits(match: Match) -> dict[str, Wait]:
    """By a key that stays the same for as long as the wait lasts."""
    owed = [] if match.ending else OWED.apply(match.driver.game, [])
    found: dict[str, Wait] = {question.id: question for question in match.questions}
    return found | {msgspec.json.encode(each).decode(): each for each in owed}


def is_answerable(wait: Wait) -> bool:
    """Some things, such as a Referee's judgement, no program can do for a person."""
    return not isinstance(wait, Owed) or bool(wait.act)
