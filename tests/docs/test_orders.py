"""The sheets, orders and files that the docs show, typed as a reader would."""

import pytest

from moothall import Luck, Match, set_up
from moothall.games.nations.lore import lore_text, read_lore
from tests.docs.manual import block
from tests.games.houses import table as houses
from tests.games.nations import table as nations
from tests.games.nations.test_founding import give, start
from tests.post.typist import answer, reading


def is_understood(match, line):
    read = reading(match, "chevron", line)
    return read.moves and not read.problems


def test_a_houses_sheet():
    match = Match.start(set_up("houses", players=2), Luck("sheet"))
    seat = match.questions[0].seat
    give(match, answer(match, seat, block("houses.md", "Name:")))
    assert "House of Ashgrove" in [faction.name for faction in match.view().scene().factions]


@pytest.mark.parametrize("line", block("houses.md", "Attack Olm").splitlines())
def test_a_houses_order(line):
    sheets = {"Ashgrove": "western-rexia palatia zorich 9", "Bellmont": "upper-sudia"}
    sheets |= {"Corvane": "dum", "Dunmere": "elvenia"}
    table = houses.Table(**{f"House of {name}": sheet for name, sheet in sheets.items()})
    assert is_understood(table.open(court=True).match, line)


def test_a_nations_sheet():
    match = start()
    give(match, answer(match, match.questions[0].seat, block("nations.md", "Traits:")))
    assert "The Free Cities of Lorn" in match.driver.game.state.nations


@pytest.mark.parametrize("line", block("nations.md", "Research Ironworking").splitlines())
def test_a_nations_order(line):
    own = "*20:3+settlement 29:2+camp+fort 38+settlement 30 31 32 masonry drill architecture holy-war"
    assert is_understood(nations.Table(A=own, **{"Horde of Ilmar": "21:2 ismere"}).open().match, line)


def test_rows_of_lore():
    heading, rows = block("nations.md", "kind,name").split("\n", 1)
    assert lore_text().startswith(heading)
    assert {"the-moon", "stirrups"} <= set(read_lore(lore_text() + rows).entries)
