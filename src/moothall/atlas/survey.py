"""Natural borders for any map: each area takes the land nearest to it, and the lines are roughened."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import dist, hypot, isclose, sin
from random import Random
from statistics import median
from typing import NamedTuple

import shapely
from shapely import MultiPoint, Polygon

from moothall.atlas.geometry import Point

SPACING = 184
MARGIN = 36
FINEST = 7
# How far a line may stray, as a share of its length.
INLAND, COAST = 0.16, 0.24


class Survey(NamedTuple):
    width: int
    height: int
    shapes: dict[str, Polygon]


def survey(seed: str, sites: Mapping[str, Point], waters: Sequence[Point] = (), stray: float = 11) -> Survey:
    """`sites` may be in any unit. `waters` are sites that belong to nobody, and make bays and lakes."""
    spread = _spread(list(sites.values()), waters)
    # Rough lines can cross at a sharp corner. Each new draft is calmer, and straight lines never do.
    for roughness in range(10, -1, -1):
        chance = Random(f"{seed} {roughness}")
        strayed = [(x + chance.uniform(-stray, stray), y + chance.uniform(-stray, stray)) for x, y in spread]
        draft = _draft(dict(zip(sites, strayed, strict=False)), strayed[len(sites) :], roughness / 10, chance)
        if _tiles(list(draft.shapes.values())):
            break
    return draft


def _tiles(shapes: list[Polygon]) -> bool:
    if not all(shape.is_valid for shape in shapes):
        return False
    return isclose(shapely.union_all(shapes).area, sum(shape.area for shape in shapes), abs_tol=1)


def _draft(areas: dict[str, Point], waters: list[Point], roughness: float, chance: Random) -> Survey:
    sites = list(areas.values())
    cells = shapely.voronoi_polygons(MultiPoint([*sites, *waters, *_offshore(sites, chance)])).geoms
    corners = [_corners(next(cell for cell in cells if cell.contains(shapely.Point(at)))) for at in sites]
    edges = {edge for ring in corners for edge in pairwise(ring)}
    outlines = {}
    for land, ring in zip(areas, corners, strict=True):
        outline = []
        for start, end in pairwise(ring):
            wander = INLAND if (end, start) in edges else COAST
            outline += _edge(start, end, wander * roughness)[:-1]
        outlines[land] = list(map(_warped, outline))
    return _framed(outlines)


def _framed(outlines: dict[str, list[Point]]) -> Survey:
    xs, ys = zip(*(at for outline in outlines.values() for at in outline), strict=True)
    west, north = min(xs) - MARGIN, min(ys) - MARGIN
    shapes = {
        land: Polygon([(round(x - west, 1), round(y - north, 1)) for x, y in outline])
        for land, outline in outlines.items()
    }
    return Survey(round(max(xs) + MARGIN - west), round(max(ys) + MARGIN - north), shapes)


def _spread(given: list[Point], waters: Sequence[Point]) -> list[Point]:
    scale = SPACING / median(min(dist(at, other) for other in given if other != at) for at in given)
    west, north = (min(at[axis] for at in given) for axis in (0, 1))
    return [((x - west) * scale, (y - north) * scale) for x, y in (*given, *waters)]


def _offshore(sites: list[Point], chance: Random) -> list[Point]:
    """Sites in the sea, some nearer than others, which cut the coast into capes and bays."""
    reach = MultiPoint(sites).buffer(SPACING * 1.27)
    rings = [part.exterior for part in shapely.get_parts(reach)]
    found = [ring.interpolate(along) for ring in rings for along in range(0, int(ring.length), 115)]
    return [(at.x + chance.uniform(-42, 42), at.y + chance.uniform(-42, 42)) for at in found]


def _corners(cell: shapely.Geometry) -> list[Point]:
    """All wound the same way, so that neighbours run along their border in opposite directions."""
    return [(round(x, 1), round(y, 1)) for x, y in shapely.get_coordinates(shapely.normalize(cell)).tolist()]


def _edge(start: Point, end: Point, wander: float) -> list[Point]:
    """Its ends alone decide its course, so the areas on both sides agree on it."""
    if end < start:
        return _edge(end, start, wander)[::-1]
    chance, line = Random(f"{start} {end}"), [start, end]
    while dist(start, end) / (len(line) - 1) > FINEST:
        finer = [start]
        for (x0, y0), (x1, y1) in pairwise(line):
            bend = chance.uniform(-wander, wander)
            finer += [((x0 + x1) / 2 - (y1 - y0) * bend, (y0 + y1) / 2 + (x1 - x0) * bend), (x1, y1)]
        line = finer
    return line


def _warped(at: Point) -> Point:
    """A swell too gentle to fold the sheet, which hides the rows without changing who borders whom."""
    x, y = at
    across = 15 * sin(y / 131 + x / 390) + 7 * sin(y / 47 + 2 + x / 160)
    down = 24 * sin(x / 167 + 1 + y / 420) + 10 * sin(hypot(x, y / 3) / 53)
    return x + across, y + down
