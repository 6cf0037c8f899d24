"""The areas of a map and which of them touch."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from moothall.engine import NAMES
from moothall.games.thrones.base import base
from moothall.games.thrones.data import DATA, rows

CAPITAL = "kings-landing"
PORT_BERTHS = 3


class Area(Struct, frozen=True):
    """`castle` is 1 for a castle and 2 for a stronghold. A port joins its `land` to its `sea`."""

    id: str
    kind: str
    castle: int = 0
    barrels: int = 0
    crowns: int = 0
    land: str = ""
    sea: str = ""
    river: bool = False


class Board:
    """Never changed in place: a rule that alters the map builds another."""

    def __init__(self, areas: Iterable[Area], borders: Iterable[tuple[str, str]]) -> None:
        self.areas = {area.id: area for area in areas}
        self.borders = tuple(borders)
        self.neighbours: dict[str, list[str]] = {area: [] for area in self.areas}
        for one, other in self.borders:
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)
        self.lands_by = self._neighbours_of_kind("land")
        self.seas_by = self._neighbours_of_kind("sea")
        self.ports_by = self._neighbours_of_kind("port")
        self.ports = [area for area in self.areas.values() if area.kind == "port"]
        self.seas = [area.id for area in self.areas.values() if area.kind == "sea"]
        self.lands = frozenset(area.id for area in self.areas.values() if area.kind == "land")
        self.castles = {area.id: area.castle for area in self.areas.values() if area.castle}

    def _neighbours_of_kind(self, kind: str) -> dict[str, list[str]]:
        return {
            area: [other for other in neighbours if self.areas[other].kind == kind]
            for area, neighbours in self.neighbours.items()
        }


@cache
def printed_board(map_id: str) -> Board:
    def on_map(table: str) -> list[dict[str, str]]:
        return [row for row in rows(DATA / table) if map_id in row["maps"].split()]

    def area(row: dict[str, str]) -> Area:
        castle, barrels, crowns = int(row["castle"]), int(row["barrels"]), int(row["crowns"])
        land, sea = row["port_land"], row["port_sea"]
        return Area(row["id"], row["kind"], castle, barrels, crowns, land, sea, row["river"] == "1")

    return Board(map(area, on_map("areas.csv")), ((row["a"], row["b"]) for row in on_map("borders.csv")))


base.register(NAMES, {row["id"]: row["name"] for row in rows(DATA / "areas.csv")})
