"""The decisions before a player, and what each press of a button does to their drafts.

The server keeps each player's desk, so a draft follows them to another device.
"""

from typing import Any, Literal, NamedTuple

from msgspec import UNSET, Struct, json

from moothall.engine import Question, View
from moothall.engine.forms import Form, Json, Path
from moothall.engine.instructions import Switch
from moothall.engine.questions import Amended
from moothall.web.play.drafts import Draft, Sketch

Verb = Literal[
    "open", "pick", "step", "drop", "focus", "add", "remove", "suggest", "clear", "reopen", "keep", "confirm"
]  # fmt: skip


class Press(Struct, frozen=True, omit_defaults=True):
    """It names its decision, so a late press never reaches the next one. `key` makes an act count once."""

    decision: str
    verb: Verb
    path: Path = ()
    value: Json = None
    key: str = ""

    def encoded(self) -> str:
        return json.encode(self).decode()


class Desk(Struct, omit_defaults=True):
    current: str = ""
    sketches: dict[str, Sketch] = {}


class Decision(NamedTuple):
    """A question, or an act if it names one. `sealed` is an answer given and not yet revealed.

    One that is `apart`, such as a standing instruction, is not listed with the acts.
    """

    key: str
    seat: str
    actor: str
    prompt: str
    label: str
    rule: str
    form: Form[Any]
    act: str = ""
    sealed: Json = UNSET
    rare: bool = False
    apart: bool = False

    @property
    def awaited(self) -> bool:
        return not self.act and self.sealed is UNSET


def _asked(question: Question[Any]) -> Decision:
    kind, form = question.kind, question.form
    # Programs may leave out the fields that modules add.
    reply = (
        form.whole(question.reply)
        if isinstance(form, Amended) and question.reply is not UNSET
        else question.reply
    )
    return Decision(
        question.id,
        question.seat,
        question.actor,
        question.prompt,
        kind.doing,
        question.rule,
        form,
        "",
        reply,
    )


def decisions(view: View) -> dict[str, Decision]:
    """Those that others are waiting for come first."""
    found = [_asked(question) for question in (*view.questions, *view.sealed)]
    for act, seat, form in view.acts():
        key = key_of(act.name, seat)
        found.append(Decision(key, seat, seat, act.title, act.title, act.rule, form, act.name, rare=act.rare))
    for each, seat, offered, _ in view.instructions():
        key, title, form = key_of(each.name, seat), each.title, offered or Switch()
        found.append(Decision(key, seat, seat, title, title, each.rule, form, each.name, apart=True))
    return {decision.key: decision for decision in found}


def key_of(act: str, seat: str) -> str:
    return f"{act} {seat}"


def tidy(desk: Desk, offered: dict[str, Decision]) -> None:
    """Forgets what has been settled. An act is opened only on request."""
    desk.sketches = {key: sketch for key, sketch in desk.sketches.items() if key in offered}
    if desk.current not in offered:
        desk.current = ""


def set_aside(desk: Desk, seats: set[str]) -> dict[str, Sketch]:
    """Takes out the drafts of seats that are behind a curtain."""
    owners = {key: key.partition(" ")[2] or key.rpartition("-")[0] for key in desk.sketches}
    return {key: desk.sketches.pop(key) for key, seat in owners.items() if seat in seats}


def take_shown(desk: Desk, shown: Desk | None, key: str) -> None:
    """A press works on the draft that its page was showing, so sending it again changes nothing more."""
    if shown is not None:
        desk.sketches.pop(key, None)
        if key in shown.sketches:
            desk.sketches[key] = shown.sketches[key]


def current(desk: Desk, offered: dict[str, Decision]) -> Decision | None:
    return offered.get(desk.current) or next((d for d in offered.values() if not d.act), None)


def draft_of(desk: Desk, decision: Decision) -> Draft:
    return Draft(decision.form, desk.sketches.get(decision.key) or Sketch(decision.sealed))


def edit(desk: Desk, decision: Decision, press: Press) -> None:
    """Any press but `confirm`, which alone reaches the table."""
    desk.current = decision.key
    if press.verb == "keep":
        put_away(desk, decision)
    elif press.verb != "open":
        desk.sketches[decision.key] = _edited(draft_of(desk, decision), press)


def put_away(desk: Desk, decision: Decision) -> None:
    desk.sketches.pop(decision.key, None)
    desk.current = ""


def _edited(draft: Draft, press: Press) -> Sketch:
    match press.verb, press.value:
        case "pick", value:
            return draft.picked(press.path, value)
        case "step", int(by):
            return draft.stepped(press.path, by)
        case "drop", _:
            return draft.dropped(press.path)
        case "focus", _:
            return draft.focused(press.path)
        case "add" | "remove", str(item):
            return draft.switched(item, press.verb == "add")
        case "suggest", _:
            return Sketch(draft.form.default())
        case "clear", _:
            return Sketch()
        case _:
            return Sketch(draft.value)
