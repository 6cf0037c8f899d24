"""A game master's own traits, deities and technologies."""

import pytest

from moothall.engine import BadSetup, set_up
from moothall.games.nations.bot import StandardBot
from moothall.games.nations.lore import lore_text, read_lore, usual_lore
from moothall.lab.games import Plan, play_game
from tests.games.nations.table import Table

OWN = """kind,name,cost,category,needs,opposite,npc,effects
government,League,,,,,,+2 limit per 2 forests; +1 RP with a city
size,Petty,0,,,,yes,1 province
deity,The Moon,,,,,,"+2 defense in the plains, allows crusades"
technology,Fire,1,,,,,
technology,Wheel,2,Craft,Fire,,,+1 builds a turn
"""


def test_new_effects_work_as_they_are_written():
    sheet = "league petty the-moon"
    table = Table(files={"lore": OWN}, A=f"5 8 11 13 26 20+city 21+city {sheet}", B=f"54 {sheet}")
    assert (table.limit(), table.points(), table.defence(20)) == (4 + 4, 1, 3)


def test_a_game_is_played_with_it():
    rules = set_up("nations", None, 2, options={"turn_limit": 3}, files={"lore": OWN})
    played = play_game(rules, Plan(challenger=StandardBot, check=True), 1)
    assert not played.fault, played.traceback


@pytest.mark.rule("N.army.3")
def test_a_limit_is_never_below_nothing():
    assert Table(files={"lore": lore_text().replace("+2 Limit", "-9 Limit")}, A="20", B="54").limit() == 0


def test_a_messy_file_reads_like_a_clean_one():
    messy = "\ufeffOur lore\r\n\r\n" + lore_text().replace(",", "\t").replace("trait\t", " TRAIT \t").replace(
        "\n", "\r\n\r\n"
    )
    assert read_lore(messy).entries == usual_lore().entries


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("+1 builds a turn", "flies", 'Row 6: "flies" is not an effect'),
        ("+1 builds a turn", "+1 Attack per Temple", "Row 6: .* is not an effect"),
        ("+1 builds a turn", "starts with a Fort", "Row 6: .* only at set-up"),
        ("Craft,Fire", "Craft,Fyre", 'Row 6: "fyre", under "needs"'),
        ("Fire,1,,", "Fire,1,,Wheel", "needs itself"),
        ("Fire,1", "Fire,0", "Row 5: a technology costs a whole number"),
        ("Wheel", "fire", "Row 6: fire is already in row 5"),
        ("1 province", "+1 RP", "Row 3: a size needs"),
        ("deity,", "government,", "It has no deity"),
        ("Petty,0", "Petty,", "Row 3: cost is missing"),
        ("yes", "", "npc column"),
        ("Petty,0", "Petty,7", "no legal sheet"),
    ],
)
def test_a_broken_file_is_refused_with_its_row_and_cause(old, new, cause):
    with pytest.raises(BadSetup, match=cause):
        set_up("nations", files={"lore": OWN.replace(old, new)})
