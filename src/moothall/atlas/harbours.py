"""Finds room on a finished chart for a port that is built in play."""

from functools import lru_cache

from msgspec import structs

from moothall.atlas.geometry import Box, Chart, Point, Region, Ring

PORT_RADIUS = 56
# Harbours are tried this far apart along the coast, and this far out from it.
_STRIDE = 14
_OFFINGS = (0, 22, 44)


def port_region(port: str, name: str, outline: tuple[Ring, ...], centre: Point) -> Region:
    x, y = centre
    return Region(
        port,
        name,
        "port",
        outline,
        {
            "pieces": Box(x, y + 17, 96, 50),
            "order": Box(x, y - 30, 48, 48),
            "marker": Box(x - 37, y - 19, 24, 24),
        },
    )


@lru_cache(maxsize=64)
def _site(land: Ring, sea: Ring, kept: tuple[Box, ...], strangers: tuple[Ring, ...]) -> tuple[Ring, Point]:
    import shapely  # Most processes never build a port.

    shore, water = shapely.Polygon(land), shapely.Polygon(sea)
    printed = shapely.union_all([shapely.box(*box.bounds) for box in kept])
    others = shapely.union_all([shapely.make_valid(shapely.Polygon(ring)) for ring in strangers])
    lines = [shore.buffer(offing + 1).boundary & water for offing in _OFFINGS]
    centres = [
        line.interpolate(along)
        for line in lines
        if line.length
        for along in range(0, int(line.length), _STRIDE)
    ]

    def harm(centre: shapely.Point) -> float:
        disc = centre.buffer(PORT_RADIUS, quad_segs=4)
        return float(3 * (disc & printed).area + (disc & others).area)

    best = min(centres, key=harm)
    ring = tuple((round(x, 1), round(y, 1)) for x, y in best.buffer(PORT_RADIUS).exterior.coords[:-1])
    return ring, (round(best.x), round(best.y))


def with_harbour(chart: Chart, port: str, name: str, land: str, sea: str) -> Chart:
    """The port lies on the coast between the two, where it hides least and touches no third area."""
    outlines = {region.id: region.outline[0] for region in chart.regions}
    kept = [box for region in chart.regions for box in (*region.spots.values(), region.icons) if box]
    kept += [region.label.box for region in chart.regions if region.label]
    strangers = tuple(r.outline[0] for r in chart.regions if r.id not in (land, sea) and r.kind != "sea")
    ring, centre = _site(outlines[land], outlines[sea], tuple(kept), strangers)
    harbour = structs.replace(port_region(port, name, (ring,), centre), added=True)
    return structs.replace(chart, regions=(*chart.regions, harbour))
