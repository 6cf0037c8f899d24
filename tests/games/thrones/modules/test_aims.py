"""A module with its own way to win tells a newcomer what it is."""

import pytest

from moothall.engine.questions import HINTS
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.testing import Table
from tests.games.thrones.modules.rebels import rebellion


def aim_of(table, house):
    table.run(assign_orders())
    question = table.question(house)
    return HINTS.apply(table.match.view(question.seat).game, {}, question)["Your aim"]


@pytest.mark.parametrize(
    ("house", "aim"), [("stark", "Bring Targaryen down"), ("tyrell", "See every Rebel defeated")]
)
def test_in_the_rebellion_it_is_that_of_the_role(house, aim):
    assert aim_of(rebellion(bare=False), house).startswith(aim)


@pytest.mark.parametrize(
    ("name", "players", "aim"),
    [
        ("darcy", 7, "Win with 6 points, or the most after round 10. Each crown"),
        ("court-characters", 5, "The Throne wins if its house leads and holds King's Landing"),
    ],
)
def test_it_is_not_left_to_the_rulebook(name, players, aim):
    assert aim_of(Table(players, [name], bare=False), "lannister").startswith(aim)
