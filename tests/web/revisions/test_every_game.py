"""The host's forms, in each installed game and with each module."""

from random import Random

import pytest

from moothall.engine import Luck, Match, Refusal, games, offer, set_up
from moothall.engine.corrections import Amendment, Change
from moothall.engine.forms import random_answer
from moothall.engine.restarts import between_steps, handed_on
from tests.web.callers import Caller

GAMES = list(games().found)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_can_be_adopted_through_its_pages(transactional_db, game):
    host = Caller("Hester")
    table = host.make(game, adopt=True)
    assert b"Enter the position" in host.browser.get(f"/tables/{table}/position/").content
    corrections = host.post(f"tables/{table}/corrections/trial", {}).json()["corrections"]
    # In Knights it is the Referee who sets values, by acts.
    assert bool(corrections) == (game != "knights")
    host.browser.post(f"/tables/{table}/position/done/")
    assert any("the host brought" in event["text"] for event in host.events(table))
    assert host.browser.get(f"/tables/{table}/steps/").status_code == 200


@pytest.mark.parametrize(("game", "module"), [(g, m) for g in GAMES for m in (None, *offer(g).modules.found)])
def test_each_correction_is_made_or_refused_and_the_position_can_be_handed_on(game, module):
    rules = set_up(game, modules=[module] if module else [])
    match, random = Match.start(rules, Luck("forms")), Random(5)
    checkpoint = match.driver.checkpoint
    for name, _, form in Amendment(between_steps(rules, checkpoint).game).offers():
        if name.startswith(f"{module or game}."):
            amendment = Amendment(between_steps(rules, checkpoint).game)
            try:
                amendment.make(Change(name, random_answer(form, random.random)))
            except Refusal:
                continue
            assert not any(mark in amendment.said[0] for mark in "[{_"), amendment.said
    awaited = {question.seat for question in match.questions}
    match.correct({"position": handed_on(rules, checkpoint)})
    assert {question.seat for question in match.questions} == awaited
