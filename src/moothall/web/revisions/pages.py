"""The pages for correcting a position and for choosing a step, and the buttons that lead from them."""

from collections.abc import Callable
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from moothall.engine import MoothallError, Refusal
from moothall.engine.corrections import Change
from moothall.web.accounts.guests import user_or_new_guest
from moothall.web.accounts.models import User
from moothall.web.clocks.watch import Watch
from moothall.web.numbers import whole_number
from moothall.web.play import desk as desks
from moothall.web.play.desk import Desk, Press
from moothall.web.play.rulebook import address
from moothall.web.play.views import STALE, Notice, shown_desk
from moothall.web.presses import posted
from moothall.web.revisions import adopting, correcting, steps, taking_back
from moothall.web.revisions.bench import SLATE, Bench
from moothall.web.tables import seating, store
from moothall.web.tables.visits import Visit, visit_table


@gzip_page
@never_cache
@require_http_methods(["GET", "POST"])
def bench(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    desk, press = shown_desk(request) or Desk(), posted(request, "press", Press)
    try:
        correcting.check_corrector(request.user.pk, visit.table)
        with store.running_rules(visit.table):
            notice = press and _pressed(visit, desk, press)
            page = Bench(visit, desk)
    except MoothallError as error:
        if "parts" not in request.POST:
            messages.error(request, str(error))
        return redirect(visit.table)
    context = {"page": page, "table": visit.table, "factions": page.factions, "notice": notice}
    template = "play/parts.html" if "parts" in request.POST else "play/board.html"
    return render(request, template, context | {"rules_url": address(page.view.rules, visit.table.id)})


def _pressed(visit: Visit, desk: Desk, press: Press) -> Notice | None:
    host, table, key = cast(User, visit.caller), visit.table, press.key[:64]
    if press.decision == SLATE:
        correcting.chalk(host, table.id, lambda old: [c for n, c in enumerate(old) if n != press.value], key)
        return None
    page = Bench(visit, Desk())
    if (decision := page.decisions().get(press.decision)) is None:
        return Notice(STALE)
    if press.verb != "confirm":
        desks.edit(desk, decision, press)
        return None
    if page.misfits:
        return Notice("First undo the changes that no longer fit.")
    change = Change(decision.key, press.value)
    try:
        correcting.worked(table, [*page.changes, change])
    except Refusal as refusal:
        return Notice(refusal.reason, refusal.rule)
    correcting.chalk(host, table.id, lambda old: [*old, change], key)
    desks.put_away(desk, decision)
    return None


@never_cache
@require_safe
def choose_step(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    if not visit.table.started:
        return redirect(visit.table)
    found = steps.page(visit.table, whole_number(request.GET.get("before")))
    starts = range(steps.count(visit.table), 0, -steps.PAGE)
    pages = [(max(1, last - steps.PAGE + 1), last) for last in reversed(starts)]
    context = {"visit": visit, "table": visit.table, "steps": found, "pages": pages}
    return render(request, "revisions/steps.html", context)


def _button(do: Callable[..., None], then: str, otherwise: str) -> Callable[..., HttpResponse]:
    """Makes a view that does something to a table, and leads to one of its pages."""

    @require_POST
    @login_required
    def view(request: HttpRequest, table_id: str, **more: int) -> HttpResponse:
        visit_table(request.user, table_id)
        try:
            do(request.user, table_id, **more)
        except MoothallError as error:
            messages.error(request, str(error))
            return redirect(otherwise, table_id)
        return redirect(then, table_id)

    return view


def _take_back(user: User, table_id: str) -> None:
    taking_back.take_back(user, table_id, visit_table(user, table_id).seats)


take_back = _button(_take_back, "play:board", "play:board")
rewind = _button(steps.propose_rewind, "play:board", "revisions:steps")
take_up = _button(adopting.take_up, "revisions:bench", "tables:room")
correct = _button(correcting.correct, "tables:room", "revisions:bench")


@require_POST
def branch(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    old = visit_table(request.user, table_id).table
    plans: list[seating.Plan] = ["open" for _ in old.rules.seat_ids]
    try:
        adopting.check_ended(old)
        return redirect(adopting.branch(user_or_new_guest(request), old, number, plans, Watch(old).pace))
    except MoothallError as error:
        messages.error(request, str(error))
        return redirect("revisions:steps", table_id)
