"""A game's own page. One address draws it, takes each press, and draws it again for a live update."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from moothall.engine import MoothallError, Refusal, View
from moothall.engine.layouts import Layout
from moothall.engine.views import Offered
from moothall.web.clocks.handover import unused_seat
from moothall.web.history.templatetags.history import is_return
from moothall.web.layouts.chronicle import recent
from moothall.web.layouts.dialog import Dialog, Press
from moothall.web.layouts.undoing import last_act
from moothall.web.play.desk import Desk
from moothall.web.play.page import Page
from moothall.web.play.rulebook import address
from moothall.web.presses import posted
from moothall.web.tables import moves, store
from moothall.web.tables.visits import Visit, visit_table

STALE = "The table has moved on. This is how things stand now."
RECENT_LINES = 60


def own_page(request: HttpRequest, visit: Visit, layout: Layout, big_screen: bool) -> HttpResponse:
    # After a press the table is visited afresh, which would show the room its owner's secrets.
    press, refusal = None if big_screen else posted(request, "press", Press), None
    if press and press.key:
        refusal = _make(visit, press)
        press, visit = press if refusal else None, visit_table(visit.caller, visit.table.id)
    view = visit.view()
    with store.running_rules(visit.table):
        offers = view.acts()
        dialog = _dialog(layout, view, offers, press) if press and press.version is None else None
        if dialog and refusal:
            dialog.refusal = refusal
        page = Page(visit, view, Desk())
        context = layout.show(view, (request.POST if request.method == "POST" else request.GET).dict())
    context |= {
        "page": page,
        "table": visit.table,
        "factions": page.factions,
        "rules_url": address(view.rules),
        "offers": offers,
        "dialog": dialog,
        "notice": None if dialog or not press else refusal or Refusal(STALE),
        "lines": recent(visit, context.get("lines_wanted", RECENT_LINES)),
        "big_screen": big_screen,
        "awaited": _is_awaited(visit, view, layout),
        "may_invite": lambda: visit.is_host and unused_seat(visit.table, view),
        "slip": last_act(visit),
        # Neither a live update nor a turn to another of these pages is a return to the table.
        "returning": request.method == "GET" and is_return(request),
        "game_id": view.rules.game.id,
    }
    return render(request, f"{view.rules.game.id}/page.html", context)


def _is_awaited(visit: Visit, view: View, layout: Layout) -> bool:
    """The keeper acts for the free seats too."""
    free = [seat.key for seat in visit.seating if seat.is_bot and layout.keeper in visit.seats]
    return any(owed.seat in (*visit.seats, *free) for owed in view.owed)


def _dialog(layout: Layout, view: View, offers: list[Offered], press: Press) -> Dialog | None:
    offered = next((each for each in offers if (each.act.name, each.seat) == (press.act, press.seat)), None)
    return offered and Dialog(layout, view, offered, press)


def _make(visit: Visit, press: Press) -> Refusal | None:
    # Such an act names nothing, so a late press could end the next turn instead of this one.
    if press.version not in (None, visit.version) and not press.answer:
        return Refusal(STALE)
    faces = re.findall(r"[^\s,;]+", press.dice)
    if not all(face.isdecimal() and len(face) < 5 for face in faces):
        return Refusal("Enter the faces of real dice as numbers, such as 3 7.")
    try:
        moves.act(visit, press.act, press.answer, press.key[:64], press.seat, [*map(int, faces)])
    except Refusal as refusal:
        return refusal
    except MoothallError as error:
        return Refusal(str(error))
    return None
