"""A caller's log. Lines are numbered from 1 among those the caller may read, so no gap betrays a secret."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from moothall.engine import Line
from moothall.web.tables.models import LogLine, Table, read_line
from moothall.web.tables.undone import Undone
from moothall.web.tables.visits import Visit


class Numbered(NamedTuple):
    n: int
    line: Line
    undone: bool


def numbered(table: Table, rows: QuerySet[LogLine], first: int = 1) -> list[Numbered]:
    undone = Undone(table)
    lines = ((move, read_line(stored)) for move, stored in rows.values_list("move", "line"))
    return [Numbered(n, line, undone.has_line(move, line)) for n, (move, line) in enumerate(lines, first)]


def standing(table: Table, rows: QuerySet[LogLine]) -> list[Line]:
    """Without those that were taken back."""
    return [entry.line for entry in numbered(table, rows) if not entry.undone]


def after(visit: Visit, n: int, limit: int = 500) -> list[Numbered]:
    """The lines that follow line `n`, oldest first."""
    return numbered(visit.table, heard(visit)[n : n + limit], n + 1)


def latest(visit: Visit, count: int, before: int | None = None) -> list[Numbered]:
    """The last lines, or the last ones before line `before`, oldest first."""
    end = heard(visit).count()
    if before is not None:
        end = max(0, min(end, before - 1))
    start = max(0, end - count)
    return after(visit, start, end - start)


def confided(visit: Visit) -> list[Numbered]:
    """Every line that was not told to all. They are numbered among themselves."""
    return numbered(visit.table, heard(visit).exclude(hearers=LogLine.EVERYONE))


def heard(visit: Visit) -> QuerySet[LogLine]:
    audience = Q(hearers=LogLine.EVERYONE)
    for seat in visit.seats:
        audience |= Q(hearers__contains=f"|{seat}|")
    # A move made since the visit began is left out, so that the log agrees with the view.
    return visit.table.lines.filter(audience, move__lt=visit.table.move_count)
