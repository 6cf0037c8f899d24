"""A game as a row of frames, each a stored position with the lines that led to it."""

from bisect import bisect_left
from typing import NamedTuple

from moothall.engine import Line, Match, View
from moothall.engine.hindsight import in_hindsight
from moothall.engine.notices import InstructionChanged, InstructionFollowed, NoChoice
from moothall.web.tables import log, store
from moothall.web.tables.visits import Visit

# These speak to their seat as "you", and are no part of the play.
_PERSONAL = (store.NOTE, InstructionChanged.kind, InstructionFollowed.kind)


class Frame(NamedTuple):
    """`move` counts secret moves, so it is never shown. `lines` are indexes into the visitor's log."""

    move: int
    lines: range


class Replay:
    """A frame is there only if the visitor heard of something in it, so their number betrays no secret."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        table = visit.table
        self._rows = table.lines.all() if table.finished else log.heard(visit)
        moves = list(self._rows.values_list("move", flat=True))
        kept = table.moves.filter(checkpoint__isnull=False, number__lt=table.move_count - 1)
        self.frames: list[Frame] = []
        told = 0
        for move in (*kept.order_by("number").values_list("number", flat=True), table.move_count - 1):
            if (end := bisect_left(moves, move + 1)) > told or not self.frames:
                self.frames.append(Frame(move, range(told, end)))
                told = end

    def holding(self, n: int) -> int:
        """The frame in which line `n` of the visitor's own log was told."""
        move = next(iter(log.heard(self.visit).values_list("move", flat=True)[n - 1 : n]), None) if n else 0
        last = len(self.frames) - 1
        return last if move is None else min(last, bisect_left(self.frames, move, key=lambda f: f.move))

    def view(self, frame: Frame) -> View:
        table, seats = self.visit.table, self.visit.seats
        is_last = frame is self.frames[-1]
        saved = bytes(table.position) if is_last else table.moves.get(number=frame.move).saved_match
        with store.running_rules(table):
            match = Match.load(saved)
            return in_hindsight(match, seats) if table.finished else match.view(*seats)

    def lines(self, frame: Frame) -> list[log.Numbered]:
        rows = self._rows[frame.lines.start : frame.lines.stop]
        return [entry for entry in log.numbered(self.visit.table, rows) if self._shows(entry.line)]

    def _shows(self, line: Line) -> bool:
        if line.kind == NoChoice.kind:
            return False
        return line.reaches(self.visit.seats) or not (line.is_letter or line.kind.startswith(_PERSONAL))
