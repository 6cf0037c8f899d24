"""The `label: value` syntax, which follows from the shape of any form.

A label names each level on the way to a value, as in "Moves 1, To: Riverrun".
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import UNSET

from moothall.engine.forms import Json, Path, at
from moothall.engine.forms.compound import case_key
from moothall.engine.words import capitalised
from moothall.post.edits import NEXT, Edit
from moothall.post.lines import lines_of
from moothall.post.names import NOTHING, Lexicon, Misread, Option, literal, number, quoted, unquoted
from moothall.post.text import EXACT, MISSPELT, find, folded

Shape = dict[str, Json]
ANSWER = "Answer"
_LONGEST_LABEL = 24


class _Part(NamedTuple):
    key: str
    label: str
    shape: Shape


class _Slot(NamedTuple):
    quality: int
    path: Path
    shape: Shape


def _parts(shape: Shape, draft: Json) -> list[_Part]:
    """Until it is known which case of a field applies, each is a part."""
    if shape["shape"] == "assignment":
        return [_Part(key, its["label"], its["form"]) for key, its in shape["keys"].items()]
    parts = []
    for key, field in shape.get("fields", {}).items():
        forms = [field]
        if field["shape"] == "depends":
            chosen, cases = at(draft, (field["on"],)), field["cases"]
            its = None if chosen is UNSET else cases.get(case_key(chosen))
            forms = [its] if its else list(cases.values())
        parts += [_Part(key, form["label"] or capitalised(" ".join(folded(key))), form) for form in forms]
    return parts


def _options(shape: Shape, lexicon: Lexicon) -> tuple[list[Option], str]:
    listed = shape["options"] if "options" in shape else [each for tier in shape["tiers"] for each in tier]
    subject = next((each["subject"].partition(":")[0] for each in listed if each["subject"]), "")
    unique = {repr(each["id"]): each for each in listed}.values()
    return [lexicon.option(each["id"], each["label"]) for each in unique], subject


def names_in(shape: Shape) -> Iterator[str]:
    """Every option and key that the form speaks of."""
    for option in (*shape.get("options", ()), *(each for tier in shape.get("tiers", ()) for each in tier)):
        if type(option["id"]) is str:
            yield option["label"]
    yield from (its["label"] for its in shape.get("keys", {}).values())
    for inner in [part.shape for part in _parts(shape, None)] + ([shape["item"]] if "item" in shape else []):
        yield from names_in(inner)


def has_cases(shape: Shape) -> bool:
    """Whether what some field takes depends on the value of another."""
    inner = [*shape.get("fields", {}).values(), *(its["form"] for its in shape.get("keys", {}).values())]
    inner += [shape["item"]] if "item" in shape else []
    return shape["shape"] == "depends" or any(map(has_cases, inner))


class Labels:
    """Reads lines against one shape. `draft` is what the post's other lines are known to say."""

    def __init__(self, shape: Shape, lexicon: Lexicon, draft: Json = None) -> None:
        self.shape = shape
        self.lexicon = lexicon
        self.draft = draft

    def read(self, text: str, bare: bool, loose: bool = True) -> list[Edit]:
        """Raises Misread. With `bare` a simple form's answer needs no label, and with `loose` no colon."""
        errors: list[Misread] = []
        for label, value, marked in _splits(text, bare, loose):
            try:
                return self._labelled(label, value, marked)
            except Misread as error:
                errors.append(error)
        raise max(errors, key=lambda error: error.telling, default=Misread(""))

    def _labelled(self, label: str, value: str, marked: bool) -> list[Edit]:
        words = folded(label)
        slots = list(self._slots(self.shape, words, (), EXACT))
        for own in (self.shape["label"], ANSWER):
            for size in range(1, len(words) + 1):
                if quality := find(" ".join(words[:size]), {own: True}).quality:
                    slots += self._slots(self.shape, words[size:], (), quality)
        best = max((slot.quality for slot in slots), default=0)
        slots = [slot for slot in slots if slot.quality == best]
        if best < EXACT and words in [folded(area.names[0]) for area in self.lexicon.areas]:
            raise Misread(f"Nothing is asked about {label}.", marked and self.shape["shape"] == "assignment")
        if len({slot.path for slot in slots}) > 1:
            candidates = dict.fromkeys(self._label_of(slot.path) for slot in slots)
            raise Misread(f'"{label[:60]}" could be {" or ".join(candidates)}. Say which.', telling=marked)
        error = Misread("")
        for slot in slots:
            # Anything at all is text, so the label has to be sure.
            if slot.shape["shape"] != "text" or (marked and best > MISSPELT):
                try:
                    return self._value(slot.shape, slot.path, value)
                except Misread as misread:
                    sure = bool(words) and (marked or (best == EXACT and len(folded(value)) <= 3))
                    error = Misread(misread.reason, sure or (misread.telling and not words))
        raise error

    def _slots(self, shape: Shape, words: tuple[str, ...], path: Path, quality: int) -> Iterator[_Slot]:
        if not words:
            yield _Slot(quality, path, shape)
        elif shape["shape"] == "list":
            numbered = re.fullmatch("[1-9][0-9]{0,2}", words[0]) is not None
            place = int(words[0]) - 1 if numbered else 0
            yield from self._slots(shape["item"], words[numbered:], (*path, place), quality)
        elif parts := _parts(shape, at(self.draft, path)):
            names = [(name, n) for n, part in enumerate(parts) for name in (part.label, part.key)]
            for size in range(1, len(words) + 1):
                found = find(" ".join(words[:size]), names)
                keyed = [n for n in found.values if folded(parts[n].key) == words[:size]]
                for part in (parts[n] for n in keyed or found.values):
                    inner = (*path, part.key)
                    yield from self._slots(part.shape, words[size:], inner, min(quality, found.quality))

    def _label_of(self, path: Path) -> str:
        shape, labels = self.shape, []
        for key in path:
            if type(key) is int:
                shape = shape["item"]
            else:
                _, label, shape = next(part for part in _parts(shape, None) if part.key == key)
                labels.append(label)
        return " ".join(labels) or ANSWER

    def _value(self, shape: Shape, path: Path, typed: str) -> list[Edit]:
        kind, nothing = shape["shape"], " ".join(folded(typed)) in NOTHING
        if kind == "text":
            return [Edit(path, unquoted(typed))]
        if kind in ("group", "assignment"):
            if nothing or not _parts(shape, None):
                return [Edit(path, {})]
            labels = ", ".join(dict.fromkeys(part.label for part in _parts(shape, None)))
            raise Misread(f"Give each of these a line of its own: {labels[:200]}.")
        if not typed:
            raise Misread("The value is missing.")
        if kind == "amount":
            return [Edit(path, number(typed))]
        if kind == "list":
            return [Edit(path, [])] if nothing else self._value(shape["item"], (*path, NEXT), typed)
        if kind == "one-of":
            return [Edit(path, self.lexicon.one(typed, *_options(shape, self.lexicon)))]
        chosen = self.lexicon.some(typed, *_options(shape, self.lexicon))
        if NEXT in path:
            return [Edit(path, chosen)]
        return [Edit(path, []), *(Edit((*path, NEXT), each) for each in chosen)]


