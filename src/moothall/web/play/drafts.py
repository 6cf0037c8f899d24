"""A draft as a player works on it: what has been picked, what can be picked next, and each way to edit it."""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from typing import Any, NamedTuple

from msgspec import UNSET, Struct

from moothall.engine.forms import Choice, Form, Json, Path, at, mended, put, without
from moothall.engine.forms.simple import among


class Sketch(Struct, omit_defaults=True):
    """What the browser keeps of one decision. It comes back untrusted, and is mended before use."""

    draft: Json = UNSET
    focus: Path | None = None
    toggled: list[str] | None = None


class Pick(NamedTuple):
    choice: Choice
    value: Json


def is_slot(choice: Choice) -> bool:
    """One of several like places, each belonging to something: an area's order."""
    return bool(choice.about and choice.options) and choice.path[-1:] == (choice.about.partition(":")[2],)


def is_bundle(choice: Choice) -> bool:
    """Its options are sets of things, such as the units that move together."""
    return bool(choice.options) and all(type(option) is list for option in choice.options or ())


def is_listed(choice: Choice) -> bool:
    return choice.folds or any(type(key) is int for key in choice.path)


def is_amount(choice: Choice) -> bool:
    return choice.subject == "amount" and bool(choice.options)


def _offers(choice: Choice, value: Json) -> bool:
    return type(value) is str if choice.options is None else among(value, choice.options)


def _trail(form: Form[Any], wanted: Json) -> list[Pick]:
    """The picks that lead to as much of a draft as the form allows."""
    picks: list[Pick] = []
    draft = form.blank()
    while choice := next((c for c in form.choices(draft) if _offers(c, at(wanted, c.path))), None):
        picks.append(Pick(choice, at(wanted, choice.path)))
        draft = put(draft, choice.path, deepcopy(picks[-1].value))
    return picks


def _built(form: Form[Any], picks: Iterable[Pick]) -> Json:
    draft = form.blank()
    for choice, value in picks:
        draft = put(draft, choice.path, deepcopy(value))
    return draft


def _with(draft: Json, path: Path, value: Json) -> Json:
    return put(deepcopy(draft), path, deepcopy(value))


def _fills_itself(choice: Choice) -> bool:
    return choice.needed and (choice.options is None or len(choice.options) == 1 or is_amount(choice))


def _settled(form: Form[Any], wanted: Json) -> Json:
    """Takes each sole option, and starts amounts and texts at their defaults."""
    draft = mended(form, wanted)
    while choice := next(filter(_fills_itself, form.choices(draft)), None):
        value = choice.options[0] if choice.options else ""
        if is_amount(choice):
            usual = at(form.default(), choice.path) if choice.usual is None else choice.usual
            value = usual if _offers(choice, usual) else value
        draft = _with(draft, choice.path, value)
    return draft


def spelt_out(form: Form[Any], answer: Json) -> Json:
    """A program's answer as a finished draft. It may leave out parts that a page asks for."""
    draft = mended(form, answer)
    while choice := next((choice for choice in form.choices(draft) if choice.needed), None):
        usual = at(form.default(), choice.path)
        value = usual if _offers(choice, usual) else choice.options[0] if choice.options else ""
        draft = _with(draft, choice.path, value)
        while given := next((c for c in form.choices(draft) if _offers(c, at(answer, c.path))), None):
            draft = _with(draft, given.path, at(answer, given.path))
    return draft


