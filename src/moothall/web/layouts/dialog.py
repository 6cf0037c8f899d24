"""An act's flat form as the inputs of a dialog."""

import json
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from msgspec import Struct, structs

from moothall.engine import Refusal, View
from moothall.engine.forms import Depends, Form, Group, Json, OneOf, SomeOf
from moothall.engine.forms.simple import among
from moothall.engine.layouts import Advice, Layout
from moothall.engine.views import Offered

MOST_CHIPS = 12
LONGEST_LINE = 200


class Press(Struct, omit_defaults=True):
    """Only a press with a `key` makes the act. `settled` names the fields that its button has chosen."""

    act: str
    seat: str
    answer: dict[str, Any] = {}
    settled: list[str] = []
    dice: str = ""
    key: str = ""
    version: int | None = None


class Option(NamedTuple):
    value: str
    label: str
    on: bool


class Field(NamedTuple):
    name: str
    look: str
    shape: dict[str, Json]
    value: Json
    options: list[Option]


def fields_of(form: Form[Any], wanted: dict[str, Json]) -> Iterator[tuple[str, Form[Any], Json]]:
    """Each field that applies, with what is wanted there, or its default if that is no longer an option."""
    answer: dict[str, Json] = {}
    for name, declared in form.fields.items() if isinstance(form, Group) else ():
        if field := declared.case(answer) if isinstance(declared, Depends) else declared:
            value = wanted[name] if name in wanted else field.default()
            if isinstance(field, OneOf) and not among(value, field.options):
                value = field.default()
            elif isinstance(field, SomeOf):
                value = [each for each in value if each in field.options] if type(value) is list else []
            answer[name] = value
            yield name, field, value


def _look(shape: dict[str, Json]) -> str:
    if shape["shape"] == "one-of":
        if all(type(option["id"]) is bool for option in shape["options"]):
            return "flag"
        return "radio" if len(shape["options"]) <= MOST_CHIPS else "select"
    if shape["shape"] == "text":
        return "text" if shape["longest"] <= LONGEST_LINE else "passage"
    return "checkbox" if shape["shape"] == "some-of" else "number"


class Dialog:
    """`about` words the fields that are settled, and `refusal` is what the draft would meet or has met."""

    def __init__(self, layout: Layout, view: View, offered: Offered, press: Press) -> None:
        self.act, self.press = offered.act, press
        self.refusal: Refusal | None = None
        self.fields: list[Field] = []
        self.about: list[str] = []
        whole = {name: value for name, _, value in fields_of(offered.form, press.answer)}
        answer, settled = self._lay_out(view, offered, layout.needless(view, self.act.name, whole))
        kept = Press(press.act, press.seat, settled, press.settled)
        self.kept = json.dumps(structs.asdict(kept))
        declared = offered.form.fields if isinstance(offered.form, Group) else {}
        self.follows = json.dumps(
            {name: each.on for name, each in declared.items() if isinstance(each, Depends)}
        )
        try:
            offered.form.check(answer)
            self.advice = layout.advise(view, offered.seat, self.act.name, answer)
        except Refusal as refusal:
            self.advice, self.refusal = Advice(), Refusal(view.rules.words.reason(refusal), refusal.rule)

    def _lay_out(self, view: View, offered: Offered, needless: Collection[str]) -> tuple[Json, Json]:
        answer, settled = {}, {}
        for name, field, value in fields_of(offered.form, self.press.answer):
            if name in needless:
                continue
            answer[name], shape = value, field.describe(view.rules.words)
            look, chosen = _look(shape), value if type(value) is list else [value]
            options = [
                Option(json.dumps(o["id"]), o["label"], o["id"] in chosen) for o in shape.get("options", ())
            ]
            given = name in self.press.settled and value == self.press.answer.get(name)
            if look in ("radio", "select") and (given or len(options) == 1):
                settled[name] = value
                self.about += [f"{field.label}: {option.label}" for option in options if option.on]
            elif options or look != "checkbox":
                self.fields.append(Field(name, look, shape, value, options))
        return answer, settled
