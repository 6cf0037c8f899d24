"""The layer that changes in play: who holds what, names, arrows and pieces."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from math import atan2, degrees, hypot, sqrt

from moothall.atlas.geometry import Box, Chart, Region
from moothall.atlas.landscape import added_port
from moothall.atlas.markup import INK, PAPER, TYPEFACE, number, tag, text, title
from moothall.atlas.ornament import SEA_INK
from moothall.atlas.packing import divide, pack
from moothall.engine.scene import Arrow, Faction, Ground, Piece, Scene, Spot

NOBODY = Faction("", "", "#b5aa94", INK)
ALARM = "#d92b1c"
FLAG = 42
LARGEST: dict[Spot, float] = {"pieces": 64, "order": 60, "marker": 46}
PITCH: dict[Spot, float] = {"pieces": 0.64, "order": 0.8, "marker": 0.8}

Factions = Mapping[str | None, Faction]


def position(chart: Chart, scene: Scene) -> str:
    """Refers to `terrain` and `symbols`, which must be in the same document."""
    factions: Factions = {faction.id: faction for faction in scene.factions}
    regions = {region.id: region for region in chart.regions}
    grounds = [(regions[area], ground) for area, ground in scene.ground.items()]
    crowds: dict[tuple[str, Spot], list[Piece]] = defaultdict(list)
    for piece in scene.pieces:
        crowds[piece.area, piece.spot].append(piece)
    # A marker with a figure has no room for a shield.
    bearers = (piece for piece in scene.pieces if not (piece.spot == "marker" and piece.value))
    manned = {(piece.area, factions.get(piece.owner, NOBODY).art) for piece in bearers}

    printed = tag(
        "g",
        *(mark for region, ground in grounds for mark in _tints(region, ground, factions)),
        tag("use", href="#chart-bridges"),  # Again, since the tints have covered them.
        *(icon for region, ground in grounds for icon in _icons(region, ground, factions)),
        *(flag for region, ground in grounds for flag in _flag(region, ground, factions, manned)),
        _names(chart),
        pointer_events="none",
        stroke_linejoin="round",
    )
    pieces = (
        drawn
        for (area, spot), crowd in crowds.items()
        for drawn in _crowd(crowd, spot, regions[area].spots[spot], factions)
    )
    arrows = (_arrow(arrow, regions, factions) for arrow in scene.arrows)
    return tag(
        "g",
        printed,
        *(added_port(region) for region in chart.regions if region.added),
        *pieces,
        *arrows,
        class_="position",
        font_family=TYPEFACE,
        font_weight=700,
        text_anchor="middle",
    )


def _art(name: str, at: Box, **attributes: str | None) -> str:
    x, y = (round(edge, 1) for edge in at.bounds[:2])
    return tag("use", href=f"#art-{name}", x=x, y=y, width=at.width, height=at.height, **attributes)


def _tints(region: Region, ground: Ground, factions: Factions) -> Iterator[str]:
    outline, inside = f"#region-{region.id}", f"url(#inside-{region.id})"
    border = tag("use", href=outline, fill="none", stroke="#46382a", stroke_width=2)
    if ground.wash:
        yield tag("use", class_="wash", href=outline, fill=ground.wash, fill_opacity=0.72)
        yield border
    # Ships show who holds a sea or a port: tinted water would look like land.
    if ground.owner and region.kind == "land":
        colour = factions.get(ground.owner, NOBODY).colour
        yield tag(
            "use",
            class_="tint",
            href=outline,
            clip_path=inside,
            fill=colour,
            fill_opacity=0.17,
            stroke=colour,
            stroke_width=20,
            stroke_opacity=0.6,
        )
        yield border
    if ground.closed:
        yield tag("use", class_="closed", href=outline, fill=INK, fill_opacity=0.25)
        yield tag("use", href=outline, fill="url(#chart-closed)")
    if ground.contested:
        yield tag(
            "g",
            tag("use", href=outline, stroke=PAPER, stroke_width=18),
            tag("use", href=outline, stroke=ALARM, stroke_width=18, stroke_dasharray="16 9"),
            class_="contested",
            clip_path=inside,
            fill="none",
        )


def _icons(region: Region, ground: Ground, factions: Factions) -> Iterator[str]:
    sigil = factions.get(ground.home_of, NOBODY).art
    icons = [sigil, *ground.icons] if sigil else ground.icons
    if region.icons:
        for icon, square in zip(icons, pack(len(icons), region.icons, region.icons.height, 0.9), strict=True):
            yield _art(icon, square)


def _flag(
    region: Region, ground: Ground, factions: Factions, manned: Container[tuple[str, str]]
) -> Iterator[str]:
    """Where no piece or printed shield says whose land it is, colour alone must not have to."""
    owner, spot = factions.get(ground.owner, NOBODY), region.spots["pieces"]
    told = ground.home_of == ground.owner or (region.id, owner.art) in manned
    if owner.art and region.kind == "land" and not told:
        at = Box(spot.x, spot.y, FLAG, FLAG)
        yield _art(owner.art, at, class_="flag", fill=owner.colour, color=owner.ink)


def _names(chart: Chart) -> str:
    ashore: list[str] = []
    afloat: list[str] = []
    for region in chart.regions:
        if label := region.label:
            size = label.box.height / len(label.lines)
            top = label.box.y - label.box.height / 2
            (ashore if region.kind == "land" else afloat).extend(
                text(line, x=label.box.x, y=top + size * (row + 0.78), font_size=size * 1.08)
                for row, line in enumerate(label.lines)
            )
    return tag(
        "g",
        tag("g", *ashore, fill=INK, stroke=PAPER, stroke_opacity=0.8),
        tag(
            "g",
            *afloat,
            fill=SEA_INK,
            stroke="#c3dbd8",
            stroke_opacity=0.6,
            font_style="italic",
            font_weight=600,
        ),
        class_="names",
        stroke_width=4.5,
        paint_order="stroke",
    )


def _arrow(arrow: Arrow, regions: Mapping[str, Region], factions: Factions) -> str:
    start, end = (regions[area].spots["pieces"] for area in (arrow.origin, arrow.target))
    across, down = end.x - start.x, end.y - start.y
    distance = hypot(across, down)
    # It stops short of the pieces at both ends, and bows so that opposed arrows do not coincide.
    tail, tip = min(30, distance * 0.15), distance - min(42, distance * 0.25)
    bow = distance * 0.14
    neck = tip - 26
    shaft = f"M{number(tail)} 0Q{number((tail + neck) / 2)} {number(-bow)} {number(neck)} 0"
    lean = degrees(atan2(bow, (neck - tail) / 2))
    colour = factions.get(arrow.owner, NOBODY).colour
    dashes = "15 10" if arrow.dashed else None
    return tag(
        "g",
        tag("path", d=shaft, stroke=INK, stroke_width=12, stroke_dasharray=dashes),
        tag("path", d=shaft, stroke=colour, stroke_width=7, stroke_dasharray=dashes),
        tag(
            "path",
            d="M-5-16 26 0-5 16 0 0z",
            transform=f"translate({number(neck)})rotate({number(lean)})",
            fill=colour,
            stroke=INK,
            stroke_width=3,
        ),
        class_="arrow",
        pointer_events="none",
        stroke_linejoin="round",
        fill="none",
        transform=f"translate({start.x:g} {start.y:g})rotate({number(degrees(atan2(down, across)))})",
    )


def _crowd(crowd: list[Piece], spot: Spot, room: Box, factions: Factions) -> Iterator[str]:
    """Each owner's pieces stand apart from the others', and the last of an army carries its sigil."""
    armies: dict[str | None, list[Piece]] = defaultdict(list)
    for piece in crowd:
        armies[piece.owner].append(piece)
    if spot == "marker":
        # The room is for one, and a marker's figure must stay legible and uncovered.
        room = Box(room.x, room.y, room.width * sqrt(len(crowd)), room.height)
    camps = divide(room, [len(army) for army in armies.values()])
    for (owner, army), camp in zip(armies.items(), camps, strict=True):
        squares = pack(len(army), camp, LARGEST[spot], PITCH[spot])
        for piece, square in zip(army, squares, strict=True):
            yield _piece(piece, square, factions.get(owner, NOBODY), bearer=square is squares[-1])


def _piece(piece: Piece, at: Box, faction: Faction, *, bearer: bool) -> str:
    size = at.width
    lying = f"rotate(-78 {number(at.x)} {number(at.y)})" if piece.spent else None
    parts = [title(piece.label), _art(piece.art, at, fill=faction.colour, color=faction.ink, transform=lying)]
    if piece.value:
        parts.append(text(piece.value, x=at.x, y=at.y + size * 0.24, font_size=size * 0.68, fill=faction.ink))
    elif faction.art and piece.spot == "marker":
        parts.append(_art(faction.art, Box(at.x, at.y, size * 0.72, size * 0.72)))
    if faction.art and piece.spot == "pieces" and bearer:
        corner = Box(at.x + size * 0.33, at.y + size * 0.27, size * 0.5, size * 0.5)
        parts.append(_art(faction.art, corner, fill=faction.colour, color=faction.ink))
    return tag(
        "g",
        *parts,
        class_="piece spent" if piece.spent else "piece",
        opacity=0.75 if piece.spent else None,
        data_area=piece.area,
        data_subjects=" ".join(piece.subjects),
    )
