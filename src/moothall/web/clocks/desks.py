"""Drafts, kept where another device and a missed deadline can find them."""

import msgspec

from moothall.web.clocks.models import SavedDesk
from moothall.web.play.desk import Desk
from moothall.web.tables.writer import writes


def load(table_id: str, user_id: int | None) -> Desk:
    saved = SavedDesk.objects.filter(table=table_id, user=user_id).first() if user_id else None
    try:
        return msgspec.json.decode(saved.desk, type=Desk) if saved else Desk()
    except msgspec.DecodeError:
        # A desk kept by an older version must not lock its owner out.
        return Desk()


@writes
def save(table_id: str, user_id: int, desk: Desk) -> None:
    if desk == Desk():
        SavedDesk.objects.filter(table=table_id, user=user_id).delete()
    else:
        stored = {"desk": msgspec.json.encode(desk)}
        SavedDesk.objects.update_or_create(table_id=table_id, user_id=user_id, defaults=stored)
