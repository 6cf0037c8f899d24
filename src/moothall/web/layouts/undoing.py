"""The keeper's Undo. Whoever may set any value may also take back anyone's act, even one that rolled."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from moothall.engine import Line, MoothallError
from moothall.engine.layouts import layouts
from moothall.web.revisions.taking_back import saved_before
from moothall.web.tables import log, store
from moothall.web.tables.errors import Conflict
from moothall.web.tables.models import Move, read_line
from moothall.web.tables.visits import Caller, Visit, visit_table
from moothall.web.tables.writer import locked, writes

LOOK_BACK = 500


class Slip(NamedTuple):
    move: Move
    keeper: str
    lines: list[Line]


def _told(visit: Visit, number: int) -> list[Line]:
    """Only the end of the log is read, so that a long one costs no more."""
    latest = list(log.heard(visit).order_by("-id").values_list("move", "line")[:LOOK_BACK])
    lines = (read_line(line) for move, line in reversed(latest) if move == number)
    return [line for line in lines if not line.kind.startswith(store.NOTE)]


def last_act(visit: Visit) -> Slip | None:
    """The latest act that has not been taken back, if the caller is the keeper."""
    table, layout = visit.table, layouts().get(visit.table.setup.game)
    if not layout or layout.keeper not in visit.seats or not table.started or table.finished:
        return None
    number = table.move_count - 1
    while given := store.entry_of(move := table.moves.defer("checkpoint").get(number=number)).input:
        if given.type == "back":
            number = given.answer
        elif given.type == "act" and given.kind != layout.restoring:
            return Slip(move, layout.keeper, _told(visit, number))
        else:
            break
    return None


@writes
def _undo(caller: Caller, table_id: str, version: str) -> None:
    table, visit = locked(table_id), visit_table(caller, table_id)
    if not (slip := last_act(visit)):
        raise Conflict("There is no act that you can take back.")
    if version != str(visit.version):
        raise Conflict("The table has moved on, so nothing was taken back.")
    match = store.match_to_play(table)
    with store.running_rules(table):
        outcome = match.take_back(slip.keeper, saved_before(slip.move), past_reveals=True)
    store.append(table, match, outcome)


@require_POST
@login_required
def undo(request: HttpRequest, table_id: str) -> HttpResponse:
    visit_table(request.user, table_id)
    try:
        _undo(request.user, table_id, request.POST.get("version", ""))
    except MoothallError as error:
        messages.error(request, str(error))
    return redirect("play:board", table_id)
