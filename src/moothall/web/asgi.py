"""The ASGI application.

Left to itself, Django gives each request a new thread and a new database connection, keeps them for as
long as a stream is open, and crosses to that thread twice for each middleware.
"""

import gzip
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, iscoroutinefunction, sync_to_async
from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed, RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.decorators import sync_and_async_middleware
from servestatic.middleware import ServeStaticMiddleware  # type: ignore[import-untyped]

from moothall.web.gate import Gate

THREADS = 8

_compressed = lru_cache(maxsize=128)(gzip.compress)


@sync_and_async_middleware
def static_files(respond: Callable[..., Any]) -> Callable[..., Any]:
    """ServeStatic runs only on the event loop, and would drag every page through one."""
    if not iscoroutinefunction(respond):
        raise MiddlewareNotUsed
    from_disk = ServeStaticMiddleware(respond)

    async def serve(request: HttpRequest) -> Any:
        """ServeStatic compresses only files that have been collected, and these never are."""
        response = await from_disk(request)
        whole = request.method == "GET" and response.status_code == 200
        if not (whole and request.path.endswith((".css", ".js"))):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return response
        body = _compressed(b"".join([chunk async for chunk in response]))
        packed = {"Content-Encoding": "gzip", "Content-Length": str(len(body))}
        return HttpResponse(body, headers={**response.headers, **packed})

    return serve


class Pages(ASGIHandler):
    """A request is answered whole by one of a few lasting threads. Under a rush, the rest wait their turn."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, "pages")
        self._respond_on_a_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def handle(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            await self.send_response(await self._respond_on_a_thread(scope, body), send)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        response.close()
        return response


class Application:
    """Streams and static files stay on the event loop, and share one thread for what needs one."""

    def __init__(self) -> None:
        self._pages, self._flowing = Pages(), ASGIHandler()
        self._streams = ThreadPoolExecutor(1, "streams")
        self._gate = Gate(self._route)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        await self._gate(scope, receive, send)

    async def _route(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope["path"]
        if path.rstrip("/").endswith("/stream") or path.startswith(settings.STATIC_URL):
            async with ThreadSensitiveContext(executor=self._streams):
                await self._flowing(scope, receive, send)
        else:
            await self._pages(scope, receive, send)
