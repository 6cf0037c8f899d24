"""One address gives the talk as a page of its own, or as the panel that the game page fetches."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from moothall.engine import MoothallError
from moothall.web.play.rulebook import address
from moothall.web.play.views import trouble
from moothall.web.tables.visits import Visit, visit_table
from moothall.web.talk import speaking, threads
from moothall.web.talk.parlour import Parlour


@never_cache
@require_http_methods(["GET", "POST"])
def talk(request: HttpRequest, table_id: str) -> HttpResponse:
    visit, given = visit_table(request.user, table_id), request.POST or request.GET
    seat, thread = given.get("seat"), given.get("thread", threads.TABLE)
    if seat and (guests := given.getlist("with")):
        thread = threads.among(visit, [seat, *guests])
    problem = _post(request, visit, seat or "", thread) if request.method == "POST" else None
    try:
        parlour = Parlour(visit, seat, thread, "whole" in given)
    except MoothallError as error:
        return trouble(request, visit, error)
    parlour.read()
    context = {
        "parlour": parlour,
        "table": visit.table,
        "rules_url": address(visit.table.rules, visit.table.id),
        "key": secrets.token_urlsafe(12),
        "problem": problem,
        "unsent": given.get("text", "") if problem else "",
    }
    return render(request, "talk/panel.html" if "panel" in request.GET else "talk/page.html", context)


def _post(request: HttpRequest, visit: Visit, seat: str, thread: str) -> MoothallError | None:
    given = request.POST
    try:
        if "discard" in given and visit.caller.pk:
            speaking.discard_note(visit.table.id, visit.caller.pk, given["discard"])
        else:
            key = given.get("key", "")[:64] or secrets.token_urlsafe(12)
            speaking.say(visit, seat, thread, given.get("text", ""), key)
    except MoothallError as error:
        return error
    return None


@never_cache
@require_safe
def unread(request: HttpRequest, table_id: str) -> HttpResponse:
    return HttpResponse(str(threads.unread(visit_table(request.user, table_id)).total()), "text/plain")
