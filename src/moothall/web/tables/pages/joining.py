"""Taking a seat: by an invite to that seat or to the whole table, or at a public table."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from moothall.engine import BadSetup
from moothall.web.accounts.forms import NewcomerForm
from moothall.web.accounts.guests import WAY_BACK, recall_guest, user_or_new_guest
from moothall.web.clocks import handover
from moothall.web.clocks.pages import take_over
from moothall.web.tables import seating
from moothall.web.tables.errors import Conflict
from moothall.web.tables.models import Seat, Table
from moothall.web.tables.pages.room import PhraseForm, describe, places
from moothall.web.tables.visits import Visit, visit_table


class JoinForm(NewcomerForm, PhraseForm):
    seat = forms.CharField(error_messages={"required": "Choose a seat."})


@never_cache
def invited(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        recall_guest(request)
    seat = Seat.objects.filter(invite=code).first()
    if seat and handover.is_on_offer(seat):
        return take_over(request, seat)
    table = seat.table if seat else Table.objects.filter(invite=code).first()
    if table is None:
        raise Http404("That invite no longer works. Ask the host for a new one.")
    visit = Visit(request.user, table, table.read_seats())
    is_new = not (seat or visit.seats or visit.is_host)
    if (
        is_new
        and table.is_campaign
        and table.started
        and (unused := handover.unused_seat(table, visit.view()))
    ):
        return take_over(request, unused, joining=True)
    return _join(request, visit, [seat] if seat else visit.seating, code)


@never_cache
def walk_in(request: HttpRequest, table_id: str) -> HttpResponse:
    if request.method == "POST":
        recall_guest(request)
    visit = visit_table(request.user, table_id)
    return _join(request, visit, visit.seating, None)


def _join(request: HttpRequest, visit: Visit, offered: list[Seat], code: str | None) -> HttpResponse:
    table = visit.table
    # People use their invite as the way back to the table, and hosts try it out.
    if any(seat.key in visit.seats for seat in offered) or (visit.is_host and table.started):
        return redirect(table)
    free = [seat for seat in offered if seat.is_open]
    form = JoinForm(request)
    if free and form.is_valid():
        values = form.cleaned_data
        try:
            if values["seat"] not in (seat.key for seat in free):
                raise Conflict("That seat has been taken.")
            user = user_or_new_guest(request, form.guest_name)
            seating.take_seat(user, table.id, values["seat"], code, values["phrase"])
            # The waiting room shows a guest their link, but whoever takes the last seat never sees it.
            if user.is_guest and visit_table(user, table.id).table.started:
                messages.info(request, WAY_BACK)
            return redirect(table)
        except (Conflict, BadSetup) as error:
            form.add_error(None, str(error))
    keys = [seat.key for seat in free]
    wanted = request.POST.get("seat") or request.GET.get("seat")
    context = describe(table) | {
        "form": form,
        "places": places(table, free),
        "chosen": wanted if wanted in keys else next(iter(keys), None),
    }
    return render(request, "tables/join.html", context)
