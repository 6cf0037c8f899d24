"""What the rules say about talk. The words themselves are no part of a game: the server keeps them."""

from typing import Any

from moothall.engine.hooks import Filter
from moothall.engine.state import Frozen


class Ration(Frozen, frozen=True):
    """A seat may send so many `messages` for as long as `period` stays the same. 0 closes the talk.

    `reason` is a sentence for the player, and `length` the most characters in a message.
    """

    messages: int | None = None
    reason: str = ""
    rule: str = ""
    period: str = ""
    length: int = 2000


TALK: Filter[Any, Ration, [str, tuple[str, ...]]] = Filter(
    "talk", "How much a seat may say in private to some others or, if none are named, to the whole table."
)
CIRCLES: Filter[Any, list[tuple[str, ...]], [str]] = Filter(
    "circles", "The groups of seats, such as a meeting, in which a seat is offered a private thread."
)
