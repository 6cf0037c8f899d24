"""Distances in borders, over land and sea alike."""

from collections.abc import Iterable

from moothall.games.thrones.board import Board


def borders_from(board: Board, origins: Iterable[str]) -> dict[str, int]:
    """How far each area is from the nearest origin. A port counts as its land area."""
    found = dict.fromkeys((board.areas[origin].land or origin for origin in origins), 0)
    for area in (queue := list(found)):
        for other in board.lands_by[area] + board.seas_by[area]:
            if other not in found:
                found[other] = found[area] + 1
                queue.append(other)
    return found | {port.id: found[port.land] for port in board.ports if port.land in found}
