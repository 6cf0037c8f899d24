"""Events whose facts are all plain words and numbers, because the names in them are the table's own."""

from string import Formatter
from typing import Any

from msgspec import defstruct, structs

from moothall.engine import Event, Words
from moothall.engine.events import Weight
from moothall.engine.words import capitalised, joined
from moothall.games.knights.base import base
from moothall.games.knights.play import Knights
from moothall.games.knights.state import REFEREE


class _Said(Event, frozen=True):
    def sentence(self, words: Words) -> str:
        return capitalised(self.template.format_map(structs.asdict(self)))


def _fact(value: Any) -> str | int:
    if isinstance(value, list):
        return joined([str(_fact(each)) for each in value])
    return value if isinstance(value, str | int) else str(value.name)


class Saying:
    """Declares an event with a field for each blank in its template. Calling it tells the table."""

    def __init__(self, name: str, template: str, rule: str = "", weight: Weight = "plain") -> None:
        blanks = dict.fromkeys(blank for _, blank, _, _ in Formatter().parse(template) if blank)
        event: Any = defstruct(name, list(blanks), bases=(_Said,), frozen=True)
        self.event = base.event(template, rule, weight)(event)

    def __call__(self, game: Knights, secret: bool = False, **facts: Any) -> None:
        """Anything with a name stands for it. A `secret` reaches only the Referee."""
        event = self.event(**{name: _fact(value) for name, value in facts.items()})
        if secret:
            game.confide(event, REFEREE)
        else:
            game.announce(event)


def aside(*remarks: str | bool | None) -> str:
    """Those of the remarks that apply, in brackets."""
    made = [remark for remark in remarks if isinstance(remark, str) and remark]
    return f" ({', '.join(made)})" if made else ""
