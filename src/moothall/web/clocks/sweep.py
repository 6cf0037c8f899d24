"""Finds the tables whose time has come, and notices when no server has been running."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from moothall.engine import Unreadable
from moothall.web.clocks.expiry import attend
from moothall.web.clocks.models import Clock, Outage, Pulse, Timer
from moothall.web.storage import quick
from moothall.web.tables import store
from moothall.web.tables.errors import OUTAGES, Unavailable
from moothall.web.tables.models import Table
from moothall.web.tables.writer import locked, writes
from moothall.web.workers import Rest, Worker

log = logging.getLogger(__name__)
BEAT = timedelta(seconds=5)
# A busy server may beat late. One that is starting knows that it was not merely busy.
LATE, LATE_AT_START = 4 * BEAT, BEAT + timedelta(seconds=1)
RETRY = timedelta(minutes=1)
OUTAGES_KEPT = timedelta(days=90)
_DUE = "SELECT table_id FROM clocks_clock WHERE wake_at <= %s ORDER BY wake_at"


@writes
def beat(tolerance: timedelta) -> None:
    """A gap in the pulse is an outage. Each table gives the time back before it does anything else."""
    pulse, _ = Pulse.objects.select_for_update().get_or_create(id=1, defaults={"at": timezone.now()})
    now = timezone.now()
    if now - pulse.at > tolerance:
        Outage.objects.filter(ended__lt=pulse.at - OUTAGES_KEPT).delete()
        Outage.objects.create(began=pulse.at, ended=now)
        Clock.objects.filter(wake_at__gt=now).update(wake_at=now)
    pulse.at = now
    pulse.save()


@writes
def _put_off(table_id: str) -> None:
    Clock.objects.filter(table=table_id).update(wake_at=timezone.now() + RETRY)


@writes
def _wait_for_rules(table_id: str) -> None:
    """Nobody can move at a table that this server cannot open, so its deadlines start afresh once it can."""
    for timer in Timer.objects.filter(seat__table=locked(table_id), due__isnull=False):
        timer.reset()
        timer.save()
    Clock.objects.filter(table=table_id).update(wake_at=timezone.now() + RETRY)


def _opens(table_id: str) -> bool:
    table = Table.objects.filter(id=table_id).first()
    try:
        if table and table.started:
            store.match_to_read(table)
    except Unreadable:
        return False
    return True


class Sweeper(Worker):
    """Its queue is the clocks' `wake_at` column."""

    def __init__(self) -> None:
        super().__init__("clocks")
        self._beaten: datetime | None = None

    def work(self) -> Rest:
        self._keep_pulse()
        due = quick.run(_DUE, timezone.now())
        for (table_id,) in due:
            if self.stopping:
                break
            self._keep_pulse()
            try:
                (attend if _opens(table_id) else _wait_for_rules)(table_id)
            except (Unavailable, *OUTAGES):
                raise
            except Exception as error:
                log.error("The clock of table %s is stuck, and will try again. %s", table_id, error)
                _put_off(table_id)
        soonest = quick.first(Clock, "wake_at IS NOT NULL ORDER BY wake_at LIMIT 1")
        moments = (self._keep_pulse() + BEAT, soonest.wake_at if soonest else None)
        return Rest((min(filter(None, moments)) - timezone.now()).total_seconds(), idle=not due)

    def _keep_pulse(self) -> datetime:
        now = timezone.now()
        if self._beaten is None or abs(now - self._beaten) >= BEAT:
            beat(LATE if self._beaten else LATE_AT_START)
            self._beaten = now
        return self._beaten
