"""A visit as the API shows it."""

from typing import Any

from moothall.engine import Question, View
from moothall.web.api.shapes import (
    Awaited,
    OfferedAct,
    OfferedInstruction,
    OpenQuestion,
    Position,
    SealedQuestion,
    TableView,
)
from moothall.web.clocks.showing import clocks, open_votes
from moothall.web.tables.store import running_rules
from moothall.web.tables.visits import Visit


def table_view(visit: Visit) -> TableView:
    view = visit.view() if visit.table.started else None
    shown = TableView(
        version=visit.version,
        my_seats=list(visit.seats),
        commitment=visit.table.commitment,
        clocks=clocks(visit),
        votes=open_votes(visit),
    )
    if visit.is_host:
        free = (seat for seat in visit.seating if seat.is_open or shown.clocks.seats[seat.key].on_offer)
        shown.invites = {seat.key: seat.invite for seat in free}
    if view:
        with running_rules(visit.table):
            _add_game(shown, view)
    return shown


def _add_game(shown: TableView, view: View) -> None:
    words = view.rules.words
    if view.ending:
        shown.finished, shown.winners = True, list(view.ending.winners)
    shown.questions = [OpenQuestion(**_asked(question)) for question in view.questions]
    shown.sealed = [SealedQuestion(**_asked(question), answer=question.reply) for question in view.sealed]
    shown.acts = [
        OfferedAct(act.name, seat, form.describe(words), form.default()) for act, seat, form in view.acts()
    ]
    for each, seat, offered, setting in view.instructions():
        shown.instructions.append(
            listed := OfferedInstruction(each.name, seat, each.title, each.usual, setting)
        )
        if offered:
            listed.form, listed.default = offered.describe(words), offered.default()
    shown.view = Position(view.phase, [Awaited(*awaited) for awaited in view.awaited], view.state())


def _asked(question: Question[Any]) -> dict[str, Any]:
    return {
        "id": question.id,
        "seat": question.seat,
        "kind": question.kind.name,
        "prompt": question.prompt,
        "rule": question.rule,
        "form": question.form.describe(question.words),
        "default": question.form.default(),
    }
