"""A map as plain data. The origin is the north-west corner."""

from typing import Literal

from msgspec import Struct

from moothall.engine.scene import Spot

Point = tuple[float, float]
Line = tuple[Point, ...]
Ring = tuple[Point, ...]
Feature = Literal["mountain", "peak", "hill", "pine", "tree", "marsh", "dune", "field", "wave"]


class Box(Struct, frozen=True, array_like=True):
    """Room kept for something, given by its centre."""

    x: float
    y: float
    width: float
    height: float

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """West, north, east and south."""
        across, down = self.width / 2, self.height / 2
        return self.x - across, self.y - down, self.x + across, self.y + down


class Label(Struct, frozen=True):
    lines: tuple[str, ...]
    box: Box


class Region(Struct, frozen=True):
    """An area. The first ring of `outline` is its edge, and any others are holes.

    Land with a `colour` of its own is painted over the chart's climate.
    """

    id: str
    name: str
    kind: Literal["land", "sea", "port"]
    outline: tuple[Ring, ...]
    spots: dict[Spot, Box]
    label: Label | None = None
    icons: Box | None = None
    added: bool = False
    colour: str = ""


class Scenery(Struct, frozen=True, array_like=True):
    """A tree, a peak or the like. It has no bearing on play."""

    feature: Feature
    x: float
    y: float
    scale: float


class Chart(Struct, frozen=True):
    """`shores` outline all land, played on or not, and `climate` colours it from north to south.

    `streams` and `ridges` bar the borders that they follow, except at `bridges` and `passes`.
    """

    title: str
    width: int
    height: int
    regions: tuple[Region, ...]
    shores: tuple[Ring, ...] = ()
    climate: tuple[str, ...] = ("#ddd3ab",)
    sea_borders: tuple[Line, ...] = ()
    rivers: tuple[Ring, ...] = ()
    bridges: tuple[tuple[Point, Point], ...] = ()
    streams: tuple[Line, ...] = ()
    ridges: tuple[Scenery, ...] = ()
    passes: tuple[tuple[Point, Point], ...] = ()
    walls: tuple[Line, ...] = ()
    scenery: tuple[Scenery, ...] = ()
    compass: Point | None = None
    cartouche: Point | None = None

    def __hash__(self) -> int:
        """So that its drawing can be kept. A region's spots cannot be hashed."""
        return hash((self.title, self.width, self.height, len(self.regions)))
