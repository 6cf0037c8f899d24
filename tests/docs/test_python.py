"""The examples in Python. Those of python.md are doctests, in tests/test_python_api.py."""

import pytest

from moothall import Luck, Match, Module, set_up
from moothall.atlas.hooks import art_of
from moothall.engine import Offer
from moothall.games.houses import HOUSES
from moothall.games.houses.orders.form import OrdersForm
from moothall.games.thrones import THRONES
from tests.docs.manual import PAGES, ROOT, block, blocks
from tests.post.typist import answer

UNDERDOG = ROOT / "examples" / "underdog"


def rules_with(game, module):
    offer = Offer.of(game)
    offer.modules.found[module.name] = module
    return set_up(offer, modules=[module.name])


@pytest.mark.parametrize("name", ["moothall_underdog.py", "test_underdog.py", "pyproject.toml"])
def test_the_guide_shows_its_example_as_it_is_and_it_is_short(name):
    source = (UNDERDOG / name).read_text()
    assert source in blocks("writing-a-module.md", "python", "toml")
    assert len(source.splitlines()) < 40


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
