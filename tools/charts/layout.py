"""Finding room in an area for its name, icons, order, markers and pieces."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from shapely import Polygon

from moothall.atlas import Box, Point

Size = tuple[float, float]
Grid = NDArray[np.float64]

STEP = 3
REACH = 170
MARGIN = 3
LINE_HEIGHT = 25
BEAM = 160
ARMY_SHAPES = ((170, 96), (150, 62), (104, 92), (132, 58), (90, 82), (118, 50))
# Where each part would like to be, from the middle of the area.
WISHES = {"pieces": (0, 40), "label": (0, -42), "icons": (-20, -10), "order": (58, -6), "marker": (-66, -6)}
PULLS = {"pieces": 0.8, "label": 2.0, "icons": 1.5, "order": 0.5, "marker": 0.2}


def text_width(line: str) -> float:
    """Near enough for EB Garamond Bold, in units of its line height."""
    return sum(0.3 if c in " 'iljft" else 0.84 if c in "mwMW" else 0.7 if c.isupper() else 0.51 for c in line)


def _wrappings(name: str) -> list[tuple[str, ...]]:
    words = name.split()
    halves = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    return [(name,), *sorted(halves, key=lambda lines: max(map(text_width, lines)))[:1]]


def _plans(name: str, icons: int) -> Iterator[tuple[float, tuple[str, ...], dict[str, Size]]]:
    """Every way to size the parts, with what it gives up."""
    for lines, (rank, army), scale in product(
        _wrappings(name), enumerate(ARMY_SHAPES), (1, 0.92, 0.84, 0.76)
    ):
        type_size = LINE_HEIGHT * (1 + scale) / 2
        sizes = {
            "label": (max(map(text_width, lines)) * type_size, type_size * len(lines)),
            "pieces": army,
            "icons": (34 * scale * (0.1 + 0.9 * icons), 34 * scale),
            "order": (58 * scale, 58 * scale),
            "marker": (42 * scale, 42 * scale),
        }
        wanted: dict[str, Size] = {
            part: (round(w), round(h)) for part, (w, h) in sizes.items() if part != "icons" or icons
        }
        yield rank * 0.8 + (1 - scale) * 18 + (len(lines) - 1) * 0.6, lines, wanted


def arrange(shape: Polygon, middle: Point, name: str, icons: int) -> tuple[tuple[str, ...], dict[str, Box]]:
    """The name's lines and a box for each part, as large as the area allows."""
    offsets = np.arange(-REACH, REACH + 1, STEP)
    xs, ys = np.meshgrid(offsets + middle[0], offsets + middle[1])
    inside = np.asarray(shapely.contains_xy(shape.buffer(-MARGIN), xs, ys))
    for _, lines, sizes in sorted(_plans(name, icons), key=lambda plan: plan[0]):
        room = {part: _fits(inside, size) for part, size in sizes.items()}
        if boxes := _search({part: (xs[fits], ys[fits]) for part, fits in room.items()}, sizes, middle):
            return lines, boxes
    raise ValueError(f"{name} is too small for its name and pieces")


def _fits(inside: NDArray[np.bool_], size: Size) -> NDArray[np.bool_]:
    """Where a box of this size can be centred."""
    for axis, extent in ((1, size[0]), (0, size[1])):
        half = int(extent / 2 / STEP + 0.5)
        padded = np.pad(inside, [(half, half) if each == axis else (0, 0) for each in (0, 1)])
        inside = np.asarray(sliding_window_view(padded, 2 * half + 1, axis=axis).all(axis=-1))
    return inside


def _search(
    room: dict[str, tuple[Grid, Grid]], sizes: dict[str, Size], middle: Point
) -> dict[str, Box] | None:
    """A beam search that places one part at a time, each as near as it can be to where it would like."""
    beam: list[tuple[float, dict[str, Box]]] = [(0, {})]
    for part, (width, height) in sizes.items():
        xs, ys = room[part]
        grown = []
        for cost, placed in beam:
            free = np.ones(len(xs), dtype=bool)
            for box in placed.values():
                free &= (abs(xs - box.x) >= (width + box.width) / 2) | (
                    abs(ys - box.y) >= (height + box.height) / 2
                )
            x, y = xs[free], ys[free]
            wish = WISHES[part]
            costs = PULLS[part] * ((x - middle[0] - wish[0]) ** 2 + (y - middle[1] - wish[1]) ** 2)
            for _ in range(12):
                if not np.isfinite(costs).any():
                    break
                best = costs.argmin()
                grown.append(
                    (cost + costs[best], placed | {part: Box(int(x[best]), int(y[best]), width, height)})
                )
                costs[np.hypot(x - x[best], y - y[best]) < 14] = np.inf
        beam = sorted(grown, key=lambda option: option[0])[:BEAM]
    return beam[0][1] if beam else None
