"""All that the talk panel shows to one visitor."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from moothall.engine.scene import Faction
from moothall.engine.talk import CIRCLES
from moothall.engine.words import joined
from moothall.web.tables import store
from moothall.web.tables.errors import Unavailable
from moothall.web.tables.visits import Visit
from moothall.web.talk import speaking, threads
from moothall.web.talk.models import Message
from moothall.web.talk.threads import NOTES, TABLE

SHOWN = 100


class Tab(NamedTuple):
    thread: str
    title: str
    unread: int


class Parlour:
    """`seat` is the one that the visitor speaks for, or None for a spectator."""

    def __init__(self, visit: Visit, seat: str | None, thread: str, whole: bool = False) -> None:
        self.visit = visit
        self.table, self._match = store.match_to_read(visit.table)
        self.factions = self.table.factions
        voices = threads.voices(visit)
        self.seat = seat if seat in voices else next(iter(voices), None)
        party = threads.members(thread)
        is_own = self.seat in party and len(party) > 1 and thread == threads.among(visit, party)
        self.thread = thread if is_own or (thread == NOTES and voices) else TABLE
        said = threads.heard(visit).filter(thread=self.thread).select_related("author").reverse()
        if self.thread == NOTES:
            said = said.filter(seat=self.seat)
        latest = list(said if whole else said[: SHOWN + 1])
        self.has_earlier = not whole and len(latest) > SHOWN
        self.messages: list[Message] = latest[: None if whole else SHOWN][::-1]
        self.unread = threads.unread(visit)

    def read(self) -> None:
        if self.unread.pop(self.thread, 0) and self.visit.caller.pk:
            # On a full disk the talk can still be read, and merely stays new.
            with suppress(Unavailable):
                threads.mark_read(self.table.id, self.visit.caller.pk, self.thread, self.messages[-1].id)

    @property
    def speakers(self) -> list[Faction]:
        return [self.factions[seat] for seat in self.visit.seats]

    @cached_property
    def others(self) -> list[Faction]:
        """The seats at which somebody else would read a message."""
        held = (seat.key for seat in self.visit.seating if seat.user_id not in (None, self.visit.caller.pk))
        return [self.factions[key] for key in held] if self.seat else []

    @property
    def tabs(self) -> list[Tab]:
        found = [TABLE, *self._private_threads(), self.thread, *([NOTES] if self.seat is not None else [])]
        return [Tab(thread, self._title(thread), self.unread[thread]) for thread in dict.fromkeys(found)]

    def _private_threads(self) -> list[str]:
        if not self.seat:
            return []
        circles: list[tuple[str, ...]] = [(self.seat, other.id) for other in self.others]
        if self._match.rules.hooks[CIRCLES]:
            with store.running_rules(self.table):
                circles = CIRCLES.apply(self._match.view(self.seat).game, circles, self.seat)
        begun = self.table.messages.filter(thread__contains=f"|{self.seat}|").order_by("thread")
        offered = [threads.among(self.visit, circle) for circle in circles]
        return offered + list(begun.values_list("thread", flat=True).distinct())

    def _title(self, thread: str) -> str:
        names = [self.factions[key].name for key in threads.members(thread) if key != self.seat]
        return joined(names) if names else "Notes" if thread == NOTES else "Everyone"

    @property
    def audience(self) -> str:
        if self.thread == TABLE:
            return "Everyone who can see this table can read this."
        if self.thread == NOTES:
            return "Only you can read your notes."
        return f"Only you and {self._title(self.thread)} can read this, or whoever takes over a seat."

    @cached_property
    def allowance(self) -> speaking.Allowance:
        return speaking.allowance(self.table, self._match, self.seat or "", self.thread)
