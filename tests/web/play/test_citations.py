"""Every § on a page leads somewhere: each rule that a game's code cites has an anchor in its rulebooks."""

import ast
import re
import sys
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

import moothall.games
from moothall.engine import CAUSES, Luck, Match, games, set_up
from moothall.engine.forms import random_answer
from moothall.engine.questions import QuestionKind
from moothall.games.thrones.common.money.debts import pay_interest
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.modules.gold_market import module as market
from moothall.web.play.citations import can_be_read
from moothall.web.play.rulebook import RULE_ID, chapters
from moothall.web.tables import seating
from moothall.web.tables.visits import visit_table
from tests.games.thrones.modules.coins import rich_table
from tests.web.play.positions import SETUPS
from tests.web.play.tab import Tab

GAMES = Path(moothall.games.__file__).parent
OURS = [name for name in games().found if (GAMES / name).is_dir()]
HOUSE_RULES = [
    *("pacts", "house-diplomacy", "hostages", "alliances", "crows-round", "dragon-house-rules", "short-game"),
    *("gold", "gold-market", "golden-company", "sellswords", "mercenaries"),
    *("special-units", "house-powers", "new-ports"),
]
HOUSE_RULED = [
    ("mother-of-dragons-essos", 6, [*HOUSE_RULES, "tides-of-battle"]),
    (
        "base-game",
        6,
        ["gold-market", "sellswords", "golden-company", "mercenaries", "hostages", "crows-round"],
    ),
]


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


def test_each_cause_of_a_loss_or_a_payment_in_thrones_has_a_rule():
    """These events have no rule to fall back on."""
    doors = {"destroy", "replace_units", "remove_from_game", "default_on", "gold_auction"}
    for name in HOUSE_RULES:
        files = (GAMES / "thrones/modules" / name.replace("-", "_")).glob("*.py")
        nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text())))
        calls = [
            node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in doors
        ]
        causes = {n.value for call in calls for n in ast.walk(call.args[-1]) if isinstance(n, ast.Constant)}
        assert causes <= set(set_up("thrones", modules=[name])[CAUSES]), name


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_cites_only_the_rulebooks_that_come_with_it(name):
    rules = set_up("thrones", modules=[name])
    files = [file for path, file in sys.modules.items() if path.startswith("moothall.games.thrones")]
    declared = [item for file in files for item in vars(file).values()]
    kinds = {
        f"event {item.kind}": item.cites
        for item in declared
        if hasattr(item, "cites") and hasattr(item, "kind")
    }
    kinds |= {f"question {item.name}": item.rule for item in declared if isinstance(item, QuestionKind)}
    cited = {kinds[kind] for kind in rules.kinds if kind in kinds} | set(rules[CAUSES].values())
    assert len(cited) > 50
    assert cited - anchors(rules.rulebooks) <= {""}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_each_standing_instruction_cites_a_rule_at_its_table(name):
    rules = set_up("thrones", modules=[name])
    assert {each.rule for each in rules.instructions.values()} <= anchors(rules.rulebooks)


def test_a_shared_question_cites_the_rule_of_the_module_that_asks_it():
    table = rich_table("gold-market", lannister=0)
    market.state(table.game).loans["stark"] = 6
    table.put("stark", "winterfell", "footman", "knight")
    table.run(pay_interest())
    assert table.match.questions[0].rule == "gold-market.5"
    table.play_defaults()
    lines = [line for outcome in table.outcomes for line in outcome.entry(table.match.rules.words).lines]
    assert {line.rule for line in lines if line.weight != "heading"} == {"gold-market.4", "gold-market.5"}


@pytest.mark.parametrize(
    "setup", [*SETUPS, *HOUSE_RULED], ids=lambda setup: f"{setup[0]}-{setup[1]}-{len(setup[2])}"
)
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
    assert cited - anchors(rules.rulebooks) == set()


@pytest.mark.parametrize("game", OURS)
def test_a_link_is_offered_to_every_rule_that_has_an_anchor(game):
    for book in (GAMES / game).rglob("*.md"):
        rules = Mock(rulebooks={book: book.stem})
        assert [rule for rule in anchors([book]) if not can_be_read(rule, rules)] == []


def test_no_link_is_offered_to_a_rule_that_is_in_no_rulebook(parlour, ada):
    assert visit_table(ada, parlour.id).view().questions[0].rule == "P.supper.1"
    assert "§" not in Tab(ada, parlour).page.text
    assert (
        'href="/rules/thrones/#T.' in Tab(ada, seating.create_table(ada, set_up("thrones", players=3))).html
    )
