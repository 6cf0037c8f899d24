"""One device passed round: a cookie narrows every page of a table to one of its holder's seats, or to none.

It guards against a stray glance, not against the holder, who can lift any of their curtains.
"""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import sync_and_async_middleware

COOKIE = "moothall_curtain"
DRAWN = "-"
# The cookie comes only with its own table's pages. Every visit reads it here, so that no page can forget it.
lifted: ContextVar[str | None] = ContextVar("lifted", default=None)


@sync_and_async_middleware
def middleware(respond: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    def handle(request: HttpRequest) -> HttpResponse:
        token = lifted.set(request.COOKIES.get(COOKIE) or None)
        try:
            response: HttpResponse = respond(request)
            return response
        finally:
            lifted.reset(token)

    async def handle_async(request: HttpRequest) -> HttpResponse:
        # Each request has a context of its own, which its stream goes on using.
        lifted.set(request.COOKIES.get(COOKIE) or None)
        response: Awaitable[HttpResponse] = respond(request)
        return await response

    return handle_async if iscoroutinefunction(respond) else handle
