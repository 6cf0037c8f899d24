"""Acts: moves that nobody waits for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from moothall.engine.forms import Form


@dataclass(frozen=True)
class Act:
    """`offer(game, seat)` gives the form, or None while the act is not allowed.

    `do(game, seat, answer)` never asks. In mid-step it may change only what rules read afresh, and any
    step that it queues waits for the current one. Whoever can see its effect must be told by an event.
    A page keeps a `rare` act folded away.
    """

    name: str
    title: str
    rule: str
    offer: Callable[[Any, str], Form[Any] | None]
    do: Callable[[Any, str, Any], None]
    rare: bool = False
