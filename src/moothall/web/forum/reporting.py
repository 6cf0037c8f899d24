"""A table's history cut into turns, and the position in which each one left it."""

from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.http import Http404
from django.urls import reverse
from django.utils.crypto import salted_hmac

from moothall import atlas
from moothall.atlas.hooks import art_of, chart_of
from moothall.engine import Line, Match
from moothall.post import reports
from moothall.post.markup import Block
from moothall.web.clocks.models import Timer
from moothall.web.forum.models import Forum
from moothall.web.tables import store
from moothall.web.tables.models import Table, read_line
from moothall.web.tables.undone import Undone

_picture = lru_cache(maxsize=8)(atlas.png)


class Row(NamedTuple):
    """`told` counts the public lines up to this one, with those that were undone."""

    move: int
    told: int
    turn: int
    line: Line


def deadline(table: Table) -> datetime | None:
    timers = Timer.objects.filter(seat__table=table).values_list("due", flat=True)
    return min(filter(None, timers), default=None)


def map_key(table: Table) -> str:
    """A forum fetches pictures as nobody, so a map's address is its own password."""
    return salted_hmac("map", table.id, table.secret, algorithm="sha256").hexdigest()[:24]


class Report:
    """A turn's report runs on into the opening of the next, as far as where play waited.

    The `latest` turn is the last that is over, or in which the game has done anything since it opened.
    What was taken back or rewound is left out.
    """

    def __init__(self, table: Table, turn: int | None = None) -> None:
        self.table, self.now = store.match_to_read(table)
        stored = self.table.lines.filter(move__lt=self.table.move_count).values_list("move", "line")
        undone, lines, self.told = Undone(self.table), [], 0
        for move, line in ((move, read_line(line)) for move, line in stored):
            self.told += line.audience is None
            if not undone.has_line(move, line):
                lines.append((move, self.told, line))
        turns = reports.turns_of(line for *_, line in lines)
        self.rows = [Row(move, told, its, line) for (move, told, line), its in zip(lines, turns, strict=True)]
        self.public = [row for row in self.rows if row.line.audience is None]
        self.openings = {row.turn: row for row in reversed(self.public)}
        self.latest = self._latest()
        self.turn = self.latest if turn is None else turn
        if self.turn not in self.titles:
            raise Http404(f"There is no report for that turn. The last is {max(self.titles)}.")
        self.forum = Forum.of(self.table)

    def _latest(self) -> int:
        played = (row for row in self.public if not row.line.kind.startswith(("engine.", store.NOTE)))
        begun = [row.turn for row in played if row.move > self.openings[row.turn].move]
        reached = self.public[-1].turn if self.public else 0
        return reached if self.now.ending else max(0, reached - 1, *begun[-1:])

    @cached_property
    def titles(self) -> dict[int, str]:
        return {0: "Set-up"} | {turn: self.openings[turn].line.text for turn in sorted(self.openings) if turn}

    @cached_property
    def _span(self) -> tuple[int, int | None]:
        """The place of the turn's first row, and the move that closed it, if one has."""
        places = [place for place, row in enumerate(self.rows) if row.turn == self.turn]
        after = places[-1] + 1 if places else 0
        return places[0] if places else 0, self.rows[after].move if after < len(self.rows) else None

    @cached_property
    def _told(self) -> list[Row]:
        first, closed = self._span
        return [row for row in self.rows[first:] if closed is None or row.move <= closed]

    @cached_property
    def match(self) -> Match:
        """As the turn left it."""
        if (closed := self._span[1]) is None:
            return self.now
        move = self.table.moves.filter(number__lte=closed, checkpoint__isnull=False).latest("number")
        with store.running_rules(self.table):
            return Match.load(move.saved_match)

    @property
    def is_current(self) -> bool:
        return self.turn >= self.latest

    def map_path(self, turn: int | None = None) -> str:
        """Without a turn, the address of the map as it stands at any time."""
        if turn is None:
            return reverse("forum:map", args=[self.table.id, map_key(self.table)])
        path = reverse("forum:map", args=[self.table.id, map_key(self.table), turn])
        # Forums keep a copy of a picture, so one that will still change needs an address for each state.
        return path if self._span[1] is not None else f"{path}?v={self.table.public_changes}"

    @property
    def has_map(self) -> bool:
        return chart_of(self.now.view()) is not None

    def blocks(self, site: str, only_new: bool = False) -> list[Block]:
        """With `only_new`, it takes up from what was last posted, and runs to the present."""
        rows = [row for row in self.public if row.told > self.forum.posted] if only_new else self._told
        lines = [row.line for row in rows if row.line.audience is None]
        title = self.titles[self.turn]
        with store.running_rules(self.table):
            view = (self.now if only_new else self.match).view()
            picture = site + self.map_path(self.turn)
            return [
                Block("title", f"{self.table.name}: {title}"),
                *reports.narration(self.forum.narration.get(str(self.turn), "")),
                *reports.story(lines[1:] if lines and lines[0].text == title else lines),
                *([Block("picture", picture)] if self.has_map else []),
                *reports.standings(view),
                *reports.asked_next(view, self._deadline() if self.is_current else "", self.forum.players),
            ]

    def reference(self) -> list[Block]:
        with store.running_rules(self.table):
            return reports.reference(self.match.view())

    def _deadline(self) -> str:
        due = deadline(self.table)
        return f"{due:%A} {due.day} {due:%B, %H:%M} UTC" if due else ""

    def note(self, seat: str) -> list[Block]:
        """The current note runs to the present, so that an offer reaches its player while it is open."""
        rows = self.rows[self._span[0] :] if self.is_current else self._told
        lines = [row.line for row in rows if row.line.reaches((seat,))]
        with store.running_rules(self.table):
            views = (self.now.view(seat), self.now.view()) if self.is_current else (None, None)
            return reports.private_note(lines, *views)


def picture(table: Table, turn: int | None) -> bytes:
    """What a spectator sees."""
    match = store.match_to_read(table)[1] if turn is None else Report(table, turn).match
    with store.running_rules(table):
        view = match.view()
        chart = chart_of(view)
        svg = chart and atlas.draw(chart, view.scene(), art_of(view.rules))
    if not svg:
        raise Http404("This game has no map.")
    return _picture(svg)
