"""The chart, drawn on northwards to make room for the Wall and the lands beyond it."""

from functools import cache
from math import sin

from msgspec import structs

from moothall.atlas.geometry import Box, Chart, Label, Point, Region, Ring, Scenery
from moothall.atlas.hooks import CHART
from moothall.atlas.margins import with_top_margin
from moothall.engine.scene import Spot
from moothall.games.thrones.map import chart
from moothall.games.thrones.modules.night_king.module import BEYOND, WALL, module
from moothall.games.thrones.play import Thrones

MARGIN = 190
SNOW = "#eef4f6"
# The middle of the neck of land that the Wall crosses, and how far the coasts run out for each step north.
MIDDLE = 698
FLARE = 0.62
_PEAKS = ((452, 34), (490, 62), (515, 22), (895, 26), (925, 64), (958, 30))
_PINES = ((500, 120), (522, 150), (478, 96), (884, 128), (906, 106), (872, 160), (545, 178), (858, 188))


def _coast(start: Point, way: int) -> list[Point]:
    """From the old edge of the chart to beyond the new one."""
    x, y = start
    return [
        (round(x + way * (FLARE * up + 7 * sin(up / 9 + way) + 4 * sin(up / 3.7) - 7 * sin(way)), 1), y - up)
        for up in range(4, MARGIN + 40, 4)
    ]


def _drawn_on(shore: Ring) -> tuple[Ring, Ring]:
    """The shore that ran off the chart, and the outline of the land that this adds."""
    cut = next(at for at, (_, y) in enumerate(shore) if y < MARGIN)
    kept = [point for point in shore[cut:] + shore[:cut] if point[1] >= MARGIN]
    way = 1 if kept[-1][0] > MIDDLE else -1
    added = [*_coast(kept[-1], way), *reversed(_coast(kept[0], -way))]
    return (*kept, *added), (kept[-1], *added, kept[0])


def _to_the_new_edge(sea: Region) -> Region:
    """A sea that ran to the old edge has one corner of the chart there, and one point of the coast."""
    ring = sea.outline[0]
    edge = [at for at, (_, y) in enumerate(ring) if y <= MARGIN]
    if sea.kind != "sea" or not edge:
        return sea

    def northwards(start: Point) -> list[Point]:
        if abs(start[0] - MIDDLE) > 2 * MARGIN:
            return [(start[0], 0)]
        return [point for point in _coast(start, 1 if start[0] > MIDDLE else -1) if point[1] >= 0]

    added = [*northwards(ring[edge[0]]), *reversed(northwards(ring[edge[-1]]))]
    return structs.replace(sea, outline=((*ring[: edge[0] + 1], *added, *ring[edge[-1] :]), *sea.outline[1:]))


def _place(name: str, title: str, outline: Ring, pieces: Box, marker: Box, label: Box | None) -> Region:
    spots: dict[Spot, Box] = {
        "pieces": pieces,
        "order": Box(MIDDLE - 130, MARGIN + 58, 58, 58),
        "marker": marker,
    }
    return Region(name, title, "land", (outline,), spots, Label((title,), label) if label else None)


@cache
def with_the_far_north(map_id: str) -> Chart:
    old = with_top_margin(chart(map_id), MARGIN)
    mainland = next(shore for shore in old.shores if any(y < MARGIN for _, y in shore))
    shore, north = _drawn_on(mainland)
    wall = old.walls[0]
    snow = (
        *north,
        *(wall if abs(wall[0][0] - north[-1][0]) < abs(wall[-1][0] - north[-1][0]) else wall[::-1]),
    )
    beyond = _place(
        BEYOND,
        "Beyond the Wall",
        tuple((x, max(y, 0)) for x, y in snow),
        Box(MIDDLE - 24, 92, 270, 76),
        Box(852, 92, 50, 50),
        Box(MIDDLE, 34, 220, 30),
    )
    top = _place(WALL, "The Wall", (*wall, *wall[::-1]), Box(660, 188, 230, 66), Box(818, 196, 46, 46), None)
    scenery = [Scenery("peak", x, y, 1.2) for x, y in _PEAKS] + [
        Scenery("pine", x, y, 1.1) for x, y in _PINES
    ]
    return structs.replace(
        old,
        shores=tuple(shore if each is mainland else each for each in old.shores),
        regions=(*map(_to_the_new_edge, old.regions), structs.replace(beyond, colour=SNOW), top),
        scenery=(
            *scenery,
            *(each for each in old.scenery if each.y > MARGIN + 60 or abs(each.x - MIDDLE) > 220),
        ),
    )


@module.changes(CHART, "set")
def the_far_north(game: Thrones, _: Chart | None) -> Chart:
    return with_the_far_north(game.state.map)
