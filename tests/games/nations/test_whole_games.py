import json
import re
from pathlib import Path
from random import Random

import msgspec
import pytest

from moothall import atlas
from moothall.atlas.hooks import art_of, chart_of
from moothall.atlas.tree import tree
from moothall.bots import next_answer
from moothall.cli import main
from moothall.engine import INVARIANTS, MoothallError, Refusal, set_up
from moothall.engine.corrections import corrections
from moothall.engine.forms import random_answer
from moothall.games.nations.base import base
from moothall.games.nations.bot import StandardBot
from moothall.games.nations.odds import battle_odds
from moothall.games.nations.options import Options
from moothall.lab.games import Plan, play_game
from tests.games.nations.table import Table
from tests.games.nations.test_founding import SHEET, start

EVERY_OPTION = {field.name: True for field in msgspec.structs.fields(Options) if field.default is False}


@pytest.mark.parametrize(("players", "options"), [(1, {}), (3, EVERY_OPTION | {"event_chance": 6})])
def test_a_short_game_passes_every_check(players, options):
    rules = set_up("nations", None, players, options=options | {"turn_limit": 12})
    played = play_game(rules, Plan(challenger=StandardBot, check=True), 1)
    assert not played.fault, played.traceback


@pytest.mark.rule("N.basics.2")
def test_the_seed_decides_the_game():
    rules = set_up("nations", None, 8, options={"turn_limit": 5})
    first, again, other = (play_game(rules, Plan(), seed).digest for seed in (1, 1, 2))
    assert first == again != other


def test_the_standard_bot_beats_random_players():
    games = [play_game(set_up("nations", None, 6), Plan(challenger=StandardBot), seed) for seed in range(6)]
    assert sum(game.winners == (game.challenger,) for game in games) >= 5


@pytest.mark.parametrize("plague", ["", "+infected"])
def test_the_bot_seeks_a_cure_only_when_plague_is_about(plague):
    lands = " ".join(f"{key}{plague}" for key in range(1, 19))
    match = Table(A=f"{lands} herbalism", B="54").open().match
    orders = next_answer(StandardBot(1), match, match.questions[0])
    assert (orders["research"] == "pharmacy") == bool(plague)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda table: setattr(table[21], "owner", None),
        lambda table: setattr(table[20], "armies", -1),
        lambda table: table[20].improvements.extend(["settlement", "city"]),
        lambda table: table[20].improvements.append("camp"),
        lambda table: setattr(table["A"], "project", "steel"),
        lambda table: setattr(table["A"], "crusade", "B"),
    ],
)
def test_the_invariants_notice_an_impossible_position(spoil):
    table, faults = Table(A="*20", B="21"), []
    INVARIANTS.send(table.game, faults)
    assert not faults
    spoil(table)
    INVARIANTS.send(table.game, faults)
    assert faults


def test_the_odds_command(monkeypatch, capsys):
    command = "moothall odds nations --attackers 3 --defenders 2 --attack -1 --defence -1 --json"
    monkeypatch.setattr("sys.argv", command.split())
    with pytest.raises(SystemExit) as ended:
        raise SystemExit(main())
    assert (not ended.value.code, json.loads(capsys.readouterr().out)) == (True, {"attacker_wins": "425/768"})
    with pytest.raises(MoothallError, match="from 1 to 200 attackers"):
        battle_odds(attackers=0, defenders=1)


def test_the_map_has_art_for_all_that_stands_on_it_and_keeps_names_as_text():
    table = Table(
        **{"<b>{A}": "*20:2+city+temple+populous 21+camp+fort+academy+infected", "B": "29:1+metropolis"}
    )
    view, art = table.open().match.view("chevron"), art_of(table.rules)
    scene = view.scene()
    view.questions[0].form.draw(random_answer(view.questions[0].form, Random(3).random), scene)
    svg = atlas.draw(chart_of(view), scene, art)
    assert set(re.findall(r'href="#art-([^"]+)"', svg)) <= set(art)
    assert "&lt;b&gt;{A}: 2 Armies" in svg
    assert 'class="arrow"' in svg


