"""Take-backs, rewinds, corrections and tables that start from a step."""

from http import HTTPStatus
from typing import Annotated, Any

from dmr import Path, Query, modify
from dmr.plugins.msgspec import BodyMsgspec
from msgspec import Meta, Struct

from moothall.engine.corrections import Change
from moothall.web.api.base import NOT_SEEN, Base, problems
from moothall.web.api.shapes import Given, MadeTable, TablePath, TableView
from moothall.web.api.showing import table_view
from moothall.web.clocks.pace import Pace
from moothall.web.revisions import adopting, correcting, steps, taking_back
from moothall.web.tables.models import KEY_LENGTH
from moothall.web.tables.seating import Plan
from moothall.web.tables.store import running_rules

_PROBLEMS = problems(
    forbidden="It is not the caller's to do.",
    not_found=NOT_SEEN,
    conflict="It cannot be done as the table stands.",
    unprocessable_entity="There is no such step, or the changes are illegal or inconsistent.",
)


class StepPath(TablePath):
    step: int


class Before(Struct):
    before: int | None = None


class Step(Struct):
    """`after` is the last thing of note that led to it."""

    step: int
    heading: str
    doing: str
    after: str
    undone: bool


class Steps(Struct):
    """The newest come first."""

    steps: list[Step]


class Branch(Pace, frozen=True, kw_only=True):
    """As for any new table, but with the set-up of the finished one."""

    public: bool = False
    seats: list[Plan] | None = None


class Trial(Given):
    changes: list[Change] = []


class Correction(Trial):
    """A repeated `key` takes effect once."""

    key: Annotated[str, Meta(max_length=KEY_LENGTH)] = ""


class OfferedCorrection(Struct):
    correction: str
    title: str
    form: dict[str, Any]
    default: Any


class Tried(Struct):
    """The changes in words, what is `inconsistent` after them, and the `corrections` that can follow."""

    changes: list[str]
    inconsistent: list[str]
    corrections: list[OfferedCorrection]


class Revising(Base):
    responses = _PROBLEMS


class TakeBack(Revising):
    @modify(status_code=HTTPStatus.OK)
    def post(self, parsed_path: Path[TablePath]) -> TableView:
        """Take back your last move, if nothing was rolled or revealed and nobody has moved since."""
        visit = self.visit(parsed_path)
        taking_back.take_back(self.user, visit.table.id, visit.seats)
        return table_view(self.visit(parsed_path))


class StepList(Revising):
    def get(self, parsed_path: Path[TablePath], parsed_query: Query[Before]) -> Steps:
        """A page of the steps that the game has passed through."""
        return Steps([Step(*step) for step in steps.page(self.visit(parsed_path).table, parsed_query.before)])


class Rewind(Revising):
    @modify(status_code=HTTPStatus.OK)
    def post(self, parsed_path: Path[StepPath]) -> TableView:
        """As host, call a vote on going back to a step."""
        steps.propose_rewind(self.user, self.visit(parsed_path).table.id, parsed_path.step)
        return table_view(self.visit(parsed_path))


class Branches(Revising):
    def post(self, parsed_path: Path[StepPath], parsed_body: BodyMsgspec[Branch]) -> MadeTable:
        """Make a table that goes on from a step of a finished game."""
        old, new = self.visit(parsed_path).table, parsed_body
        table = adopting.branch(self.user, old, parsed_path.step, new.seats, new, new.public)
        return MadeTable(table.id, list(old.rules.seat_ids))


class Corrections(Revising):
    @modify(status_code=HTTPStatus.OK)
    def post(self, parsed_path: Path[TablePath], parsed_body: BodyMsgspec[Correction]) -> TableView:
        """As a host who does not play, correct the position. Any host gives that of an adopted game."""
        correcting.correct(self.user, self.visit(parsed_path).table.id, parsed_body.changes, parsed_body.key)
        return table_view(self.visit(parsed_path))


class Trials(Revising):
    @modify(status_code=HTTPStatus.OK)
    def post(self, parsed_path: Path[TablePath], parsed_body: BodyMsgspec[Trial]) -> Tried:
        """What some changes would come to. Nothing is stored."""
        table = self.visit(parsed_path).table
        correcting.check_corrector(self.user.pk, table)
        amendment, words = correcting.worked(table, parsed_body.changes).amendment, table.rules.words
        with running_rules(table):
            offered = [
                OfferedCorrection(name, known.title, form.describe(words), form.default())
                for name, known, form in amendment.offers()
            ]
        return Tried(amendment.said, amendment.faults(), offered)
