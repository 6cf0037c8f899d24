from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from shapely import Polygon, union_all

from moothall.atlas.dressing import border
from moothall.engine import BadSetup, Luck, Match, set_up
from moothall.games.nations.land import REFERENCE, land_of
from moothall.games.nations.map.chart import chart
from moothall.games.nations.map.generator import generate
from moothall.games.nations.uploads import read_land
from moothall.lab.games import Plan, play_game

EXAMPLE = (Path(__file__).parents[3] / "examples" / "nations-map.csv").read_text(encoding="utf-8")


def rings(land, start, without=None):
    """How many steps reach everything that can be reached, and how much that is."""
    seen, steps = {start}, 0
    while more := {other for key in seen for other in land.borders[key]} - seen - {without}:
        seen, steps = seen | more, steps + 1
    return steps, len(seen)


def kinds_of(land):
    pairs = [kind for borders in land.borders.values() for kind in borders.values()]
    return {kind: count // 2 for kind, count in Counter([*pairs, *land.barriers.values()]).items()}


@pytest.fixture(scope="module")
def worlds():
    return [land_of(REFERENCE), *(land_of(generate(seed)) for seed in range(1, 26))]


@pytest.mark.rule("N.map.1", "N.map.2", "N.map.3", "N.map.4")
def test_every_world_has_its_terrain(worlds):
    for land in worlds:
        counts = Counter(land.terrain.values())
        assert list(land.terrain) == [str(number) for number in range(1, 55)]
        assert counts.pop("plains") >= 27
        assert sorted(counts) == ["desert", "forest", "mountains"]
        assert all(8 <= count <= 10 for count in counts.values())


@pytest.mark.rule("N.map.11", "N.map.12")
def test_deserts_are_dry_and_passes_belong_to_mountains(worlds):
    for land in worlds:
        for key, terrain in land.terrain.items():
            borders = land.borders[key] | {b: kind for (a, b), kind in land.barriers.items() if a == key}
            passes = [other for other, kind in borders.items() if kind == "pass"]
            if terrain == "desert":
                assert not {"crossing", "water"} & set(borders.values())
            assert passes if terrain == "mountains" else all(land.terrain[to] == "mountains" for to in passes)


@pytest.mark.rule("N.map.13", "N.map.8")
def test_every_world_hangs_together(worlds):
    for land in worlds:
        kinds = kinds_of(land)
        assert set(kinds) == {"open", "crossing", "pass", "water", "range"}
        assert (4 <= kinds["crossing"] <= 8, 5 <= kinds["pass"] <= 9) == (True, True)
        for key, borders in land.borders.items():
            assert 2 <= len(borders) <= 7
            assert all(land.borders[other][key] == kind for other, kind in borders.items())
            assert rings(land, key)[0] <= 14
            assert rings(land, min(borders), key)[1] == 53


@pytest.mark.rule("N.map.13")
def test_the_seed_decides_the_world():
    rules = set_up("nations", None, 2, options={"map_seed": 7})
    assert Match.start(rules, Luck("any")).driver.game.state.layout == generate(7)
    assert generate(7).cells != generate(8).cells


@pytest.mark.rule("N.map.14")
def test_the_reference_map():
    land = Match.start(set_up("nations", "reference", 2)).driver.game.land
    assert list(land.borders["11"]) == ["2", "3", "10", "12", "20", "21"]
    assert sum(map(len, land.borders.values())) == 2 * 121
    assert max(rings(land, key)[0] for key in land.borders) == 11


@pytest.mark.rule("N.map.13", "N.map.11")
@pytest.mark.parametrize("place", [0, 1, 2])
def test_the_chart_shows_exactly_the_borders_of_the_rules_and_no_desert_coast(worlds, place):
    land = worlds[place]
    drawn, kinds = chart(land), kinds_of(land)
    shapes = {region.id: Polygon(region.outline[0]) for region in drawn.regions}
    for one, other in combinations(shapes, 2):
        assert bool(border(shapes[one], shapes[other])) == (
            other in land.borders[one] or (one, other) in land.barriers
        )
    assert (len(drawn.bridges), len(drawn.passes)) == (kinds["crossing"], kinds["pass"])
    assert len(drawn.streams) == kinds["crossing"] + kinds["water"]
    coast = union_all([Polygon(shore) for shore in drawn.shores]).boundary
    assert not any(shapes[key].intersects(coast) for key in shapes if land.terrain[key] == "desert")


def test_a_game_masters_map_is_read_drawn_and_played():
    land = read_land(EXAMPLE)
    assert (land.borders["saltmere"]["fenwick"], land.borders["highcrag"]["dunmoor"]) == ("crossing", "pass")
    assert (land.terrain["ashen-waste"], land.two_thirds) == ("desert", 13)
    assert (len(chart(land).bridges), len(chart(land).passes)) == (2, 2)
    rules = set_up("nations", None, 2, options={"turn_limit": 4}, files={"map": EXAMPLE})
    played = play_game(rules, Plan(check=True), 1)
    assert not played.fault, played.traceback


def test_a_messy_map_reads_like_a_clean_one():
    messy = "\ufeffMy world;;\r\n\r\n" + EXAMPLE.replace(",", ";").replace("\n", "\r\n").replace(
        "Plains", "PLAINS"
    )
    assert vars(read_land(messy)) == vars(read_land(EXAMPLE))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("A,0,0,Swamp,,\nB,1,0,Plains,,", 'Row 2: there is no terrain "Swamp"'),
        ("A,0,0,Plains,B,B\nB,1,0,Plains,,", "Row 2: the border with B cannot be both"),
        ("A,0,0,Plains,,\nB,1,0,Plains,Z,", 'Row 3: "Z", among the crossings'),
        ("A,0,0,Plains,,\nB,1,0,Plains,,", "no room for 3 Nations"),
    ],
)
def test_a_broken_map_is_refused_with_its_cause(rows, cause):
    with pytest.raises(BadSetup, match=cause):
        set_up("nations", None, 3, files={"map": f"name,x,y,terrain,crossings,passes\n{rows}"})


@pytest.mark.rule("N.setup.8")
def test_a_map_with_one_province_each_still_seats_everyone():
    rows = "".join(f"{number},{number},0,Plains\n" for number in range(1, 5))
    rules = set_up("nations", None, 4, options={"turn_limit": 2}, files={"map": f"name,x,y,terrain\n{rows}"})
    assert [play_game(rules, Plan(), seed).traceback for seed in range(5)] == [""] * 5
