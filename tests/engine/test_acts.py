"""Acts, when idle and in mid-step."""

import pytest

from moothall.engine import Closed, FaultyModule, First, Module, Refusal
from moothall.engine.checks import Broken, check_match
from moothall.engine.forms import Amount, yes_or_no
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
    state,
    versions,
    whole_game,
)


@pytest.fixture(params=["kept in memory", "loaded before each move"])
def carried(request):
    """A server loads the match for every move, and must give the same ids as one that never did."""
    return reloaded if "loaded" in request.param else lambda match: match


def with_act(do, *steps):
    module = Module("extra", "Extra")
    act = module.act("Do it", lambda game, seat: yes_or_no())(do)
    return only(*steps, modules=[module]), act.name


def test_an_empty_agenda_is_idle_and_an_act_there_ends_in_a_checkpoint():
    match = only()
    assert (match.ending, match.questions) == (None, [])
    gift(match, "ann", "bob", 2)
    assert match.driver.inputs == []
    assert state(reloaded(match)).purses == {"ann": 1, "bob": 5, "cat": 3}


def test_an_act_may_queue_a_step_which_waits_for_the_current_one():
    match, act = with_act(lambda game, seat, _: game.next(auction()))
    match.act("ann", act, True)
    assert awaited(match) == list(FOLK)
    answer(match, "ann", 1)
    match.act("ann", act, True)
    assert awaited(match) == ["bob", "cat"]
    play_out(match)
    assert len(state(match).prizes) == 2


@pytest.mark.parametrize("steps", [(), (auction(),)])
def test_an_act_may_end_the_game_and_everyone_sees_that(steps):
    match, act = with_act(lambda game, seat, _: game.finish([seat], "Conceded."), *steps)
    before = match.version()
    match.act("cat", act, True)
    assert (reloaded(match).ending.winners, match.questions, match.version()) == (("cat",), [], before + 1)


def test_the_check_reports_an_act_whose_effect_others_see_but_are_not_told_of():
    match, _ = with_act(lambda game, seat, _: fair(game).prizes.append(seat))

    def check_often():
        for seed in range(20):
            check_match(match, "ann", seed)

    with pytest.raises(Broken, match="must tell of it"):
        check_often()


def test_an_act_cannot_ask():
    async def haggle(game, seat, _):
        pass

    with pytest.raises(FaultyModule, match="acts never ask"):
        with_act(haggle)


def test_an_act_is_refused_unless_it_is_on_offer():
    match = only()
    gift(match, "ann", "bob", 3)
    assert [offered.act.name for offered in match.view("ann").acts()] == ["toy.write"]
    with pytest.raises(Refusal, match=r"cannot be done now. \(F.3\)"):
        gift(match, "ann", "bob", 1)
    for seat, act in (("dan", "toy.write"), ("ann", "toy.steal")):
        with pytest.raises(Refusal, match="no such act"):
            match.act(seat, act, "")


def test_nobody_acts_after_the_end():
    match = whole_game()
    play_out(match)
    assert match.view("ann").acts() == []
    with pytest.raises(Refusal):
        match.act("ann", "toy.write", "Well played")


def test_open_questions_are_built_again_and_keep_their_ids(carried):
    match = only(auction())
    gift(match, "ann", "bob", 2)
    assert [(q.id, q.form.most) for q in carried(match).questions] == [
        ("ann-1", 1),
        ("bob-1", 5),
        ("cat-1", 3),
    ]


def test_a_sealed_answer_that_still_fits_stands(carried):
    match = only(auction())
    answer(match, "ann", 1)
    gift(match := carried(match), "ann", "bob", 2)
    assert awaited(carried(match)) == ["bob", "cat"]


def test_a_sealed_answer_that_no_longer_fits_goes_back_under_its_id(carried):
    match = only(auction())
    answer(match, "ann", 3)
    before = versions(match)
    outcome = gift(match := carried(match), "ann", "bob", 1)
    assert heard(match, outcome, "bob") == ["Ann gives 1 to bob"]
    assert heard(match, outcome, "ann")[1].endswith("given again. The amount must be from 0 to 2.")
    assert [question.id for question in carried(match).view("ann").questions] == ["ann-1"]
    assert versions(match) == {seat: version + 1 for seat, version in before.items()}


def test_being_left_no_choice_looks_the_same_whatever_was_sealed():
    def seen_after(coins):
        match = only(auction())
        answer(match, "ann", coins)
        outcome = gift(match, "ann", "bob", 3)
        return heard(match, outcome, "ann", "bob"), versions(match), match.view("ann").sealed

    assert seen_after(0) == seen_after(2)
    assert seen_after(0)[0][-1] == "Ann has no choice in bidding (0)."


def test_a_question_that_answered_itself_reopens_under_a_new_id(carried):
    match = only(auction())
    gift(match, "ann", "bob", 3)
    with pytest.raises(Closed):
        (match := carried(match)).answer("ann-1", 0)
    gift(match, "bob", "ann", 1)
    assert (asked(carried(match), "ann").id, awaited(match)) == ("ann-2", list(FOLK))


def test_an_answer_of_an_earlier_wave_goes_back_under_a_new_id(carried):
    module = Module("herald", "Herald")
    module.asks_first(bid)(lambda game, actors: [First("cat")])
    match = only(auction(), modules=[module])
    answer(match, "cat", 3)
    gift(match := carried(match), "cat", "bob", 1)
    assert [question.id for question in carried(match).questions] == ["ann-1", "bob-1", "cat-2"]


def test_an_act_that_leaves_the_last_player_no_choice_moves_play_on():
    match = only(auction())
    answer(match, "ann", 2)
    answer(match, "bob", 1)
    assert gift(match, "cat", "bob", 3).revealed
    assert state(match).prizes == ["ann"]


def test_a_gift_during_a_tie_break_cannot_spend_what_was_bid(carried):
    match = only(auction())
    for seat in FOLK:
        answer(match, seat, 2)
    with pytest.raises(Refusal, match="from 1 to 1"):
        gift(match := carried(match), "bob", "cat", 3)
    gift(match, "bob", "cat", 1)
    check_match(match, "bob")
    (match := carried(match)).answer("ann-2", "bob")
    assert (state(match).purses, state(match).prizes) == ({"ann": 1, "bob": 0, "cat": 2}, ["bob"])


def test_an_act_can_leave_alone_what_its_seat_has_sealed():
    def spare(game, seat):
        return Amount(0, fair(game).purses[seat] - (game.sealed_answer(bid, seat) or 0))

    module = Module("alms", "Alms")
    act = module.act("Alms", spare)(lambda game, seat, coins: None)
    match = only(auction(), modules=[module])
    answer(match, "ann", 2)
    assert match.view("ann").acts()[-1].form.most == 1
    with pytest.raises(Refusal):
        match.act("ann", act.name, 2)
