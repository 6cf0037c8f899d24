"""The map as plain data: Provinces, their terrain, and the borders between them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from moothall.engine import Frozen, Registry
from moothall.games.nations.tables import (
    CROSSING,
    DESERT,
    FOREST,
    MOUNTAINS,
    OPEN,
    PASS,
    PLAINS,
    RANGE,
    WATER,
)

PROVINCE_COUNT = 54
NUMBERED = {str(number): f"Province {number}" for number in range(1, PROVINCE_COUNT + 1)}
# A hexagon's place. Those in a row are two apart, and every other row is shifted by one.
Cell = tuple[int, int]
Point = tuple[float, float]
ROW_HEIGHT = 3**0.5


class Layout(Frozen, frozen=True, cache_hash=True):
    """Provinces on a lattice of hexagons, by number. `borders` lists those that are not open.

    A game stores its layout, so that a better generator cannot change a map in play.
    """

    seed: int
    cells: tuple[Cell, ...]
    terrain: tuple[str, ...]
    borders: tuple[tuple[int, int, str], ...]


@dataclass(eq=False)
class Land:
    """Every mapping is in order of number. `borders` holds only those that Armies can cross.

    `beyond` are places just off its edge. A game master's own map gives neither those nor `barriers`.
    """

    title: str
    names: Mapping[str, str]
    sites: Mapping[str, Point]
    terrain: Mapping[str, str]
    borders: Mapping[str, Mapping[str, str]]
    barriers: Mapping[tuple[str, str], str] = field(default_factory=dict)
    beyond: tuple[Point, ...] = ()

    @cached_property
    def number(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.terrain, 1)}

    @property
    def two_thirds(self) -> int:
        return -(-2 * len(self.terrain) // 3)

    def in_order(self, provinces: Iterable[str]) -> list[str]:
        return sorted(provinces, key=self.number.__getitem__)

    def around(self, group: Collection[str]) -> list[str]:
        return self.in_order({other for key in group for other in self.borders[key]}.difference(group))

    def steps_from(self, starts: Iterable[str], within: Collection[str] | None = None) -> dict[str, int]:
        """How far each Province that can be reached lies from the nearest start."""
        steps = dict.fromkeys(starts, 0)
        reached = list(steps)
        for key in reached:
            for other in self.borders[key]:
                if other not in steps and (within is None or other in within):
                    steps[other] = steps[key] + 1
                    reached.append(other)
        return steps


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x - 1, y - 1), (x + 1, y - 1), (x - 2, y), (x + 2, y), (x - 1, y + 1), (x + 1, y + 1)


@lru_cache(maxsize=64)
def land_of(layout: Layout) -> Land:
    keys = dict(zip(layout.cells, NUMBERED, strict=True))
    marked = {(str(one), str(other)): kind for one, other, kind in layout.borders}
    marked |= {(other, one): kind for (one, other), kind in marked.items()}
    barriers = {pair: kind for pair, kind in marked.items() if kind in (WATER, RANGE)}
    borders = {
        key: {
            keys[near]: marked.get((key, keys[near]), OPEN)
            for near in beside(cell)
            if near in keys and (key, keys[near]) not in barriers
        }
        for cell, key in keys.items()
    }
    offshore = sorted({near for cell in keys for near in beside(cell)} - set(keys))
    return Land(
        f"World {layout.seed}" if layout.seed else "The Heartland",
        NUMBERED,
        {key: (x, y * ROW_HEIGHT) for (x, y), key in keys.items()},
        dict(zip(NUMBERED, layout.terrain, strict=True)),
        borders,
        barriers,
        tuple((x, y * ROW_HEIGHT) for x, y in offshore),
    )


def _reference() -> Layout:
    terrain = {
        FOREST: (5, 8, 11, 13, 26, 28, 39, 50, 53),
        DESERT: (1, 10, 18, 27, 32, 41, 45, 46, 54),
        MOUNTAINS: (6, 7, 15, 24, 25, 34, 42, 43, 51),
    }
    borders = {
        CROSSING: ((3, 4), (21, 22), (30, 31), (48, 49)),
        WATER: ((4, 12), (12, 13), (12, 22), (22, 30), (30, 40), (39, 40), (40, 48)),
        PASS: ((6, 7), (15, 16), (24, 25), (33, 34), (42, 43), (51, 52)),
        RANGE: ((7, 15), (15, 25), (25, 33), (33, 43), (43, 51)),
    }
    ground = {number: kind for kind, numbers in terrain.items() for number in numbers}
    return Layout(
        0,
        tuple((2 * column + row % 2, row) for row in range(6) for column in range(9)),
        tuple(ground.get(int(key), PLAINS) for key in NUMBERED),
        tuple((*pair, kind) for kind, pairs in borders.items() for pair in pairs),
    )


REFERENCE = _reference()
OWN_LAND: Registry[Land] = Registry("land", "A game master's own map, under the id `map`.")
