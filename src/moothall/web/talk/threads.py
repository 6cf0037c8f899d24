"""Who may read what. A private thread belongs to its seats, whoever holds them; a note, to its author."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from moothall.web.tables.visits import Visit
from moothall.web.tables.writer import writes
from moothall.web.talk.models import Message, Reading

TABLE = "table"
NOTES = "notes"


def among(visit: Visit, seats: Iterable[str]) -> str:
    chosen = set(seats)
    return f"|{'|'.join(seat.key for seat in visit.seating if seat.key in chosen)}|"


def members(thread: str) -> tuple[str, ...]:
    return () if thread in (TABLE, NOTES) else tuple(thread.strip("|").split("|"))


def voices(visit: Visit) -> tuple[str, ...]:
    """The seats that the caller can speak for. A host with no seat has a blank one."""
    return visit.seats or (("",) if visit.is_host else ())


def heard(visit: Visit) -> QuerySet[Message]:
    audience = Q(thread=TABLE)
    if voices(visit):
        audience |= Q(thread=NOTES, author=visit.caller.pk, seat__in=voices(visit))
    for seat in visit.seats:
        audience |= Q(thread__contains=f"|{seat}|")
    return visit.table.messages.filter(audience)


def unread(visit: Visit) -> Counter[str]:
    """By thread."""
    if not visit.caller.pk:
        return Counter()
    reading = visit.table.readings.filter(user=visit.caller.pk, thread=OuterRef("thread"))
    others = heard(visit).exclude(author=visit.caller.pk)
    return Counter(
        others.filter(id__gt=Coalesce(Subquery(reading.values("last")), 0)).values_list("thread", flat=True)
    )


@writes
def mark_read(table_id: str, user_id: int, thread: str, last: int) -> None:
    Reading.objects.update_or_create(
        table_id=table_id, user_id=user_id, thread=thread, defaults={"last": last}
    )
