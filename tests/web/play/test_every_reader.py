"""A real game, part played at random, opens on every page and route that only reads it."""

from random import Random

import pytest

from moothall.engine import set_up
from moothall.engine.forms import random_answer
from moothall.web.tables import seating
from moothall.web.tables.visits import visit_table
from tests.web.play.test_plain_words import SETUPS

PAGES = ["play", "screen", "log", "catch-up", "replay", "manage", "steps", "talk", "desk", "report"]
ROUTES = ["", "/events", "/steps", "/report"]
MOVES = 40


def statuses(caller, table):
    found = {name: caller.browser.get(f"/tables/{table}/{name}/").status_code for name in PAGES}
    return found | {route: caller.get(f"tables/{table}{route}").status_code for route in ROUTES}


def move_at_random(caller, table, random):
    question = visit_table(caller.user, table).view().questions[0]
    assert caller.answer(table, random_answer(question.form, random.random), question.id).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("name", SETUPS)
def test_a_game_under_way_can_be_read_everywhere(host, name):
    game, scenario, players, modules = SETUPS[name]
    rules, random = set_up(game, scenario, players, modules.split()), Random(name)
    table = seating.create_table(host.user, rules, ["me"] * players).id
    for _ in range(MOVES):
        move_at_random(host, table, random)
    assert statuses(host, table) == dict.fromkeys(PAGES + ROUTES, 200)