def _splits(text: str, bare: bool, loose: bool) -> Iterator[tuple[str, str, bool]]:
    """Each way to part a label from a value, and whether the writer marked the place."""
    marks = list(re.finditer(r"\s*(?::|=|->|→|\s[-–—]\s)\s*", text))[:3]
    for mark in marks:
        yield text[: mark.start()], text[mark.end() :], True
    if bare:
        yield "", text, False
    if loose and not marks:
        for gap in list(re.finditer(r" |$", text))[:8]:
            yield text[: gap.start()], text[gap.end() :], False


def written(shape: Shape, answer: Json, lexicon: Lexicon) -> list[str]:
    """Lines that read back as this answer."""
    own = "" if _parts(shape, None) and answer else _name(shape["label"], ANSWER)
    return list(_lines(shape, answer, own, lexicon))


def _lines(shape: Shape, value: Json, label: str, lexicon: Lexicon) -> Iterator[str]:
    kind = shape["shape"]
    if value in ([], {}):
        yield f"{label}: none"
    elif kind == "list":
        for place, item in enumerate(value, 1):
            yield from _lines(shape["item"], item, f"{label} {place}", lexicon)
    elif kind in ("group", "assignment"):
        parts = _parts(shape, value)
        for key, inner in value.items():
            part = next(part for part in parts if part.key == key)
            others = [folded(name) for other in parts if other.key != key for name in other[:2]]
            name = _name("" if folded(part.label) in others else part.label, key)
            yield from _lines(part.shape, inner, f"{label}, {name}" if label else name, lexicon)
    elif kind == "amount":
        yield f"{label}: {value}"
    elif kind == "text":
        yield f"{label}: {value if _survives(value) and unquoted(value) == value else quoted(value)}"
    else:
        options, subject = _options(shape, lexicon)
        items = [value] if kind == "one-of" else value
        yield f"{label}: {', '.join(_option(item, options, subject, lexicon) for item in items)}"


def _name(label: str, otherwise: str) -> str:
    """A label that would be taken for a sentence gives way to the field's own name."""
    plain = re.fullmatch(r"[^\W\d][\w' ]*", label) and len(folded(label)) < _LONGEST_LABEL
    return label if plain else capitalised(" ".join(folded(otherwise)))


def _survives(text: str) -> bool:
    return "[" not in text and [line.text for line in lines_of(f"A: {text}")] == [f"A: {text}"]


def _option(value: Json, options: list[Option], subject: str, lexicon: Lexicon) -> str:
    name = next((option.names[0] for option in options if option.id == value), str(value))
    with suppress(Misread):
        if _survives(name) and lexicon.some(name, options, subject) == [value]:
            return name
    return literal(value)
