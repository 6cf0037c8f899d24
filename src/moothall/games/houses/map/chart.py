"""A realm as a chart: its Territories, the room in each for names and pieces, and scenery."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import dist
from random import Random

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from moothall.atlas import Box, Chart, Label, Line, Point, Region, Ring, Scenery
from moothall.atlas.geometry import Feature
from moothall.games.houses.map.borders import survey
from moothall.games.houses.realm import Realm, Territory

CLIMATE = ("#d3d8bd", "#d9d9ac", "#e0d8a8", "#e8d5a2")
LINE = 28
# A border shorter than this reads as a corner.
SLIGHT = 12
COUNTRY: dict[str, tuple[Feature, ...]] = {
    "copper": ("hill",),
    "steel": ("mountain", "pine"),
    "gunpowder": ("hill", "pine"),
    "grain": ("field",),
    "salt": ("marsh", "dune"),
    "cloth": ("field", "hill"),
    "fine-art": ("tree",),
    "glass": ("dune",),
    "smokeleaf": ("tree", "field"),
    "moonsugar": ("marsh", "tree"),
    "gold": ("mountain",),
}


@lru_cache(maxsize=16)
def chart(realm: Realm) -> Chart:
    width, height, shapes = survey(realm)
    regions = [_region(realm.territories[land], shape) for land, shape in shapes.items()]
    land = shapely.union_all(list(shapes.values()))
    compass = _at_sea(land, (width - 115, height - 115), 95)
    cartouche = _at_sea(land, (180, 58), 110)
    scenery = [
        item
        for region, territory in zip(regions, realm.territories.values(), strict=True)
        for item in _sow(_open_ground(region, shapes[region.id]), COUNTRY[territory.resource], 25, region.id)
    ]
    ornaments = shapely.MultiPoint([at for at in (compass, cartouche) if at]).buffer(150)
    sea = shapely.box(35, 35, width - 35, height - 35) - land.buffer(50) - ornaments
    scenery += _sow(sea, ("wave",), 90, "sea")
    return Chart(
        realm.name,
        width,
        height,
        tuple(regions),
        shores=tuple(map(_ring, shapely.get_parts(land))),
        climate=CLIMATE,
        bridges=tuple(_bridges(realm, shapes)),
        walls=tuple(_walls(realm, shapes)),
        scenery=tuple(sorted(scenery, key=lambda item: item.y)),
        compass=compass,
        cartouche=cartouche,
    )


def _bridges(realm: Realm, shapes: dict[str, Polygon]) -> Iterator[tuple[Point, Point]]:
    """Between neighbours whose drawn lands do not meet."""
    for land, other in combinations(shapes, 2):
        if other in realm.neighbours[land] and shapes[land].intersection(shapes[other]).length < SLIGHT:
            inland = [shapes[key].buffer(-12) or shapes[key] for key in (land, other)]
            start, end = _points(shapely.shortest_line(*inland))
            yield start, end


def _walls(realm: Realm, shapes: dict[str, Polygon]) -> Iterator[Line]:
    """Between drawn lands that meet without being neighbours."""
    for land, other in combinations(shapes, 2):
        if other not in realm.neighbours[land] and shapes[land].intersects(shapes[other]):
            border = shapely.line_merge(shapes[land].boundary.intersection(shapes[other].boundary))
            yield from (_points(part) for part in shapely.get_parts(border) if part.length >= SLIGHT)


def _points(line: BaseGeometry) -> Line:
    return tuple((round(x, 1), round(y, 1)) for x, y in shapely.get_coordinates(line).tolist())


def _at_sea(land: BaseGeometry, at: Point, room: float) -> Point | None:
    return at if shapely.distance(land, shapely.Point(at)) > room else None


def _ring(shape: Polygon) -> Ring:
    return tuple((x, y) for x, y in shapely.get_coordinates(shape.exterior).tolist()[:-1])


def _region(territory: Territory, shape: Polygon) -> Region:
    heart = shape.buffer(-55).centroid or shape.representative_point()
    x, y = round(heart.x), round(heart.y)
    lines = tuple(territory.name.split(" ", 1))
    label = Box(x, y - 24 - LINE * len(lines) / 2, 13 * max(map(len, lines)), LINE * len(lines))
    below = Box(x, y + 62, 108, 56)
    return Region(
        territory.id,
        territory.name,
        "land",
        (_ring(shape),),
        {"pieces": below, "marker": below, "order": below},
        Label(lines, label),
        Box(x, y + 6, 100, 52),
    )


def _open_ground(region: Region, shape: Polygon) -> BaseGeometry:
    ground: BaseGeometry = shape.buffer(-17)
    for box in filter(None, [region.label.box if region.label else None, region.icons]):
        ground -= shapely.box(
            box.x - box.width / 2, box.y - box.height / 2, box.x + box.width / 2, box.y + box.height / 2
        ).buffer(14)
    return ground


def _sow(ground: BaseGeometry, features: tuple[Feature, ...], gap: int, seed: str) -> Iterator[Scenery]:
    if ground.is_empty:
        return
    chance, (west, north, east, south) = Random(seed), ground.bounds
    sown: list[Point] = []
    for _ in range(int((east - west) * (south - north) / gap**2)):
        at = round(chance.uniform(west, east)), round(chance.uniform(north, south))
        if all(dist(at, other) > gap for other in sown) and shapely.contains_xy(ground, *at):
            sown.append(at)
            yield Scenery(chance.choice(features), at[0], at[1] + 8, round(chance.uniform(0.75, 1.05), 1))
