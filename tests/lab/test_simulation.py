import pytest

from moothall.bots import Bot
from moothall.engine import SCENE, Event, Module, set_up
from moothall.engine.forms import yes_or_no
from moothall.engine.records import Verdict, read_record, verify
from moothall.lab import Plan, games, play_game, simulate
from tests.engine.toy import FOLK, ROUNDS, bid, income, rules_with, tidy


class Miser(Bot):
    def answer(self, question, lookout):
        return question.form.default()


class Plunger(Bot):
    """Spends all that its view shows, in the last round."""

    def answer(self, question, lookout):
        seen = lookout.view().state()["toy"]
        last_bid = question.kind is bid and seen["round"] == ROUNDS
        return seen["purses"][question.seat] if last_bid else question.form.default()


def test_a_summary_counts_decisions_wins_and_kinds():
    summary = simulate(rules_with(), Plan(Miser, check=True), range(2))
    assert (summary.games, summary.finished, summary.decisions) == (2, 2, 24)
    assert summary.wins == {"ann": 2, "bob": 0, "cat": 0}
    assert (summary.questions, summary.events) == ({"toy.bid": 18, "toy.tie-break": 6}, {"toy.said": 12})


def test_the_challenger_plays_each_seat_in_turn_and_self_answers_are_not_decisions():
    summary = simulate(rules_with(), Plan(Miser, Plunger), range(6))
    assert (summary.challenger_wins, summary.wins) == (6, dict.fromkeys(FOLK, 2))
    assert summary.decisions == 6 * 11


def test_a_seed_gives_the_same_game_alone_as_in_a_run():
    rules, digests = rules_with(), []
    simulate(rules, Plan(), range(5, 8), each=lambda played: digests.append(played.digest))
    assert len(set(digests)) == 3
    assert play_game(rules, Plan(), 6).digest == digests[1]


def test_saved_records_verify(tmp_path):
    rules = rules_with()
    simulate(rules, Plan(save=tmp_path), range(2))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["toy-0.json", "toy-1.json"]
    assert verify(read_record((tmp_path / "toy-1.json").read_bytes()), rules) == Verdict(None, None)


def test_a_game_that_goes_idle_has_stalled():
    module = Module("idle", "Idle")
    module.remove(tidy)
    summary = simulate(rules_with(module), Plan(), range(3, 5))
    assert (summary.finished, [played.seed for played in summary.failed]) == (0, [3, 4])
    assert "Nobody is being asked" in summary.failed[0].fault


def test_a_game_that_never_ends_has_stalled(monkeypatch):
    monkeypatch.setattr(games, "MOST_DECISIONS", 5)
    assert "not ended after 5 decisions" in play_game(rules_with(), Plan(), 1).fault


def bad_event(module):
    @module.event("{missing}")
    class Garbled(Event, frozen=True):
        pass

    module.step(before=income)(lambda game: game.announce(Garbled()))


def bad_prompt(module):
    question = module.question("{missing}", "X.1")(lambda game, seat: yes_or_no())

    @module.step(before=income)
    async def ask(game):
        await question(game, "bob")


def bad_scene(module):
    module.on(SCENE)(lambda game, scene, seats: {}["missing"])


@pytest.mark.parametrize("spoil", [bad_event, bad_prompt, bad_scene])
def test_words_are_made_only_when_read_and_the_check_reads_them_all(spoil):
    spoil(module := Module("garbled", "Garbled"))
    assert play_game(rules_with(module), Plan(), 1).fault == ""
    assert play_game(rules_with(module), Plan(check=True), 1).fault == "KeyError: 'missing'"


@pytest.mark.parametrize("modules", [[], ["tides-of-battle"]], ids=["base", "tides"])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_thrones_passes_every_check_and_is_not_changed_by_it(players, modules):
    rules, seed = set_up("thrones", players=players, modules=modules), players + 10 * len(modules)
    checked = play_game(rules, Plan(check=True), seed)
    assert checked.traceback == ""
    assert checked.digest == play_game(rules, Plan(), seed).digest
    assert any(kind.startswith("tides-of-battle.") for kind in checked.events) == bool(modules)
