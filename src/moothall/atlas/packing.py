"""Fitting any number of pieces into the room kept for them."""

from math import ceil, sqrt

from moothall.atlas.geometry import Box

# Lines of pieces overlap, as figures in a crowd do.
ROW_PITCH = 0.6


def pack(count: int, room: Box, largest: float, pitch: float = 1) -> list[Box]:
    """Squares as large as will fit, back row first. `pitch` is the step along a row, in squares."""

    def side(rows: int) -> float:
        across = 1 + (ceil(count / rows) - 1) * pitch
        return min(largest, room.width / across, room.height / (1 + (rows - 1) * ROW_PITCH))

    if not count:
        return []
    rows = max(range(1, count + 1), key=side)
    size = side(rows)
    squares = []
    for row in range(rows):
        abreast = (count + row) // rows
        y = room.y + (row - (rows - 1) / 2) * size * ROW_PITCH
        squares += [
            Box(room.x + (at - (abreast - 1) / 2) * size * pitch, y, size, size) for at in range(abreast)
        ]
    return squares


def divide(room: Box, counts: list[int]) -> list[Box]:
    """Shares a room between crowds, side by side. Crowds overlap, so twice as many need less than twice."""
    shares = [sqrt(count) for count in counts]
    left = room.x - room.width / 2
    parts = []
    for share in shares:
        width = room.width * share / sum(shares)
        parts.append(Box(left + width / 2, room.y, width, room.height))
        left += width
    return parts
