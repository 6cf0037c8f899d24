"""A land as a chart: Provinces in their terrain, rivers with bridges, and ranges with tracks through them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import dist
from random import Random

import shapely
from msgspec import structs
from shapely import LineString, Polygon

from moothall.atlas import Box, Chart, Label, Point, Region, Scenery
from moothall.atlas.dressing import border, bridges, open_ground, points, ring, seascape, sow
from moothall.atlas.survey import survey
from moothall.games.nations.land import Land
from moothall.games.nations.map.artwork import COUNTRY
from moothall.games.nations.tables import CROSSING, DESERT, MOUNTAINS, OPEN, PASS, RANGE, WATER

WILDERNESS = "#b3ad94"
PEAK_GAP, PASS_WIDTH = 13, 25
Stretch = tuple[str, LineString, tuple[Point, Point]]


@lru_cache(maxsize=16)
def chart(land: Land) -> Chart:
    width, height, shapes = survey(land.title, land.sites, land.beyond, stray=24 if land.barriers else 11)
    regions = [_region(land, key, shape) for key, shape in shapes.items()]
    stretches = list(_stretches(land, shapes))
    barred = shapely.union_all([line for _, line, _ in stretches]).buffer(24)
    scenery = [
        item
        for region in regions
        for item in sow(
            open_ground(structs.replace(region, icons=None), shapes[region.id]) - barred,
            *COUNTRY[land.terrain[region.id]][1:],
            region.id,
        )
    ]
    whole = shapely.union_all(list(shapes.values()))
    island = _is_island(land, shapes, whole)
    compass, cartouche, waves = seascape(whole, width, height)
    return Chart(
        land.title,
        width,
        height,
        tuple(regions),
        shores=tuple(map(ring, shapely.get_parts(whole if island else shapely.box(0, 0, width, height)))),
        climate=(WILDERNESS,),
        streams=tuple(points(line.simplify(2)) for kind, line, _ in stretches if kind in (WATER, CROSSING)),
        bridges=_ways(land, shapes, stretches, CROSSING),
        ridges=tuple(sorted(_peaks(stretches), key=lambda peak: peak.y)),
        passes=_ways(land, shapes, stretches, PASS),
        scenery=tuple(sorted(scenery + waves * island, key=lambda item: item.y)),
        compass=compass,
        cartouche=cartouche,
    )


def _is_island(land: Land, shapes: dict[str, Polygon], whole: shapely.Geometry) -> bool:
    """No Desert has a coast, so a map with one at its edge lies inland."""
    coast = shapely.boundary(whole)
    return not any(shapes[key].intersects(coast) for key in shapes if land.terrain[key] == DESERT)


def _region(land: Land, key: str, shape: Polygon) -> Region:
    heart = shape.buffer(-50).centroid or shape.representative_point()
    x, y = round(heart.x), round(heart.y)
    name = land.names[key].removeprefix("Province ")
    size = 34 if name.isdigit() else min(27, max(16, 320 // len(name)))
    middle = Box(x, y - 4, 64, 60)
    return Region(
        key,
        f"{land.names[key]}, {land.terrain[key].title()}",
        "land",
        (ring(shape),),
        {"pieces": middle, "marker": Box(x - 52, y - 6, 42, 62), "order": Box(x + 54, y - 6, 48, 76)},
        Label((name,), Box(x, y - 52, size * len(name) / 2, size)),
        Box(x, y + 46, 122, 42),
        colour=COUNTRY[land.terrain[key]][0],
    )


def _stretches(land: Land, shapes: dict[str, Polygon]) -> Iterator[Stretch]:
    """Each border that is not open: its kind, its course, and the way across its middle."""
    for one, other in combinations(shapes, 2):
        kind = land.borders[one].get(other) or land.barriers.get((one, other))
        if kind is None:
            terrain = {land.terrain[one], land.terrain[other]}
            kind = RANGE if terrain & {MOUNTAINS, DESERT} else WATER
        for line in border(shapes[one], shapes[other]) if kind != OPEN else ():
            yield kind, line, _across(line, 27 if kind == PASS else 20)


def _ways(
    land: Land, shapes: dict[str, Polygon], stretches: list[Stretch], kind: str
) -> tuple[tuple[Point, Point], ...]:
    """Neighbours whose drawn lands do not meet are joined too: by a track for a Pass, or else by a bridge."""
    linked = {
        key: [other for other, its in borders.items() if (its == PASS) == (kind == PASS)]
        for key, borders in land.borders.items()
    }
    return (*(way for its, _, way in stretches if its == kind), *bridges(linked, shapes))


def _across(line: LineString, reach: float) -> tuple[Point, Point]:
    before, (x, y), after = (points(line.interpolate(at, normalized=True))[0] for at in (0.25, 0.5, 0.75))
    scale = reach / dist(before, after)
    east, south = (before[1] - after[1]) * scale, (after[0] - before[0]) * scale
    return (x - east, y - south), (x + east, y + south)


def _peaks(stretches: list[Stretch]) -> Iterator[Scenery]:
    chance = Random(0)
    for kind, line, _ in stretches:
        for along in range(4, int(line.length), PEAK_GAP) if kind in (RANGE, PASS) else ():
            if kind == RANGE or abs(along - line.length / 2) > PASS_WIDTH:
                x, y = points(line.interpolate(along))[0]
                size = round(chance.uniform(0.85, 1.3), 1)
                yield Scenery("peak", round(x + chance.uniform(-5, 5)), round(y + 11 * size), size)
