import pytest
from shapely import Polygon

from moothall import atlas
from moothall.atlas.harbours import with_harbour
from moothall.atlas.hooks import chart_of
from moothall.games.thrones.board import printed_board
from moothall.games.thrones.cards.westeros import INCOME
from moothall.games.thrones.map import chart
from moothall.games.thrones.modules.iron_bank.improvements import improve
from moothall.games.thrones.modules.iron_bank.module import Improvement
from moothall.games.thrones.muster import muster_house
from tests.games.thrones.battles import SHIP, F, K, attack
from tests.games.thrones.modules.house_rules import bot, eight_houses
from tests.games.thrones.modules.staging import borrow, reload
from tests.games.thrones.shortcuts import levy, play_defaults

PORT, BAY = "port-of-riverrun", "ironmans-bay"
BUILD = {"land": "riverrun", "sea": BAY}


def at_the_bank(loan="master-at-arms", power=4, **options):
    """Greyjoy has paid 1 for the loan, and made its choices."""
    table = eight_houses("new-ports", **options)
    table.state.houses["greyjoy"].power = power
    for area in ("riverrun", "harrenhal", "greywater-watch", "pyke"):
        table.put("greyjoy", area, F)
    borrow(table, loan, house="greyjoy")
    play_defaults(table, until="build-port")
    return table


@pytest.mark.rule("new-ports.2", "new-ports.3", "new-ports.4", "new-ports.5", "new-ports.6")
def test_greyjoy_builds_in_riverrun():
    table = at_the_bank()
    assert table.options("greyjoy") == [None, "riverrun"]
    assert table.options("greyjoy", {"land": "riverrun"}) == [BAY, "the-golden-sound"]
    table.answer("greyjoy", BUILD)
    reload(table, "greyjoy")
    board = table.game.board
    assert (table.game.power("greyjoy"), board.neighbours[PORT], board.castles["riverrun"]) == (
        1,
        ["riverrun", BAY],
        2,
    )
    table.run(muster_house("greyjoy"))
    table.answer("greyjoy", [levy("riverrun", SHIP, PORT)])
    assert PORT in [term.source for term in INCOME.total(table.game, "greyjoy", True).terms]
    assert "Greyjoy musters 1 ship in Port of Riverrun." in table.log()


@pytest.mark.rule("new-ports.1", "new-ports.2")
@pytest.mark.parametrize(
    ("loan", "details", "offered"),
    [
        ("loyal-maester", {}, False),
        ("loyal-maester", {"cards": "improvements"}, True),
        ("customs-officer", {"cards": "improvements"}, False),
        ("master-at-arms", {"power": 2}, False),
        ("master-at-arms", {"power": 2, "cost": 1}, True),
    ],
)
def test_which_loans_allow_a_port(loan, details, offered):
    assert bool(at_the_bank(loan, **details).asked) is offered


@pytest.mark.rule("new-ports.7")
def test_the_port_outlasts_the_castle_and_passes_with_the_land():
    table = at_the_bank()
    table.answer("greyjoy", BUILD)
    improve(table.game, Improvement("riverrun", castle=-2))
    table.put("greyjoy", PORT, SHIP)
    table.put("lannister", "stoney-sept", K, order="march")
    attack(table, "riverrun")
    play_defaults(table)
    assert table.units(PORT) == ["lannister ship"]


def test_the_bot_builds_early_in_the_game():
    assert bot(at_the_bank(power=8), "greyjoy")["land"] == "riverrun"


def test_a_page_that_is_already_open_gets_the_port_with_the_position():
    table = at_the_bank()
    before = atlas.terrain(chart_of(table.match.view()))
    table.answer("greyjoy", BUILD)
    view = table.match.view()
    assert atlas.terrain(chart_of(view)) == before
    assert f'id="region-{PORT}"' in atlas.position(chart_of(view), view.scene())


@pytest.mark.parametrize("map_id", ["mod", "mod-essos"])
def test_every_possible_port_is_drawn_touching_its_land_and_its_sea(map_id):
    board, drawn = printed_board(map_id), chart(map_id)
    shapes = {region.id: Polygon(region.outline[0]) for region in drawn.regions}
    sites = [(land, sea) for land in board.castles if not board.ports_by[land] for sea in board.seas_by[land]]
    assert len(sites) > 15
    for land, sea in sites:
        port = Polygon(with_harbour(drawn, "port", "Port", land, sea).regions[-1].outline[0])
        assert port.intersects(shapes[land]), (land, sea)
        assert port.intersects(shapes[sea]), (land, sea)
