"""The shapes made of other forms, and big decisions whose parts constrain each other."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET

from moothall.engine.errors import Refusal
from moothall.engine.forms.form import Choice, Filled, Form, Json, under
from moothall.engine.forms.plain import shown
from moothall.engine.forms.simple import expect
from moothall.engine.words import Words

T = TypeVar("T")


class Depends(NamedTuple):
    """A field whose form follows from an earlier field's value. With no case for it, it is left out."""

    on: str
    cases: Mapping[Any, Form[Any]]

    def case(self, draft: Json) -> Form[Any] | None:
        value = draft.get(self.on, UNSET)
        return None if isinstance(value, list | dict) else self.cases.get(value)


def case_key(value: Json) -> str:
    """JSON has only strings for keys."""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


class Group(Form[dict[str, Any]]):
    """Named fields, filled in order."""

    def __init__(self, fields: Mapping[str, Form[Any] | Depends], label: str = "") -> None:
        self.fields = fields
        self.label = label

    def blank(self) -> Json:
        return {}

    def _forms(self, draft: Json) -> Iterator[tuple[str, Form[Any]]]:
        for name, field in self.fields.items():
            form = field.case(draft) if isinstance(field, Depends) else field
            if form is not None:
                yield name, form

    def choices(self, draft: Json) -> Iterator[Choice]:
        for name, form in self._forms(draft):
            needed = False
            for choice in under(name, form.choices(draft.get(name, form.blank()))):
                needed |= choice.needed
                yield choice
            if needed:
                return

    def default(self) -> Json:
        answer: dict[str, Json] = {}
        for name, form in self._forms(answer):
            if (usual := form.default()) != form.blank():
                answer[name] = usual
        return answer

    def only(self) -> Json:
        answer: dict[str, Json] = {}
        for name, form in self._forms(answer):
            answer[name] = form.only()
            if answer[name] is UNSET:
                return UNSET
        return answer

    def check(self, answer: Json) -> dict[str, Any]:
        checked = {}
        for name, form in self._forms(expect(answer, dict, "an object")):
            given = answer.get(name, form.blank())
            if given is UNSET:
                raise Refusal('The answer lacks "{name:raw}".', name=name)
            checked[name] = form.check(given)
        for name in answer:
            if name not in checked:
                raise Refusal('"{name:raw}" has no place in this answer.', name=shown(name))
        return checked

    def describe(self, words: Words) -> dict[str, Json]:
        def described(field: Form[Any] | Depends) -> Json:
            if isinstance(field, Form):
                return field.describe(words)
            cases = {case_key(value): form.describe(words) for value, form in field.cases.items()}
            return {"shape": "depends", "on": field.on, "cases": cases}

        fields = {name: described(field) for name, field in self.fields.items()}
        return {"shape": "group", "label": self.label, "fields": fields}

    def say(self, draft: Json, words: Words) -> str:
        said = ((form.label, form.say(draft[name], words)) for name, form in self._given(draft))
        return ", ".join(f"{label.lower()}: {text}" if label else text for label, text in said)

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        given = self._given(draft)
        return [part for name, form in given for part in under(name, form.filled(draft[name], words))]

    def _given(self, draft: Json) -> list[tuple[str, Form[Any]]]:
        return [(name, form) for name, form in self._forms(draft) if draft.get(name, []) != []]


class Assignment(Form[dict[str, T]]):
    """A value for each key, in any order. The keys point at `subject`."""

    def __init__(self, forms: Mapping[str, Form[T]], subject: str = "", label: str = "") -> None:
        self.forms = forms
        self.subject = subject
        self.label = label

    def blank(self) -> Json:
        return {}

    def choices(self, draft: Json) -> Iterator[Choice]:
        for key, form in self.forms.items():
            for choice in under(key, form.choices(draft.get(key, form.blank()))):
                choice.about = f"{self.subject}:{key}"
                yield choice

    def check(self, answer: Json) -> dict[str, T]:
        for key in expect(answer, dict, "an object"):
            if key not in self.forms:
                raise Refusal("{key} has no place in this answer.", key=shown(key))
        if missing := [key for key, form in self.forms.items() if answer.get(key, form.blank()) is UNSET]:
            raise Refusal("Nothing was chosen for {missing}.", missing=missing)
        return {key: form.check(answer.get(key, form.blank())) for key, form in self.forms.items()}

    def default(self) -> Json:
        return {key: usual for key, form in self.forms.items() if (usual := form.default()) != form.blank()}

    def only(self) -> Json:
        answer = {key: form.only() for key, form in self.forms.items()}
        return UNSET if UNSET in answer.values() else answer

    def describe(self, words: Words) -> dict[str, Json]:
        keys = {}
        for key, form in self.forms.items():
            face = words.face(self.subject, key)
            keys[key] = {"label": face.title, "subject": face.subject, "form": form.describe(words)}
        return {"shape": "assignment", "label": self.label, "keys": keys}

    def say(self, draft: Json, words: Words) -> str:
        return "; ".join(part.text for part in self.filled(draft, words)) or "none"

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        return [
            Filled((key,), f"{words.face(self.subject, key).title}: {self.forms[key].say(value, words)}")
            for key, value in draft.items()
        ]


class ListOf(Form[list[T]]):
    """Up to `most` answers to the same form."""

    def __init__(self, item: Form[T], most: int, label: str = "") -> None:
        self.item = item
        self.most = most
        self.label = label

    def blank(self) -> Json:
        return []

    def choices(self, draft: Json) -> Iterator[Choice]:
        unfinished = list(under(len(draft) - 1, self.item.choices(draft[-1]))) if draft else []
        yield from unfinished
        if len(draft) < self.most and not any(choice.needed for choice in unfinished):
            for choice in under(len(draft), self.item.choices(self.item.blank())):
                if choice.options is None or choice.options:
                    choice.needed = False
                    yield choice

    def check(self, answer: Json) -> list[T]:
        if len(expect(answer, list, "a list")) > self.most:
            raise Refusal("The list may hold at most {most}.", most=self.most)
        return [self.item.check(item) for item in answer]

    def describe(self, words: Words) -> dict[str, Json]:
        return {"shape": "list", "label": self.label, "most": self.most, "item": self.item.describe(words)}

    def say(self, draft: Json, words: Words) -> str:
        return "; ".join(part.text for part in self.filled(draft, words)) or "none"

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        return [Filled((place,), self.item.say(item, words)) for place, item in enumerate(draft)]


class Guided(Form[T]):
    """A big decision. It writes its own `choices` and `check`; its `shape` is built only to be read."""

    @abstractmethod
    def shape(self) -> Form[Any]:
        """The outline of an answer, with every option that some answer could use."""

    def describe(self, words: Words) -> dict[str, Json]:
        return self.shape().describe(words)

    def say(self, draft: Json, words: Words) -> str:
        return self.shape().say(draft, words)

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        return self.shape().filled(draft, words)


def read(answer: Json, shape: type[T]) -> T:
    """The answer as a typed value, for a big decision's `check`."""
    try:
        return msgspec.convert(answer, shape)
    except msgspec.ValidationError as error:
        raise Refusal("The answer has the wrong shape. {why:raw}.", why=str(error)[:200]) from None
    except UnicodeError:
        raise Refusal("The answer holds a broken character.") from None
