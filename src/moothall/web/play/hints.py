"""A game's hints. A person is shown each until they dismiss it or answer its question."""

from typing import NamedTuple

from moothall.engine import View
from moothall.engine.questions import HINTS
from moothall.web.accounts.models import User
from moothall.web.play.desk import Press
from moothall.web.tables.visits import Caller
from moothall.web.tables.writer import writes

DECISION = "hints"
ENOUGH, AGAIN = Press(DECISION, "clear"), Press(DECISION, "reopen")


class Hint(NamedTuple):
    key: str
    heading: str
    text: str

    @property
    def dismiss(self) -> str:
        return Press(DECISION, "drop", value=self.key).encoded()

    @property
    def enough(self) -> str:
        return ENOUGH.encoded()


def are_given(view: View) -> bool:
    return bool(view.game.hooks[HINTS])


def unread(caller: Caller, view: View, question_id: str) -> list[Hint]:
    question = next((question for question in view.questions if question.id == question_id), None)
    if not (question and isinstance(caller, User) and caller.wants_hints):
        return []
    given = HINTS.apply(view.game, {}, question).items()
    hints = (Hint(f"{view.rules.game.id}: {heading}", heading, text) for heading, text in given)
    return [hint for hint in hints if hint.key not in caller.hints_read]


def put_away(caller: Caller, hints: list[Hint]) -> None:
    if hints and isinstance(caller, User):
        _remember(caller, True, [*caller.hints_read, *(hint.key for hint in hints)])


def heed(caller: Caller, view: View, press: Press) -> None:
    if not (isinstance(caller, User) and view.seats):
        return
    if press in (ENOUGH, AGAIN):
        _remember(caller, press == AGAIN, [])
    else:
        shown = {hint for question in view.questions for hint in unread(caller, view, question.id)}
        put_away(caller, [hint for hint in shown if hint.key == press.value])


@writes
def _remember(user: User, wanted: bool, read: list[str]) -> None:
    user.wants_hints, user.hints_read = wanted, read
    user.save(update_fields=["wants_hints", "hints_read"])
