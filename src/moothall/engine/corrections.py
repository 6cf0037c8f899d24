"""A host's changes to the position: how games offer them, and what a list of them comes to.

Every Public field of every module can be corrected, unless its game says otherwise. Forms are built from
what a spectator sees, so a correction shows no secret.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import msgspec

from moothall.engine.editing import Edit, Editor, Place, label
from moothall.engine.errors import Refusal
from moothall.engine.forms import Form, Json, read
from moothall.engine.hooks import G, Registry, Signal
from moothall.engine.modules import Module, Rule
from moothall.engine.play import INVARIANTS, SCENE, Play
from moothall.engine.scene import Scene
from moothall.engine.secrecy import deal_again, masked
from moothall.engine.state import Data, Shown

T = TypeVar("T")
MOST_CHANGES = 500
UNPLAYABLE = "The game cannot be played from this position: something that its rules need is missing."


@dataclass(frozen=True)
class Correction:
    """`do(game, answer)` may return what was done, in words. `group` is the title of its module."""

    title: str
    group: str
    offer: Callable[[Any], Form[Any] | None]
    do: Callable[[Any, Any], str | None]


class FieldNote(NamedTuple):
    title: str = ""
    keys: str = ""
    values: str = ""


CORRECTIONS: Registry[Correction] = Registry("corrections", "Corrections with forms of their own.")
FIELD_NOTES: Registry[FieldNote | None] = Registry(
    "field-notes", "How a field is corrected, or None if it is not."
)
KINDS: Registry[Callable[[Any], Sequence[str]]] = Registry("kinds", "The ids of each kind of thing.")
CORRECTED: Signal[Any, []] = Signal("corrected", "After each change, to work out what follows from it.")


def correction(
    module: Module[Any], title: str, offer: Callable[[G], Form[T] | None], *fields: str
) -> Callable[[Callable[[G, T], str | None]], Correction]:
    """Declares a correction with its own form, in place of those made for the module's `fields`."""

    def declare(do: Callable[[G, T], str | None]) -> Correction:
        made = Correction(title, module.title, offer, do)
        module.register(CORRECTIONS, {f"{module.name}.{do.__name__.replace('_', '-')}": made})
        uncorrectable(module, *fields)
        return made

    return declare


def correctable(module: Rule, field: str, title: str = "", *, keys: str = "", values: str = "") -> None:
    """Gives a field its title, and the KINDS of id that it holds, where they cannot be guessed."""
    module.register(FIELD_NOTES, {f"{module.name}.{field}": FieldNote(title, keys, values)})


def uncorrectable(module: Rule, *fields: str) -> None:
    module.register(FIELD_NOTES, {f"{module.name}.{field}": None for field in fields})


def _public(game: Play) -> Iterator[tuple[Module[Any], str, Any]]:
    for module, state in game.states():
        for name, declared in module.declared.items():
            if isinstance(declared, Shown):
                yield module, name, getattr(state, name)


def _kinds(game: Play) -> dict[str, Sequence[str]]:
    """Besides those declared, the keys of any table may be what another field holds."""
    declared = {name: ids(game) for name, ids in game.rules[KINDS].items()}
    tables = {
        f"as in {label(name).lower()}": [key for key in value if isinstance(key, str)]
        for module, name, value in _public(game)
        if isinstance(value, dict) and not declared
    }
    return declared | {"seat": game.rules.seat_ids} | tables


def _of_field(module: Module[Any], name: str, note: FieldNote) -> Correction:
    def edit(game: Play) -> Edit | None:
        state = module.state(game)
        kind = next(field.type for field in msgspec.structs.fields(state) if field.name == name)
        editor, value = Editor(game.rules.words, _kinds(game), note.keys, note.values), getattr(state, name)
        return editor.edit(msgspec.inspect.type_info(kind), value, Place(note.values or name, [value]))

    def do(game: Play, answer: Any) -> str:
        made = edit(game)
        assert made is not None
        value, said = made.apply(answer)
        setattr(module.state(game), name, value)
        return said

    def offer(game: Play) -> Form[Any] | None:
        return made.form if (made := edit(game)) else None

    return Correction(note.title or label(name), module.title, offer, do)


