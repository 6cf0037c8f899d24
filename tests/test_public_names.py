"""Holds the code to docs/public-names.md. Programs stand on each row: add rows, but change none."""

import ast
import importlib
import inspect
import re
from functools import reduce
from random import Random

import pytest

from moothall import Luck, Match, Module, Refusal, face_down, pettingzoo_env, random_answer, set_up
from moothall.engine import Filter, Moment, StepKind, Tally
from moothall.games import thrones
from moothall.games.thrones import THRONES, Side, Table
from moothall.games.thrones.bot.fortune import fortune
from tests.offers import offering
from tools.reference import ROOT

PAGE = (ROOT / "docs" / "public-names.md").read_text(encoding="utf-8")
SECTIONS = re.findall(r"^## [\w ]+: `([\w.]+)`\n(.*?)(?=^## |\Z)", PAGE, re.MULTILINE | re.DOTALL)
PROMISES = [
    (package, promise)
    for package, text in SECTIONS
    for cell in re.findall(r"^\| (`.+?) \|", text, re.MULTILINE)
    for promise in re.findall(r"`(.+?)`", cell)
]
HOOKS = re.findall(r"^\| (`.+?) \| `(\w+)` \| `f\(game,? ?(.*?)\)` \|", PAGE, re.MULTILINE)
PACKAGES = ["moothall", *(f"moothall.games.{game}" for game in ("thrones", "houses", "nations", "knights"))]

FIRST_RELEASE = """
    Amount BadSetup CANCEL Closed Data Dealt Event Form Group Luck Match Module MoothallError NAMES Note OneOf
    Public Refusal SCENE Secret SomeOf Term Unreadable View face_down pettingzoo_env random_answer sealed
    set_up yes_or_no
    BARRELS BEFORE_CARDS COMBAT_ENDED CONTROL_CHANGED FORTIFICATIONS INCOME MUSTERING_POINTS Placed RAIDING
    SCORES STRENGTH SWORDS Side THRONES Table Thrones Unit all_units assign_orders begin_round clean_up
    consolidation destroy gain_power lose_power marches move_on_track place_units raids reconcile
    reveal_orders scores settle shuffle_decks stock westeros_phase FORTUNES
    HOUSES NATIONS KNIGHTS
"""


@pytest.fixture(scope="module")
def specimens():
    """One of each thing that the page names in lower case."""
    table = Table()
    table.put("stark", "stoney-sept", "knight", order="march")
    table.put("tyrell", "blackwater", "footman")
    table.attack("blackwater", origin="stoney-sept")
    match = Match.start(set_up("thrones", modules=["gifts"]), Luck("names"))
    view, ended = match.view("stark"), match.copy()
    ended.end()
    form = view.questions[0].form
    return {
        "rules": match.rules,
        "match": match,
        "view": view,
        "question": view.questions[0],
        "awaited": view.awaited[0],
        "offered": view.acts()[0],
        "ending": ended.ending,
        "form": form,
        "choice": next(form.choices(form.blank())),
        "env": pettingzoo_env(set_up("houses", players=2)),
        "refusal": Refusal("No."),
        "module": Module("specimen", "Specimen"),
        "secret": face_down(["card"])[0],
        "scene": view.scene(),
        "game": table.game,
        "area": table.game.board.areas["winterfell"],
        "house": table.state.houses["stark"],
        "side": table.game.combat.attacker,
        "table": table,
    }


def broken_by(function, parameters):
    """The promised parameters that the function would not take as they are written, and new ones it needs."""
    promised = inspect.signature(eval(f"lambda {parameters}: None")).parameters
    actual = inspect.signature(function).parameters

    def kept(place, promise):
        own = actual.get(promise.name)
        if own is None or own.default != promise.default:
            return False
        if promise.kind is promise.KEYWORD_ONLY:
            return own.kind in (own.KEYWORD_ONLY, own.POSITIONAL_OR_KEYWORD)
        return (own.kind, list(actual).index(own.name)) == (promise.kind, place)

    changed = [name for place, (name, promise) in enumerate(promised.items()) if not kept(place, promise)]
    needed = [name for name, own in actual.items() if own.default is own.empty and name not in promised]
    return changed + needed


@pytest.mark.parametrize(
    ("function", "broken"),
    [
        (lambda house, amount=1, *, cause="", new=None: None, []),
        (lambda seat, amount=1, *, cause="": None, ["house", "seat"]),
        (lambda house, amount=2, *, cause="": None, ["amount"]),
        (lambda house, cause="", amount=1: None, ["amount"]),
        (lambda house, *, amount=1, cause="": None, ["amount"]),
        (lambda house, amount=1, *, cause="", new: None, ["new"]),
    ],
)
def test_a_signature_may_only_gain_optional_parameters(function, broken):
    assert broken_by(function, "house, amount=1, *, cause=''") == broken


