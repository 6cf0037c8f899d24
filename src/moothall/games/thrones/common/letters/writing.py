"""The form on which a house writes all of a round's letters at once."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import UNSET

from moothall.engine import Refusal, Words
from moothall.engine.forms import Choice, Depends, Filled, Form, Group, Json, OneOf, Text
from moothall.engine.forms.form import under
from moothall.engine.forms.simple import expect

SHEETS = ("first", "second", "third", "fourth", "fifth")


class Sheet(Group):
    """One letter, which may be left unwritten."""

    def __init__(self, label: str, recipients: Sequence[str], longest: int) -> None:
        to = OneOf([None, *recipients], "house", "To", "Nobody")
        text = Depends("to", dict.fromkeys(recipients, Text(longest, "Text")))
        super().__init__({"to": to, "text": text}, label)

    def choices(self, draft: Json) -> Iterator[Choice]:
        for choice in super().choices(draft):
            choice.needed = choice.path != ("to",)
            choice.label = self.label if choice.needed else f"{self.label} to"
            yield choice

    def default(self) -> Json:
        return {}

    def check(self, answer: Json) -> dict[str, Any]:
        return super().check({"to": None} | expect(answer, dict, "an object"))


class Writing(Group):
    """Each sheet is offered once the one before it is addressed. `check` gives the letters, in order."""

    def __init__(
        self, noun: str, count: int, recipients: Sequence[str], longest: int, sealing: str | None = None
    ) -> None:
        """`sealing` is the rule by which one of them may be sealed."""
        self.noun, self.longest, self.sealing = noun, longest, sealing
        self.sheets = {name: Sheet(f"{name.title()} {noun}", recipients, longest) for name in SHEETS[:count]}
        seal: dict[str, Form[Any]] = {"seal": self._seal(list(self.sheets))} if sealing else {}
        super().__init__({**self.sheets, **seal})

    @staticmethod
    def _seal(names: list[str]) -> Form[str | None]:
        return OneOf([None, *names], label="Letter under the Throne’s seal")

    def _written(self, draft: Json) -> list[str]:
        return [name for name in self.sheets if draft.get(name, {}).get("to")]

    def choices(self, draft: Json) -> Iterator[Choice]:
        for name, sheet in self.sheets.items():
            begun = draft.get(name, {})
            yield from under(name, sheet.choices(begun))
            if begun.get("to") and "text" not in begun:
                return
            if "to" not in begun:
                break
        if self.sealing and (written := self._written(draft)):
            for choice in under("seal", self._seal(written).choices(draft.get("seal", UNSET))):
                choice.needed = False
                yield choice

    def default(self) -> Json:
        return {}

    def check(self, answer: Json) -> dict[str, Any]:
        given = expect(answer, dict, "an object")
        if any(name in SHEETS and name not in self.sheets for name in given):
            raise Refusal("You may send only {count} this round.", count=len(self.sheets))
        checked = super().check({"seal": None} | given if self.sealing else given)
        written, seal = self._written(checked), checked.get("seal")
        if seal and seal not in written:
            raise Refusal("There is no {seal:raw} letter to seal.", self.sealing or "", seal=seal)
        return {name: checked[name] | {"sealed": name == seal} for name in written}

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        def said(name: str) -> str:
            sealed = ", under the Throne’s seal" if draft.get("seal") == name else ""
            return f"To {words.name(draft[name]['to'])}{sealed}: “{draft[name].get('text', '')}”"

        return [Filled((name,), said(name)) for name in self._written(draft)] or [
            Filled((), f"No {self.noun}s")
        ]

    def say(self, draft: Json, words: Words) -> str:
        return " ".join(part.text for part in self.filled(draft, words))
