"""A realm as a chart: its Territories, the room in each for names and pieces, and scenery."""

from functools import lru_cache

import shapely
from shapely import Polygon

from moothall.atlas import Box, Chart, Label, Region
from moothall.atlas.dressing import bridges, open_ground, ring, seascape, sow, walls
from moothall.atlas.geometry import Feature
from moothall.atlas.survey import survey
from moothall.games.houses.realm import Realm, Territory

CLIMATE = ("#d3d8bd", "#d9d9ac", "#e0d8a8", "#e8d5a2")
LINE = 28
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
    sites = {land.id: (land.x, land.y) for land in realm.territories.values()}
    width, height, shapes = survey(realm.name, sites)
    regions = [_region(realm.territories[land], shape) for land, shape in shapes.items()]
    land = shapely.union_all(list(shapes.values()))
    scenery = [
        item
        for region, territory in zip(regions, realm.territories.values(), strict=True)
        for item in sow(open_ground(region, shapes[region.id]), COUNTRY[territory.resource], 25, region.id)
    ]
    compass, cartouche, waves = seascape(land, width, height)
    return Chart(
        realm.name,
        width,
        height,
        tuple(regions),
        shores=tuple(map(ring, shapely.get_parts(land))),
        climate=CLIMATE,
        bridges=tuple(bridges(realm.neighbours, shapes)),
        walls=tuple(walls(realm.neighbours, shapes)),
        scenery=tuple(sorted(scenery + waves, key=lambda item: item.y)),
        compass=compass,
        cartouche=cartouche,
    )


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
        (ring(shape),),
        {"pieces": below, "marker": below, "order": below},
        Label(lines, label),
        Box(x, y + 6, 100, 52),
    )
