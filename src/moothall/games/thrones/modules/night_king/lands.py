"""The lie of the land: how far the haunting has to go, and the road that the dead take."""

from functools import cache

from moothall.games.thrones.board import printed_board
from moothall.games.thrones.common.forces.distance import steps_from
from moothall.games.thrones.data import DATA, rows
from moothall.games.thrones.modules.night_king.module import WALL
from moothall.games.thrones.play import Thrones

CASTLE_BLACK = "castle-black"
GOALS = ("harrenhal", "kings-landing")
ESSOS = frozenset(row["id"] for row in rows(DATA / "areas.csv") if row["board"] == "essos")


@cache
def _marches(map_id: str, blocked: tuple[str, ...], origin: str) -> dict[str, int]:
    lands_by = printed_board(map_id).lands_by
    return steps_from([origin], lambda area: (other for other in lands_by[area] if other not in blocked))


def overland(game: Thrones, origin: str) -> dict[str, int]:
    """How many land borders away each area is that a land path leads to."""
    return _marches(game.state.map, tuple(game.state.blocked), origin)


def bearing(game: Thrones, area: str) -> tuple[int, str] | None:
    """How far the nearer goal is, and which. None where no land path leads to either."""
    if area == WALL:
        distance, goal = min((overland(game, goal)[CASTLE_BLACK], goal) for goal in GOALS)
        return distance + 1, goal
    return min(((far[area], goal) for goal in GOALS if area in (far := overland(game, goal))), default=None)


def road_from(game: Thrones, area: str) -> list[str]:
    """The areas that a horde would enter, down to its goal."""
    road: list[str] = []
    while (way := bearing(game, area)) and way[0]:
        far = overland(game, way[1])
        onward = [CASTLE_BLACK] if area == WALL else game.board.lands_by[area]
        road.append(area := min(other for other in onward if far.get(other) == way[0] - 1))
    return road
