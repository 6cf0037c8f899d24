"""Turns ids into names and templates into sentences, only when somebody reads them."""

from __future__ import annotations

import itertools
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from string import Formatter
from typing import TYPE_CHECKING, Any

from moothall.engine.errors import Refusal
from moothall.engine.hooks import Registry, Term
from moothall.engine.scene import Face

if TYPE_CHECKING:
    from moothall.engine.ruleset import RuleSet

NAMES: Registry[str] = Registry("names", "What players call each id.")
PLURALS: Registry[str] = Registry("plurals", "The plural of each id that is counted in lists.")
CAUSES: Registry[str] = Registry(
    "causes", "The rule that an event or a question cites if this id is its cause."
)
FACES: Registry[Callable[[RuleSet, str], Face]] = Registry(
    "faces", "For each kind of subject, how one of them looks as a card or an option."
)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(parts: list[str], last: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def percent(chance: Fraction) -> str:
    """Only a certainty reads as 0% or 100%."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def is_among(name: str, names: Iterable[str]) -> bool:
    """Whatever its letter case, and however its accents are encoded."""

    def folded(text: str) -> str:
        return unicodedata.normalize("NFKC", text).casefold()

    return folded(name) in map(folded, names)


def unlike(name: str, taken: list[str]) -> str:
    """The name itself, or with the first number that sets it apart."""
    names = (name + (f" {number}" if number > 1 else "") for number in itertools.count(1))
    return next(name for name in names if not is_among(name, taken))


class Words(Formatter):
    """In a template, `{area}` gives a name, `{units}` a list, and `{text:raw}` the value as it is."""

    def __init__(self, rules: RuleSet) -> None:
        self.causes = rules[CAUSES]
        self._names = rules[NAMES]
        self._plurals = rules[PLURALS]
        self._looks = {
            subject: lru_cache(1024)(partial(look, rules)) for subject, look in rules[FACES].items()
        }

    def say(self, template: str, details: Mapping[str, Any]) -> str:
        return capitalised(self.vformat(template, (), details))

    def reason(self, refusal: Refusal) -> str:
        """A reason without details is no template, so it may quote a player's braces."""
        return self.say(refusal.reason, refusal.details) if refusal.details else capitalised(refusal.reason)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "raw":
            return str(value)
        if format_spec == "or":
            return joined([self.name(item) for item in value], "or")
        return format(value, format_spec) if format_spec else self.name(value)

    def name(self, value: Any) -> str:
        match value:
            case None:
                return "none"
            case bool():
                return "yes" if value else "no"
            case str():
                return self._names.get(value, value)
            case list() | tuple():
                return self.listing(value)
            case _:
                return str(value)

    def listing(self, items: Iterable[Any]) -> str:
        """Such as "2 footmen and 1 knight", or "Stark, Tyrell and Martell"."""
        parts = []
        for item, count in Counter(items).items():
            if item in self._plurals:
                parts.append(f"{count} {self._plurals[item] if count > 1 else self.name(item)}")
            else:
                parts.append(self.name(item) + (f" ×{count}" if count > 1 else ""))
        return joined(parts) or "nothing"

    def term(self, term: Term) -> str:
        label = capitalised(self.name(term.source))
        return f"{label}: {self.listing(term.detail)}" if term.detail else label

    def face(self, subject: str, option: Any) -> Face:
        look = self._looks.get(subject)
        if look and isinstance(option, str):
            return look(option)
        return Face(f"{subject}:{option}", capitalised(self.name(option)))
