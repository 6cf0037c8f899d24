"""Server-sent events: one each time the caller's version changes, and for a page, `talk` events too."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_GET

from moothall.web.tables.changes import changes
from moothall.web.tables.models import Table
from moothall.web.tables.visits import Caller, Visit, visit_table

# Proxies drop a connection that stays silent for a minute or so.
HEARTBEAT_SECONDS = 20
HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


@require_GET
async def stream(request: HttpRequest, table_id: str) -> StreamingHttpResponse:
    return await open_stream(request, await request.auser(), table_id)


async def open_stream(request: HttpRequest, caller: Caller, table_id: str) -> StreamingHttpResponse:
    visit = await sync_to_async(visit_table)(caller, table_id)
    seen = request.headers.get("Last-Event-ID") or request.GET.get("version", "")
    if "screen" in request.GET:
        visit.only = ()
    events = _events(visit, seen, request.GET.get("talk"))
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=HEADERS)


@sync_to_async
def _caught_up(visit: Visit) -> Visit:
    """Every stream at a table does this after every move, so the seats are read only if they changed."""
    table = visit.table
    same_seating = Table.objects.filter(id=table.id, seating_changes=table.seating_changes)
    for counts in same_seating.values_list("public_changes", "private_changes", "talk_changes"):
        table.public_changes, table.private_changes, table.talk_changes = counts
        return visit
    return replace(visit_table(visit.caller, table.id), only=visit.only)


async def _events(visit: Visit, seen: str, heard: str | None) -> AsyncIterator[str]:
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    with changes.watching(visit.table.id, lambda: loop.call_soon_threadsafe(changed.set)):
        yield "retry: 2000\n\n"
        # The beat keeps its own time: were it put off by a change, it would betray a hidden one.
        beat = loop.time() + HEARTBEAT_SECONDS
        while not changes.closed:
            changed.clear()
            try:
                visit = await _caught_up(visit)
            except Http404:
                yield "event: gone\ndata: {}\n\n"
                return
            if str(visit.version) != seen:
                seen = str(visit.version)
                yield f'id: {seen}\ndata: {{"version": {seen}}}\n\n'
            if heard not in (None, str(visit.talk_heard)):
                heard = str(visit.talk_heard)
                yield f"event: talk\ndata: {heard}\n\n"
            while not await _set_by(changed, beat):
                beat = loop.time() + HEARTBEAT_SECONDS
                yield ":\n\n"


async def _set_by(event: asyncio.Event, deadline: float) -> bool:
    try:
        async with asyncio.timeout_at(deadline):
            return await event.wait()
    except TimeoutError:
        return False
