"""Letters: players' own words inside moves, which stay private even in the record of a finished game.

A rule may look at whether a letter is blank and at nothing else in it, so a game replays without them.
"""

import hmac
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from moothall.engine.events import Line
from moothall.engine.forms import Json
from moothall.engine.hooks import Registry
from moothall.engine.inputs import Entry, Input
from moothall.engine.ruleset import RuleSet
from moothall.engine.secrecy import drop_private

LETTERS: Registry[str] = Registry(
    "letters", 'For a question or act, the field of its answer that holds a letter, at any depth ("": all).'
)
HASH = "salted-hash"
WITHHELD = "A letter, which the record does not show."
# No character from here on is blank, or half of a pair.
_FIRST_STAND_IN = 0x10000


def without_letters(rules: RuleSet, entries: Iterable[Entry], salt: bytes) -> Iterator[Entry]:
    """The salt must stay secret, or short letters could be guessed. No two hashes are alike."""
    latest: dict[str, str] = {}
    count = 0

    def hashed(text: Json, repeats: bool) -> Json:
        nonlocal count
        if type(text) is not str or not text.strip():
            return text
        if not (repeats and text in latest):
            count += 1
            latest[text] = hmac.new(salt, f"{count} {text}".encode(), "sha256").hexdigest()
        return {HASH: latest[text]}

    def hidden(given: Input) -> Input:
        if given.type == "correct":
            return _without_private_state(rules, given)
        # A standing instruction's answer replays only if it is seen to be the one that was set.
        return _with_letters(rules, given, lambda text: hashed(text, given.by == "instruction"))

    for entry in entries:
        lines = tuple(map(withheld, entry.lines))
        yield replace(entry, input=entry.input and hidden(entry.input), lines=lines)


def with_stand_ins(rules: RuleSet, entries: Iterable[Entry]) -> Iterator[Entry]:
    """A record's moves as they can be made again: each hash becomes a letter of one character."""
    characters: dict[str, str] = {}

    def stand_in(letter: Json) -> Json:
        if type(letter) is not dict or list(letter) != [HASH]:
            return letter
        return characters.setdefault(str(letter[HASH]), chr(_FIRST_STAND_IN + len(characters)))

    for entry in entries:
        yield replace(entry, input=entry.input and _with_letters(rules, entry.input, stand_in))


def withheld(line: Line) -> Line:
    return replace(line, text=WITHHELD, data=None) if line.is_letter else line


def _with_letters(rules: RuleSet, given: Input, change: Callable[[Json], Json]) -> Input:
    if (field := rules[LETTERS].get(given.kind)) is None:
        return given

    def changed(part: Json) -> Json:
        if type(part) is dict:
            return {key: change(item) if key == field else changed(item) for key, item in part.items()}
        return [changed(item) for item in part] if type(part) is list else part

    return replace(given, answer=changed(given.answer) if field else change(given.answer))


def _without_private_state(rules: RuleSet, given: Input) -> Input:
    """Adopting a position drops what is Private in it, so the game is the same without."""
    position: Any = given.answer.get("position") if type(given.answer) is dict else None
    if position is None:
        return given
    try:
        root = rules.decode(msgspec.json.encode(position))
    except msgspec.DecodeError:
        # It was stored under other rules, so there is no telling what in it is private.
        return replace(given, answer=given.answer | {"position": None})
    drop_private(rules.game.play(rules, root), "")
    return replace(given, answer=given.answer | {"position": msgspec.json.decode(msgspec.json.encode(root))})
