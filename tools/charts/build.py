"""Builds the Thrones charts from thrones.toml: `python -m tools.charts.build [MAP...]`."""

import csv
import sys
from collections.abc import Iterator
from itertools import pairwise
from math import dist, sin
from pathlib import Path
from random import Random
from typing import Literal

import msgspec
import shapely
from msgspec import Struct
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from moothall.atlas import Chart, Label, Line, Point, Region, Scenery
from moothall.atlas.geometry import Feature
from moothall.atlas.harbours import PORT_RADIUS, port_region
from tools.charts.layout import arrange
from tools.charts.pen import points, roughen, smooth

SKETCH = Path(__file__).with_name("thrones.toml")
GAME = Path(__file__).parents[2] / "src/moothall/games/thrones"
RIVER_WIDTH = (14, 18)
FRAME = 10
PRECISION = 0.1
SPACING: dict[Feature, float] = {"mountain": 25, "pine": 14, "tree": 15, "wave": 85}


class Sheet(Struct):
    title: str
    width: int
    height: int


class Site(Struct):
    at: str
    scenery: str = "wave"
    home: bool = False


class Sketch(Struct, forbid_unknown_fields=True):
    climate: tuple[str, ...]
    compass: str
    cartouche: str
    walls: list[str]
    bridges: list[str]
    rivers: list[str]
    coasts: list[str]
    borders: list[str]
    sea_borders: list[str]
    sheets: dict[str, Sheet]
    extra_borders: dict[str, str]
    extra_sea_borders: dict[str, str]
    areas: dict[str, Site]


class Area(Struct):
    """The columns of the rules' table that decide how much room an area needs."""

    id: str
    name: str
    kind: Literal["land", "sea", "port"]
    castle: int
    barrels: int
    crowns: int
    maps: str


def read_areas(map_id: str) -> list[Area]:
    with (GAME / "data/areas.csv").open(encoding="utf-8") as table:
        areas = msgspec.convert(list(csv.DictReader(table)), list[Area], strict=False)
    return [area for area in areas if map_id in area.maps.split()]


def build(sketch: Sketch, map_id: str) -> Chart:
    sheet, areas = sketch.sheets[map_id], read_areas(map_id)
    sites = {area.id: points(sketch.areas[area.id].at)[0] for area in areas}
    page = shapely.box(0, 0, sheet.width, sheet.height)

    borders = sketch.borders + [line for area, line in sketch.extra_borders.items() if area in sites]
    sea_lines = sketch.sea_borders + [
        line for area, line in sketch.extra_sea_borders.items() if area in sites
    ]
    coasts = [LineString(roughen(points(line), 0.27, 13)) for line in sketch.coasts]
    courses = [LineString(roughen(points(line), 0.1, 30)) for line in sketch.rivers]
    walls = [LineString(smooth(points(line))) for line in sketch.walls]
    sea_borders = [LineString(smooth(points(line))) for line in sea_lines]
    inland = [LineString(roughen(points(line), 0.17, 20)) for line in borders]

    bridges = tuple((start, end) for start, end in map(points, sketch.bridges))

    masonry = shapely.union_all([*walls, *map(LineString, bridges)]).buffer(14)
    land = shapely.union_all([shapely.make_valid(Polygon(coast.coords)) for coast in coasts])
    rivers = [_largest(_banks(course) & land) for course in courses]
    ports = {
        area.id: shapely.Point(sites[area.id]).buffer(PORT_RADIUS) for area in areas if area.kind == "port"
    }
    cut_out = shapely.union_all([*rivers, *ports.values()])
    lines = shapely.union_all([*coasts, *courses, *walls, *sea_borders, *inland, page.exterior])
    faces = shapely.get_parts(shapely.polygonize([lines]))

    regions: list[Region] = []
    scenery: list[Scenery] = []
    for area in areas:
        site = sites[area.id]
        if area.kind == "port":
            regions.append(port_region(area.id, area.name, _outline(ports[area.id]), site))
            continue
        shape = _largest(next(face for face in faces if face.contains(shapely.Point(site))) - cut_out)
        room = _largest((shape & page.buffer(-FRAME)) - masonry)
        region = _region(area, shape, room, site, home=sketch.areas[area.id].home)
        regions.append(region)
        features = msgspec.convert(sketch.areas[area.id].scenery.split(), list[Feature])
        scenery += _scatter(region, room, features)
    wilds = (land & page) - shapely.union_all([Polygon(region.outline[0]) for region in regions]).buffer(8)
    scenery += _sow(_largest(wilds), ["pine"], Random("wilds"))

    return Chart(
        sheet.title,
        sheet.width,
        sheet.height,
        tuple(regions),
        shores=tuple(_rounded(part.exterior)[:-1] for part in _polygons(land) if part.intersects(page)),
        climate=sketch.climate,
        sea_borders=tuple(_rounded(line) for line in sea_borders if line.intersects(page)),
        rivers=tuple(_rounded(river.exterior)[:-1] for river in rivers),
        bridges=bridges,
        walls=tuple(map(_rounded, walls)),
        scenery=tuple(sorted(scenery, key=lambda item: item.y)),
        compass=points(sketch.compass)[0],
        cartouche=points(sketch.cartouche)[0],
    )


