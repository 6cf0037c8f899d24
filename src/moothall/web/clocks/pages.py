"""The table's own page, where it is run rather than played, and the page for taking over a seat."""

from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from moothall.engine import MoothallError
from moothall.web.accounts.forms import NewcomerForm
from moothall.web.accounts.guests import WAY_BACK, user_or_new_guest
from moothall.web.accounts.models import User
from moothall.web.clocks import handover
from moothall.web.clocks.business import AnyBusiness, Business, ChangePace, transact
from moothall.web.clocks.forms import PaceForm
from moothall.web.clocks.watch import Watch, seat_name
from moothall.web.presses import NO_SUCH_BUTTON
from moothall.web.tables.models import Seat
from moothall.web.tables.pages.room import describe
from moothall.web.tables.visits import Visit, may_see, visit_table


def _page(request: HttpRequest, visit: Visit, pace_form: PaceForm | None = None) -> HttpResponse:
    return render(
        request, "clocks/manage.html", {"visit": visit, "table": visit.table, "pace_form": pace_form}
    )


@require_safe
@never_cache
def manage(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    return _page(request, visit) if visit.table.started else redirect(visit.table)


def _asked(request: HttpRequest, visit: Visit, action: str) -> Business:
    """A button says what it asks in its address, and a form in its fields."""
    given: dict[str, Any] = request.GET.dict() | request.POST.dict()
    given = {
        name: value for name, value in given.items() if value and name not in ("csrfmiddlewaretoken", "then")
    }
    if visit.only and action in ("resign", "vacation"):
        # The device's other seats are other people's.
        given["seat"] = visit.only[0]
    if "winners" in given:
        given["winners"] = request.POST.getlist("winners")
    try:
        business: Business = msgspec.convert(given | {"action": action}, AnyBusiness, strict=False)
    except msgspec.ValidationError:
        raise BadRequest(NO_SUCH_BUTTON) from None
    return business


@require_POST
@login_required
def ask(request: HttpRequest, table_id: str, action: str) -> HttpResponse:
    visit, form = visit_table(request.user, table_id), PaceForm(request.POST)
    assert isinstance(request.user, User)
    if action == "pace" and not form.is_valid():
        return _page(request, visit, form)
    try:
        business = ChangePace(form.pace) if action == "pace" else _asked(request, visit, action)
        transact(request.user, table_id, business)
    except MoothallError as error:
        messages.error(request, str(error))
    if not may_see(request.user, table_id):
        messages.success(request, f"You have left {visit.table.name}.")
        return redirect("lobby")
    return redirect("play:board" if request.POST.get("then") == "play" else "clocks:manage", table_id)


def take_over(request: HttpRequest, seat: Seat, joining: bool = False) -> HttpResponse:
    """Where the invite leads of a seat that is on offer, or of a campaign that somebody is `joining`."""
    table = seat.table
    watch = Watch(table)
    reason = (
        "" if seat.user == request.user else handover.barred(watch, watch.timers[seat.key], request.user.pk)
    )
    form = NewcomerForm(request)
    if not reason and form.is_valid():
        user = user_or_new_guest(request, form.guest_name)
        if joining:
            handover.join_campaign(user, table.id, table.invite)
        else:
            handover.take_over(user, table.id, seat.key, seat.invite)
        if user.is_guest:
            messages.info(request, WAY_BACK)
        return redirect(table)
    context = {"form": form, "reason": reason, "seat": seat_name(table, seat.key), "joining": joining}
    return render(request, "clocks/take_over.html", describe(table) | context)
