"""Server-sent events: one each time the caller's version changes."""

import asyncio
from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_GET

from moothall.web.tables.changes import changes
from moothall.web.tables.visits import Caller, visit_table

# Proxies drop a connection that stays silent for a minute or so.
HEARTBEAT_SECONDS = 20
HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


@require_GET
async def stream(request: HttpRequest, table_id: str) -> StreamingHttpResponse:
    return await open_stream(request, await request.auser(), table_id)


async def open_stream(request: HttpRequest, caller: Caller, table_id: str) -> StreamingHttpResponse:
    await _version(caller, table_id)
    seen = request.headers.get("Last-Event-ID") or request.GET.get("version", "")
    events = _events(caller, table_id, seen)
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=HEADERS)


@sync_to_async
def _version(caller: Caller, table_id: str) -> str:
    return str(visit_table(caller, table_id).version)


async def _events(caller: Caller, table_id: str, seen: str) -> AsyncIterator[str]:
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    with changes.watching(table_id, lambda: loop.call_soon_threadsafe(changed.set)):
        yield "retry: 2000\n\n"
        # The beat keeps its own time: were it put off by a change, it would betray a hidden one.
        beat = loop.time() + HEARTBEAT_SECONDS
        while not changes.closed:
            changed.clear()
            try:
                version = await _version(caller, table_id)
            except Http404:
                yield "event: gone\ndata: {}\n\n"
                return
            if version != seen:
                seen = version
                yield f'id: {version}\ndata: {{"version": {version}}}\n\n'
            while not await _set_by(changed, beat):
                beat = loop.time() + HEARTBEAT_SECONDS
                yield ":\n\n"


async def _set_by(event: asyncio.Event, deadline: float) -> bool:
    try:
        async with asyncio.timeout_at(deadline):
            return await event.wait()
    except TimeoutError:
        return False
