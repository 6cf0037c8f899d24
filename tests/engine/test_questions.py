"""Open, sealed and self-answering questions, and what modules may do to them."""

import pytest

from moothall.engine import SEAT_OF, Closed, Field, First, Module, Refusal, sealed
from moothall.engine.checks import check_match
from moothall.engine.forms import Amount, OneOf
from tests.engine.toy import (
    FOLK,
    answer,
    asked,
    auction,
    awaited,
    bid,
    fair,
    heard,
    only,
    reloaded,
    say,
    state,
    versions,
    with_step,
)


def test_a_question_says_who_is_asked_what_and_by_which_rule():
    question = asked(only(auction()), "bob")
    assert (question.id, question.seat, question.kind.rule) == ("bob-1", "bob", "F.1")
    assert (question.prompt, question.form.default()) == ("What does Bob bid?", 0)


def test_a_seat_may_answer_for_another_actor():
    module = Module("regent", "Regent")
    module.changes(SEAT_OF)(lambda game, actor: "ann" if actor == "cat" else None)
    match = only(auction(), modules=[module])
    assert [(q.id, q.actor) for q in match.view("ann").questions] == [("ann-1", "ann"), ("ann-2", "cat")]
    match.answer("ann-2", 2)
    assert awaited(reloaded(match)) == ["ann", "bob"]


def test_a_sealed_answer_can_be_replaced_until_the_last_is_in():
    match = only(auction())
    assert not match.answer("ann-1", 1).revealed
    assert match.answer("ann-1", 1) is None
    match.answer("ann-1", 3)
    match.answer("bob-1", 2)
    assert [question.reply for question in match.view("ann").sealed] == [3]
    assert heard(match, match.answer("cat-1", 0))[0].startswith("Bids [3, 2, 0]")
    with pytest.raises(Closed):
        match.answer("ann-1", 0)


def test_a_refusal_names_the_rule_and_the_cause_and_changes_nothing():
    match = only(auction())
    answer(match, "ann", 1)
    saved = match.save()
    with pytest.raises(Refusal) as refused:
        answer(match, "ann", 4)
    assert str(refused.value) == "The amount must be from 0 to 3. (F.1)"
    assert match.save() == saved


async def sealed_bids(game):
    say(game, await sealed(game, [bid(game, seat) for seat in FOLK]))


def test_those_who_answer_first_are_asked_one_by_one_and_revealed_with_the_rest():
    module = Module("herald", "Herald")
    module.asks_first(bid)(lambda game, actors: [First("ann"), First("bob")])
    match = with_step(sealed_bids, module)
    assert awaited(match) == ["ann"]
    first = answer(match, "ann", 1)
    assert (awaited(match), first.told, first.revealed) == (["bob"], [], False)
    with pytest.raises(Closed):
        match.answer("ann-1", 2)
    answer(match, "bob", 2)
    last = answer(match, "cat", 3)
    assert (heard(match, last), last.revealed) == (["{'ann': 1, 'bob': 2, 'cat': 3}"], True)


def test_an_actor_cannot_have_two_sealed_questions():
    async def twice(game):
        await sealed(game, [bid(game, "ann"), bid(game, "ann")])

    with pytest.raises(ValueError, match="two sealed questions"):
        with_step(twice)


def test_a_question_with_one_answer_answers_itself_in_the_log_and_takes_no_id():
    async def penniless(game):
        fair(game).purses["ann"] = 0
        say(game, await bid(game, "ann"))
        fair(game).purses["ann"] = 1
        await bid(game, "ann")

    match = with_step(penniless)
    assert heard(match, match.opening) == ["Ann has no choice in bidding (0).", "0"]
    assert asked(match, "ann").id == "ann-1"


def test_a_private_question_is_asked_even_with_one_answer():
    module = Module("extra", "Extra")
    pick = module.question("Which?", "X.1", private=True)(lambda game, seat: OneOf(["card-1"]))

    async def ask(game):
        await pick(game, "ann")

    match = with_step(ask, module)
    assert (awaited(match), match.opening.told) == (["ann"], [])


def boasting():
    module = Module("boast", "Boast")

    @module.adds_field(bid)
    def boast(game, seat):
        if seat == "ann":
            return Field("boast", Amount(0, 9, "Boast", usual=5), lambda size: say(game, f"boast {size}"))
        return None

    return module


@pytest.mark.parametrize(("given", "size"), [({"answer": 2, "boast": 7}, 7), ({"answer": 2}, 5), (2, 5)])
def test_a_module_adds_a_field_that_the_rule_never_sees(given, size):
    match = only(auction(), modules=[boasting()])
    assert asked(match, "ann").form.default() == {"answer": 0, "boast": 5}
    answer(match, "ann", given)
    assert answer(match, "ann", {"boast": size, "answer": 2}) is None
    (own,) = match.view("ann").sealed
    assert own.form.say(own.reply, match.rules.words) == f"2, boast: {size}"
    assert match.driver.game.sealed_answer(bid, "ann") == 2
    check_match(match, "ann")
    answer(match, "bob", 0)
    assert heard(match, answer(match, "cat", 0))[0] == f"Boast {size}"
    assert state(match).purses["ann"] == 1


@pytest.mark.parametrize("openly", [False, True])
def test_a_module_makes_one_actor_answer_first(openly):
    module = Module("herald", "Herald")
    module.asks_first(bid)(lambda game, actors: [First("cat", openly)])
    match = only(auction(), modules=[module])
    assert awaited(match) == ["cat"]
    outcome = answer(match, "cat", 2)
    assert (heard(match, outcome), outcome.revealed) == (["Cat answers openly: 2."] * openly, openly)
    assert awaited(match) == ["ann", "bob"]


def test_only_the_first_sealing_of_an_answer_shows_to_others():
    match = only(auction())
    answer(match, "ann", 1)
    assert versions(match) == {"all": 2, "ann": 2, "bob": 2, "cat": 2}
    answer(match, "ann", 2)
    assert versions(match) == {"all": 2, "ann": 3, "bob": 2, "cat": 2}


def test_changing_an_answer_afterwards_does_not_reach_the_stored_input():
    class Keeps(OneOf):
        def check(self, answer):
            return answer

    module = Module("extra", "Extra")
    pick = module.question("Which?", "X.1")(lambda game, seat: Keeps([["a"], ["b"]]))

    async def spoil(game):
        (picked := await pick(game, "ann")).append("spoiled")
        say(game, picked)
        await bid(game, "ann")

    match, given = with_step(spoil, module), ["a"]
    outcome = answer(match, "ann", given)
    given.append("changed")
    assert outcome.input.answer == ["a"]
    assert reloaded(reloaded(match)).opening is None
