from functools import partial
from http import HTTPStatus

from dmr import Path, Query, modify
from dmr.plugins.msgspec import BodyMsgspec

from moothall.engine import set_up
from moothall.engine.records import Record
from moothall.web.api import shapes
from moothall.web.api.base import NOT_SEEN, Base, problems
from moothall.web.api.shapes import SeatPath, TablePath, TableView
from moothall.web.api.showing import table_view
from moothall.web.clocks import handover
from moothall.web.revisions.adopting import furnish
from moothall.web.tables import log, moves, seating, store
from moothall.web.tables.models import Seat

PAGE = 500
_MOVE_PROBLEMS = problems(
    forbidden="The caller holds no such seat.",
    not_found="There is no such table or question for this caller.",
    conflict="The game has not started, or the question was settled with another answer.",
    unprocessable_entity="The move is illegal.",
)


class Tables(Base):
    responses = problems(
        conflict="The caller hosts too many unfinished tables.",
        unprocessable_entity="That set-up does not make a table.",
    )

    def post(self, parsed_body: BodyMsgspec[shapes.NewTable]) -> shapes.MadeTable:
        """Make a table. It starts when no seat is open."""
        new = parsed_body
        players = len(new.seats) if new.players is None and new.seats else new.players
        rules = set_up(new.game, new.scenario, players, new.modules or (), new.options)
        table = seating.create_table(
            self.user,
            rules,
            new.seats,
            public=bool(new.public),
            furnish=partial(furnish, pace=new, adopt=new.adopt),
        )
        return shapes.MadeTable(table.id, list(rules.seat_ids))


class OneTable(Base):
    responses = problems(not_found=NOT_SEEN)

    def get(self, parsed_path: Path[TablePath]) -> TableView:
        """The caller's view."""
        return table_view(self.visit(parsed_path))


class Seats(Base):
    responses = problems(
        forbidden="The invite is not for that seat.",
        not_found=NOT_SEEN,
        conflict="The seat has been taken.",
        unprocessable_entity="The phrase cannot be used, or the caller is a proxy here.",
    )

    @modify(status_code=HTTPStatus.OK)
    def post(self, parsed_path: Path[SeatPath], parsed_body: BodyMsgspec[shapes.Sitting]) -> TableView:
        """Take an open seat, or one that is on offer in a game under way."""
        invite, phrase = parsed_body.invite, parsed_body.phrase
        seat = Seat.objects.filter(table=parsed_path.table_id, key=parsed_path.seat).first()
        if seat and handover.is_on_offer(seat):
            handover.take_over(self.user, seat.table_id, seat.key, invite)
        else:
            seating.take_seat(self.user, parsed_path.table_id, parsed_path.seat, invite, phrase)
        return table_view(self.visit(parsed_path))


class Answers(Base):
    responses = _MOVE_PROBLEMS

    @modify(status_code=HTTPStatus.OK)
    def post(self, parsed_path: Path[TablePath], parsed_body: BodyMsgspec[shapes.Answer]) -> TableView:
        """Answer a question, or replace a sealed answer."""
        return table_view(moves.answer(self.visit(parsed_path), parsed_body.question, parsed_body.answer))


class Acts(Base):
    responses = _MOVE_PROBLEMS

    @modify(status_code=HTTPStatus.OK)
    def post(self, parsed_path: Path[TablePath], parsed_body: BodyMsgspec[shapes.Act]) -> TableView:
        """Make a move that nobody is waiting for."""
        act, visit = parsed_body, self.visit(parsed_path)
        return table_view(moves.act(visit, act.act, act.answer, act.key, act.seat, act.dice))


class Events(Base):
    responses = problems(not_found=NOT_SEEN)

    def get(self, parsed_path: Path[TablePath], parsed_query: Query[shapes.Paging]) -> shapes.Events:
        """A page of the caller's log."""
        lines = log.after(self.visit(parsed_path), parsed_query.after, PAGE)
        events = [shapes.LoggedEvent(n, line.kind, line.text, undone) for n, line, undone in lines]
        return shapes.Events(events, events[-1].n if events else None)


class GameRecord(Base):
    responses = problems(not_found=NOT_SEEN, conflict="The game has not ended.")

    def get(self, parsed_path: Path[TablePath]) -> Record:
        """The whole record of a finished game, which `moothall verify` checks."""
        return store.record(self.visit(parsed_path).table)
