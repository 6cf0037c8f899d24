"""Orders and sheets as they are pasted from a forum."""

from random import Random

import pytest

from moothall.engine import Luck, Match, set_up
from moothall.engine.forms import random_answer
from moothall.post.decisions import decisions_of
from moothall.post.names import Lexicon
from tests.games.nations.table import Table
from tests.games.nations.test_founding import SHEET, give, start
from tests.post.test_any_form import reads_back
from tests.post.typist import answer, problems

SHEETS = {"A": "*20:3+settlement 29:1+camp 38 masonry architecture holy-war", "Horde of Ilmar": "21:2 ismere"}
ATTACK = {"move": [{"from": "20", "to": "21", "armies": 3}]}


def built(what, key):
    return {"build": [{"what": what, "in": key}]}


@pytest.fixture(scope="module")
def match():
    return Table(**SHEETS).open().match


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Move 3 Armies from Province 20 to Province 21", ATTACK),
        ("1) atack 21 from 20 with three", ATTACK),
        ("[b]Attack[/b] 21 with 3 armies from the capital!", ATTACK),
        ("Good luck all\n- I'll send all my armies from 20 to 21", ATTACK),
        ("20 -> 21", ATTACK),
        ("20 -> 21 (3 armies)", ATTACK),
        ("3 armies from 20 attack 21", ATTACK),
        ("Temple in 38", built("temple", "38")),
        ("Move: 3 from 20 to 21", ATTACK),
        ("Attack 10", {"move": [{"from": "20", "to": "10", "armies": 3}]}),
        ("Place an army in my capital", {"place": ["20"]}),
        ("Place: 29", {"place": ["29"]}),
        ("Build a temple in 38", built("temple", "38")),
        ("Build: Temple in 38", built("temple", "38")),
        ("Upgrade 20", built("city", "20")),
        ("upgrade the settlement in 20 to a city", built("city", "20")),
        ("Move my rally camp to 38", built("camp", "38")),
        ("Dismantle the town in 20", built("dismantle-settlement", "20")),
        ("Research fortif", {"research": "fortifications"}),
        ("Research: Roads", {"research": "roads"}),
        ("Call a crusade against Ilmar", {"crusade": "Horde of Ilmar"}),
    ],
)
def test_an_order_is_read_as_people_write_it(match, text, meant):
    assert answer(match, "chevron", text) == meant


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Attack 21", "Line 1: Say where from: Province 20 or Province 29."),
        ("Hello\nMove 4 from 20 to 21", "Line 2: Province 20 has 3 Armies to move."),
        ("Move 1 from 20 to 99", 'Line 1: "99" is not one of the choices.'),
        ("Research Steel", "Line 1: Steel needs Tactics."),
        ("Build a Fort in 20", "Line 1: You lack the technology"),
        ("Place: 120", 'Line 1: "120" is not one of the choices.'),
        ("Build a temple", 'Line 1: Write this as "build ‹improvement› in ‹province›"'),
    ],
)
def test_a_bad_line_gives_its_number_and_reason(match, text, problem):
    assert problems(match, "chevron", text)[0].startswith(problem)


def test_a_pasted_sheet():
    match = start()
    text = """[b]Nation Name:[/b] The Free Cities of Lorn
    Government: republic
    Starting Technology: Writing
    Traits: Republic, Large (4), Ismere, Scholarly (2), Setled (1), Sparse (-1) = 0 points left
    Capital: 20
    Provinces: 20, 21, 29 and 30
    Color: #3A7D44
    History: Founded by exiles, in a hard winter."""
    sheet = match.questions[0].form.check(answer(match, match.questions[0].seat, text))
    assert (sheet.name, sheet.colour, sheet.history) == (
        "The Free Cities of Lorn",
        "#3A7D44",
        "Founded by exiles, in a hard winter.",
    )
    assert (sheet.government, sheet.size, sheet.deity, sheet.technologies) == (
        "republic",
        "large",
        "ismere",
        ["writing"],
    )
    assert (sheet.traits, sheet.capital, sheet.provinces) == (
        ["scholarly", "settled", "sparse"],
        "20",
        ["21", "29", "30"],
    )


def test_a_province_that_is_taken_is_not_read_as_a_count_of_another():
    match = give(start(), SHEET | {"capital": "23", "provinces": ["14"]})
    assert (
        "Province 14 is already taken"
        in problems(match, match.questions[0].seat, "Capital: 3\nProvinces: 14")[0]
    )


def test_a_pasted_deployment():
    match = give(give(start(), SHEET | {"provinces": ["21"]}), {})
    text = "Deploy 2 armies in 20\n1 in 21\nRally camp: 21"
    assert answer(match, match.questions[0].seat, text) == {"place": ["20", "20", "21"], "camp": "21"}


def test_any_legal_answer_written_out_reads_back_the_same():
    match, chance = Match.start(set_up("nations", None, 2), Luck("posts")), Random(1)
    for _ in range(14):
        question = match.questions[0]
        chosen = random_answer(question.form, chance.random)
        decision = next(each for each in decisions_of(Lexicon(match.view(question.seat))) if each.question)
        for naturally in (False, True):
            reads_back(match, question.seat, decision, chosen, naturally)
        match.answer(question.id, chosen)


def test_the_syntax_shows_both_a_march_and_an_attack(match):
    shown = decisions_of(Lexicon(match.view("chevron")))[0].patterns()
    assert {"move [‹armies›] from ‹origin› to ‹target›", "attack ‹target› from ‹origin› [with ‹armies›]"} <= {
        *shown
    }


def test_a_history_runs_on_to_the_next_label():
    founding = start()
    text = "History: Exiles.\n\nThey built a temple in the year 300.\nDeity: Ismere\nGood luck, all"
    given = answer(founding, founding.questions[0].seat, text)
    assert given == {"history": "Exiles. They built a temple in the year 300.", "deity": "ismere"}


@pytest.mark.parametrize("mark", [";", ",", " |"])
def test_a_sheet_on_one_line_is_not_taken_for_a_name(mark):
    match = Match.start(set_up("nations", "reference", 1), Luck("a"))
    said = answer(match, "chevron", f"Name: Lorn, the Fair{mark} Size: Small{mark} Capital: 47")
    assert (said["name"], said["size"], said["capital"]) == ("Lorn, the Fair", "small", "47")
