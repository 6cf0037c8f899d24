import csv
import gzip
from functools import cache
from importlib.resources import files
from itertools import combinations

import pytest
import shapely
from shapely import LineString, Point, Polygon

from moothall import atlas
from moothall.games.thrones.map import FACTIONS, art, chart

on_every_map = pytest.mark.parametrize("map_id", ["base", "base-eyrie-port", "mod", "mod-essos"])

# In chart units, of which a pixel is about 2.4 on a desktop.
TOUCHING = 0.5
SHORTEST_BORDER = 40
NARROWEST_GAP = 12

KINDS = {
    ("land", "land"): "land",
    ("sea", "sea"): "sea",
    ("land", "sea"): "coast",
    ("land", "port"): "port-land",
    ("port", "sea"): "port-sea",
}


def table(name, map_id):
    text = (files("moothall.games.thrones") / "data" / name).read_text(encoding="utf-8")
    return [row for row in csv.DictReader(text.splitlines()) if map_id in row["maps"].split()]


def ruled_borders(map_id):
    return {frozenset((row["a"], row["b"])): row["kind"] for row in table("borders.csv", map_id)}


@cache
def shapes(map_id):
    rivers = shapely.union_all([Polygon(river) for river in chart(map_id).rivers])
    return {area.id: Polygon(area.outline[0], area.outline[1:]) - rivers for area in chart(map_id).regions}


@cache
def shared_lengths(map_id):
    drawn = shapes(map_id)
    grown = {area: shape.buffer(TOUCHING) for area, shape in drawn.items()}
    return {
        frozenset((a, b)): (drawn[a].boundary & grown[b]).length
        for a, b in combinations(drawn, 2)
        if grown[b].intersects(drawn[a])
    }


def rectangle(box):
    return shapely.box(
        box.x - box.width / 2, box.y - box.height / 2, box.x + box.width / 2, box.y + box.height / 2
    )


def anchors(region):
    return [box for box in (*region.spots.values(), region.icons, region.label and region.label.box) if box]


@on_every_map
def test_the_chart_has_the_areas_of_the_rules(map_id):
    drawn = [(region.id, region.name, region.kind) for region in chart(map_id).regions]
    assert sorted(drawn) == sorted(
        (row["id"], row["name"], row["kind"]) for row in table("areas.csv", map_id)
    )


@pytest.mark.rule("T.terms.6")
@on_every_map
def test_the_drawn_borders_are_those_of_the_rules(map_id):
    kinds = {region.id: region.kind for region in chart(map_id).regions}
    drawn = {pair: KINDS[tuple(sorted(kinds[area] for area in pair))] for pair in shared_lengths(map_id)}
    for ends in chart(map_id).bridges:
        assert any(LineString(ends).crosses(Polygon(river)) for river in chart(map_id).rivers)
        banks = frozenset(
            area for area, shape in shapes(map_id).items() for end in ends if shape.contains(Point(end))
        )
        assert banks not in drawn
        drawn[banks] = "bridge"
    assert drawn == ruled_borders(map_id)


@on_every_map
def test_every_border_is_long_enough_to_see(map_id):
    assert {pair: length for pair, length in shared_lengths(map_id).items() if length < SHORTEST_BORDER} == {}


@on_every_map
def test_areas_that_are_not_neighbours_are_visibly_apart(map_id):
    drawn, neighbours = shapes(map_id), ruled_borders(map_id)
    strangers = [pair for pair in combinations(drawn, 2) if frozenset(pair) not in neighbours]
    assert [(a, b) for a, b in strangers if drawn[a].dwithin(drawn[b], NARROWEST_GAP)] == []


@on_every_map
def test_areas_do_not_overlap(map_id):
    drawn = shapes(map_id)
    for (a, b), length in shared_lengths(map_id).items():
        assert (drawn[a] & drawn[b]).area < length * 0.1, (a, b)


@on_every_map
def test_anchors_lie_in_their_areas(map_id):
    for region in chart(map_id).regions:
        assert set(region.spots) == {"pieces", "order", "marker"}
        # A port is round, and so is what stands in it: only the empty corners of a box stick out.
        share = 0.85 if region.kind == "port" else 0.999
        for box in map(rectangle, anchors(region)):
            assert (box & shapes(map_id)[region.id]).area >= box.area * share, region.id


@on_every_map
def test_names_icons_and_pieces_do_not_cover_each_other(map_id):
    for region in chart(map_id).regions:
        if region.kind != "port":
            assert " ".join(region.label.lines) == region.name
            for a, b in combinations(map(rectangle, anchors(region)), 2):
                assert (a & b).area == 0, region.id


@on_every_map
def test_printed_icons_have_room(map_id):
    regions = {region.id: region for region in chart(map_id).regions}
    for row in table("areas.csv", map_id):
        if count := (row["castle"] != "0") + int(row["barrels"]) + int(row["crowns"]):
            assert regions[row["id"]].icons.width >= count * 22, row["id"]


@on_every_map
def test_the_fixed_layers_are_light_enough_to_inline(map_id):
    assert len(gzip.compress((atlas.symbols(art()) + atlas.terrain(chart(map_id))).encode())) < 110_000


def test_every_drawing_shows_and_none_looks_like_another():
    def picture(drawing):
        return atlas.png(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" fill="red">{drawing}</svg>', 32
        )

    assert len({picture(drawing) for drawing in ["", *art().values()]}) == len(art()) + 1


def test_every_house_has_a_shield():
    assert {house.art for house in FACTIONS.values()} <= set(art())
