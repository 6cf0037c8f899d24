from datetime import datetime
from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from moothall.engine import Match, MoothallError
from moothall.engine.farewells import FAREWELLS
from moothall.engine.scene import Faction
from moothall.web.clocks import handover, votes
from moothall.web.clocks.forms import DAY, HOUR, MINUTE, PaceForm, lengths
from moothall.web.clocks.models import Timer
from moothall.web.clocks.running import vacation_left
from moothall.web.clocks.watch import Watch
from moothall.web.tables import store
from moothall.web.tables.models import Table
from moothall.web.tables.visits import Visit

register = template.Library()


class Row(NamedTuple):
    faction: Faction
    timer: Timer
    mine: bool


class Management(NamedTuple):
    row: Row
    absent: bool
    may_take: bool
    farewell: str


def _rows(visit: Visit, watch: Watch) -> list[Row]:
    return [Row(seat, watch.timers[key], key in visit.seats) for key, seat in visit.table.factions.items()]


@register.filter
def moment(when: datetime) -> SafeString:
    """A script puts it in the reader's time zone."""
    return format_html('<time datetime="{}">{}</time>', when.isoformat(), f"{when:%a %d %b %H:%M} UTC")


@register.filter
def pace_of(table: Table) -> str:
    return Watch(table).pace.terms


@register.inclusion_tag("clocks/votes.html")
def open_votes(visit: Visit) -> dict[str, Any]:
    found = visit.table.votes.select_related("proposer")
    return {"visit": visit, "votes": [(vote, votes.undecided(vote)) for vote in found]}


@register.inclusion_tag("clocks/news.html")
def clock_news(visit: Visit) -> dict[str, Any]:
    watch = Watch(visit.table)
    return {"visit": visit, "clock": watch.clock, "rows": _rows(visit, watch)}


@register.inclusion_tag("clocks/deadline.html")
def deadline(visit: Visit) -> dict[str, Any]:
    """The visitor's own, or else the last that the table is waiting for."""
    timers = Timer.objects.filter(seat__table=visit.table, due__isnull=False).select_related("seat")
    running = sorted(timers, key=lambda timer: timer.due or timezone.now())
    own = [timer for timer in running if timer.seat.key in visit.seats]
    return {"timer": own[0] if own else running[-1] if running else None, "now": timezone.now()}


def _farewell(match: Match | None, row: Row) -> str:
    act = match and row.timer.seat.is_bot and handover.farewell(match, row.faction.id)
    return match.rules[FAREWELLS][act.name].wording.format(seat=row.faction.name) if match and act else ""


@register.inclusion_tag("clocks/cards.html", takes_context=True)
def clock_cards(context: Context) -> dict[str, Any]:
    visit: Visit = context["visit"]
    watch, table = Watch(visit.table), visit.table
    try:
        match = store.match_to_read(table)[1] if table.rules[FAREWELLS] else None
    except MoothallError:
        match = None
    rows = _rows(visit, watch)
    own = [row.timer for row in rows if row.mine]
    seats = [
        Management(
            row,
            handover.is_absent(watch, row.timer),
            table.public and not handover.barred(watch, row.timer, visit.caller.pk),
            _farewell(match, row),
        )
        for row in rows
    ]
    return {
        "visit": visit,
        "table": table,
        "watch": watch,
        "seats": seats,
        "has_say": not table.finished and bool(own or visit.is_host),
        "waiting": [row for row in rows if row.timer.seat.user_id and (row.timer.due or row.timer.left)],
        "away": any(timer.away_until for timer in own),
        "vacation": min((vacation_left(watch, timer).days for timer in own), default=0),
        "lengths": lengths([5 * MINUTE, 30 * MINUTE, 2 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY]),
        "pace_form": context.get("pace_form") or PaceForm(pace=watch.pace),
    }
