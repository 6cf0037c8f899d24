"""Finds the tables whose time has come, and notices when no server has been running."""

import logging
from datetime import datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from moothall.web.clocks.expiry import attend
from moothall.web.clocks.models import Clock, Outage, Pulse
from moothall.web.tables.writer import writes
from moothall.web.workers import Worker

log = logging.getLogger(__name__)
BEAT = timedelta(seconds=5)
# A busy server may beat late. One that is starting knows that it was not merely busy.
LATE, LATE_AT_START = 4 * BEAT, BEAT + timedelta(seconds=1)
RETRY = timedelta(minutes=1)
OUTAGES_KEPT = timedelta(days=90)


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


class Sweeper(Worker):
    """Its queue is the clocks' `wake_at` column."""

    def __init__(self) -> None:
        super().__init__("clocks")
        self._beaten: datetime | None = None

    def work(self) -> float:
        self._keep_pulse()
        due = Clock.objects.filter(wake_at__lte=timezone.now()).order_by("wake_at")
        for table_id in list(due.values_list("table", flat=True)):
            if self.stopping:
                break
            self._keep_pulse()
            try:
                attend(table_id)
            except Exception as error:
                log.error("The clock of table %s is stuck, and will try again. %s", table_id, error)
                _put_off(table_id)
        moments = (self._keep_pulse() + BEAT, Clock.objects.aggregate(next=Min("wake_at"))["next"])
        return float((min(filter(None, moments)) - timezone.now()).total_seconds())

    def _keep_pulse(self) -> datetime:
        now = timezone.now()
        if self._beaten is None or abs(now - self._beaten) >= BEAT:
            beat(LATE if self._beaten else LATE_AT_START)
            self._beaten = now
        return self._beaten
