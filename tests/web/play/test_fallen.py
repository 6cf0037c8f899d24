"""A player who is out of the game is told so, where their decision used to be."""

from tests.games.houses import table as houses
from tests.games.nations import table as nations


def told(table, seat):
    return [panel.text for panel in table.match.view(seat).scene().panels if panel.title == "Fallen"]


def test_a_house_that_has_lost_its_last_territory():
    table = houses.Table(A="fastdam", B="vinland", C="dum").attack("A", "vinland").resolve()
    assert told(table, "cross") == ["B has lost its last Territory, and is out of the game."]
    assert told(table, "chevron") == []


def test_a_nation_that_has_lost_its_last_province():
    table = nations.Table(A="20:1", B="21:1", C="54").move("A", 20, 21, 1, nations.WIN).resolve()
    assert told(table, "cross") == ["B is out of the game."]
    assert told(table, "chevron") == []