class Draft:
    """`open` holds the choices to show.

    To save a tap, one choice may be `assumed`: a bundle as it is toggled, or an optional sole option.
    The choices that would follow it are then open at once, and picking one of them takes both.
    """

    def __init__(self, form: Form[Any], sketch: Sketch) -> None:
        self.form = form
        self.value = _settled(form, sketch.draft)
        self.picks = _trail(form, self.value)
        self.open = list(form.choices(self.value))
        self.ready = not any(choice.needed for choice in self.open)
        self.focus = sketch.focus
        self.bundle = next(filter(is_bundle, self.open), None)
        self.toggled = self._toggled(sketch.toggled)
        self.assumed: Pick | None = None
        self.following: list[Choice] = []
        self._look_ahead()

    def _toggled(self, wanted: list[str] | None) -> list[str]:
        if wanted is None:
            return list(self.bundle.options[0]) if self.bundle and self.bundle.options else []
        return list((Counter(wanted) & Counter(self.pool)).elements())

    @property
    def pool(self) -> list[str]:
        """Everything that some option of the bundle holds."""
        pool: Counter[str] = Counter()
        for option in (self.bundle.options or ()) if self.bundle else ():
            pool |= Counter(option)
        return list(pool.elements())

    @property
    def bundled(self) -> list[str] | None:
        """The option that the toggles spell, if there is one."""
        options = (self.bundle.options or ()) if self.bundle else ()
        return next((option for option in options if Counter(option) == Counter(self.toggled)), None)

    def _look_ahead(self) -> None:
        if self.bundle:
            lead = None if self.bundled is None else Pick(self.bundle, self.bundled)
        else:
            lead = next((Pick(c, c.options[0]) for c in self.open if c.options and len(c.options) == 1), None)
        if lead is None:
            return
        path, known = lead.choice.path, [choice.path for choice in self.open]
        after = self.form.choices(_with(self.value, path, lead.value))
        self.following = [c for c in after if c.needed and c.path[:-1] == path[:-1] and c.path not in known]
        if self.following:
            self.assumed = lead
            self.open = [
                c for choice in self.open for c in (self.following if choice is lead.choice else [choice])
            ]

    def slots(self) -> list[Choice]:
        """In an order that does not change as they are filled."""
        places = [*self.form.choices(self.form.blank()), *(pick.choice for pick in self.picks), *self.open]
        present = {choice.path for choice in (*self.open, *(pick.choice for pick in self.picks))}
        first: dict[Path, Choice] = {}
        for choice in places:
            if is_slot(choice) and choice.path in present:
                first.setdefault(choice.path, choice)
        return list(first.values())

    def active_slot(self) -> Choice | None:
        """The slot being filled, with what could go there if it were empty."""
        paths = [slot.path for slot in self.slots()]
        focus = paths[0] if len(paths) == 1 else self.focus
        if focus and focus in paths:
            emptied = without(self.form, self.value, focus)
            return next((choice for choice in self.form.choices(emptied) if choice.path == focus), None)
        return next(filter(is_slot, self.open), None)

    def can_drop(self, path: Path) -> bool:
        """What filled itself would only do so again."""
        return any(choice.path[: len(path)] == path and not _fills_itself(choice) for choice, _ in self.picks)

    @property
    def untouched(self) -> bool:
        return bool(self.value == _settled(self.form, UNSET))

    # Edits. Each gives the sketch to keep, and one that no longer fits leaves the draft as it is.

    def picked(self, path: Path, value: Json) -> Sketch:
        for choice in self.open:
            if choice.path == path and _offers(choice, value):
                lead = [self.assumed] if self.assumed and choice in self.following else []
                return Sketch(_built(self.form, [*self.picks, *lead, Pick(choice, value)]))
        for place, (choice, old) in enumerate(self.picks):
            if choice.path == path and old != value and _offers(choice, value):
                # Entries of a list rest on what came before them: other units march from another area.
                # Those that fold outlast any change but that of a place, as far as they still fit.
                later = [
                    pick
                    for pick in self.picks[place + 1 :]
                    if not is_listed(pick.choice) or (pick.choice.folds and choice.subject != "area")
                ]
                return Sketch(_built(self.form, [*self.picks[:place], Pick(choice, value), *later]))
        slot = self.active_slot()
        if slot and slot.path == path and _offers(slot, value):
            return Sketch(_with(self.value, path, value))
        return Sketch(self.value)

    def stepped(self, path: Path, by: int) -> Sketch:
        for choice, value in self.picks:
            if choice.path == path and is_amount(choice):
                return self.picked(path, value + by)
        return Sketch(self.value)

    def dropped(self, path: Path) -> Sketch:
        rest = without(self.form, self.value, path)
        siblings, place = at(self.value, path[:-1]), path[-1] if path else None
        if type(siblings) is list and type(place) is int:
            closed_up = at(_settled(self.form, rest), path[:-1])
            if type(closed_up) is list and len(closed_up) == len(siblings):
                # The gap would fill itself, as in a ranking, so everything after it goes too.
                rest = _with(self.value, path[:-1], siblings[:place])
        return Sketch(rest, focus=path)

    def focused(self, path: Path) -> Sketch:
        return Sketch(self.value, focus=path)

    def switched(self, item: str, on: bool) -> Sketch:
        change = Counter([item])
        toggled = Counter(self.toggled) + change if on else Counter(self.toggled) - change
        return Sketch(self.value, toggled=list(toggled.elements()))
