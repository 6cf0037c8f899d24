"""The layer that never changes: water, land, borders and scenery."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import structs

from moothall.atlas import ornament
from moothall.atlas.geometry import Chart, Point, Region, Scenery
from moothall.atlas.markup import INK, PAPER, path, tag, title

SEA = "#86aeb4"
SHALLOWS = "#d6e8df"
RIVER = "#5b9cba"


@lru_cache(maxsize=32)
def terrain(chart: Chart) -> str:
    """Regions come last, unpainted, so that they take every tap and a `<use>` can paint them."""
    chart = structs.replace(chart, regions=tuple(region for region in chart.regions if not region.added))
    printed = tag(
        "g",
        _water(chart),
        _land(chart),
        *(_harbour(region) for region in chart.regions if region.kind == "port"),
        tag("g", *_barriers(chart), *(_bridge(*ends) for ends in chart.bridges), id="chart-bridges"),
        ornament.compass(chart.compass) if chart.compass else "",
        ornament.cartouche(chart.cartouche, chart.title) if chart.cartouche else "",
        ornament.frame(chart),
        pointer_events="none",
        stroke_linejoin="round",
        aria_hidden="true",
    )
    regions = tag("g", *map(_region, chart.regions), class_="regions", fill="none", pointer_events="all")
    return tag("g", _definitions(chart), printed, regions, class_="terrain")


def added_port(port: Region) -> str:
    return tag(
        "g",
        _inside(port),
        tag("g", _harbour(port), pointer_events="none"),
        tag("g", _region(port), class_="regions", fill="none", pointer_events="all"),
    )


def _inside(region: Region) -> str:
    return tag("clipPath", tag("use", href=f"#region-{region.id}"), id=f"inside-{region.id}")


def _region(region: Region) -> str:
    return tag(
        "path",
        title(region.name),
        class_="region",
        id=f"region-{region.id}",
        data_subject=f"area:{region.id}",
        d=path(region.outline, closed=True),
        fill_rule="evenodd",
        clip_rule="evenodd",
    )


def _definitions(chart: Chart) -> str:
    last = max(1, len(chart.climate) - 1)
    stops = (tag("stop", offset=at / last, stop_color=colour) for at, colour in enumerate(chart.climate))
    return tag(
        "defs",
        tag("path", id="chart-shores", d=path(chart.shores, closed=True)),
        tag(
            "linearGradient",
            *stops,
            id="chart-climate",
            x2=0,
            y2=chart.height,
            gradientUnits="userSpaceOnUse",
        ),
        tag(
            "pattern",
            tag("path", d="M7 0V14", stroke=INK, stroke_width=3, stroke_opacity=0.45),
            id="chart-closed",
            width=14,
            height=14,
            patternUnits="userSpaceOnUse",
            patternTransform="rotate(45)",
        ),
        *(tag("g", drawing, id=f"chart-{feature}") for feature, drawing in ornament.FEATURES.items()),
        *map(_inside, chart.regions),
    )


def _water(chart: Chart) -> str:
    shallows = (
        tag("use", href="#chart-shores", stroke=SHALLOWS, stroke_width=width, stroke_opacity=0.2)
        for width in (58, 32, 13)
    )
    borders = path(chart.sea_borders)
    return tag(
        "g",
        tag("rect", width=chart.width, height=chart.height, fill=SEA),
        *shallows,
        tag("path", d=borders, stroke=SHALLOWS, stroke_width=8, stroke_opacity=0.6),
        tag("path", d=borders, stroke=ornament.SEA_INK, stroke_width=3, stroke_dasharray="13 7"),
        fill="none",
    )


def _land(chart: Chart) -> str:
    outlines = [tag("use", href=f"#region-{region.id}") for region in chart.regions if region.kind == "land"]
    walls = path(chart.walls)
    return tag(
        "g",
        tag("use", href="#chart-shores", fill="url(#chart-climate)"),
        *(tag("use", href=f"#region-{area.id}", fill=area.colour) for area in chart.regions if area.colour),
        tag("g", *map(_feature, chart.scenery), stroke_width=1.3, stroke_linecap="round", opacity=0.72),
        tag("g", *outlines, stroke="#5e4a32", stroke_width=2.6),
        tag("use", href="#chart-shores", stroke="#3b3a30", stroke_width=2.6),
        tag("path", d=path(chart.rivers, closed=True), fill=RIVER, stroke="#27556c", stroke_width=2.6),
        tag("path", d=walls, stroke="#4d5a61", stroke_width=17),
        tag("path", d=walls, stroke="#4d5a61", stroke_width=27, stroke_dasharray="14 34"),
        tag("path", d=walls, stroke="#dfe3df", stroke_width=12),
        fill="none",
    )


def _feature(item: Scenery) -> str:
    place = f"translate({item.x:g} {item.y:g})scale({item.scale})"
    return tag("use", href=f"#chart-{item.feature}", transform=place)


def _barriers(chart: Chart) -> Iterator[str]:
    if course := path(chart.streams):
        for colour, width in (("#27556c", 19), (RIVER, 14), ("#9cc8d8", 4)):
            yield tag(
                "path", d=course, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round"
            )
    yield from map(_feature, chart.ridges)
    if track := path(chart.passes):
        yield tag("path", d=track, stroke=INK, stroke_width=17, stroke_linecap="round")
        yield tag("path", d=track, stroke=PAPER, stroke_width=12, stroke_linecap="round")
        yield tag("path", class_="pass", d=track, stroke="#8a3b1c", stroke_width=5, stroke_dasharray="8 5")


def _harbour(port: Region) -> str:
    outline, moorings = f"#region-{port.id}", port.spots["pieces"]
    return tag(
        "g",
        tag("use", href=outline, fill="#b9d5d0", stroke=INK, stroke_width=7),
        tag("use", href=outline, stroke=PAPER, stroke_width=3.5),
        tag(
            "path",
            d=ornament.ANCHOR,
            transform=f"translate({moorings.x:g} {moorings.y - 14:g})scale(1.3)",
            stroke="#6f979d",
            stroke_width=3.5,
            stroke_linecap="round",
        ),
        fill="none",
    )


def _bridge(start: Point, end: Point) -> str:
    span = path([(start, end)])
    return tag(
        "g",
        tag("path", d=span, stroke=INK, stroke_width=25),
        tag("path", d=span, stroke="#ecdcb4", stroke_width=17),
        tag("path", d=span, stroke="#8b7149", stroke_width=17, stroke_dasharray="1.5 4.5"),
        class_="bridge",
    )
