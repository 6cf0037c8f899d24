"""A table's clock and timers together: which of them run, and when the next thing falls due."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.utils import timezone

from moothall.web.clocks import asides
from moothall.web.clocks.models import WORTH_A_NOTICE, Clock, Outage, Timer
from moothall.web.clocks.pace import Pace, spoken
from moothall.web.notices import outbox
from moothall.web.storage import quick
from moothall.web.tables import store
from moothall.web.tables.models import Seat, Table

SLEEP_AFTER = 3
# Someone who is out of the game is never asked, and so never misses a deadline.
MOST_UNATTENDED = 100


def set_pace(table: Table, pace: Pace) -> None:
    """For a table that is being made."""
    clock = Clock(table=table)
    clock.pace = pace
    clock.save()


def seat_name(table: Table, key: str) -> str:
    return table.factions[key].name


def _timers(table: Table, seats: list[Seat]) -> dict[str, Timer]:
    stored = quick.select(Timer, "seat_id IN (SELECT id FROM tables_seat WHERE table_id = %s)", table.id)
    by_seat, timers = {timer.pk: timer for timer in stored}, {}
    for seat in seats:
        timers[seat.key] = timer = by_seat.get(seat.id) or Timer()
        timer.seat = seat
    return timers


class Watch:
    """Reading one writes nothing. To change one, use `watching`."""

    def __init__(self, table: Table, seats: list[Seat] | None = None) -> None:
        self.table = table
        self.now = timezone.now()
        self.clock = quick.first(Clock, "table_id = %s", table.id) or Clock(table=table)
        self.pace = self.clock.pace
        self.glasses = asides.read(self.clock.asides)
        self.timers = _timers(table, seats or table.read_seats())

    @property
    def people(self) -> list[Timer]:
        return [timer for timer in self.timers.values() if timer.seat.user_id]

    def is_running(self, timer: Timer) -> bool:
        stopped = self.clock.paused or self.clock.asleep or timer.away_until
        return bool(timer.questions and timer.seat.user_id and not stopped)

    def answer_at(self, timer: Timer) -> datetime | None:
        """When the seat is answered for. A stand-in is prompt only while some person is kept waiting."""
        if not self.is_running(timer) or (timer.missed and not timer.answerable):
            return None
        if timer.stood_in and timer.answerable and not all(other.stood_in for other in self.people):
            return self.now
        return timer.due and timer.due + timer.grace

    def is_overdue(self, timer: Timer) -> bool:
        return (moment := self.answer_at(timer)) is not None and moment <= self.now

    @property
    def deserted(self) -> bool:
        """A person with several seats is away if any of them says so."""
        away = {timer.seat.user_id for timer in self.people if timer.misses >= SLEEP_AFTER}
        everyone = all(
            timer.misses >= SLEEP_AFTER
            or (timer.seat.kind == Seat.Kind.PERSON and timer.seat.user_id in away)
            for timer in self.people
        )
        return everyone or self.clock.unattended >= MOST_UNATTENDED

    def tell_everyone(self, kind: str, text: str) -> None:
        for user in {timer.seat.user_id for timer in self.people}:
            outbox.queue(self.table, user, kind, text)

    def call(self, timer: Timer, delay: timedelta = outbox.SETTLE) -> None:
        """Tells a player that it is their move."""
        if not (timer.stood_in and timer.answerable) and not self.clock.asleep:
            outbox.queue(self.table, timer.seat.user_id, outbox.MOVE, "It is your move.", timer.due, delay)

    def welcome(self, timer: Timer) -> None:
        """Any sign of life forgives a player's misses, sends their stand-in away and wakes the table."""
        seat = timer.seat
        own = [other for other in self.people if other.seat.user_id == seat.user_id]
        for other in own if seat.kind == Seat.Kind.PERSON else [timer]:
            if other.stood_in:
                name = seat_name(self.table, other.seat.key)
                store.note(self.table, "returned", f"{name} is back, and its stand-in steps down.")
                other.on_offer = False
            other.misses, other.stood_in = 0, False
        self.clock.unattended = 0
        if self.clock.asleep:
            self.clock.asleep = False
            store.note(self.table, "woke", "The table wakes.", weight="major")
            for other in self.people:
                other.reset()
                self.run_or_stop(other)
                if other.questions and other not in own:
                    self.call(other)

    def run_or_stop(self, timer: Timer) -> None:
        running = self.is_running(timer) and self.pace.timed
        if running and timer.due is None:
            if timer.left is None:
                timer.left = self.pace.allowed(self.now)
                timer.grace = self.pace.grace(timer.left)
                timer.remind_within(timer.left)
            else:
                timer.left = self._to_the_hour(timer, timer.left)
            timer.due, timer.since, timer.left = self.now + timer.left, self.now, None
        elif not running and timer.due:
            timer.left, timer.hour = timer.due - self.now, timer.due
            timer.due = timer.since = None

    def _to_the_hour(self, timer: Timer, left: timedelta) -> timedelta:
        """A fixed time keeps its hour, with the time lost as grace. One that has passed yields to a later."""
        fixed, due = self.pace.deadline_times, self.now + left
        if not (fixed and timer.hour and left > timedelta() and timer.hour <= due):
            return left
        if timer.hour <= self.now:
            # A stop of whole days ends a moment late, which must not skip another.
            return fixed.after(max(self.now, due - WORTH_A_NOTICE)) - self.now
        timer.grace += due - timer.hour
        return timer.hour - self.now

    def give_back_outages(self) -> None:
        """Each is given back once, because a timer then counts as having run since it ended."""
        running = [timer.since for timer in self.timers.values() if timer.since]
        for outage in Outage.since(running):
            for timer in self.timers.values():
                if timer.due and timer.since and timer.since < outage.ended:
                    self._give_back(timer, outage.ended - max(outage.began, timer.since), outage.ended)
                    timer.since = outage.ended
            lost = outage.ended - outage.began
            text = f"The server was down for {spoken(lost)}. That time has been given back"
            text += ", as grace or by a later fixed time." if self.pace.deadline_times else "."
            store.note(self.table, "outage", text)
            if lost >= WORTH_A_NOTICE:
                self.tell_everyone("outage", text)

    def _give_back(self, timer: Timer, lost: timedelta, ended: datetime) -> None:
        """A fixed time keeps its hour. Only a long outage that swallowed it puts it off to a later one."""
        assert timer.due
        if not (fixed := self.pace.deadline_times):
            timer.due += lost
        elif timer.due <= ended and lost >= WORTH_A_NOTICE:
            timer.due = fixed.after(timer.due + lost)
        else:
            timer.grace += lost

    def next_moment(self) -> datetime | None:
        moments = [self.clock.paused_until, *(moment for _, moment in asides.moments(self))]
        for timer in self.people:
            moments += [timer.away_until, self.answer_at(timer)]
            if timer.due and timer.warning:
                moments.append(timer.due - timer.warning)
        return None if self.table.finished else min(filter(None, moments), default=None)


def _stored(row: Clock | Timer) -> dict[str, Any]:
    values = ((field.attname, vars(row)[field.attname]) for field in row._meta.concrete_fields)
    return {name: value.copy() if isinstance(value, list | dict) else value for name, value in values}


@contextmanager
def watching(table: Table) -> Iterator[Watch]:
    """Changes the watch of a locked table. A move opens one of its own, so make none inside this."""
    watch = Watch(table)
    rows: list[Clock | Timer] = [watch.clock, *watch.timers.values()]
    before = [_stored(row) for row in rows]
    watch.give_back_outages()
    asides.give_back_outages(watch)
    yield watch
    for timer in watch.timers.values():
        watch.run_or_stop(timer)
    asides.run_or_stop(watch)
    watch.clock.asides = msgspec.to_builtins(watch.glasses)
    watch.clock.wake_at = watch.next_moment()
    for row, old in zip(rows, before, strict=True):
        same = {name for name, value in _stored(row).items() if value == old[name]}
        if row._state.adding or len(same) < len(old):
            quick.save(row, but=same)