def test_the_tree_shows_what_is_known_and_sought_with_each_technology_right_of_its_needs():
    table = Table(A="*20 masonry", B="54").order("A", research="architecture").resolve()
    scene = table.match.view("chevron").scene()
    panel = next(panel for panel in scene.panels if panel.id == "tree-chevron")
    svg = tree(panel, scene.factions[0])
    boxes = re.findall(r'class="(\w+)"[^>]*translate\((\d+) (\d+)\)"><title>([\w ]+):', svg)
    standing, columns = {name: its for its, _, _, name in boxes}, {name: int(x) for _, x, _, name in boxes}
    assert [standing[name] for name in ("Masonry", "Architecture", "Drill", "Roads")] == [
        "held",
        "sought",
        "open",
        "closed",
    ]
    assert columns["Masonry"] < columns["Architecture"] < columns["Sanitation"] < columns["Hospitals"]
    assert len({box[1:3] for box in boxes}) == 27
    assert all(text in svg for text in ("2 of 20", "60 + Masonry"))


def correct(match, **changes):
    listed = [
        {"correction": f"nations.{name.replace('_', '-')}", "answer": given}
        for name, given in changes.items()
    ]
    match.correct({"changes": listed})
    return match.driver.game.state


def test_a_host_enters_a_game_begun_elsewhere():
    match = start(npc_count=0)
    correct(match, add_nation={"seat": "chevron", "sheet": SHEET | {"name": "Lorn"}})
    state = correct(
        match,
        add_nation={"seat": "cross", "sheet": SHEET | {"name": "Ash", "capital": "54", "deity": "ismere"}},
        go_to_turn=17,
        owners={"owner": "Lorn", "provinces": ["30"]},
        armies={"province": "30", "has": 4},
        improvements={"province": "30", "has": ["fort", "city"]},
        people={"province": "30", "has": {"populous": False, "infected": True}},
        knowledge={"nation": "Lorn", "has": {"technologies": ["drill"], "known": True}},
        research={"nation": "Lorn", "has": {"project": "ironworking", "progress": 12, "bank": 0}},
        crusade={"nation": "Lorn", "has": "Ash"},
    )
    lorn = state.nations["Lorn"]
    assert msgspec.structs.astuple(state.provinces["30"]) == ("Lorn", 4, ["city", "fort"], False, True)
    assert (lorn.technologies, lorn.progress, lorn.crusade) == (
        ["writing", "drill"],
        {"ironworking": 12},
        "Ash",
    )
    assert [question.prompt for question in match.questions] == ["Give your orders for Turn 17."] * 2


def test_any_correction_is_made_or_refused_and_play_goes_on():
    match, chance = Table(A="*20:2+city masonry", B="*54:1 53+camp ismere").open().match, Random(1)
    for name, correction in [*corrections(match.driver.game).items()] * 3:
        if name != "nations.owners" and (form := correction.offer(match.driver.game)):
            try:
                correct(match, **{name.removeprefix("nations."): random_answer(form, chance.random)})
            except Refusal as refusal:
                assert "inconsistent" in str(refusal)  # noqa: PT017
    for question in match.questions:
        assert match.answer(question.id, random_answer(question.form, chance.random))


def test_the_rulebook_has_every_rule_that_the_game_cites_and_every_option():
    book = base.rulebook.read_text(encoding="utf-8")
    source = "".join(file.read_text(encoding="utf-8") for file in Path(base.rulebook).parent.rglob("*.py"))
    assert set(re.findall(r'"(N\.\w+\.\d+)"', source)) <= set(re.findall(r"^\| (N\S+)", book, re.MULTILINE))
    assert set(re.findall(r"\*Option\* `(\w+)`", book)) == set(Options.__struct_fields__)
