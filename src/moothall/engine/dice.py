"""Dice that anyone can check afterwards.

A draw is a keyed hash of its purpose and of how often that purpose has come up, so no player can
steer one roll by using up others.
"""

import hashlib
import math
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from moothall.engine.errors import Refusal

T = TypeVar("T")
Script = Mapping[str, Sequence[Any]]


class Luck(Struct, frozen=True, forbid_unknown_fields=True):
    """The table's secret, and the phrases that players added after its commitment was published."""

    secret: str
    phrases: tuple[str, ...] = ()

    @classmethod
    def fresh(cls) -> "Luck":
        return cls(secrets.token_hex(32))

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.secret.encode()).hexdigest()

    @property
    def key(self) -> bytes:
        parts = (hashlib.sha256(part.encode()).digest() for part in (self.secret, *self.phrases))
        return hashlib.sha256(b"".join(parts)).digest()


class Draw(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One roll of a die with `size` faces, or one shuffle of `size` things."""

    purpose: str
    count: int
    method: Literal["roll", "shuffle"]
    size: int
    result: tuple[int, ...]
    entered: bool = False


def outcome(key: bytes, purpose: str, count: int, method: str, size: int) -> tuple[int, ...]:
    """A face from 1 to `size`, or an order of the places from 0."""
    if method == "roll":
        return (_below(size, key, purpose, count) + 1,)
    number = _below(math.factorial(size), key, purpose, count)
    left, order = list(range(size)), []
    while left:
        number, place = divmod(number, len(left))
        order.append(left.pop(place))
    return tuple(order)


def _below(bound: int, key: bytes, purpose: str, count: int) -> int:
    width = bound.bit_length() // 8 + 8
    # Numbers in the last, partial run of `bound` would favour low results, so they are drawn again.
    fair = 256**width - 256**width % bound
    attempt = 0
    while True:
        digest = hashlib.shake_256(key + f"{purpose}|{count}|{attempt}".encode()).digest(width)
        if (number := int.from_bytes(digest)) < fair:
            return number % bound
        attempt += 1


class Counts(Struct, forbid_unknown_fields=True):
    """How often each purpose has come up. Purposes name the turn, so only this turn's are kept."""

    turn: int = 0
    used: dict[str, int] = {}


class Dice:
    """`script` fixes outcomes in tests: `kind/subject` gives that purpose's outcomes within a turn."""

    def __init__(self, key: bytes, counts: Counts, script: Script | None = None) -> None:
        self.key = key
        self.script = script or {}
        self.entered: list[int] = []
        self.draws: list[Draw] = []
        self._counts = counts

    def begin_turn(self, turn: int) -> None:
        if turn != self._counts.turn:
            self._counts.turn = turn
            self._counts.used.clear()

    def roll(self, sides: int, kind: str, subject: str = "") -> int:
        purpose, count, scripted = self._next(kind, subject)
        entered = bool(self.entered)
        if entered:
            face = self.entered.pop(0)
            if not 1 <= face <= sides:
                raise Refusal("A die with {sides} faces cannot show {face}.", sides=sides, face=face)
        else:
            face = scripted or outcome(self.key, purpose, count, "roll", sides)[0]
        self.draws.append(Draw(purpose, count, "roll", sides, (face,), entered))
        return face

    def fraction(self) -> float:
        """From 0 up to 1, for making up choices in an imagined match."""
        return (self.roll(2**32, "imagine") - 1) / 2**32

    def shuffled(self, items: Sequence[T], kind: str, subject: str = "") -> list[T]:
        """A scripted shuffle lists the items that end up on top."""
        purpose, count, scripted = self._next(kind, subject)
        order = outcome(self.key, purpose, count, "shuffle", len(items))
        self.draws.append(Draw(purpose, count, "shuffle", len(items), order))
        shuffled = [items[place] for place in order]
        for item in scripted or ():
            shuffled.remove(item)
        return [*(scripted or ()), *shuffled]

    def _next(self, kind: str, subject: str) -> tuple[str, int, Any]:
        name = f"{kind}/{subject}" if subject else kind
        count = self._counts.used.get(name, 0)
        self._counts.used[name] = count + 1
        scripted = self.script.get(name, ())
        return f"{self._counts.turn}/{name}", count, scripted[count] if count < len(scripted) else None
