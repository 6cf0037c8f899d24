"""A designer writes a house rule as docs/writing-a-module.md says, tests it, serves it and compares it."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from bs4 import BeautifulSoup

from tests.docs.manual import ROOT, block, install
from tests.web.server import ColdServer

pytestmark = pytest.mark.slow

GUIDE = "writing-a-module.md"
FEASTS = """
from pathlib import Path

from moothall import NAMES, Data, Event, Module, Public, Term, yes_or_no
from moothall.games.thrones import STRENGTH, assign_orders, lose_power


class Options(Data):
    cost: int = 2


class Hall(Data):
    fed: Public[str | None] = None


module = Module(
    "feasts", "Feasts", "The richest house may feast its army.",
    state=Hall, options=Options, rulebook=Path(__file__).with_name("rulebook.md"),
)
module.register(NAMES, {"feasts": "Feast", "feasts.2": "Well fed"})


@module.event("{house} feasts its army.", "feasts.1")
class Feasted(Event, frozen=True):
    house: str


@module.question("Does {house} hold a feast?", "feasts.1", "planning a feast")
def feast(game, house):
    return yes_or_no()


@module.step("Feast", before=assign_orders)
async def feasting(game):
    house = max(game.players, key=lambda house: game.state.houses[house].power)
    module.state(game).fed, cost = None, game.options(Options).cost
    if game.state.houses[house].power >= cost and await feast(game, house):
        lose_power(game, house, cost, "feasts")
        module.state(game).fed = house
        game.announce(Feasted(house))


@module.adds_to(STRENGTH)
def well_fed(game, side):
    if side.attacking and side.house == module.state(game).fed:
        return Term(1, "feasts.2")
"""
RULEBOOK = """# Feasts

| Id | Rule |
|---|---|
| feasts.1 | The richest house may pay 2 power to feast its army. |
| feasts.2 | That house attacks at +1 this round. |
"""
OWN_TEST = """
from moothall.games.thrones import Table
from moothall_feasts import feasting


def test_a_feast_is_paid_for():
    table = Table(players=3, modules=["feasts"], options={"feasts.cost": 3})
    table.run(feasting())
    table.answer("baratheon", True)
    assert table.log() == ["Baratheon gives up 3 power (Feast).", "Baratheon feasts its army."]
"""


class Designer:
    """Works in a folder of their own, with the guide's example and their own rule installed."""

    def __init__(self, folder):
        self.folder, self.env = folder, {"PYTHONPATH": str(folder / "installed"), "COLUMNS": "300"}

    def run(self, command):
        program, *arguments = shlex.split(command.removeprefix(".venv/bin/"))
        done = subprocess.run(
            [Path(sys.executable).with_name(program), *arguments],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        return done.stdout

    def reads(self, name, part):
        page = BeautifulSoup((self.folder / name).read_text(encoding="utf-8"), "html.parser")
        return " ".join(page.select_one(part).get_text(" ").split())


@pytest.fixture(scope="module")
def designer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("designer")
    (package := folder / "feasts" / "moothall_feasts").mkdir(parents=True)
    (package / "__init__.py").write_text(FEASTS)
    (package / "rulebook.md").write_text(RULEBOOK)
    (package.parent / "pyproject.toml").write_text(block(GUIDE, "[project]").replace("underdog", "feasts"))
    (folder / "test_feasts.py").write_text(OWN_TEST)
    (folder / "test_underdog.py").write_text(block(GUIDE, "def test_"))
    for each in (package.parent, ROOT / "examples" / "underdog"):
        install(each, folder / "installed")
    return Designer(folder)


def test_the_rule_is_tested_alone_and_in_a_checked_game_beside_the_guides(designer):
    assert "2 passed" in designer.run("pytest -q test_feasts.py test_underdog.py")
    check = block(GUIDE, "--check").splitlines()[-1]
    assert "1 of 1 games finished" in designer.run(f"{check} --modules feasts --players 3 --games 1")


def test_it_is_on_the_page_with_its_rule_a_tap_away(designer):
    with ColdServer(designer.folder, designer.env) as server, httpx.Client(trust_env=False) as browser:
        browser.base_url, browser.timeout = server.url, 60
        assert "The richest house may feast its army." in browser.get("/games/thrones/new/").text
        setup = {"game": "thrones", "modules": ["feasts"], "seats": ["me"] * 3}
        table = server.client("Designer").post("tables", json=setup).json()["id"]
        cookie = server.session_cookie("Designer")
        browser.cookies[cookie["name"]] = cookie["value"]
        hand = BeautifulSoup(browser.get(f"/tables/{table}/play/").text, "html.parser").select_one("#hand")
        assert "Does Baratheon hold a feast?" in hand.text
        rules, _, rule = hand.select_one(".cite")["href"].partition("#")
        assert "may pay 2 power" in BeautifulSoup(browser.get(rules).text, "html.parser").find(id=rule).text


def test_the_comparison_owns_up_that_its_bots_never_feast_so_the_designer_tries_random_ones(designer):
    compare = "moothall compare thrones --with feasts --players 3 --games 1 --out feasts.html"
    assert "took the default in every question of Feasts" in designer.run(compare)
    assert "Never cited: 2 of its 2 rules" in designer.reads("feasts.html", "#rules")

    assert "took the default" not in designer.run(f"{compare} --bot random --games 10")
    uses = designer.reads("feasts.html", "#rules")
    assert re.search(r"feasts\.1 The richest [^%]* 100% [1-9]", uses)
    assert re.search(r"feasts\.2 That house [^%]* [1-9]\d+% ", uses)


def test_the_guides_comparisons_count_a_rule_that_has_no_rulebook(designer):
    for command in block(GUIDE, "moothall compare").splitlines():
        assert "within noise" in designer.run(f"{command} --games 1 --jobs 1 --bot random")
    assert re.search(r"underdog Named in the log.* 100% [1-9]", designer.reads("underdog.html", "#rules"))
