"""The streams of one table catch up together, because crossing to a thread costs more than the reading."""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import Http404

from moothall.web.storage import quick
from moothall.web.tables.changes import changes
from moothall.web.tables.errors import OUTAGES
from moothall.web.tables.visits import Visit, visit_table

_COUNTS = (
    "SELECT seating_changes, public_changes, private_changes, talk_changes FROM tables_table WHERE id = %s"
)
# Whether the session or the token that opened a stream would still open one.
Admitted = Callable[[], object]


@dataclass(eq=False)
class Listener:
    """Once it is `gone`, its caller may no longer see the table."""

    visit: Visit
    admitted: Admitted
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    gone: bool = False


class Audience:
    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.listeners: list[Listener] = []
        self.watch = ExitStack()
        self._behind: list[Listener] = []
        self._reading = asyncio.Lock()

    def stir(self) -> None:
        for listener in self.listeners:
            listener.changed.set()

    async def catch_up(self, listener: Listener) -> None:
        """Whoever comes first reads for all who are behind. If that fails, the next tries in its turn."""
        self._behind.append(listener)
        # The others were stirred at the same moment.
        await asyncio.sleep(0)
        async with self._reading:
            if listener in self._behind:
                behind, self._behind = self._behind, []
                try:
                    await _read(self.table_id, behind)
                except BaseException:
                    self._behind += [other for other in behind if other is not listener]
                    raise


_audiences: dict[tuple[asyncio.AbstractEventLoop, str], Audience] = {}


@contextmanager
def joining(listener: Listener) -> Iterator[Audience]:
    key = loop, table_id = asyncio.get_running_loop(), listener.visit.table.id
    if key not in _audiences:
        new = _audiences[key] = Audience(table_id)
        new.watch.enter_context(changes.watching(table_id, lambda: loop.call_soon_threadsafe(new.stir)))
    audience = _audiences[key]
    audience.listeners.append(listener)
    try:
        yield audience
    finally:
        audience.listeners.remove(listener)
        if not audience.listeners:
            _audiences.pop(key).watch.close()


@sync_to_async
def _read(table_id: str, listeners: list[Listener]) -> None:
    """The seats are read only if they have changed."""
    try:
        rows = quick.run(_COUNTS, table_id)
        for listener in listeners:
            visit, table = listener.visit, listener.visit.table
            if not rows or not listener.admitted():
                listener.gone = True
            elif rows[0][0] == table.seating_changes:
                table.public_changes = rows[0][1]
                table.private_changes, table.talk_changes = map(json.loads, rows[0][2:])
            else:
                try:
                    listener.visit = replace(visit_table(visit.caller, table_id), only=visit.only)
                except Http404:
                    listener.gone = True
    except OUTAGES:
        connection.close()
        raise
