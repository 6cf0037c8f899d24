"""Pages that a game ships, in place of the board that is drawn from its scene."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from moothall.engine.catalogue import Shelf
from moothall.engine.forms import Json
from moothall.engine.views import View


class Advice(NamedTuple):
    """What is shown with a draft of an act. `GAME/advice.html` draws the `detail`."""

    button: str = ""
    detail: Any = None
    takes_dice: bool = False


class Layout(ABC):
    """Offered under the entry point `moothall.layouts`, by its game's id.

    `folder` holds `static/`, and in `templates/GAME` a `page.html` and a `replay.html`, which extend those
    in `layouts`.

    The seat `keeper` may export the game, and imports one by the act `restoring`, whose `state` is JSON text.
    """

    folder: Path
    keeper: str
    restoring: str

    @abstractmethod
    def show(self, view: View, query: Mapping[str, str]) -> dict[str, Any]:
        """The context of the page at an address with that query."""

    def has_character(self, view: View, seat: str) -> bool:
        """Such a seat is meant for somebody in particular, so the table's own invite passes it over."""
        return False

    def needless(self, view: View, act: str, answer: Json) -> Collection[str]:
        """The fields that could make no difference to this draft."""
        return ()

    def advise(self, view: View, seat: str, act: str, answer: Json) -> Advice:
        """It may raise the Refusal that the act would meet."""
        return Advice()


@cache
def layouts() -> dict[str, Layout]:
    return Shelf[Layout]("layout", "moothall.layouts", Layout).found
