"""From a typed name to the thing meant, or to the reason why that cannot be told."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import msgspec

from moothall.engine import NAMES, PLURALS, View
from moothall.engine.forms import Json
from moothall.engine.words import joined
from moothall.post.text import EXACT, MISSPELT, Found, find, folded

NOTHING = ("none", "nothing", "nobody", "no one", "pass", "decline", "no")
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OTHER_NAMES = {None: NOTHING, True: ("yes", "y", "aye", "yes please"), False: ("n", "nay", *NOTHING)}
_MOST_LISTED = 8
_MOST_COPIES = 200


class Misread(Exception):
    """A line cannot be read this way. If it is `telling`, the line was surely meant this way."""

    def __init__(self, reason: str, telling: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.telling = telling


class Option(NamedTuple):
    """`names` begins with the one to show."""

    id: Json
    names: tuple[str, ...]


class Lexicon:
    """`strayed` counts the places that were named although they were not among the options.

    `lookups` counts the names tried, which is most of the work of reading.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self.words = view.rules.words
        self.strayed = self.lookups = 0

    @cached_property
    def areas(self) -> list[Option]:
        return self.options("area", self.view.scene().ground)

    def options(self, subject: str, ids: Iterable[Json]) -> list[Option]:
        return [self.option(key, self.words.face(subject, key).title) for key in ids]

    def option(self, key: Json, label: str) -> Option:
        if key is None or type(key) is bool:
            return Option(key, (label, *_OTHER_NAMES[key]))
        plural = self.view.rules[PLURALS].get(key) if type(key) is str else None
        return Option(key, (label, *([plural] if plural else ())))

    def one(self, typed: str, options: Sequence[Option], subject: str = "") -> Json:
        """A place that is not on offer is still that place, so that the rules can say why it will not do."""
        self.lookups += 1
        for option in options:
            if typed == literal(option.id) or (unquoted(typed) == option.id and typed.startswith('"')):
                return option.id
        found = _found(typed, options)
        if found.quality < EXACT and subject == "area":
            anywhere = _found(typed, self.areas)
            if anywhere.quality > found.quality or anywhere.quality == MISSPELT:
                self.strayed += anywhere.values != found.values
                found, options = anywhere, self.areas
        elif found.quality == MISSPELT and folded(typed) in map(folded, self.view.rules[NAMES].values()):
            found = Found([], 0)
        if len(found.values) == 1:
            return options[found.values[0]].id
        if found.values:
            candidates = _listed([options[place] for place in found.values])
            raise Misread(f'"{typed[:60]}" could be {candidates}. Say which.', telling=True)
        choices = f" Choose {_listed(options)}." if options else ""
        raise Misread(f'"{typed[:60]}" is not one of the choices.{choices}')

    def some(self, typed: str, options: Sequence[Option], subject: str = "") -> list[Json]:
        """Such as "2 footmen and a knight"."""
        if " ".join(folded(typed)) in NOTHING and _found(typed, options).quality < EXACT:
            return []
        parts = re.split(r"(\s*(?:[,;&>]|\s\+\s|\band\b|\bthen\b)[\s,]*(?:and\b)?\s*)", typed, flags=re.I)
        chosen: list[Json] = []
        whole = {folded(name) for option in options for name in option.names}
        while parts:
            # A name may itself hold a comma.
            spans = range(min(len(parts), 7), 1, -1)
            span = next((n for n in spans if n % 2 and folded("".join(parts[:n])) in whole), 1)
            if name := "".join(parts[:span]):
                count, name = (1, name) if _found(name, options).quality == EXACT else _counted(name)
                chosen += [self.one(name, options, subject)] * count
            parts = parts[span + 1 :]
        return chosen


def seat_names(view: View) -> dict[str, list[str]]:
    """All that the game calls each seat, the fullest name first."""
    names = {seat.id: [seat.name] for seat in view.rules.seats}
    for faction in view.scene().factions:
        # A vassal's name is not its commander's, so a faction counts only if it bears the seat's arms.
        for seat in view.rules.seats:
            if faction.id == seat.id or (seat.art and faction.art == seat.art):
                names[seat.id].append(faction.name)
    return {seat: [max(its[1:] or its, key=len), *its] for seat, its in names.items()}


def _found(typed: str, options: Sequence[Option]) -> Found[int]:
    """By place among the options. What the page calls a thing counts first, and its id last."""
    shown = find(typed, [(option.names[0], place) for place, option in enumerate(options)])
    if shown.quality == EXACT:
        return shown
    found = find(typed, [(name, place) for place, option in enumerate(options) for name in option.names])
    if found.quality > MISSPELT:
        return found
    by_id = find(typed, [(str(option.id), place) for place, option in enumerate(options)])
    return by_id if by_id.quality > found.quality else found


def _listed(options: Sequence[Option]) -> str:
    shown = [option.names[0] for option in options]
    names = [
        f"{name} ({literal(option.id)})" if shown.count(name) > 1 else name
        for name, option in zip(shown, options, strict=True)
    ]
    more = len(names) - _MOST_LISTED
    return joined([*names[:_MOST_LISTED], f"one of {more} more"] if more > 1 else names, "or")


def _counted(typed: str) -> tuple[int, str]:
    before = re.fullmatch(rf"(?i)(\d{{1,4}}(?!\d)|(?:{'|'.join(NUMBERS)})\b) ?(?:[x×] )?(.+)", typed)
    after = re.fullmatch(r"(.+?) [x×] ?(\d{1,4})", typed)
    count, name = before.groups() if before else after.groups()[::-1] if after else ("1", typed)
    if number(count) > _MOST_COPIES:
        raise Misread(f'"{typed[:60]}" is too many.')
    return number(count), name


def number(typed: str) -> int:
    """A unit may follow it, as in "3 power"."""
    words = folded(typed)
    if words and len(words) <= 3 and all(word.isalpha() and word not in NUMBERS for word in words[1:]):
        if re.fullmatch("[+-]?[0-9]{1,9}", words[0]):
            return int(words[0])
        if words[0] in NUMBERS or words in (("none",), ("nothing",)):
            return NUMBERS.index(words[0]) if words[0] in NUMBERS else 0
    raise Misread(f'"{typed[:60]}" is not a whole number.')


def literal(key: Json) -> str:
    """An option as it can be typed when its name would not tell it from another."""
    return quoted(key) if type(key) is str else msgspec.json.encode(key).decode()


def quoted(text: str) -> str:
    """In a form that neither markup nor tidying can change."""

    def escaped(found: re.Match[str]) -> str:
        pairs = found[0].encode("utf-16-be").hex(" ", 2)
        return "".join(f"\\u{pair}" for pair in pairs.split())

    return '"' + re.sub("[^A-Za-z0-9]", escaped, text) + '"'


def unquoted(typed: str) -> str:
    if len(typed) < 2 or not typed[0] == typed[-1] == '"':
        return typed
    try:
        return msgspec.json.decode(typed, type=str)
    except msgspec.DecodeError:
        return typed[1:-1]
