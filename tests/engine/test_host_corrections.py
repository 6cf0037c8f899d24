"""A host corrects the position, or play goes back. The toy game has no code for either."""

from random import Random

import msgspec
import pytest

from moothall.engine import Data, Module, Public, Refusal, by_default
from moothall.engine.checks import check_match
from moothall.engine.corrections import Amendment, Change, correctable
from moothall.engine.forms import random_answer
from moothall.engine.records import make_record, verify
from moothall.engine.restarts import between_steps
from tests.engine.toy import answer, asked, awaited, bid, gift, heard, play_out, state, whole_game


def purse(seat, coins):
    return {"correction": "toy.purses", "answer": {"which": seat.title(), "how": coins}}


def amendment(match):
    return Amendment(between_steps(match.rules, match.driver.checkpoint).game)


def test_a_correction_is_told_to_all_and_keeps_the_moves_that_still_fit():
    match = whole_game()
    gift(match, "cat", "ann", 1)
    answer(match, "ann", 4), answer(match, "bob", 5)
    open_all_along = asked(match, "cat").id
    outcome = match.correct({"changes": [purse("bob", 2)]})
    assert heard(match, outcome, "ann") == ["The host corrects the position. Purses: Bob 2 (was 5)."]
    assert "no longer fits" in heard(match, outcome, "bob")[1]
    assert state(match).purses == {"ann": 6, "bob": 2, "cat": 4}
    assert (awaited(match), asked(match, "cat").id) == (["bob", "cat"], open_all_along)
    check_match(match, "bob")


def test_only_public_fields_are_offered():
    assert list(amendment(whole_game()).corrections) == ["toy.round", "toy.purses", "toy.prizes"]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({}, "Nothing has been changed"),
        ([], "wrong shape"),
        ({"changes": [purse("bob", -1)]}, "from 0 to 30"),
        ({"changes": [purse("bob", 1), {"correction": "toy.deck", "answer": {}}]}, "no such correction"),
        ({"position": {"toy": 1}}, "does not fit these rules"),
    ],
)
def test_a_refused_correction_changes_nothing(changes, why):
    match = whole_game()
    before = match.save()
    with pytest.raises(Refusal, match=why):
        match.correct(changes)
    assert match.save() == before


@pytest.mark.rule("P.46")
def test_neither_a_rewind_nor_a_correction_gives_new_dice_and_the_record_verifies():
    match = whole_game()
    start, outcomes = match.save(), [match.opening]

    def auction():
        outcomes.extend(answer(match, seat, coins) for seat, coins in (("ann", 1), ("bob", 1), ("cat", 0)))
        return outcomes[-1].draws

    first = auction()
    outcomes.append(match.correct({"changes": [purse("cat", 9)]}))
    assert (outcomes[-1].draws, awaited(match)) == (first, ["ann"])
    outcomes.append(match.take_back("", start, past_reveals=True))
    assert "by agreement" in heard(match, outcomes[-1])[0]
    assert auction() == first != []
    entries = [outcome.entry(match.rules.words) for outcome in outcomes + play_out(match)]
    assert verify(make_record(match, entries), match.rules) == (None, None)


def test_going_back_keeps_instructions_and_the_ids_of_questions_that_never_closed():
    habits = Module("habits", "Habits")
    habits.instruction("later", "Later", {bid: by_default})
    match = whole_game(habits)
    start, ids = match.save(), [question.id for question in match.questions]
    answer(match, "ann", 1)
    match.act("bob", "habits.later", True)
    match.take_back("ann", start)
    assert match.view("bob").instructions()[0].setting is True
    assert [question.id in ids for question in match.questions] == [False, True, True]


class Stall(Data):
    keeper: str
    rent: int
    open: bool = True
    wares: list[str] = []


class Market(Data):
    stalls: Public[list[Stall]] = []
    debts: Public[dict[str, dict[str, int]]] = {}
    partners: Public[list[tuple[str, str]]] = []
    warden: Public[str | None] = None
    queue: Public[list[str]] = []


def test_any_shape_of_state_can_be_corrected_and_stays_of_its_type():
    market = Module("market", "Market", state=Market)
    correctable(market, "warden", "The Warden", values="seat")
    working, random = amendment(whole_game(market)), Random(1)
    names = [name for name in working.corrections if name.startswith("market.")]
    for name in names * 25:
        form, before = working.form(name), msgspec.json.encode(working.game.root)
        form.check(form.default())
        working.make(Change(name, random_answer(form, random.random)))
        after = msgspec.json.encode(working.game.root)
        assert working.game.rules.decode(after) == working.game.root
        assert after != before or "(was " in working.said[-1]
    assert not any(mark in said for said in working.said for mark in "[{'_")
    assert working.said[3].startswith("The Warden: ")
