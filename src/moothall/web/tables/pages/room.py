"""The waiting room, where a table's seats are filled."""

from collections.abc import Callable
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from moothall.engine import MoothallError, offer
from moothall.engine.scene import Faction
from moothall.web.accounts.models import User, printable
from moothall.web.parts import is_local, origin
from moothall.web.play import rulebook
from moothall.web.tables import seating
from moothall.web.tables.errors import NotAllowed
from moothall.web.tables.models import PHRASE_LENGTH, Seat, Table
from moothall.web.tables.pages import links
from moothall.web.tables.pages.options import changed_options
from moothall.web.tables.visits import Visit, may_see, visit_table


class Place(NamedTuple):
    seat: Seat
    faction: Faction


class PhraseForm(forms.Form):
    phrase = forms.CharField(
        label="Your phrase (optional)",
        help_text="Any words you like. They are mixed into the dice, and everyone at the table sees them.",
        required=False,
        max_length=PHRASE_LENGTH,
        validators=[printable],
    )


def places(table: Table, seats: list[Seat]) -> list[Place]:
    return [Place(seat, table.factions[seat.key]) for seat in seats]


def describe(table: Table) -> dict[str, object]:
    """What `tables/summary.html` shows."""
    setup = table.rules.setup
    offered = offer(setup.game)
    return {
        "table": table,
        "game": offered.game,
        "rulebook": rulebook.opening_address(table.rules),
        "scenario": offered.scenarios[setup.scenario],
        "modules": [offered.modules[name] for name in setup.modules],
        "options": [
            (field.label, table.rules.words.name(setup.options[key]))
            for key, field in changed_options(table.rules).items()
        ],
        "again": links.address(table.rules),
    }


def seating_plan(request: HttpRequest, visit: Visit) -> dict[str, object]:
    """Who has sat down so far, and whether anybody else can reach this server."""
    return {
        "table": visit.table,
        "visit": visit,
        "places": places(visit.table, visit.seating),
        "open_seats": sum(seat.is_open for seat in visit.seating),
        "only_here": is_local(origin(request)),
    }


@require_safe
@never_cache
def room(request: HttpRequest, table_id: str) -> HttpResponse:
    live = "HX-Request" in request.headers
    if live and not may_see(request.user, table_id):
        messages.info(request, "That table has been cancelled, or you no longer have a seat at it.")
        return HttpResponseClientRedirect(reverse("lobby"))
    visit = visit_table(request.user, table_id)
    if visit.table.started:
        board = reverse("forum:desk" if visit.is_proxy else "play:board", args=[table_id])
        return HttpResponseClientRedirect(board) if live else redirect(board)
    phrase = next((seat.phrase for seat in visit.seating if seat.key in visit.seats and seat.phrase), "")
    context = describe(visit.table) | seating_plan(request, visit)
    context |= {
        "may_sit": (visit.is_host or visit.table.public) and not visit.is_proxy,
        "phrase_form": PhraseForm(initial={"phrase": phrase}),
    }
    return render(request, "tables/room_seats.html" if live else "tables/room.html", context)


def _changing(change: Callable[..., None]) -> Callable[..., HttpResponse]:
    """Makes a view that changes the seating, and then shows the room with any refusal."""

    @require_POST
    def view(request: HttpRequest, table_id: str, **more: str) -> HttpResponse:
        visit = visit_table(request.user, table_id)
        try:
            if not isinstance(request.user, User):
                raise NotAllowed("You have no seat at this table.")
            change(request, request.user, table_id, **more)
        except MoothallError as error:
            messages.error(request, str(error))
        return redirect(visit.table if may_see(request.user, table_id) else "lobby")

    return view


@_changing
def sit(request: HttpRequest, user: User, table_id: str, seat: str) -> None:
    seating.take_seat(user, table_id, seat)


@_changing
def open_seat(request: HttpRequest, user: User, table_id: str, seat: str) -> None:
    seating.open_seat(user, table_id, seat)


@_changing
def add_bots(request: HttpRequest, user: User, table_id: str, seat: str | None = None) -> None:
    seating.fill_with_bots(user, table_id, seat)


@_changing
def set_phrase(request: HttpRequest, user: User, table_id: str) -> None:
    seating.set_phrase(user, table_id, request.POST.get("phrase", "").strip())


@_changing
def cancel(request: HttpRequest, user: User, table_id: str) -> None:
    seating.cancel_table(user, table_id)
    messages.success(request, "The table has been cancelled.")
