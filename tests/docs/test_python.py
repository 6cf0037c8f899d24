"""The examples in Python. Those of python.md are doctests, in tests/test_python_api.py."""

import importlib

import pytest

from moothall import Luck, Match, Module, set_up
from moothall.atlas.hooks import art_of
from moothall.bots import next_answer
from moothall.games.houses import HOUSES
from moothall.games.houses.orders.form import OrdersForm
from moothall.games.thrones import THRONES, Table
from moothall.games.thrones.bot import StandardBot
from tests.docs.manual import PAGES, ROOT, block, blocks
from tests.offers import offering
from tests.post.typist import answer

UNDERDOG = ROOT / "examples" / "underdog"


def rules_with(game, module):
    return set_up(offering(game, module), modules=[module.name])


@pytest.mark.parametrize("name", ["moothall_underdog.py", "test_underdog.py", "pyproject.toml"])
def test_the_guide_shows_its_example_as_it_is_and_it_is_short(name):
    source = (UNDERDOG / name).read_text()
    assert source in blocks("writing-a-module.md", "python", "toml")
    assert len(source.splitlines()) < 40


def test_the_architecture_quotes_the_bidding_as_it_is():
    source = (ROOT / "src/moothall/games/thrones/bidding.py").read_text()
    assert [line for line in block("architecture.md", "def bid").splitlines() if line not in source] == []


def test_the_guide_teaches_the_bot_to_want_an_omen(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "omens")
    assert block("writing-a-module.md", "FORTUNES") in (ROOT / "examples/omens/moothall_omens.py").read_text()
    omens = importlib.import_module("moothall_omens")
    table = Table(3, ["omens"], offer=offering(THRONES, omens.module))
    table.run(omens.read_the_omens())
    assert next_answer(StandardBot(1), table.match, table.question("stark")) > 0


def test_a_map_is_drawn():
    exec(block("maps.md", "atlas.png"), made := {})
    assert ("Winterfell" in made["svg"], made["png"][1:4]) == (True, b"PNG")


def test_a_module_brings_its_own_art():
    exec(block("maps.md", "add_art"), {"module": (module := Module("beacons", "Beacons"))})
    assert "M30 94" in art_of(rules_with(THRONES, module))["beacon"]


def test_a_phrasebook_reads_a_line():
    (example,) = (text for page in PAGES for text in blocks(page, "python") if "Phrasebook(" in text)
    module = Module("wards", "Wards")
    # Houses itself knows the example's own verbs.
    exec(example.replace("defend|guard", "ward"), {"base": module, "OrdersForm": OrdersForm})
    match = Match.start(rules_with(HOUSES, module), Luck("wards"))
    while not isinstance((question := match.questions[0]).form, OrdersForm):
        match.answer(question.id, question.form.default())
    land = next(iter(question.form.scope.lands))
    assert answer(match, question.seat, f"Ward {land} with 1") == {"defend": [land], "pledges": {land: 1}}
