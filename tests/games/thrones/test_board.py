"""The pieces and the map that they stand on."""

import pytest

from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import march, panel, refused


def marching(origin, kind):
    table = Table()
    table.put("stark", origin, kind, order="march")
    table.run(marches())
    return table


@pytest.mark.rule("T.terms.6", "T.terms.2")
@pytest.mark.parametrize(
    ("origin", "kind", "reach"),
    [
        ("the-twins", "footman", {"moat-cailin", "seagard", "the-fingers", "the-mountains-of-the-moon"}),
        ("riverrun", "knight", {"seagard", "lannisport", "stoney-sept", "harrenhal"}),
        ("three-towers", "siege-engine", {"oldtown", "dornish-marches", "princes-pass"}),
        ("bay-of-ice", "ship", {"sunset-sea", "port-of-winterfell"}),
    ],
)
def test_units_keep_to_their_element_and_cross_rivers_only_at_bridges(origin, kind, reach):
    table = marching(origin, kind)
    assert set(table.options("stark", {"from": origin, "moves": [{"units": [kind]}]})) == reach
    for area in table.game.board.areas.keys() - reach - {origin}:
        refused(table, "stark", march(origin, area, kind))


@pytest.mark.rule("T.terms.6")
def test_an_island_is_land_like_any_other():
    table = Table()
    table.put("stark", "redwyne-straits", "ship")
    table.put("stark", "oldtown", "footman", order="march")
    table.run(marches())
    table.answer("stark", march("oldtown", "the-arbor", "footman"))
    assert table.state.control["the-arbor"] == "stark"


@pytest.mark.rule("T.terms.7")
def test_the_printed_castles_and_strongholds():
    ground = Table().match.view().scene().ground
    strongholds = "winterfell pyke seagard riverrun lannisport dragonstone kings-landing highgarden oldtown"
    castles = (
        "white-harbor moat-cailin flints-finger the-eyrie harrenhal crackclaw-point the-reach storms-end"
    )
    assert {area for area in ground if "stronghold" in ground[area].icons} == {
        *strongholds.split(),
        "sunspear",
    }
    assert {area for area in ground if "castle" in ground[area].icons} == {
        *castles.split(),
        "yronwood",
        "starfall",
    }


@pytest.mark.rule("T.terms.4", "T.terms.1")
@pytest.mark.parametrize(
    ("kind", "origin", "area", "attack", "defence"),
    [
        ("footman", "winterfell", "karhold", 1, 1),
        ("knight", "winterfell", "karhold", 2, 2),
        ("ship", "bay-of-ice", "sunset-sea", 1, 1),
        ("siege-engine", "winterfell", "karhold", 0, 0),
        ("siege-engine", "winterfell", "white-harbor", 4, 0),
        ("siege-engine", "moat-cailin", "seagard", 4, 0),
    ],
)
def test_unit_strengths(kind, origin, area, attack, defence):
    table = Table()
    table.put("stark", origin, kind, order="march")
    table.put("tyrell", area, kind)
    table.run(marches())
    table.answer("stark", march(origin, area, kind))
    assert [side.total for side in panel(table, "combat").sides] == [attack, defence]
