"""Hints come from the game, and each person is shown each of them once."""

import pytest

from moothall.bots import bots, next_answer
from moothall.engine import Luck, Match, set_up
from moothall.engine.questions import HINTS
from moothall.games.thrones.steps.planning import orders
from moothall.web.tables import seating
from tests.web.play.positions import question_kinds
from tests.web.play.tab import Tab


def sits(user):
    return seating.create_table(user, set_up("thrones", players=3), ["me", "bot", "bot"])


def test_a_hint_that_was_dismissed_or_answered_is_not_shown_at_any_table(ada, ben):
    tab = Tab(ada, sits(ada))
    assert "Your aim." in tab.page.text
    assert "Tap a lit area" in tab.press("Next hint").page.text
    assert "Your aim." not in Tab(ada, sits(ada)).page.text
    tab.press("Suggest", "Confirm")
    assert "No more hints" not in Tab(ada, sits(ada)).offered
    assert "Your aim." in Tab(ben, sits(ben)).page.text


def test_dismissing_hints_keeps_the_draft(ada):
    tab = Tab(ada, sits(ada)).press("Suggest")
    drafted = tab.answer
    assert tab.press("Next hint", "No more hints").answer == drafted
    assert "Next hint" not in tab.offered


@pytest.mark.parametrize("value", [None, "never given", {"a": []}])
def test_only_a_hint_on_show_is_remembered(ada, value):
    tab = Tab(ada, sits(ada))
    tab.send(tab.button("Next hint").press | {"value": value})
    ada.refresh_from_db()
    assert ada.hints_read == []


@pytest.mark.parametrize(
    ("scenario", "players", "modules", "house", "aim"),
    [
        ("base-game", 6, [], "stark", "7 areas"),
        ("base-game", 6, ["night-king"], "stark", "its own ways"),
        ("a-feast-for-crows", 4, [], "stark", "7 points from objectives"),
        ("mother-of-dragons-essos", 8, [], "stark", "7 areas"),
        ("mother-of-dragons-essos", 8, [], "targaryen", "each loyalty token collected."),
        ("mother-of-dragons-essos", 8, ["crows-round"], "stark", "from objectives"),
        ("mother-of-dragons-essos", 8, ["crows-round"], "targaryen", "collected. Objectives add"),
    ],
)
def test_castles_are_promised_only_where_they_win(scenario, players, modules, house, aim):
    match = Match.start(set_up("thrones", scenario, players, modules), Luck("aim"))
    while ((question := match.questions[0]).kind, question.actor) != (orders, house):
        match.answer(question.id, question.form.default())
    assert aim in HINTS.apply(match.view(question.seat).game, {}, question)["Your aim"]


def test_a_game_without_hints_offers_none(parlour, ada):
    assert "hints" not in Tab(ada, parlour).page.text


@pytest.mark.parametrize(("game", "aim"), [("houses", "15 Territories"), ("nations", "36 Provinces")])
def test_every_question_of_a_forum_game_has_a_hint_and_the_first_gives_the_aim(game, aim):
    match, told = Match.start(set_up(game, players=2), Luck("hints")), {}
    bot = bots(game).found["standard"](0)
    while told.keys() != question_kinds(match.rules):
        question = match.questions[0]
        told[question.kind.name] = HINTS.apply(match.view(question.seat).game, {}, question)
        match.answer(question.id, next_answer(bot, match, question))
    assert all(told.values())
    assert aim in next(iter(told.values()))["Your aim"]
