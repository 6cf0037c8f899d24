import re
import struct
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from moothall import atlas
from moothall.atlas import Box, Chart, Label, Region
from moothall.engine.scene import Arrow, Faction, Ground, Piece, Scene

ART = dict.fromkeys(("pawn", "tower", "red-shield", "blue-shield"), '<circle cx="50" cy="50" r="40"/>')
RED = Faction("red", "Red", "#cc0000", "#ffffff", "red-shield")
BLUE = Faction("blue", "Blue", "#0000cc", "#eeeeee", "blue-shield")


def square(name, kind, x):
    spots = {
        "pieces": Box(x + 100, 150, 150, 60),
        "order": Box(x + 160, 80, 50, 50),
        "marker": Box(x + 30, 80, 40, 40),
    }
    outline = (((x, 0), (x + 200, 0), (x + 200, 200), (x, 200)),)
    label = Label((name.title(),), Box(x + 100, 30, 100, 25))
    return Region(name, name.title(), kind, outline, spots, label, Box(x + 90, 80, 70, 30))


CHART = Chart("Shire", 400, 200, (square("moor", "land", 0), square("mere", "sea", 200)))


def draw(chart=CHART, **scene):
    return atlas.draw(chart, Scene(factions=[RED, BLUE], **scene), ART)


def having(svg, name):
    return [node for node in ElementTree.fromstring(svg).iter() if name in node.get("class", "").split()]


def drawings(node):
    return [use.get("href") for use in node.findall("{*}use")]


def busy():
    return draw(
        ground={"moor": Ground("red", "red", ["tower"], contested=True), "mere": Ground(closed=True)},
        pieces=[
            Piece("moor", "pawn", "Pawn", "red"),
            Piece("moor", "tower", "Fort", spot="marker", value="2"),
        ],
        arrows=[Arrow("mere", "moor", "blue")],
    )


def test_regions_and_pieces_say_what_they_are():
    svg = draw(pieces=[Piece("moor", "pawn", "A red pawn", "red", subjects=("unit:1", "area:moor"))])
    assert [(node.get("id"), node.get("data-subject")) for node in having(svg, "region")] == [
        ("region-moor", "area:moor"),
        ("region-mere", "area:mere"),
    ]
    [piece] = having(svg, "piece")
    assert (piece.get("data-area"), piece.get("data-subjects")) == ("moor", "unit:1 area:moor")
    assert piece.findtext("{*}title") == "A red pawn"
    assert (piece.find("{*}use").get("fill"), piece.find("{*}use").get("color")) == (RED.colour, RED.ink)


@pytest.mark.parametrize(
    ("ground", "owner", "flags"),
    [
        (Ground("red"), "blue", ["#art-red-shield"]),
        (Ground("red", home_of="blue"), None, ["#art-red-shield"]),
        (Ground("red"), "red", []),
        (Ground("red", home_of="red"), None, []),
        (Ground(), None, []),
    ],
)
def test_land_bears_its_owners_shield_where_only_colour_would_tell_whose_it_is(ground, owner, flags):
    svg = draw(ground={"moor": ground}, pieces=[Piece("moor", "pawn", "Pawn", owner, "marker")])
    assert [flag.get("href") for flag in having(svg, "flag")] == flags


def test_each_army_stands_together_under_one_shield():
    svg = draw(pieces=[Piece("moor", "pawn", "Pawn", owner) for owner in ("red", "blue", "red")])
    assert [drawings(piece) for piece in having(svg, "piece")] == [
        ["#art-pawn"],
        ["#art-pawn", "#art-red-shield"],
        ["#art-pawn", "#art-blue-shield"],
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        *(
            ({}, {"ground": {"moor": ground}})
            for ground in (
                Ground(owner="red"),
                Ground(home_of="red"),
                Ground(icons=["tower"]),
                Ground(closed=True),
                Ground(contested=True),
            )
        ),
        ({}, {"arrows": [Arrow("moor", "mere")]}),
        ({"arrows": [Arrow("moor", "mere")]}, {"arrows": [Arrow("moor", "mere", dashed=True)]}),
        *(
            ({"pieces": [Piece("moor", "pawn", "")]}, {"pieces": [Piece("moor", "pawn", "", **change)]})
            for change in ({"owner": "red"}, {"value": "3"}, {"spent": True}, {"spot": "order"})
        ),
    ],
)
def test_each_part_of_a_scene_shows_in_the_picture(before, after):
    assert atlas.png(draw(**before), 200) != atlas.png(draw(**after), 200)


@pytest.mark.parametrize("region", CHART.regions, ids=lambda region: region.kind)
def test_names_are_drawn_with_the_bundled_fonts(region):
    named, nameless = (replace(CHART, regions=(each,)) for each in (region, replace(region, label=None)))
    assert atlas.png(draw(named), 200) != atlas.png(draw(nameless), 200)


def test_a_picture_is_as_wide_as_asked():
    assert struct.unpack(">II", atlas.png(draw(), width=300)[16:24]) == (300, 150)


def test_text_is_escaped():
    words = '"><b>&'
    svg = draw(heading=words, pieces=[Piece("moor", "pawn", words, value=words, subjects=(words,))])
    [piece] = having(svg, "piece")
    assert [piece.findtext("{*}title"), piece.findtext("{*}text"), piece.get("data-subjects")] == [words] * 3


def test_every_reference_has_one_target():
    svg = busy()
    ids = re.findall(r' id="([^"]+)"', svg)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) <= set(ids)


def test_a_strict_content_policy_has_nothing_to_block():
    assert not re.search(r"<style|<script| style=| on\w+=", busy())


def test_importing_the_atlas_loads_no_heavy_library():
    code = "import sys, moothall.atlas; print({'shapely', 'resvg_py'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_two_markers_lie_side_by_side():
    svg = draw(pieces=[Piece("moor", "tower", "Fort", spot="marker", value=value) for value in "51"])
    first, second = (piece.find("{*}text") for piece in having(svg, "piece"))
    assert first.get("y") == second.get("y")
    assert float(second.get("x")) - float(first.get("x")) > float(first.get("font-size"))
