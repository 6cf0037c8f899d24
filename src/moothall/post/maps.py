"""A game master's own map, from a spreadsheet: its places, where they lie and which of them meet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import dist
from statistics import median
from typing import NamedTuple

from moothall.engine import BadSetup
from moothall.post.sheets import Row, read_rows
from moothall.post.text import find, slug

MOST_PLACES = 200
LONGEST_NAME = 40
# In gaps between neighbouring places: how close two may lie, and how far the map may reach.
CLOSEST, WIDEST = 0.3, 60
# Where every other row is shifted by one and columns are two apart, a row counts for this much.
STAGGERED_ROW = 2.5

_COLUMNS = {
    "name": ("territory", "province", "place", "area", "territory name", "province name"),
    "x": ("east", "column"),
    "y": ("south", "row"),
    "position": ("x y", "coordinates"),
    "neighbours": ("neighbors", "borders", "adjacent"),
}


class Place(NamedTuple):
    """`y` runs south, in the same unit as `x`. `row` has the game's own columns, and refuses by number.

    `neighbours` are ids, and include those of every kind of `links`. Both hold for either end.
    """

    id: str
    name: str
    x: float
    y: float
    row: Row
    neighbours: tuple[str, ...] = ()
    links: Mapping[str, tuple[str, ...]] = {}


def read_map(text: str, columns: Mapping[str, Sequence[str]], links: Iterable[str] = ()) -> list[Place]:
    """`columns` are the game's own, each with its other headings. Those among `links` list places.

    If no row lists neighbours, they follow from the positions.
    """
    rows = read_rows(text, {**_COLUMNS, **columns})
    if not 2 <= len(rows) <= MOST_PLACES:
        raise BadSetup(f"A map has from 2 to {MOST_PLACES} places, and this has {len(rows)}.")
    places = _spaced(_places(rows))
    linked = {kind: _listed(places, kind) for kind in links}
    borders = _listed(places, "neighbours") or _nearest(places)
    borders = borders.union(*linked.values())

    def ends(place: Place, pairs: set[tuple[str, str]]) -> tuple[str, ...]:
        return tuple(other.id for other in places if (place.id, other.id) in pairs)

    places = [
        place._replace(
            neighbours=ends(place, borders),
            links={kind: ends(place, pairs) for kind, pairs in linked.items()},
        )
        for place in places
    ]
    _refuse_cut_off(places)
    return places


def _places(rows: list[Row]) -> list[Place]:
    places: dict[str, Place] = {}
    for row in rows:
        name = row.cells["name"]
        if not (key := slug(name)):
            row.refuse("the name is missing.")
        if len(name) > LONGEST_NAME or not name.isprintable():
            row.refuse(f"a name is at most {LONGEST_NAME} printable characters.")
        if key in places:
            row.refuse(f"{name} is already in row {places[key].row.number}.")
        places[key] = Place(key, name, *_position(row), row)
    return list(places.values())


def _position(row: Row) -> tuple[float, float]:
    if "position" not in row.cells:
        return row.figure("x"), row.figure("y")
    cell = row.cells["position"].strip("()[] ")
    parts = re.split(r",? +|\s*[;/]\s*", cell)
    parts = parts if len(parts) > 1 else cell.split(",")
    if len(parts) != 2:
        row.refuse(f'the position must be two numbers, such as "3, 4", not "{cell[:40]}".')
    return row.as_figure(parts[0], "x"), row.as_figure(parts[1], "y")


def _spaced(places: list[Place]) -> list[Place]:
    for place in places:
        if max(abs(place.x), abs(place.y)) > 1e9:
            place.row.refuse("the position is too large.")
    if {(place.x + place.y) % 2 for place in places} in ({0}, {1}) and {p.y % 2 for p in places} == {0, 1}:
        places = [place._replace(y=place.y * STAGGERED_ROW) for place in places]
    nearest = [min((o for o in places if o is not p), key=lambda o: _gap(p, o)) for p in places]
    usual = median(map(_gap, places, nearest))
    middle = median(place.x for place in places), median(place.y for place in places)
    for place, other in reversed(list(zip(places, nearest, strict=True))):
        if _gap(place, other) <= max(usual * CLOSEST, 1e-9):
            place.row.refuse(f"{place.name} lies too close to {other.name}, in row {other.row.number}.")
    for place in places:
        if dist((place.x, place.y), middle) > usual * WIDEST / 2:
            place.row.refuse(f"{place.name} lies too far from the rest to be drawn. Check its position.")
    return places


def _gap(place: Place, other: Place) -> float:
    return dist((place.x, place.y), (other.x, other.y))


def _listed(places: list[Place], column: str) -> set[tuple[str, str]]:
    ids, pairs = {place.id for place in places}, set()
    for place in places:
        for name in re.split("[/,;|]", place.row.text(column)):
            if not (other := slug(name)):
                continue
            if other not in ids:
                near = find(name, {p.name: p.name for p in places}).values
                hint = f" Is it {near[0]}?" if len(near) == 1 else ""
                place.row.refuse(f'"{name.strip()[:40]}", among the {column}, is not on the map.{hint}')
            if other == place.id:
                place.row.refuse(f"{place.name} is among its own {column}.")
            pairs |= {(place.id, other), (other, place.id)}
    return pairs


def _nearest(places: list[Place]) -> set[tuple[str, str]]:
    """Two meet unless a third lies in the circle between them, so every place can be reached."""
    pairs = set()
    for a, b in combinations(places, 2):
        middle, radius = ((a.x + b.x) / 2, (a.y + b.y) / 2), _gap(a, b) / 2 * (1 + 1e-9)
        if all(c is a or c is b or dist((c.x, c.y), middle) > radius for c in places):
            pairs |= {(a.id, b.id), (b.id, a.id)}
    return pairs


def _refuse_cut_off(places: list[Place]) -> None:
    by_id = {place.id: place for place in places}
    start = max(places, key=lambda place: len(place.neighbours))
    reached = [start.id]
    for key in reached:
        reached += [other for other in by_id[key].neighbours if other not in reached]
    for place in places:
        if place.id not in reached:
            place.row.refuse(f"no chain of neighbours leads from {place.name} to {start.name}.")