def corrections(game: Play) -> dict[str, Correction]:
    found = dict(game.rules[CORRECTIONS])
    for module, name, _ in _public(game):
        if note := game.rules[FIELD_NOTES].get(key := f"{module.name}.{name}", FieldNote()):
            found.setdefault(key.replace("_", "-"), _of_field(module, name, note))
    return found


class Change(Data):
    correction: str
    answer: Any


class Changes(Data, omit_defaults=True):
    """The answer of a "correct" input. `position` is a whole state to start from, without its secrets."""

    changes: list[Change] = []
    position: Any = None


class Amendment:
    """A game between two steps, as changes are made to it. It is never played on, so it rolls nothing."""

    def __init__(self, game: Play) -> None:
        self.game = game
        self.said: list[str] = []
        self.corrections = corrections(game)
        self._faults_before = self._all_faults()

    def form(self, name: str) -> Form[Any] | None:
        known = self.corrections.get(name)
        return known.offer(masked(self.game, ())) if known else None

    def offers(self) -> list[tuple[str, Correction, Form[Any]]]:
        seen = masked(self.game, ())
        return [(name, each, form) for name, each in self.corrections.items() if (form := each.offer(seen))]

    def make(self, change: Change) -> None:
        if len(self.said) == MOST_CHANGES:
            raise Refusal("A correction may hold at most {most} changes.", most=MOST_CHANGES)
        if (form := self.form(change.correction)) is None:
            raise Refusal("There is no such correction now.")
        known, words = self.corrections[change.correction], self.game.rules.words
        checked = form.check(msgspec.to_builtins(change.answer))
        try:
            said = known.do(self.game, checked)
            CORRECTED.send(self.game)
        except (LookupError, ValueError) as error:
            # A form made from a field's type may offer an id that makes no sense there.
            raise Refusal(UNPLAYABLE) from error
        self.said.append(f"{known.title}: {said or form.say(change.answer, words)}")

    def faults(self) -> list[str]:
        """What the changes have made inconsistent."""
        return [_in_words(self.game, each) for each in self._all_faults() if each not in self._faults_before]

    def _all_faults(self) -> list[str]:
        faults: list[str] = []
        try:
            INVARIANTS.send(self.game, faults)
            SCENE.send(masked(self.game, ()), Scene(), ())
        except Exception:
            # Rules rely on what no invariant spells out, such as every house having an entry.
            return faults or [UNPLAYABLE]
        return list(dict.fromkeys(faults))


def _in_words(game: Play, fault: str) -> str:
    """Invariants are written with ids, for a module's author."""
    words, ids = game.rules.words, {each for kind in _kinds(game).values() for each in kind}

    def named(found: re.Match[str]) -> str:
        return words.name(found[1]) if found[1] in ids else found[1]

    text = re.sub(r"\[(.*?)\]|\(('.*?)\)", lambda found: (found[1] or found[2] or "").replace("'", ""), fault)
    return words.say("{text:raw}", {"text": re.sub(r"([\w-]+)", named, text)})


def amended(game: Play, answer: Json) -> list[str]:
    """Makes all the changes, and says what they were."""
    wanted = read(answer, Changes)
    if wanted.position is not None:
        deal_again(game, "")
    elif not wanted.changes:
        raise Refusal("Nothing has been changed.")
    amendment = Amendment(game)
    for change in wanted.changes:
        amendment.make(change)
    if faults := amendment.faults():
        raise inconsistent(faults)
    return amendment.said


def inconsistent(faults: Sequence[str]) -> Refusal:
    return Refusal(f"The position would be inconsistent. {' '.join(faults)}")
