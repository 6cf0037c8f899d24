"""Delivers notices, outside every move's transaction.

A notice is claimed by putting it off until its next attempt, and deleted once it has gone. So no other
process sends it before then, and a crash in mid-delivery may repeat one but cannot lose it.
"""

import logging
import time
from collections import Counter
from datetime import timedelta
from threading import Thread
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from moothall.web.notices import services
from moothall.web.notices.models import Channel, Notice
from moothall.web.tables.errors import Unavailable
from moothall.web.tables.writer import writes
from moothall.web.workers import Rest, Worker

log = logging.getLogger(__name__)
FIRST_RETRY = timedelta(minutes=1)
# The wait doubles each time, so the last attempt comes after about a day and a half.
ATTEMPTS = 12
# For each service. Mail servers refuse a sender that opens many connections.
AT_ONCE = 3
BATCH = 50
REST_SECONDS = 2


def _unchanged(notice: Notice) -> QuerySet[Notice]:
    return Notice.objects.filter(id=notice.id, send_at=notice.send_at)


@writes
def _claim(notice: Notice) -> bool:
    unchanged = _unchanged(notice)
    notice.send_at = timezone.now() + FIRST_RETRY * 2**notice.attempts
    notice.attempts += 1
    return bool(unchanged.update(send_at=notice.send_at, attempts=notice.attempts))


@writes
def _conclude(notice: Notice, delivered: bool, hopeless: bool = False) -> None:
    if delivered or hopeless or notice.attempts >= ATTEMPTS:
        _unchanged(notice).delete()
    Channel.objects.filter(code=notice.channel.code, failing=delivered).update(failing=not delivered)


def _worded(notice: Notice) -> tuple[str, str]:
    channel, table = notice.channel, notice.table
    site, lines = settings.PUBLIC_URL or channel.site, [notice.text]
    if notice.due and notice.due > timezone.now():
        due = notice.due.astimezone(ZoneInfo(channel.zone))
        lines.append(f"The deadline is {due:%A} {due.day} {due:%B} at {due:%H:%M %Z}.")
    if table:
        lines.append(site + table.get_absolute_url())
    if channel.service == services.MAIL:
        purpose = "To stop these notices" if channel.confirmed else "To confirm this address"
        lines.append(f"\n{purpose}: {site}{reverse('notices:address', args=[channel.code])}")
    about = services.as_text(channel.service, table.name) if table else "Moothall"
    return f"{about}: {notice.text.partition('.')[0]}", "\n".join(lines)


def deliver(notice: Notice) -> None:
    channel = notice.channel
    if not _claim(notice):
        return
    try:
        if channel.service not in services.allowed():
            raise services.Undelivered("The operator no longer allows that service.")
        services.send(channel.service, channel.address, *_worded(notice))
    except Exception as error:
        log.warning("Attempt %d at a notice by %s failed. %s", notice.attempts, channel.service, error)
        _conclude(notice, False, isinstance(error, services.Undeliverable))
    else:
        _conclude(notice, True)


class Courier(Worker):
    """Each delivery has a thread, so one that hangs holds up only its own reader's notices.

    A service that hangs for everyone uses up its own share of threads, and no other service's.
    """

    def __init__(self) -> None:
        super().__init__("notices", eager=False)
        self.under_way: dict[Channel, Thread] = {}

    def work(self) -> Rest:
        busy = list(self.under_way)
        taken = Counter(channel.service for channel in busy)
        due = Notice.objects.filter(send_at__lte=timezone.now()).exclude(channel__in=busy)
        due = due.exclude(channel__service__in=[name for name in taken if taken[name] >= AT_ONCE])
        # First attempts go first, so that dead addresses do not hold up the others.
        due = due.select_related("channel", "table").defer("table__position").order_by("attempts", "send_at")
        batch = list(due[:BATCH])
        for notice in batch:
            channel = notice.channel
            if channel not in busy and taken[channel.service] < AT_ONCE and not self.stopping:
                busy.append(channel)
                taken[channel.service] += 1
                self.under_way[channel] = thread = Thread(target=self._deliver, args=[notice], daemon=True)
                thread.start()
        return Rest(0 if len(batch) == BATCH else REST_SECONDS)

    def _deliver(self, notice: Notice) -> None:
        try:
            deliver(notice)
        except Unavailable:
            time.sleep(REST_SECONDS)
        finally:
            del self.under_way[notice.channel]
            self._wake.set()
