"""Queueing notices. Do it in the transaction that causes them: then a crash loses both or neither."""

from datetime import datetime, timedelta

from django.utils import timezone

from moothall.web.notices.models import Channel, Notice
from moothall.web.storage import quick
from moothall.web.tables.models import Table

MOVE, REMINDER, VOTE, GREETING, ASIDE = "move", "reminder", "vote", "greeting", "aside"
# Someone who is at the page has this long to make the notice needless.
SETTLE = timedelta(minutes=1)


def queue(
    table: Table,
    user: int | None,
    kind: str,
    text: str,
    due: datetime | None = None,
    delay: timedelta = SETTLE,
) -> None:
    """`text` passes through other people's servers, so it must hold nothing that a spectator may not know."""
    if user and quick.first(Channel, "user_id = %s AND confirmed", user):
        fresh = {"text": text, "due": due, "send_at": timezone.now() + delay, "attempts": 0}
        Notice.objects.update_or_create(channel_id=user, table=table, kind=kind, defaults=fresh)


def withdraw(table: Table, kind: str | None = None, user: int | None = None) -> None:
    only = {name: value for name, value in (("kind", kind), ("channel", user)) if value}
    Notice.objects.filter(table=table, **only).delete()


def withdraw_calls(table: Table, but: set[int | None]) -> None:
    """No player is called to a decision that has been made. `but` are the users who are still awaited."""
    for notice in quick.select(Notice, "table_id = %s AND kind IN (%s, %s)", table.id, MOVE, REMINDER):
        if notice.channel_id not in but:
            quick.run("DELETE FROM notices_notice WHERE id = %s", notice.id)
