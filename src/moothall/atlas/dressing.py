"""Dressing surveyed land as a chart: scenery, ornaments at sea, and marks where the drawn borders mislead."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from math import dist
from random import Random

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from moothall.atlas.geometry import Feature, Line, Point, Region, Ring, Scenery

# A border shorter than this reads as a corner.
SLIGHT = 12
Neighbours = Mapping[str, Collection[str]]


def seascape(land: BaseGeometry, width: int, height: int) -> tuple[Point | None, Point | None, list[Scenery]]:
    """Where the compass and the cartouche lie, if the land leaves room, and the waves around them."""
    compass = _at_sea(land, (width - 115, height - 115), 95)
    cartouche = _at_sea(land, (180, 58), 110)
    ornaments = shapely.MultiPoint([at for at in (compass, cartouche) if at]).buffer(150)
    sea = shapely.box(35, 35, width - 35, height - 35) - land.buffer(50) - ornaments
    return compass, cartouche, list(sow(sea, ("wave",), 90, "sea"))


def _at_sea(land: BaseGeometry, at: Point, room: float) -> Point | None:
    return at if shapely.distance(land, shapely.Point(at)) > room else None


def ring(shape: Polygon) -> Ring:
    return tuple((x, y) for x, y in shapely.get_coordinates(shape.exterior).tolist()[:-1])


def open_ground(region: Region, shape: Polygon) -> BaseGeometry:
    ground: BaseGeometry = shape.buffer(-17)
    for box in filter(None, [region.label.box if region.label else None, region.icons]):
        ground -= shapely.box(*box.bounds).buffer(14)
    return ground


def sow(ground: BaseGeometry, features: tuple[Feature, ...], gap: int, seed: str) -> Iterator[Scenery]:
    if ground.is_empty:
        return
    chance, (west, north, east, south) = Random(seed), ground.bounds
    sown: list[Point] = []
    for _ in range(int((east - west) * (south - north) / gap**2)):
        at = round(chance.uniform(west, east)), round(chance.uniform(north, south))
        if all(dist(at, other) > gap for other in sown) and shapely.contains_xy(ground, *at):
            sown.append(at)
            yield Scenery(chance.choice(features), at[0], at[1] + 8, round(chance.uniform(0.75, 1.05), 1))


def bridges(neighbours: Neighbours, shapes: dict[str, Polygon]) -> Iterator[tuple[Point, Point]]:
    """Between neighbours whose drawn lands do not meet."""
    for land, other in combinations(shapes, 2):
        if other in neighbours[land] and not border(shapes[land], shapes[other]):
            inland = [shapes[key].buffer(-12) or shapes[key] for key in (land, other)]
            start, end = points(shapely.shortest_line(*inland))
            yield start, end


def walls(neighbours: Neighbours, shapes: dict[str, Polygon]) -> Iterator[Line]:
    """Between drawn lands that meet without being neighbours."""
    for land, other in combinations(shapes, 2):
        if other not in neighbours[land]:
            yield from map(points, border(shapes[land], shapes[other]))


def border(shape: Polygon, other: Polygon) -> list[shapely.LineString]:
    """Each stretch along which two lands meet."""
    if not shape.intersects(other):
        return []
    stretches = shapely.get_parts(shapely.line_merge(shape.boundary.intersection(other.boundary)))
    return [stretch for stretch in stretches if stretch.length >= SLIGHT]


def points(line: BaseGeometry) -> Line:
    return tuple((round(x, 1), round(y, 1)) for x, y in shapely.get_coordinates(line).tolist())
