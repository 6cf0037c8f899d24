"""Suggest always fills something in, and gives advice only to someone who plays against bots alone."""

import pytest

from moothall.engine import set_up
from moothall.web.play import suggestions
from moothall.web.tables import seating
from moothall.web.tables.thinker import BotFault
from moothall.web.tables.visits import visit_table
from tests.web.callers import let_bots_move
from tests.web.play.tab import Tab

FORUM_GAMES = [("houses", None, "attack", "no attack"), ("nations", "reference", "research", "no orders")]


def at_the_first_turn(table, *people):
    for _ in range(10):
        let_bots_move()
        tabs = [Tab(person, table) for person in people]
        if "Give your orders" in tabs[0].page.text:
            return tabs[0]
        for tab in tabs:
            if "Suggest" in tab.offered:
                tab.press("Suggest", "Confirm")
    pytest.fail("The first Turn never came.")


@pytest.mark.parametrize(("game", "scenario", "part"), [case[:3] for case in FORUM_GAMES])
def test_a_bot_advises_whoever_plays_only_bots(ada, game, scenario, part):
    table = seating.create_table(ada, set_up(game, scenario, 2))
    tab, version = at_the_first_turn(table, ada), visit_table(ada, table.id).version
    assert tab.press("Suggest").answer[part]
    assert visit_table(ada, table.id).version == version


@pytest.mark.parametrize(("game", "scenario", "nothing"), [(*case[:2], case[3]) for case in FORUM_GAMES])
def test_among_people_doing_nothing_is_named_and_not_suggested(ada, ben, game, scenario, nothing):
    table = seating.create_table(ada, set_up(game, scenario, 2), ["me", "open"], public=True)
    seating.take_seat(ben, table.id, "cross")
    tab = at_the_first_turn(table, ada, ben)
    assert tab.button("Confirm").text == f"Confirm: {nothing}"
    assert "Suggest" not in tab.offered
    assert tab.send(tab.button("Confirm").press | {"verb": "suggest"}).answer == {}


def test_the_default_stands_in_for_a_bot_that_fails(ada, monkeypatch):
    def fail(*_):
        raise BotFault("It is stumped.")

    monkeypatch.setattr(suggestions, "think", fail)
    table = seating.create_table(ada, set_up("thrones", players=3))
    asked = visit_table(ada, table.id).view().questions[0]
    assert Tab(ada, table).press("Suggest").answer == asked.form.default()
