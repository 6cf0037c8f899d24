"""What a bot is, what it may look at, and the one that can play any game."""

from abc import ABC, abstractmethod
from functools import cache
from random import Random
from typing import Any

from moothall.engine import Match, Question, Shelf, View
from moothall.engine.asides import Aside
from moothall.engine.forms import Form, Json, random_answer


class Lookout:
    """All that one seat may learn from a match."""

    def __init__(self, match: Match, seat: str) -> None:
        self._match = match
        self._seat = seat

    def view(self) -> View:
        return self._match.view(self._seat)

    def form(self, question: Question[Any]) -> Form[Any]:
        """The question's form, built again from what the seat may see."""
        return self.view().own_copy(question).form

    def imagine(self, seed: str | int) -> Match:
        return self._match.imagine(self._seat, seed)


class Bot(ABC):
    """The same seed and the same views give the same answers.

    One that is `faithful` should break no treaty. A table may ask that of a bot that stands in for a person.
    """

    faithful = False

    def __init__(self, seed: str | int) -> None:
        self.random = Random(seed)

    @abstractmethod
    def answer(self, question: Question[Any], lookout: Lookout) -> Json: ...

    def aside(self, aside: Aside, lookout: Lookout) -> Json:
        """The answer with which to make an act that nobody waits for, or None to leave it."""
        return aside.default


class RandomBot(Bot):
    def answer(self, question: Question[Any], lookout: Lookout) -> Json:
        return random_answer(question.form, self.random.random)

    def aside(self, aside: Aside, lookout: Lookout) -> Json:
        form = lookout.view().form_of(aside.act)
        return random_answer(form, self.random.random) if form else aside.default


@cache
def bots(game: str) -> Shelf[type[Bot]]:
    return Shelf("bot", f"moothall.{game}.bots", type, {"random": RandomBot})


def next_answer(bot: Bot, match: Match, question: Question[Any]) -> Json:
    return bot.answer(question, Lookout(match, question.seat))
