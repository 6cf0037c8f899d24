"""A game's own ways to do without a seat, so that a table can offer them once the seat has no player."""

from typing import NamedTuple

from moothall.engine.forms import Json
from moothall.engine.hooks import Registry


class Farewell(NamedTuple):
    """The `answer` with which the act leaves. `wording` follows "proposes to", and names the `{seat}`."""

    answer: Json
    wording: str


FAREWELLS: Registry[Farewell] = Registry("farewells", "The acts by which a seat leaves the game, by name.")
