"""A new world from a seed: an island, its ranges and rivers, and then the terrain that suits them."""

from collections import Counter
from collections.abc import Iterator
from math import atan2, hypot, sin, tau
from random import Random

from moothall.games.nations.land import PROVINCE_COUNT, ROW_HEIGHT, Cell, Land, Layout, beside, land_of
from moothall.games.nations.tables import CROSSING, DESERT, FOREST, MOUNTAINS, PASS, PLAINS, RANGE, WATER

Border = tuple[Cell, Cell]
WIDEST = 14
# The counts of Mountains, Desert and Forest that leave half of the map for Plains.
_MIXES = [(m, d, f) for m in (8, 9, 10) for d in (8, 9, 10) for f in (8, 9, 10) if m + d + f <= 27]


def generate(seed: int) -> Layout:
    chance = Random(f"world {seed}")
    while True:
        layout = _World(chance).layout(seed)
        if layout and is_sound(land_of(layout)):
            return layout


def is_sound(land: Land) -> bool:
    """The constraints that a world's making does not ensure by itself."""
    kinds = Counter(kind for borders in land.borders.values() for kind in borders.values())
    everywhere = set(land.borders)
    return (
        4 <= kinds[CROSSING] // 2 <= 8
        and 5 <= kinds[PASS] // 2 <= 9
        and {WATER, RANGE} <= set(land.barriers.values())
        and all(len(borders) >= 2 for borders in land.borders.values())
        and all(
            len(land.steps_from([next(iter(borders))], everywhere - {key})) == len(everywhere) - 1
            for key, borders in land.borders.items()
        )
        and all(max(land.steps_from([key]).values()) <= WIDEST for key in land.borders)
    )


class _World:
    """Only lists are drawn from, since the order of a set may differ between runs."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.cells = self._island()
        self.ashore = set(self.cells)
        self.borders: dict[Border, str] = {}
        self.corners: set[frozenset[Cell]] = set()

    def _island(self) -> list[Cell]:
        """The cells nearest to the middle, by a measure that swells into capes and bays."""
        swells = [
            (lobes, self.chance.uniform(0.03, 0.15), self.chance.uniform(0, tau)) for lobes in (2, 3, 5)
        ]

        def remoteness(cell: Cell) -> float:
            x, y = (cell[0] - 0.4) / 1.1, cell[1] * ROW_HEIGHT - 0.3
            return hypot(x, y) / (1 + sum(by * sin(lobes * atan2(y, x) + at) for lobes, by, at in swells))

        lattice = [(x, y) for y in range(-5, 6) for x in range(-10, 11) if (x + y) % 2 == 0]
        return sorted(sorted(lattice, key=remoteness)[:PROVINCE_COUNT], key=lambda cell: cell[::-1])

    def layout(self, seed: int) -> Layout | None:
        chance = self.chance
        mountains, deserts, forests = chance.choice(_MIXES)
        for length in chance.choice([(7, 6), (7, 7), (9, 5), (5, 5, 4)]):
            self._bar(length, PASS, RANGE)
        for length in chance.choice([(6, 5), (7, 4), (5, 4, 4)]):
            self._bar(length, CROSSING, WATER)
        terrain = dict.fromkeys(self._mountains(mountains), MOUNTAINS)
        wet = {cell for border, kind in self.borders.items() if kind in (CROSSING, WATER) for cell in border}
        dry = [
            c for c in self.cells if c not in wet and c not in terrain and self.ashore.issuperset(beside(c))
        ]
        if len(terrain) != mountains or len(dry) < deserts:
            return None
        terrain |= dict.fromkeys(self._clumps(dry, deserts), DESERT)
        terrain |= dict.fromkeys(self._clumps([c for c in self.cells if c not in terrain], forests), FOREST)
        number = {cell: place for place, cell in enumerate(self.cells, 1)}
        return Layout(
            seed,
            tuple(self.cells),
            tuple(terrain.get(cell, PLAINS) for cell in self.cells),
            tuple((number[one], number[other], kind) for (one, other), kind in self.borders.items()),
        )

    def _bar(self, length: int, way: str, barrier: str) -> None:
        """Lays a range or a river along the borders, with a way through at every other one."""
        for _ in range(60):
            left = self.chance.choice(self.cells)
            right = self.chance.choice(beside(left))
            behind = self.chance.choice([cell for cell in beside(left) if cell in beside(right)])
            if right not in self.ashore or (barrier == WATER and behind in self.ashore):
                continue
            course = list(self._course(left, right, behind, length))
            corners = {
                frozenset(cells)
                for *border, last, ahead in course
                for cells in ((*border, last), (*border, ahead))
            }
            if len(corners) == length + 1 and self.corners.isdisjoint(corners):
                self.corners |= corners
                first = 1 if barrier == WATER else 0
                for place, (one, other, _, _) in enumerate(course):
                    self.borders[one, other] = way if place % 2 == first else barrier
                return

    def _course(self, left: Cell, right: Cell, behind: Cell, length: int) -> Iterator[tuple[Cell, ...]]:
        """Each border with the cells at its two ends. It stops short at the sea."""
        turn = self.chance.random() < 0.5
        for _ in range(length):
            ahead = left[0] + right[0] - behind[0], left[1] + right[1] - behind[1]
            yield left, right, behind, ahead
            if ahead not in self.ashore:
                return
            # Turning left and right by turns keeps a straight course.
            turn ^= self.chance.random() < 0.75
            left, right, behind = (left, ahead, right) if turn else (ahead, right, left)

    def _mountains(self, count: int) -> list[Cell]:
        """One end of every Pass, and the other end of some."""
        passes = [self.chance.sample(border, 2) for border, kind in self.borders.items() if kind == PASS]
        self.chance.shuffle(passes)
        ends = list(dict.fromkeys([near for near, _ in passes] + [far for _, far in passes]))
        return ends[: max(count, len({near for near, _ in passes}))]

    def _clumps(self, room: list[Cell], count: int) -> list[Cell]:
        chosen: list[Cell] = []
        while len(chosen) < count:
            free = [cell for cell in room if cell not in chosen]
            near = [cell for cell in free if chosen and cell in beside(chosen[-1])]
            chosen.append(self.chance.choice(near if near and self.chance.random() < 0.65 else free))
        return chosen
