"""What goes into a match and what comes out of it."""

from typing import Any, Literal

from msgspec import Struct

from moothall.engine.dice import Draw
from moothall.engine.events import Line, Told
from moothall.engine.state import Frozen
from moothall.engine.words import Words

By = Literal["player", "bot", "timeout", "instruction"]


class Input(Frozen, frozen=True, omit_defaults=True):
    """An answer or an act: besides the state and the dice, the only thing that affects a rule.

    `dice` are real dice that the table entered. The answer of a "back" is the position returned to.
    That of an "end" is the winners that the players agreed on.
    That of a "correct" is the host's changes.
    An "imagine" input exists only in look-ahead copies.
    """

    type: Literal["answer", "act", "back", "correct", "end", "imagine"]
    seat: str
    kind: str
    answer: Any
    actor: str = ""
    question: str = ""
    by: By = "player"
    dice: tuple[int, ...] = ()


class Entry(Frozen, frozen=True, omit_defaults=True):
    """An outcome as history keeps it."""

    input: Input | None
    lines: tuple[Line, ...] = ()
    draws: tuple[Draw, ...] = ()
    revealed: bool = False


class Outcome(Struct):
    """All that followed one input, or the start, until play next waited.

    `revealed` marks one that rolled or showed something, and so can never be taken back.
    """

    input: Input | None
    told: list[Told]
    draws: list[Draw]
    revealed: bool

    def entry(self, words: Words) -> Entry:
        lines = tuple(Line.of(told, words) for told in self.told)
        return Entry(self.input, lines, tuple(self.draws), self.revealed)
