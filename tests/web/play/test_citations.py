"""Every § on a page leads somewhere: each rule that a game's code cites has an anchor in its rulebooks."""

import ast
import re
from pathlib import Path
from random import Random

import pytest

import moothall.games
from moothall.engine import CAUSES, Luck, Match, games, set_up
from moothall.engine.forms import random_answer
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.web.play.rulebook import RULE_ID, chapters
from tests.web.play.positions import SETUPS

GAMES = Path(moothall.games.__file__).parent
OURS = [name for name in games().found if (GAMES / name).is_dir()]


def anchors(paths):
    books = tuple((path, path.stem) for path in sorted(paths))
    return {found for chapter in chapters(books) for found in re.findall(r'<tr id="(.+?)"', chapter.html)}


@pytest.mark.parametrize("game", OURS)
def test_each_cited_rule_is_in_a_rulebook(game):
    nodes = (node for path in (GAMES / game).rglob("*.py") for node in ast.walk(ast.parse(path.read_text())))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    cited = {text for text in texts if RULE_ID.fullmatch(text)}
    assert len(cited) > 20
    assert cited - anchors((GAMES / game).rglob("*.md")) == set()


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: f"{setup[0]}-{setup[1]}")
def test_each_line_of_a_game_of_thrones_cites_a_rule_in_its_tables_rulebook(setup):
    rules = set_up("thrones", *setup)
    match, uniform = Match.start(rules, Luck("cited")), Random(0).random
    outcomes = [match.opening]
    dealt = {card for house in match.driver.game.state.houses.values() for card in house.hand}
    undealt = {name for name, card in rules[HOUSE_CARDS].items() if card.house} - dealt
    while questions := match.questions:
        outcomes.append(match.answer(questions[0].id, random_answer(questions[0].form, uniform)))
    lines = [line for outcome in outcomes for line in outcome.entry(rules.words).lines]
    assert len(lines) > 300
    assert [line.text for line in lines if not line.rule and line.weight != "heading"] == []
    cited = {line.rule for line in lines if line.rule}
    cited |= {rule for cause, rule in rules[CAUSES].items() if cause not in undealt}
    assert cited - anchors(module.rulebook for module in rules.modules if module.rulebook) == set()
