"""How far apart areas lie."""

from collections.abc import Callable, Iterable

from moothall.games.thrones.board import Board


def steps_from(origins: Iterable[str], onward: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """How far from the nearest origin each area is that can be reached, a step going to any `onward` one."""
    found = dict.fromkeys(origins, 0)
    for area in (queue := list(found)):
        for other in onward(area):
            if other not in found:
                found[other] = found[area] + 1
                queue.append(other)
    return found


def borders_from(board: Board, origins: Iterable[str]) -> dict[str, int]:
    """Over land and sea alike. A port counts as its land area."""
    starts = (board.areas[origin].land or origin for origin in origins)
    found = steps_from(starts, lambda area: board.lands_by[area] + board.seas_by[area])
    return found | {port.id: found[port.land] for port in board.ports if port.land in found}
