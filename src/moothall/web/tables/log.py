"""A caller's log. Lines are numbered from 1 among those the caller may read, so no gap betrays a secret."""

from typing import NamedTuple

import msgspec
from django.db.models import Q, QuerySet

from moothall.engine import Line
from moothall.web.tables.models import LogLine
from moothall.web.tables.visits import Visit

_decode = msgspec.json.Decoder(Line).decode


class Numbered(NamedTuple):
    n: int
    line: Line


def after(visit: Visit, n: int, limit: int = 500) -> list[Numbered]:
    """The lines that follow line `n`, oldest first."""
    stored = heard(visit).values_list("line", flat=True)[n : n + limit]
    return [Numbered(number, _decode(line)) for number, line in enumerate(stored, n + 1)]


def latest(visit: Visit, count: int, before: int | None = None) -> list[Numbered]:
    """The last lines, or the last ones before line `before`, oldest first."""
    end = heard(visit).count()
    if before is not None:
        end = max(0, min(end, before - 1))
    start = max(0, end - count)
    return after(visit, start, end - start)


def confided(visit: Visit) -> list[Numbered]:
    """Every line that was not told to all. They are numbered among themselves."""
    stored = heard(visit).exclude(hearers=LogLine.EVERYONE).values_list("line", flat=True)
    return [Numbered(number, _decode(line)) for number, line in enumerate(stored, 1)]


def heard(visit: Visit) -> QuerySet[LogLine]:
    audience = Q(hearers=LogLine.EVERYONE)
    for seat in visit.seats:
        audience |= Q(hearers__contains=f"|{seat}|")
    # A move made since the visit began is left out, so that the log agrees with the view.
    return visit.table.lines.filter(audience, move__lt=visit.table.move_count)