def test_every_promised_name_is_there_and_takes_the_promised_parameters(specimens):
    broken = {}
    for package, promise in PROMISES:
        dotted, called, parameters = promise.removesuffix(")").partition("(")
        first, *members = dotted.split(".")
        start = specimens[first] if first in specimens else getattr(importlib.import_module(package), first)
        found = reduce(getattr, members, start)
        if called and (names := broken_by(found, parameters)):
            broken[promise] = names
    assert broken == {}


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_exports_what_the_page_promises_and_no_more(package, specimens):
    listed = {re.match(r"\w+", promise)[0] for home, promise in PROMISES if home == package}
    assert sorted(listed.difference(specimens)) == sorted(importlib.import_module(package).__all__)


def test_no_released_name_is_withdrawn():
    exported = {name for package in PACKAGES for name in importlib.import_module(package).__all__}
    assert set(FIRST_RELEASE.split()) <= exported


def test_the_example_modules_import_only_what_is_promised():
    for path in (ROOT / "examples").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "moothall":
                assert node.module in PACKAGES, path
                assert {name.name for name in node.names} <= set(importlib.import_module(node.module).__all__)


def test_a_game_reaches_every_promised_hook_and_step_with_the_promised_arguments():
    module, reached = Module("probe", "Probe"), set()
    fits = {
        "side": lambda game, side: isinstance(side, Side),
        "with_ports": lambda game, flag: isinstance(flag, bool),
        "points": lambda game, points: all(isinstance(number, int) for number in points.values()),
        "worths": lambda game, worths: sorted(worths) == sorted(game.turn_order),
        "house": lambda game, house: house in game.turn_order,
        **dict.fromkeys(["before", "after"], lambda game, house: house in (None, *game.turn_order)),
        **dict.fromkeys(["area", "origin", "target"], lambda game, area: area in game.board.neighbours),
    }

    def probe(name, parameters=()):
        def note(game, *arguments):
            for parameter, given in zip(parameters, arguments, strict=True):
                assert fits[parameter](game, given), name
            reached.add(name)

        note.__name__ = name
        return note

    hooks = {name: row for names, *row in HOOKS for name in re.findall(r"\w+", names)}
    kinds = {"adds_to": Tally, "changes": Filter, "at": Moment}
    for name, (use, parameters) in hooks.items():
        assert isinstance(getattr(thrones, name), kinds[use]), name
        getattr(module, use)(getattr(thrones, name))(probe(name, re.findall(r"\w+", parameters)))
    steps = [name for name in thrones.__all__ if isinstance(getattr(thrones, name), StepKind)]
    for name in steps:
        module.step(before=getattr(thrones, name))(probe(name))

    match, random = (
        Match.start(set_up(offering(THRONES, module), modules=["probe"]), Luck("probe")),
        Random(1),
    )
    fortune(match.driver.game, "stark")
    while not match.ending:
        match.answer(match.questions[0].id, random_answer(match.questions[0].form, random.random))
    assert reached == {*hooks, *steps} >= {"STRENGTH", "raids"}


def test_public_names_are_enough_for_a_deck_a_sealed_bid_and_a_note(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "omens")
    omens = importlib.import_module("moothall_omens")
    table = Table(3, ["omens"], offer=offering(THRONES, omens.module))
    table.run(omens.read_the_omens(), script={"omens": [["red-comet"]]})
    for house, power in {"stark": 2, "lannister": 1, "baratheon": 0}.items():
        table.answer(house, power)
    assert table.log()[-2:] == ["Stark gives up 2 power (Omens).", "The Red Comet favours Stark this round."]
    view = table.match.view("stark")
    assert view.state()["omens"]["deck"] == [{"value": None}] * 3
    (note,) = (panel for panel in view.scene().panels if panel.id == "omens")
    assert note.text == "Turned up: Red Comet. Left: 3."

    table.put("stark", "stoney-sept", "knight", "knight", order="march")
    table.put("lannister", "blackwater", "footman")
    table.hold_only("stark", "ser-rodrick-cassel")
    table.hold_only("lannister", "ser-kevan-lannister")
    table.attack("blackwater", origin="stoney-sept")
    table.play_defaults()
    assert [event.cause for event in table.events("units-destroyed")] == ["swords"]
