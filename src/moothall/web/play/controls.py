"""The buttons for a draft. Nothing here knows a game: each control follows from the shape of a choice."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import UNSET, structs

from moothall.engine import Words
from moothall.engine.forms import Choice, Json, Path, at
from moothall.engine.scene import Face
from moothall.engine.words import capitalised
from moothall.web.play.desk import Decision, Press, Verb
from moothall.web.play.drafts import Draft, Pick, is_amount, is_listed, is_slot

Look = Literal["chips", "cards", "tokens", "slots", "toggles", "amount", "text", "fixed"]
# A longer one is a sentence, which is hard to read in small capitals.
LONGEST_LEGEND = 30


@dataclass
class Button:
    """`points` is the subject on the map that stands for it. `holds` is what a slot has been given."""

    id: str
    press: str
    face: Face
    points: str = ""
    on: bool = False
    disabled: bool = False
    holds: Face | None = None


@dataclass
class Field:
    """One row of controls. It is `open` while it waits for a pick."""

    look: Look
    label: str
    buttons: list[Button] = field(default_factory=list)
    open: bool = True
    note: str = ""
    hint: str = ""
    value: str = ""
    least: int = 0
    most: int = 0
    press: str = ""

    @property
    def meanings(self) -> list[Face]:
        """What each token does, since its button has no room to say and a finger cannot hover."""
        return [button.face for button in self.buttons if button.face.text] if self.look == "tokens" else []

    @property
    def id(self) -> str:
        return _id(self.press)

    @property
    def excess(self) -> int:
        """Of a text. It is counted rather than cut, so that nothing pasted in is lost."""
        return max(0, len(self.value) - self.most)


class Entry(NamedTuple):
    """One item of a list in words, and the button that takes it out."""

    text: str
    undo: Button | None


def area_of(subject: str) -> str | None:
    kind, _, name = subject.partition(":")
    return name if kind == "area" else None


class Controls:
    """`fields` come before the draft's `entries`, and `further` after them."""

    def __init__(self, decision: Decision, draft: Draft, words: Words) -> None:
        self.decision = decision
        self.draft = draft
        self.words = words
        made = [self._field(choice, value) for choice, value in draft.picks if self._stays(choice)]
        rest = [*self._slots(), *self._assumed(), *map(self._field, self._plain())]
        self.entries = list(self._entries())
        self.fields, self.further = made, rest
        if self.entries:
            # What was picked after the list began is shown after it.
            begun = next((n for n, pick in enumerate(draft.picks) if is_listed(pick.choice)), 0)
            before = sum(self._stays(pick.choice) for pick in draft.picks[:begun])
            self.fields, self.further = made[:before], made[before:] + rest

    @cached_property
    def passes(self) -> str:
        """What confirming now would mean, if it would leave a list empty that could be filled."""
        draft = self.draft
        if self.entries or not draft.ready:
            return ""
        return next((c.decline for c in draft.form.choices(draft.value) if is_listed(c)), "")

    @property
    def entries_label(self) -> str:
        """What a full list is of, since no row is left to say so."""
        labels = {choice.label for choice, _ in self.draft.picks if is_listed(choice)}
        return labels.pop() if len(labels) == 1 and not any(map(is_listed, self.draft.open)) else ""

    @property
    def summary(self) -> list[str]:
        return [part.text for part in self.draft.form.filled(self.draft.value, self.words)]

    @property
    def gist(self) -> str:
        return self.draft.form.gist(self.draft.value, self.words)

    @property
    def presses(self) -> dict[str, str]:
        """Those that concern the whole draft."""
        whole: tuple[Verb, ...] = ("suggest", "clear", "reopen", "keep")
        presses: dict[str, str] = {verb: self.press(verb) for verb in whole}
        if self.draft.ready:
            key = secrets.token_urlsafe(12) if self.decision.act else ""
            presses["confirm"] = Press(self.decision.key, "confirm", (), self.draft.value, key).encoded()
        return presses

    def press(self, verb: Verb, path: Path = (), value: Json = None) -> str:
        return Press(self.decision.key, verb, path, value).encoded()

    def _button(self, face: Face, verb: Verb, path: Path, value: Json = None, points: str = "") -> Button:
        press = self.press(verb, path, value)
        return Button(_id(press), press, face, points)

    @staticmethod
    def _stays(choice: Choice) -> bool:
        """Its options stay in view once one is picked, like radio buttons."""
        return not is_slot(choice) and not is_listed(choice)

    def _plain(self) -> list[Choice]:
        return [c for c in self.draft.open if not is_slot(c) and c is not self.draft.bundle]

    def _face(self, choice: Choice, option: Json) -> Face:
        if option is None:
            return Face("", choice.decline)
        return choice.look(option) if choice.look else self.words.face(choice.subject, option)

    def _about(self, choice: Choice) -> Face:
        kind, _, name = choice.about.partition(":")
        return self.words.face(kind, name)

    def _options(self, choice: Choice, value: Json = UNSET) -> list[Button]:
        buttons = []
        for option in _in_reading_order(choice.options or ()):
            points = f"{choice.subject}:{option}" if type(option) is str else ""
            button = self._button(self._face(choice, option), "pick", choice.path, option, points)
            buttons.append(replace(button, on=value is not UNSET and option == value))
        return buttons

    def _field(self, choice: Choice, value: Json = UNSET) -> Field:
        if choice.options is None:
            text = "" if value is UNSET else value
            press = self.press("pick", choice.path)
            return Field("text", choice.label, value=text, most=choice.longest, press=press)
        if is_amount(choice) and value is not UNSET:
            return self._stepper(choice, value)
        buttons = self._options(choice, value)
        cards = any(button.face.text or button.face.value for button in buttons)
        if value is not UNSET and len(buttons) == 1 and not cards:
            return Field("fixed", choice.label, buttons, open=False)
        return Field("cards" if cards else "chips", choice.label, buttons, open=value is UNSET)

    def _stepper(self, choice: Choice, value: int) -> Field:
        least, most = min(choice.options or ()), max(choice.options or ())
        less = self._button(Face("", "Less", value="−"), "step", choice.path, -1)
        more = self._button(Face("", "More", value="+"), "step", choice.path, 1)
        less.disabled, more.disabled = value == least, value == most
        press = self.press("pick", choice.path)
        return Field(
            "amount", choice.label, [less, more], value=str(value), least=least, most=most, press=press
        )

    def _slots(self) -> Iterator[Field]:
        slots, active = self.draft.slots(), self.draft.active_slot()
        if not slots:
            return
        row = Field("slots", "", hint="" if active else "Tap one to change it.")
        for slot in slots:
            button = self._button(self._about(slot), "focus", slot.path, points=slot.about)
            button.on = active is not None and slot.path == active.path
            given = at(self.draft.value, slot.path)
            button.holds = None if given is UNSET else self._face(slot, given)
            row.buttons.append(button)
        yield row
        if active:
            yield self._palette(active, next(slot for slot in slots if slot.path == active.path))

    def _palette(self, active: Choice, unfilled: Choice) -> Field:
        """Spent tokens are greyed, not removed, so that none moves under the player's finger."""
        left, given = list(active.options or ()), at(self.draft.value, active.path)
        every = [*(unfilled.options or ())]
        every += [option for option in left if option not in every]
        buttons = self._options(structs.replace(active, options=every), given)
        for option, button in zip(_in_reading_order(every), buttons, strict=True):
            button.disabled, button.points = option not in left, ""
        if given is not UNSET and self.draft.can_drop(active.path):
            buttons.append(self._button(Face("", "Take back"), "drop", active.path))
        title, hint = self._about(active).title, "" if given is UNSET else self._face(active, given).text
        if len(active.label) > LONGEST_LEGEND:
            return Field("tokens", title, buttons, note=active.label, hint=hint)
        return Field("tokens", " · ".join(filter(None, [title, active.label])), buttons, hint=hint)

    def _assumed(self) -> Iterator[Field]:
        draft = self.draft
        if draft.bundle:
            yield self._toggles(draft.bundle)
        elif draft.assumed:
            yield self._field(*draft.assumed)

    def _toggles(self, choice: Choice) -> Field:
        draft, seen = self.draft, Counter[str]()
        row = Field("toggles", choice.label)
        for item in draft.pool:
            seen[item] += 1
            on = seen[item] <= draft.toggled.count(item)
            press = self.press("remove" if on else "add", choice.path, item)
            name = _id(f"{self.decision.key} {item} {seen[item]}")
            row.buttons.append(Button(name, press, self._face(choice, item), f"{choice.subject}:{item}", on))
        if draft.bundled is None:
            row.hint = "These cannot go together. Try others." if draft.toggled else "Choose at least one."
        elif not draft.assumed:
            row.press = self.press("pick", choice.path, draft.bundled)
        return row

    def _entries(self) -> Iterator[Entry]:
        draft = self.draft
        folded = [choice.path for choice, _ in draft.picks if choice.folds]
        # A part may sum up a list that lies inside it, as a ransom does its hostages.
        lists = [choice.path for choice, _ in draft.picks if is_listed(choice) and not choice.folds]
        folded += [path[:depth] for path in lists for depth in range(len(path))]
        for part in draft.form.filled(draft.value, self.words):
            if part.path not in folded and not any(type(key) is int for key in part.path):
                continue
            inner = [p for p in draft.picks if p.choice.path[:-1] == part.path and not p.choice.folds]
            text = self._movement(inner) if any(p.choice.subject == "area" for p in inner) else part.text
            if any(c.needed and c.subject == "area" and c.path[:-1] == part.path for c in draft.open):
                text += " to …"
            face = next((self._face(*p) for p in draft.picks if p.choice.path == part.path), Face("", text))
            undo = replace(self._button(face, "drop", part.path, points=face.subject), on=True)
            yield Entry(text, undo if draft.can_drop(part.path) else None)

    def _movement(self, picks: list[Pick]) -> str:
        """Such as "2 footmen to Riverrun", or "Pyke: ship to Ironman's Bay"."""
        start = picks[0].value if picks[0].choice.subject == "area" else None
        parts = [f"{self.words.name(start)}:"] if start else []
        for choice, value in picks[bool(start) :]:
            if choice.subject != "area":
                parts.append(self.words.name(value))
            elif value != start:
                parts.append(f"to {self.words.name(value)}")
        return capitalised(" ".join(parts).rstrip(":"))


def _in_reading_order(options: Sequence[Json]) -> list[Json]:
    """A form puts its default first, but Yes and No must not change places from one question to the next."""
    if all(isinstance(option, int) for option in options):
        return sorted(options, key=lambda option: -option if isinstance(option, bool) else option)
    return sorted(options, key=lambda option: option is None)


def _id(name: str) -> str:
    """The same from one rendering to the next, so that a button keeps the keyboard's focus."""
    return "b" + hashlib.sha256(name.encode()).hexdigest()[:10]