def _polygons(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and part.area > 50]


def _largest(shape: BaseGeometry) -> Polygon:
    return max(_polygons(shape), key=lambda part: part.area)


def _rounded(line: LineString) -> Line:
    return tuple((round(x, 1), round(y, 1)) for x, y in line.coords)


def _outline(shape: Polygon) -> tuple[Line, ...]:
    # Snapping, unlike rounding, cannot make an outline cross itself.
    snapped = _largest(shapely.set_precision(shape.simplify(PRECISION), PRECISION))
    return tuple(_rounded(ring)[:-1] for ring in (snapped.exterior, *snapped.interiors))


def _banks(course: LineString) -> BaseGeometry:
    """A river widens towards its mouth. It rises in a pool, so that its banks do not meet at a point."""
    source, mouth = RIVER_WIDTH
    pools = [
        shapely.Point(at).buffer((source + (mouth - source) * step / len(course.coords)) / 2, quad_segs=4)
        for step, at in enumerate(course.coords)
    ]
    spring = (shapely.Point(course.coords[0]).buffer(source * 0.85) | pools[len(pools) // 8 + 2]).convex_hull
    return shapely.union_all([spring, *((a | b).convex_hull for a, b in pairwise(pools))])


def _region(area: Area, shape: Polygon, room: Polygon, site: Point, *, home: bool) -> Region:
    icons = bool(area.castle) + area.barrels + area.crowns + home
    lines, boxes = arrange(room, site, area.name, icons)
    return Region(
        area.id,
        area.name,
        area.kind,
        _outline(shape),
        {"pieces": boxes["pieces"], "order": boxes["order"], "marker": boxes["marker"]},
        Label(lines, boxes["label"]),
        boxes.get("icons"),
    )


def _scatter(region: Region, shape: Polygon, features: list[Feature]) -> Iterator[Scenery]:
    """Scenery may lie under pieces, but keeps clear of borders and of what is printed."""
    ground: BaseGeometry = shape.buffer(-30 if region.kind == "sea" else -15)
    for box in filter(None, [region.label.box if region.label else None, region.icons]):
        ground -= shapely.box(
            box.x - box.width / 2, box.y - box.height / 2, box.x + box.width / 2, box.y + box.height / 2
        ).buffer(12)
    return _sow(ground, features, Random(region.id))


def _sow(ground: BaseGeometry, features: list[Feature], chance: Random) -> Iterator[Scenery]:
    """Features grow in clumps, along the crests of a slow swell, with open ground between."""
    west, north, east, south = ground.bounds
    sown: list[tuple[int, int]] = []
    for _ in range(int((east - west) * (south - north) / 90)):
        x, y = round(chance.uniform(west, east)), round(chance.uniform(north, south))
        swell = sin(x / 37 + 2 * sin(y / 53)) + sin(y / 31 + 2 * sin(x / 61))
        feature = features[0] if swell > 0 else features[-1]
        gap = SPACING.get(feature, 34) * (1 if swell > 0.1 or feature == "wave" else 2.2)
        if shapely.contains_xy(ground, x, y) and all(dist((x, y), other) > gap for other in sown):
            sown.append((x, y))
            yield Scenery(feature, x, y + 8, round(chance.uniform(0.8, 1.15), 1))


def main(map_ids: list[str]) -> None:
    sketch = msgspec.toml.decode(SKETCH.read_bytes(), type=Sketch)
    for map_id in map_ids or sketch.sheets:
        # A line for each region keeps a change to one area readable in a diff.
        written = msgspec.json.encode(build(sketch, map_id)).replace(b'{"id":', b'\n{"id":')
        (GAME / f"map/charts/{map_id}.json").write_bytes(written + b"\n")


if __name__ == "__main__":
    main(sys.argv[1:])
