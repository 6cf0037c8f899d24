"""A position is a checkpoint plus the inputs since: saving, copying, failing and taking back."""

import pytest

from moothall.engine import INVARIANTS, Closed, FaultyModule, Module, Refusal, driver
from moothall.engine.checks import Broken, check_match
from moothall.engine.forms import Amount
from tests.engine.toy import (
    FOLK,
    answer,
    asked,
    auction,
    awaited,
    bid,
    fair,
    gift,
    heard,
    only,
    play_out,
    reloaded,
    say,
    state,
    versions,
    whole_game,
    with_step,
)


@pytest.mark.parametrize("twin", [reloaded, lambda match: match.copy()], ids=["load", "copy"])
def test_a_twin_made_at_any_point_plays_on_the_same_and_apart(twin):
    match = whole_game()
    while questions := match.questions:
        match.act("ann", "toy.write", "Hello")
        saved, other = match.save(), twin(match)
        assert (other.save(), other.opening) == (saved, None)
        move = (questions[0].id, 1 if questions[0].kind is bid else "cat")
        entry = other.answer(*move).entry(match.rules.words)
        assert match.save() == saved
        assert match.answer(*move).entry(match.rules.words) == entry
        assert match.save() == other.save()
    assert twin(match).ending == match.ending


def test_only_the_current_step_is_kept_and_run_again():
    runs = []

    async def counted(game, number):
        runs.append(number)
        await bid(game, "ann")

    module = Module("extra", "Extra")
    step = module.step()(counted)
    match = only(step(1), step(2), modules=[module])
    answer(match, "ann", 1)
    reloaded(match)
    assert (runs, match.driver.inputs) == ([1, 2, 2], [])


@pytest.mark.parametrize("error", [KeyError("oops"), Refusal("No {braces} here.")], ids=["raises", "refuses"])
@pytest.mark.parametrize("later", [False, True], ids=["in this step", "in a later step"])
def test_a_rule_that_fails_leaves_the_match_unchanged(error, later):
    module = Module("extra", "Extra")

    @module.step()
    def fail(game):
        fair(game).purses["ann"] = 99
        say(game, game.dice.roll(6, "lost"))
        raise error

    async def risky(game):
        await bid(game, "bob")
        if await bid(game, "ann"):
            game.next(fail(), auction()) if later else fail.run(game)

    match = with_step(risky, module)
    answer(match, "bob", 1)
    saved, digest = match.save(), match.digest()
    with pytest.raises(type(error)):
        answer(match, "ann", 1)
    assert (match.save(), match.digest()) == (saved, digest)
    outcome = match.answer("ann-1", 0)
    assert (outcome.told, outcome.draws, outcome.revealed) == ([], [], False)


def test_a_plain_function_cannot_smuggle_in_a_question():
    with pytest.raises(FaultyModule, match="must be an async def"):
        with_step(lambda game: bid(game, "ann"))


def test_steps_that_go_round_for_ever_are_stopped(monkeypatch):
    monkeypatch.setattr(driver, "MOST_STEPS_UNASKED", 50)
    with pytest.raises(RuntimeError, match="without asking anybody"):
        with_step(lambda game: game.next(game.rules.steps["extra.<lambda>"]()))


def test_the_check_reports_a_broken_invariant():
    module = Module("extra", "Extra")
    module.on(INVARIANTS)(lambda game, faults: faults.append("The sky fell."))
    with pytest.raises(Broken, match="The sky fell"):
        check_match(whole_game(module), "ann")


def test_the_check_reports_an_illegal_default():
    class Wrong(Amount):
        def default(self):
            return 9

    module = Module("extra", "Extra")
    module.act("Odd", lambda game, seat: Wrong(0, 1))(lambda game, seat, _: None)
    with pytest.raises(Broken, match=r"default of .* is refused: The amount must be from 0 to 1"):
        check_match(whole_game(module), "ann")


def test_the_check_reports_a_rule_that_remembers_outside_the_state():
    runs = []

    async def forgetful(game):
        runs.append(1)
        fair(game).round = len(runs)
        await bid(game, "ann")

    with pytest.raises(Broken, match="Saving and loading changed the position"):
        check_match(with_step(forgetful), "ann")


def test_taking_back_restores_the_position_but_no_version_nor_the_takers_id():
    match = only(auction())
    answer(match, "ann", 1)
    earlier, digest = match.save(), match.digest()
    answer(match, "bob", 2)
    match.act("ann", "toy.write", "Hello")
    gift(match, "ann", "cat", 1)
    before = versions(match)
    outcome = match.take_back("bob", earlier)
    assert heard(match, outcome) == ["Bob takes back the last move."]
    assert versions(match) == {seat: version + 1 for seat, version in before.items()}
    match = reloaded(match)
    assert (match.opening, match.digest(), awaited(match)) == (None, digest, ["bob", "cat"])
    assert [asked(match, seat).id for seat in FOLK] == ["ann-1", "bob-2", "cat-1"]
    with pytest.raises(Closed):
        match.answer("bob-1", 0)


def test_taking_back_crosses_the_end_of_a_step():
    async def ask(game):
        fair(game).purses["ann"] -= await bid(game, "ann")
        game.next(auction())

    match = with_step(ask)
    earlier = match.save()
    answer(match, "ann", 2)
    match.take_back("ann", earlier)
    assert (awaited(match), state(match).purses["ann"], asked(match, "ann").id) == (["ann"], 3, "ann-3")


def test_taking_back_stops_at_a_reveal_and_a_rewind_meets_the_same_dice():
    match = only(auction(), auction())
    earlier = match.save()
    first = [answer(match, seat, 1) for seat in FOLK][-1]
    saved = match.save()
    with pytest.raises(Refusal, match="rolled or revealed"):
        reloaded(match).take_back("ann", earlier)
    gift(match, "ann", "bob", 1)
    match.take_back("ann", saved)
    match.take_back("ann", earlier, past_reveals=True)
    assert [answer(match, seat, 2) for seat in FOLK][-1].draws == first.draws


def test_only_an_earlier_position_of_a_running_game_can_be_returned_to():
    match = whole_game()
    earlier, ahead = match.save(), match.copy()
    answer(ahead, "ann", 1)
    for saved in (earlier, ahead.save()):
        with pytest.raises(Refusal, match="not an earlier position"):
            match.take_back("ann", saved)
    with pytest.raises(Refusal, match="not an earlier position"):
        ahead.take_back("ann", whole_game(seed="another").save())
    play_out(match)
    with pytest.raises(Refusal, match="has ended"):
        match.take_back("ann", earlier, past_reveals=True)
