"""The game page. One address draws it, takes each press, and gives its parts again for a live update."""

from typing import NamedTuple

import msgspec
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from moothall.engine import Closed, MoothallError, Refusal, View
from moothall.engine.layouts import layouts
from moothall.web.clocks import desks as saved_desks
from moothall.web.layouts.pages import own_page
from moothall.web.numbers import whole_number
from moothall.web.play import desk as desks
from moothall.web.play import hints, standing, suggestions
from moothall.web.play.desk import Decision, Desk, Press
from moothall.web.play.page import Page
from moothall.web.play.rulebook import address
from moothall.web.presses import posted
from moothall.web.tables import curtains, log, moves, store
from moothall.web.tables.errors import RuleFault, Unavailable
from moothall.web.tables.visits import Visit, visit_table

STALE = "That decision is no longer open. This is how things stand now."
LOG_PAGE = 2000


class Notice(NamedTuple):
    text: str
    rule: str = ""


@gzip_page
@never_cache
@require_http_methods(["GET", "POST"])
def board(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    if not visit.table.started:
        return redirect(visit.table)
    if layout := layouts().get(visit.table.setup.game):
        return own_page(request, visit, layout, big_screen=False)
    desk = saved_desks.load(table_id, request.user.pk)
    aside = desks.set_aside(desk, {*visit.held} - {*visit.seats})
    kept = msgspec.json.encode(desk)
    notice = None
    try:
        view = visit.view()
        if press := posted(request, "press", Press):
            desks.take_shown(desk, shown_desk(request), press.decision)
            visit, view, notice = _pressed(visit, view, desk, press)
        with store.running_rules(visit.table):
            page = Page(visit, view, desk)
    except MoothallError as error:
        if isinstance(error, RuleFault) and request.user.pk and "press" not in request.POST:
            # If a draft is the cause, keeping it would lock its owner out.
            saved_desks.save(table_id, request.user.pk, Desk(sketches=aside))
        return trouble(request, visit, error)
    if press and request.user.pk and msgspec.json.encode(desk) != kept:
        try:
            saved_desks.save(table_id, request.user.pk, Desk(desk.current, aside | desk.sketches))
        except Unavailable as error:
            notice = notice or Notice(str(error))
    context = {"page": page, "table": visit.table, "factions": page.factions, "notice": notice}
    context["rules_url"] = address(view.rules, table_id)
    if "parts" in request.POST:
        context["unchanged"] = request.POST["parts"] == str(view.version)
        return render(request, "play/parts.html", context)
    return render(request, "play/board.html", context)


@require_POST
def curtain(request: HttpRequest, table_id: str) -> HttpResponse:
    """Lifts one seat's curtain, draws them all, or with nothing to `lift` takes them down."""
    visit, response = visit_table(request.user, table_id), redirect("play:board", table_id)
    path = visit.table.get_absolute_url()
    if (seat := request.POST.get("lift")) is None:
        response.delete_cookie(curtains.COOKIE, path, samesite="Lax")
    else:
        lifted = seat if seat in visit.held else curtains.DRAWN
        response.set_cookie(
            curtains.COOKIE, lifted, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
    return response


def shown_desk(request: HttpRequest) -> Desk | None:
    try:
        return posted(request, "desk", Desk)
    except BadRequest:
        # A desk kept by an older version of the page must not lock its owner out.
        return None


def _pressed(visit: Visit, view: View, desk: Desk, press: Press) -> tuple[Visit, View, Notice | None]:
    if press.decision == standing.USUAL:
        visit = moves.instruct(visit, standing.usual_unset(view))
        return visit, visit.view(), None
    if press.decision == hints.DECISION:
        hints.heed(visit.caller, view, press)
        return visit, view, None
    decision = desks.decisions(view).get(press.decision)
    if decision is None:
        return visit, view, Notice(STALE)
    if press.verb == "suggest" and (advice := suggestions.advice(visit, view, decision)):
        desk.current, desk.sketches[decision.key] = decision.key, advice
        return visit, view, None
    if press.verb != "confirm":
        with store.running_rules(visit.table):
            desks.edit(desk, decision, press)
        return visit, view, None
    notice = _send(visit, decision, press)
    if notice is None:
        desks.put_away(desk, decision)
        hints.put_away(visit.caller, hints.unread(visit.caller, view, decision.key))
    visit = visit_table(visit.caller, visit.table.id)
    return visit, visit.view(), notice


def _send(visit: Visit, decision: Decision, press: Press) -> Notice | None:
    """The button carries the answer that was on show, so nothing else can be sent in its place."""
    try:
        if decision.act:
            moves.act(visit, decision.act, press.value, press.key[:64], decision.seat)
        else:
            moves.answer(visit, decision.key, press.value)
    except Closed:
        return Notice(STALE)
    except Refusal as refusal:
        return Notice(refusal.reason, refusal.rule)
    except MoothallError as error:
        return Notice(str(error))
    return None


def trouble(request: HttpRequest, visit: Visit, error: MoothallError) -> HttpResponse:
    return render(request, "play/trouble.html", {"table": visit.table, "error": error}, status=409)


@gzip_page
@never_cache
@require_GET
def whole_log(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    lines = log.after(visit, whole_number(request.GET.get("after")) or 0, LOG_PAGE)
    context = {"table": visit.table, "lines": lines, "rules_url": address(visit.table.rules, table_id)}
    return render(request, "play/whole_log.html", context | {"more": len(lines) == LOG_PAGE})


@gzip_page
@require_GET
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    try:
        content = msgspec.json.encode(store.record(visit.table))
    except MoothallError as error:
        return trouble(request, visit, error)
    name = f"{visit.table.setup.game}-{visit.table.id}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type="application/json", headers=headers)
