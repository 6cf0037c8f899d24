"""The standard bot over whole games, and beside modules that it has never met."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from moothall import Luck, Match, set_up
from moothall.bots import RandomBot, bots, next_answer
from moothall.engine import SEAT_OF, Field, Module
from moothall.engine.forms import OneOf, yes_or_no
from moothall.games.thrones import THRONES
from moothall.games.thrones.bidding import auction, bid
from moothall.games.thrones.bot import ADVISERS, Council, StandardBot
from moothall.games.thrones.bot.advisers import advice
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.testing import Table
from tests.offers import offering


class Unguarded(StandardBot):
    """Has no default to fall back on, so that illegal advice fails the test."""

    def answer(self, question, lookout):
        view = lookout.view()
        seen = next(own for own in view.questions if own.id == question.id)
        return advice(Council(view.game, question.actor, self.random), seen)


def start(seed, players=6, modules=()):
    return Match.start(set_up("thrones", players=players, modules=modules), Luck(str(seed)))


def play(match, players):
    """Plays to the end, and counts the events of each kind."""
    events = Counter()
    while not match.ending:
        question = match.questions[0]
        outcome = match.answer(question.id, next_answer(players[question.seat], match, question))
        events.update(told.event.kind for told in outcome.told)
    return events


def test_it_is_offered_as_standard():
    assert bots("thrones")["standard"] is StandardBot


@pytest.mark.parametrize(("players", "modules"), [(3, ()), (4, ()), (5, ("tides-of-battle",)), (6, ())])
@pytest.mark.slow
def test_a_table_of_them_fights_a_game_to_its_end(players, modules):
    match = start(1, players, modules)
    events = play(match, {seat: Unguarded(seat) for seat in match.rules.seat_ids})
    assert events["thrones.attacked"] >= players
    assert events["thrones.mustered"] >= players


@pytest.mark.parametrize(
    ("scenario", "players", "expected"),
    [
        ("a-dance-with-dragons", 6, ["attacked"]),
        ("a-feast-for-crows", 4, ["scored"]),
        ("mother-of-dragons", 6, ["vassals-claimed", "attacked"]),
        ("mother-of-dragons-essos", 4, ["loyalty-collected", "borrowed"]),
    ],
)
@pytest.mark.slow
def test_a_table_of_them_plays_out_each_scenario(scenario, players, expected):
    match = Match.start(set_up("thrones", scenario, players), Luck("1"))
    events = play(match, {seat: Unguarded(seat) for seat in match.rules.seat_ids})
    assert set(expected) <= {kind.partition(".")[2] for kind in events}


@pytest.mark.parametrize("place", range(6))
def test_it_beats_five_random_players(place):
    match = start(place)
    challenger = match.rules.seat_ids[place]
    play(match, {seat: RandomBot(seat) for seat in match.rules.seat_ids} | {challenger: Unguarded(place)})
    assert match.ending.winners == (challenger,)


def test_its_answers_do_not_change_with_secrets():
    match = start(2, modules=("tides-of-battle",))
    for number in range(200):
        question = match.questions[0]
        imagined = match.imagine(question.seat, number)
        twin = next(other for other in imagined.questions if other.id == question.id)
        answer = next_answer(StandardBot(number), match, question)
        assert imagined.digest() != match.digest()
        assert next_answer(StandardBot(number), imagined, twin) == answer
        match.answer(question.id, answer)


@pytest.mark.slow
def test_a_game_does_not_depend_on_the_hash_seed(pytestconfig):
    def digest(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-m", __name__]
        return subprocess.check_output(command, cwd=pytestconfig.rootpath, env=environment, text=True)

    assert digest("1") == digest("2") != ""


def table_with(module):
    return Table(modules=[module.name], offer=offering(THRONES, module))


def feast_table(adviser=None):
    module = Module("feast", "Feast")

    @module.question("What does {house} serve?", "T.round.1")
    def dish(game, house):
        return OneOf(["bread", "boar"])

    @module.step()
    async def feast(game):
        await dish(game, "stark")

    @module.adds_field(bid)
    def toast(game, house, stake):
        return Field("toast", yes_or_no(), lambda toasted: None)

    if adviser:
        module.register(ADVISERS, {dish.name: adviser})
    return table_with(module), feast


@pytest.mark.parametrize(
    ("adviser", "served"),
    [
        pytest.param(None, "bread", id="no adviser"),
        pytest.param(lambda council, form: "boar", "boar", id="the module's adviser"),
        pytest.param(lambda council, form: "swan", "bread", id="illegal advice"),
    ],
)
def test_a_modules_question_takes_its_advice_or_the_default(adviser, served):
    table, feast = feast_table(adviser)
    table.run(feast())
    assert next_answer(StandardBot(0), table.match, table.question("stark")) == served


def test_it_still_bids_when_a_module_adds_a_field():
    table, _ = feast_table()
    table.run(auction("kings-court"))
    assert next_answer(StandardBot(0), table.match, table.question("stark"))["answer"] > 0


def test_it_marches_for_a_vassal_and_spares_its_liege():
    module = Module("fealty", "Fealty")
    module.changes(SEAT_OF)(lambda game, actor: "stark" if actor == "lannister" else None)
    table = table_with(module)
    table.put("lannister", "stoney-sept", "knight", "knight", order="march")
    table.put("stark", "riverrun", "footman")
    table.put("tyrell", "harrenhal", "footman")
    table.run(march_turn("lannister"))
    march = next_answer(StandardBot(0), table.match, table.question("lannister"))
    assert "harrenhal" in [move["to"] for move in march["moves"]]


if __name__ == "__main__":
    game = start(3)
    play(game, {seat: StandardBot(seat) for seat in game.rules.seat_ids})
    print(game.digest())
