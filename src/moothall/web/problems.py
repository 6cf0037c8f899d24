"""Errors as their readers need them: a page for people, and `{"detail": ...}` for programs."""

import sys
from http import HTTPStatus

from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404
from django.utils.deprecation import MiddlewareMixin

from moothall.engine import BadSetup, Closed, MoothallError, Refusal, Unreadable
from moothall.web.limits import TooMany
from moothall.web.tables.errors import HIDDEN, OUTAGES, Conflict, NotAllowed, NotAsked, Unavailable

_STATUSES = {
    TooMany: HTTPStatus.TOO_MANY_REQUESTS,
    Unavailable: HTTPStatus.SERVICE_UNAVAILABLE,
    NotAsked: HTTPStatus.NOT_FOUND,
    NotAllowed: HTTPStatus.FORBIDDEN,
    Closed: HTTPStatus.CONFLICT,
    Conflict: HTTPStatus.CONFLICT,
    Unreadable: HTTPStatus.CONFLICT,
    Refusal: HTTPStatus.UNPROCESSABLE_ENTITY,
    BadSetup: HTTPStatus.UNPROCESSABLE_ENTITY,
}


def status_of(error: MoothallError) -> HTTPStatus:
    statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return next(statuses, HTTPStatus.INTERNAL_SERVER_ERROR)


def _is_api(path: str) -> bool:
    return path.startswith("/api/")


def _problem(request: HttpRequest, status: int, heading: str, detail: str) -> HttpResponse:
    if _is_api(request.path):
        return JsonResponse({"detail": detail}, status=status)
    return render(request, "parts/problem.html", {"heading": heading, "detail": detail}, status=status)


class ProblemMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, (Unavailable, *OUTAGES)):
            return _unavailable(request, error)
        if isinstance(error, DataError):
            detail = "The request holds a NUL character, or something too long to be stored."
            return without_database(request.path, 400, "Bad request", detail)
        if isinstance(error, TooMany):
            response = _problem(request, status_of(error), "Not so fast", str(error))
            response["Retry-After"] = error.seconds
            return response
        if isinstance(error, MoothallError):
            return _problem(request, status_of(error), "That cannot be done", str(error))
        return None


def _unavailable(request: HttpRequest, error: BaseException) -> HttpResponse:
    told = error if isinstance(error, Unavailable) else Unavailable.reported(error)
    return without_database(request.path, HTTPStatus.SERVICE_UNAVAILABLE, "Please try again", str(told))


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    said = "" if isinstance(exception, Resolver404) else str(exception)
    if said == HIDDEN and not _is_api(request.path) and request.user.is_anonymous:
        # A notice's link often opens in a mail program's own browser, where nobody is signed in.
        detail = (
            f"{HIDDEN} If you play there, sign in. If you play as a guest, open your personal link first."
        )
        return _problem(request, 404, "Sign in to see your table", detail)
    return _problem(request, 404, "Not found", said or "There is nothing at this address.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The request was malformed, too large, or for a host name that this server does not go by."
    return without_database(request.path, 400, "Bad request", detail)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "The page had gone stale, or cookies are blocked. Go back, reload it and try again."
    return _problem(request, 403, "That did not go through", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), OUTAGES):
        return _unavailable(request, error)
    detail = "Sorry, the server hit a fault. The details are in its log."
    return without_database(request.path, 500, "Something went wrong", detail)


def without_database(path: str, status: int, heading: str, detail: str) -> HttpResponse:
    """The page is drawn without the caller's session, which may be the very thing that failed."""
    if _is_api(path):
        return JsonResponse({"detail": detail}, status=status)
    page = render_to_string("parts/problem.html", {"heading": heading, "detail": detail})
    return HttpResponse(page, status=status)
