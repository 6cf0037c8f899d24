"""Games in which gifts and desertions arrive at any moment."""

from random import Random

import pytest

from moothall.engine import Luck, Match, set_up
from moothall.engine.checks import check_match
from moothall.engine.forms import random_answer
from tests.games.thrones.modules.staging import BANK, DANCE, ESSOS, FEAST, LEAVE, MOTHER

PARTS = ["vassals", "gifts", *BANK]
TABLES = [
    ("base-game", 3, PARTS),
    ("base-game", 6, [*PARTS, "tides-of-battle"]),
    (DANCE, 6, PARTS),
    (FEAST, 4, PARTS),
    (MOTHER, 5, ["dance-cards"]),
    (ESSOS, 4, []),
    (ESSOS, 8, []),
]


def play_with_acts(scenario, players, modules, seed, moves=140, checked_every=20):
    """Gives the acts that were done."""
    luck, done = Random(seed), []
    match = Match.start(set_up("thrones", scenario, players, modules), Luck(str(seed)))
    for move in range(moves):
        if match.ending:
            break
        assert match.questions, "Nobody is asked."
        assert {question.seat for question in match.questions} <= set(match.driver.game.players)
        seat = luck.choice(match.rules.seat_ids)
        acts = match.view(seat).acts() if luck.random() < 0.3 else []
        # Desertions are kept rare, so that they fall all through the game.
        acts = [offered for offered in acts if offered.act.name != LEAVE or luck.random() < 0.3]
        if acts:
            offered = luck.choice(acts)
            match.act(seat, offered.act.name, random_answer(offered.form, luck.random))
            done.append(offered.act.name)
        else:
            question = luck.choice(match.questions)
            match.answer(question.id, random_answer(question.form, luck.random))
        if move % checked_every == 0 or (acts and done[-1] == LEAVE):
            check_match(match, luck.choice(match.rules.seat_ids), move)
            match = Match.load(match.save(), match.rules)
    return done


@pytest.mark.rule("P.38")
@pytest.mark.parametrize(("scenario", "players", "modules"), TABLES)
def test_play_always_goes_on_and_keeps_its_secrets(scenario, players, modules):
    assert len(set(play_with_acts(scenario, players, modules, seed=players))) >= 2
