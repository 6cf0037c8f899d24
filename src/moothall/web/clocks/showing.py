"""A table's clocks and votes as programs see them. Pages are drawn from the same."""

from datetime import datetime

from msgspec import Struct

from moothall.web.clocks import votes
from moothall.web.clocks.models import Timer, Vote
from moothall.web.clocks.pace import Pace
from moothall.web.clocks.running import vacation_left
from moothall.web.clocks.watch import Watch
from moothall.web.storage import quick
from moothall.web.tables.visits import Visit


class SeatClock(Struct):
    """`due` is null unless the seat's clock is running. The seat is answered for at `grace_until`."""

    due: datetime | None
    grace_until: datetime | None
    misses: int
    stand_in: bool
    away_until: datetime | None
    vacation_seconds: int
    on_offer: bool


class OpenVote(Struct):
    """`wording` follows "proposes to". `awaits_me` says that the caller has yet to vote."""

    id: int
    wording: str
    awaits_me: bool


class Clocks(Struct):
    pace: Pace
    paused: bool
    paused_until: datetime | None
    asleep: bool
    seats: dict[str, SeatClock]


def seat_clock(watch: Watch, timer: Timer) -> SeatClock:
    return SeatClock(
        timer.due,
        timer.due and timer.due + timer.grace,
        timer.misses,
        timer.stood_in,
        timer.away_until,
        round(vacation_left(watch, timer).total_seconds()),
        timer.on_offer and not watch.table.finished,
    )


def clocks(visit: Visit) -> Clocks:
    watch = Watch(visit.table, visit.seating)
    seats = {key: seat_clock(watch, timer) for key, timer in watch.timers.items()}
    return Clocks(watch.pace, watch.clock.paused, watch.clock.paused_until, watch.clock.asleep, seats)


def open_votes(visit: Visit) -> list[OpenVote]:
    found = quick.select(Vote, "table_id = %s ORDER BY id", visit.table.id)
    return [OpenVote(vote.id, vote.wording, visit.caller in votes.undecided(vote)) for vote in found]
