"""A plain view, so that programs and pages share one stream."""

from functools import partial

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.csrf import csrf_exempt
from dmr.openapi.objects import MediaType, PathItem, Response

from moothall.web.api import plain
from moothall.web.api.base import NOT_SEEN, bearer
from moothall.web.tables.streams import open_stream


@csrf_exempt
async def stream(request: HttpRequest, table_id: str) -> HttpResponseBase:
    if request.method != "GET":
        return plain.only("GET")
    if user := await sync_to_async(bearer)(request):
        return await open_stream(request, user, table_id, partial(bearer, request))
    return plain.no_token()


STREAM = PathItem(
    get=plain.operation(
        "Server-sent events: one on connecting, and one each time the caller's view changes.",
        {},
        {
            "200": Response(
                description='Each event\'s data is {"version": N}.',
                content={"text/event-stream": MediaType(schema=plain.TEXT)},
            ),
            "404": Response(description=NOT_SEEN),
        },
    )
)
