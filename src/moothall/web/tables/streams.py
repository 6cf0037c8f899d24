"""Server-sent events: one each time the caller's version changes, and for a page, `talk` events too."""

import asyncio
from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_GET

from moothall.web.accounts.models import User
from moothall.web.storage import quick
from moothall.web.tables.audiences import Admitted, Listener, joining
from moothall.web.tables.changes import changes
from moothall.web.tables.errors import OUTAGES
from moothall.web.tables.visits import Caller, Visit, visit_table

# Some proxies drop a silent connection, and the standard advises a comment about this often.
HEARTBEAT_SECONDS = 15
RETRY_SECONDS = 2
HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
_SIGNED_IN = (
    "SELECT 1 FROM django_session, accounts_user "
    "WHERE session_key = %s AND id = %s AND password = %s AND standing = %s"
)


@require_GET
async def stream(request: HttpRequest, table_id: str) -> StreamingHttpResponse:
    caller = await request.auser()

    def admitted() -> object:
        key, good = request.session.session_key, User.Standing.GOOD.value
        return not isinstance(caller, User) or quick.run(_SIGNED_IN, key, caller.pk, caller.password, good)

    return await open_stream(request, caller, table_id, admitted)


async def open_stream(
    request: HttpRequest, caller: Caller, table_id: str, admitted: Admitted
) -> StreamingHttpResponse:
    visit = await sync_to_async(visit_table)(caller, table_id)
    seen = request.headers.get("Last-Event-ID") or request.GET.get("version", "")
    if "screen" in request.GET:
        visit.only = ()
    events = _events(visit, admitted, seen, request.GET.get("talk"))
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=HEADERS)


async def _events(visit: Visit, admitted: Admitted, seen: str, heard: str | None) -> AsyncIterator[str]:
    loop, listener = asyncio.get_running_loop(), Listener(visit, admitted)
    changed = listener.changed
    with joining(listener) as audience:
        yield f"retry: {RETRY_SECONDS * 1000}\n\n"
        # The beat keeps its own time: were it put off by a change, it would betray a hidden one.
        beat = loop.time() + HEARTBEAT_SECONDS
        while not changes.closed:
            changed.clear()
            try:
                await audience.catch_up(listener)
            except OUTAGES:
                loop.call_later(RETRY_SECONDS, changed.set)
            if listener.gone:
                yield "event: gone\ndata: {}\n\n"
                return
            visit = listener.visit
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
