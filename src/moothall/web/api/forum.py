"""Typed orders and reports. They are plain views, because they take and give text."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from dmr.openapi.objects import MediaType, PathItem, Reference, RequestBody, Response

from moothall.engine import Refusal
from moothall.post.markup import FORMATS, written
from moothall.post.text import decoded
from moothall.web.api import plain
from moothall.web.api.base import bearer
from moothall.web.forum import posting
from moothall.web.forum.reporting import Report
from moothall.web.numbers import whole_number
from moothall.web.parts import origin
from moothall.web.tables.models import KEY_LENGTH
from moothall.web.tables.visits import Visit, visit_table

Route = Callable[[HttpRequest, Visit], HttpResponse]
_FLAGS = {"1": True, "true": True, "0": False, "false": False}


def _route(method: str) -> Callable[[Route], Callable[..., HttpResponse]]:
    def declare(view: Route) -> Callable[..., HttpResponse]:
        @csrf_exempt
        @wraps(view)
        def guarded(request: HttpRequest, table_id: str) -> HttpResponse:
            if request.method != method:
                return plain.only(method)
            if (user := bearer(request)) is None:
                return plain.no_token()
            return view(request, visit_table(user, table_id))

        return guarded

    return declare


@_route("POST")
def orders(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, dry_run = request.GET.get("seat"), _FLAGS.get(request.GET.get("dry_run", "0").lower())
    if dry_run is None:
        raise Refusal("dry_run is 1 or 0.")
    if not seat and len(visit.seats) > 1:
        raise Refusal("You hold several seats, so say whose orders these are.")
    if len(key := request.GET.get("key", "")) > KEY_LENGTH:
        raise Refusal(f"A key has at most {KEY_LENGTH} characters.")
    posts = posting.read(visit, decoded(request.body), seat or next(iter(visit.seats), None))
    (receipt,) = (posting.rehearse(visit, posts) if dry_run else posting.take(visit, posts, key=key)).receipts
    body = {
        "understood": receipt.understood,
        "problems": [remark._asdict() for remark in receipt.problems],
        "ignored": [remark._asdict() for remark in receipt.ignored],
    }
    if receipt.status == "accepted":
        return JsonResponse(body)
    detail = " ".join(map(str, receipt.problems)) or "No line was read as an order."
    return JsonResponse({"detail": detail, **body}, status=HTTPStatus.UNPROCESSABLE_ENTITY)


@_route("GET")
def report(request: HttpRequest, visit: Visit) -> HttpResponse:
    style, turn = FORMATS.get(request.GET.get("format", "text")), whole_number(request.GET.get("turn"))
    if style is None:
        raise Refusal("The format is bbcode, markdown or text.")
    if turn is None and "turn" in request.GET:
        raise Refusal("The turn is a whole number, and 0 is the set-up.")
    blocks = Report(visit.table, turn).blocks(origin(request))
    return HttpResponse(written(blocks, style) + "\n", content_type=f"{style.media_type}; charset=utf-8")


_PLAIN: dict[str, MediaType | Reference] = {"text/plain": MediaType(schema=plain.TEXT)}
_PROBLEMS = {
    "404": Response(description="There is no such table or turn for this caller."),
    "409": Response(description="The game has not started."),
}

_ORDERS = plain.operation(
    "Give orders as they would be typed on a forum.",
    {
        "seat": "Needed by a caller who holds several.",
        "dry_run": "With 1, nothing is stored.",
        "key": "A repeated key takes effect once, even if the first request ended the turn.",
    },
    {
        "200": Response(description="`understood` lists the orders, and `ignored` the lines passed over."),
        "403": Response(description="The caller holds no such seat."),
        **_PROBLEMS,
        "422": Response(description="Nothing was stored. Each of `problems` has a line, text and reason."),
    },
)
_ORDERS.request_body = RequestBody(content=_PLAIN, required=True)
ORDERS = PathItem(post=_ORDERS)
REPORT = PathItem(
    get=plain.operation(
        "A turn's public report.",
        {"format": "bbcode, markdown or text, the default.", "turn": "By default the last; 0 is the set-up."},
        {
            "200": Response(description="The report.", content=_PLAIN),
            **_PROBLEMS,
            "422": Response(description="There is no such format, or the turn is not a number."),
        },
    )
)
