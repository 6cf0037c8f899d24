from collections import Counter
from itertools import combinations

import pytest
import shapely

from moothall import atlas
from moothall.atlas.hooks import art_of, chart_of
from moothall.engine import Module
from moothall.games.houses import HOUSES
from moothall.games.houses.map.chart import chart
from moothall.games.houses.realm import Realm, Territory, empire, play_on
from moothall.post.maps import STAGGERED_ROW
from tests.games.houses.table import Table
from tests.offers import offering

ROWS = """
Fastdam glass, Vinland grain, Elvenia steel, Jurgia fine-art, Borderia grain
Northern Westeresse salt, Burgia fine-art, Einzland fine-art, Northern Rexia gunpowder, Stetia salt,
 Ostarichi gold
Western Westeresse cloth, Eastern Westeresse copper, Palatia copper, Western Rexia gold, Central Rexia cloth,
 Eastern Rexia grain, Estia moonsugar
Southern Westeresse moonsugar, Zorich steel, Upper Sudia copper, Olm glass, Southern Rexia smokeleaf,
 Dum glass
Liminis smokeleaf, Western Sudia moonsugar, Lower Sudia gold, Murgia smokeleaf, Triangel gunpowder
"""
PRINTED = [
    (*cell.rsplit(" ", 1), abs(y - 2) + 2 * column, y)
    for y, row in enumerate(ROWS.strip().replace("\n ", " ").splitlines())
    for column, cell in enumerate(row.split(", "))
]
TERRITORIES = {key: land._replace(y=land.y / STAGGERED_ROW) for key, land in empire().territories.items()}


def borders(realm):
    return {(land, other) for land, others in realm.neighbours.items() for other in others}


def shapes(realm):
    return {region.id: shapely.Polygon(region.outline[0]) for region in chart(realm).regions}


@pytest.mark.rule("H.map.1", "H.map.2")
def test_the_29_territories_are_as_printed():
    assert [(land.name, land.resource, land.x, land.y) for land in TERRITORIES.values()] == PRINTED


@pytest.mark.rule("H.map.3")
def test_a_region_is_the_territories_that_carry_its_name():
    assert Counter(land.region for land in TERRITORIES.values()) == {
        "Westeresse": 4,
        "Rexia": 5,
        "Sudia": 3,
        "": 17,
    }
    assert all(land.name.endswith(land.region) for land in TERRITORIES.values())


@pytest.mark.rule("H.map.4")
def test_neighbours_follow_from_the_rows():
    lands = TERRITORIES.values()
    near = {
        (a.id, b.id) for a in lands for b in lands if (abs(a.x - b.x), abs(a.y - b.y)) in ((2, 0), (1, 1))
    }
    assert borders(empire()) == near
    assert len(near) == 2 * 68


@pytest.mark.rule("H.map.4")
def test_the_drawn_shapes_touch_where_the_rules_say_and_nowhere_else():
    touching = set()
    for (a, one), (b, other) in combinations(shapes(empire()).items(), 2):
        if one.distance(other) < 40:
            shared = one & other
            assert shared.area == 0
            assert shared.length > 50, f"A player could not tell whether {a} borders {b}."
            touching |= {(a, b), (b, a)}
    assert touching == borders(empire())


def test_names_and_pieces_stand_inside_their_territory():
    drawn = shapes(empire())
    for region in chart(empire()).regions:
        for box in (region.label.box, region.icons, region.spots["order"]):
            ends = shapely.MultiPoint([(box.x + side * box.width * 0.4, box.y) for side in (-1, 1)])
            assert drawn[region.id].contains(ends), region.id


def isles():
    """Seven Territories in a row, the first three a region."""
    ids = "abcdefg"
    lands = [
        Territory(land, f"Isle {land}", 2 * n, 0, "steel", "Norland" * (n < 3), "prince" * (n == 6), near)
        for n, land in enumerate(ids)
        if (near := tuple(ids[max(0, n - 1) : n + 2].replace(land, "")))
    ]
    module = Module("isles", "The Isles")
    play_on(module, Realm("The Isles", lands))
    return {"offer": offering(HOUSES, module), "modules": ["isles"]}


def test_victory_on_another_map_takes_a_majority_of_it():
    assert Table(A="a b c duke 50", B="g", **isles()).resolve().winners is None
    assert Table(A="a b c d duke 50", B="g", **isles()).resolve().winners == ["A"]


def test_titles_on_another_map_follow_its_regions_and_seats():
    table = Table(A="a b", B="g", **isles()).open(court=True)
    assert list(table.game.realm.titles)[4:] == ["landgrave-of-norland", "prince-of-isle-g"]
    table.order("A", court="contest", contest="landgrave-of-norland").resolve()
    assert "A becomes Landgrave of Norland." in table.log()
    assert table.attack("A", "c").resolve().rolled == [((3, 6), (3, 2))]


def test_another_map_is_drawn_from_its_data():
    table = Table(A="a b", B="g", **isles()).open()
    view = table.match.view(table.seat("A"))
    assert "#region-g" in atlas.draw(chart_of(view), view.scene(), art_of(table.rules))
    drawn = shapes(table.game.realm)
    assert {(a, b) for a in drawn for b in drawn if drawn[a].touches(drawn[b])} == borders(table.game.realm)
