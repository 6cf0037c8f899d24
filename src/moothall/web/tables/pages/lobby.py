"""The front page: your tables, with those that wait for you first, and the public ones."""

from dataclasses import dataclass
from datetime import timedelta

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.timesince import timesince
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from moothall.engine import Unreadable, games, offer
from moothall.engine.words import joined
from moothall.web.clocks.models import Timer
from moothall.web.clocks.pace import spoken
from moothall.web.tables.models import Seat, Table
from moothall.web.tables.visits import Caller, Visit

PAGE = 20


@dataclass
class Listing:
    """One table as the lobby shows it."""

    table: Table
    about: str
    state: str
    your_move: bool
    held: tuple[str, ...] = ()

    @property
    def age(self) -> str:
        if timezone.now() - self.table.changed < timedelta(minutes=1):
            return "just now"
        return f"{timesince(self.table.changed, depth=1)} ago"

    @property
    def news(self) -> str:
        clock = getattr(self.table, "clock", None)
        if clock is None or self.table.finished:
            return ""
        if any(timer.on_offer for timer in self._timers()):
            return "Needs a player"
        return "Paused" if clock.paused else "Asleep" if clock.asleep else ""

    @property
    def time_left(self) -> str:
        """Until the caller's own deadline."""
        dues = [timer.due for timer in self._timers() if timer.due and timer.seat.key in self.held]
        if not dues:
            return ""
        left = min(dues) - timezone.now()
        return f"{spoken(left)} left" if left > timedelta() else "Overdue"

    def _timers(self) -> list[Timer]:
        return [seat.timer for seat in self.table.seats.all() if hasattr(seat, "timer")]

    @classmethod
    def of(cls, caller: Caller, table: Table) -> "Listing":
        visit = Visit(caller, table, list(table.seats.all()))
        try:
            game, names = table.rules.game.name, {key: seat.name for key, seat in table.factions.items()}
        except Unreadable as error:
            return cls(table, table.setup.game, str(error), False)

        def named(keys: list[str]) -> str:
            return joined([names.get(key, key) for key in keys])

        awaited = [seat.key for seat in visit.seating if seat.awaited]
        if table.finished:
            winners = named([seat.key for seat in visit.seating if seat.won])
            state = f"Won by {winners}" if winners else "Finished"
        elif table.started:
            state = f"Waiting for {named(awaited)}" if awaited else "In play"
        else:
            state = f"{sum(seat.is_open for seat in visit.seating)} of {len(visit.seating)} seats open"
        role = f"You play {named(list(visit.seats))}" if visit.seats else f"Hosted by {table.host.name}"
        return cls(table, f"{game} · {role}", state, any(key in visit.seats for key in awaited), visit.seats)


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = request.user
    tables = Table.objects.defer("position").select_related("host", "clock").prefetch_related("seats__timer")
    tables = tables.order_by("-changed")
    held = Seat.objects.filter(user=user.pk or 0)
    is_mine = Q(id__in=held.values("table")) | Q(host=user.pk or 0)
    # Django writes `public=True` as a bare column, for which SQLite will not use the index.
    mine, public = tables.filter(is_mine), tables.filter(public__in=[True]).exclude(is_mine)
    current = mine.exclude(status=Table.Status.FINISHED)
    your_move = Exists(held.filter(table=OuterRef("id"), awaited=True))
    finished = Paginator(mine.filter(status=Table.Status.FINISHED), PAGE).get_page(request.GET.get("page"))

    def listed(found: QuerySet[Table]) -> list[Listing]:
        return [Listing.of(user, table) for table in found]

    context = {
        # The game with the most to offer comes first.
        "games": sorted(games().found.values(), key=lambda game: -len(offer(game.id).modules.found)),
        "current": listed(current.order_by(your_move.desc(), "-changed")),
        "open": listed(public.filter(status=Table.Status.WAITING)[:PAGE]),
        "watchable": listed(public.filter(status=Table.Status.PLAYING)[:PAGE]),
        "finished": [Listing.of(user, table) for table in finished],
        "page": finished,
    }
    return render(
        request,
        "tables/lobby_tables.html" if "HX-Request" in request.headers else "tables/lobby.html",
        context,
    )
