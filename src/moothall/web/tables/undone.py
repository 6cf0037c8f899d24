"""What take-backs and rewinds have undone. It is worked out when read, because a rewind can be undone too."""

from bisect import bisect_left

from moothall.engine import Line
from moothall.engine.notices import InstructionChanged, Rewound
from moothall.web.tables import store
from moothall.web.tables.models import Table

# Going back leaves the table's business and the players' instructions as they are, and is never hidden.
_STANDING = (store.NOTE, InstructionChanged.kind, Rewound.kind)


class Undone:
    def __init__(self, table: Table) -> None:
        self._returns: list[tuple[int, int, str]] = []
        reached = table.move_count
        for move, position, seat in reversed(table.returns):
            if move <= reached:
                self._returns.append((move, position, seat))
                reached = position
        self._returns.reverse()

    def _undoer(self, move: int) -> str | None:
        """Blank if the move was undone openly, a seat if only that seat knows, and None if it stands."""
        place = bisect_left(self._returns, move + 1, key=lambda each: each[0])
        return next((seat for _, position, seat in self._returns[place : place + 1] if position < move), None)

    def has_move(self, move: int) -> bool:
        """As far as everyone knows."""
        return self._undoer(move) == ""

    def has_line(self, move: int, line: Line) -> bool:
        seat = self._undoer(move)
        if seat is None or line.kind.startswith(_STANDING):
            return False
        return not seat or line.audience == (seat,)
