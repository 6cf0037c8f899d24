"""Who someone is at a table, and so what they may see."""

from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.http import Http404

from moothall.engine import Match, View
from moothall.web.accounts.models import User
from moothall.web.storage import quick
from moothall.web.tables import curtains, store
from moothall.web.tables.errors import HIDDEN
from moothall.web.tables.models import LogLine, Seat, Table

Caller = User | AnonymousUser


class Loaded(NamedTuple):
    """A match as an earlier view or the caller's own move left it, which need not be loaded again."""

    move_count: int
    match: Match


@dataclass
class Visit:
    """A table as one caller found it. `seating` is every seat, in the game's order.

    `only` narrows it to some seats, behind a curtain or on a big screen. The caller is then no host either.
    """

    caller: Caller
    table: Table
    seating: list[Seat]
    only: tuple[str, ...] | None = None
    loaded: Loaded | None = None

    @property
    def held(self) -> tuple[str, ...]:
        """The ids of the seats that the caller holds."""
        return tuple(seat.key for seat in self.seating if seat.user_id and seat.user_id == self.caller.pk)

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats that the caller sees and plays now."""
        return self.held if self.only is None else tuple(seat for seat in self.held if seat in self.only)

    @property
    def is_host(self) -> bool:
        return self.only is None and self.table.host_id == self.caller.pk

    @property
    def is_proxy(self) -> bool:
        return self.is_host and any(seat.kind == Seat.Kind.PROXY for seat in self.seating)

    @property
    def is_spectator(self) -> bool:
        """True of a host who holds no seat, too."""
        return not self.seats

    @property
    def version(self) -> int:
        """Rises with each change that the caller can see, and with no other."""
        table = self.table
        private: int = sum(table.private_changes.get(seat, 0) for seat in self.seats)
        return table.seating_changes + table.public_changes + private

    @property
    def talk_heard(self) -> int:
        """Rises with each message that the caller can read."""
        return sum(self.table.talk_changes.get(hearer, 0) for hearer in (LogLine.EVERYONE, *self.seats))

    def view(self) -> View:
        """Raises Conflict before the start, and Unreadable if this server cannot open the game."""
        if not self.loaded or self.loaded.move_count != self.table.move_count:
            self.table, match = store.match_to_read(self.table)
            self.loaded = Loaded(self.table.move_count, match)
        with store.running_rules(self.table):
            view = self.loaded.match.view(*self.seats)
        view.version = self.version
        return view


def visit_table(caller: Caller, table_id: str) -> Visit:
    """To a stranger, a private table looks just like one that does not exist."""
    if table := quick.first(Table, "id = %s", table_id):
        visit = Visit(caller, table, table.read_seats())
        if table.public or visit.is_host or visit.seats:
            if visit.seats and (seat := curtains.lifted.get()):
                visit.only = (seat,)
            return visit
    raise Http404(HIDDEN)


def may_see(caller: Caller, table_id: str) -> bool:
    try:
        visit_table(caller, table_id)
    except Http404:
        return False
    return True
