"""Standing instructions answer like a player who is always there."""

import msgspec
import pytest

from moothall.engine import ASK, Field, Module, Refusal, as_set, by_default
from moothall.engine.checks import check_match
from moothall.engine.forms import Amount, yes_or_no
from moothall.engine.records import make_record, verify
from tests.engine.toy import (
    answer,
    awaited,
    bid,
    fair,
    heard,
    play_out,
    reloaded,
    say,
    state,
    tie_break,
    whole_game,
    with_step,
)

habits = Module("habits", "Habits")
habits.instruction("never-bid", "Never bid", {bid: by_default})
habits.instruction("next-bid", "My next bid", {bid: as_set}, form=lambda game, seat: Amount(0, 9), once=True)
habits.instruction(
    "own-ties", "Ties", {tie_break: lambda game, asked, _: "ann" if "ann" in asked.args[0] else ASK}
)
habits.instruction("peek", "Peek", {bid: lambda game, asked, _: 0 if fair(game).deck[0].value else 1})
habits.instruction("no-toast", "No toasts", waives=("toast",))


def follow(match):
    return list(match.follow_instructions())


def test_others_cannot_tell_an_instructed_answer_from_a_given_one():
    def seen_by_others(instruct):
        match, seen = whole_game(habits), []

        def note(outcome):
            for seats in ((), ("ann",), ("cat",)):
                view = match.view(*seats)
                questions = [question.id for question in view.questions]
                lines = heard(match, outcome, *seats)
                seen.append(
                    (lines, view.version, view.awaited, msgspec.to_builtins(view.game.root), questions)
                )

        if instruct:
            match.act("bob", "habits.never-bid", True)
        while not match.ending:
            note(next(match.follow_instructions()) if instruct else answer(match, "bob", 0))
            note(answer(match, "ann", 1))
            note(answer(match, "cat", 0))
        return seen

    assert seen_by_others(instruct=True) == seen_by_others(instruct=False)


def test_only_its_seat_is_told_and_an_imagined_match_drops_the_others():
    match = whole_game(habits)
    match.act("bob", "habits.never-bid", True)
    (outcome,) = follow(match)
    assert heard(match, outcome, "bob") == ["Your standing instruction “Never bid” answers for Bob."]
    assert [each.setting for each in match.view("bob").instructions()][:2] == [True, None]
    assert match.imagine("ann", 1).driver.game.root.instructions == {}
    for seat in ("ann", "bob"):
        check_match(match, seat)


def test_an_answer_in_advance_goes_first_and_is_spent():
    match = whole_game(habits)
    match.act("bob", "habits.never-bid", True)
    match.act("bob", "habits.next-bid", 4)
    match = reloaded(match)
    follow(match)
    answer(match, "ann", 0), answer(match, "cat", 0)
    assert state(match).prizes == ["bob"]
    assert [outcome.input.answer for outcome in follow(match)] == [0]


def test_the_player_is_asked_if_the_answer_is_illegal_or_the_instruction_withdrawn_or_silent():
    match = whole_game(habits)
    match.act("bob", "habits.next-bid", 9)
    match.act("cat", "habits.never-bid", True)
    match.act("cat", "habits.never-bid", None)
    match.act("ann", "habits.own-ties", True)
    assert follow(match) == []
    answer(match, "ann", 0), answer(match, "bob", 1), answer(match, "cat", 1)
    assert (follow(match), awaited(match)) == ([], ["ann"])
    with pytest.raises(Refusal, match="from 0 to 9"):
        match.act("bob", "habits.next-bid", 10)


def test_an_instruction_sees_no_more_than_its_seat():
    match = whole_game(habits)
    match.act("bob", "habits.peek", True)
    assert [outcome.input.answer for outcome in follow(match)] == [1]


def test_a_choice_added_by_a_module_is_asked_for_until_it_is_waived():
    feast = Module("feast", "Feast")
    feast.adds_field(bid)(lambda game, seat: Field("toast", yes_or_no(), lambda _: None))
    match = whole_game(habits, feast)
    match.act("bob", "habits.never-bid", True)
    assert follow(match) == []
    match.act("bob", "habits.no-toast", True)
    assert len(follow(match)) == 1


def test_a_rule_reads_and_spends_an_instruction():
    module = Module("traps", "Traps")
    trap = module.instruction("trap", "Trap", form=lambda game, seat: Amount(1, 3))

    async def spring(game):
        await bid(game, "ann")
        say(game, trap.setting(game, "bob"))
        trap.clear(game, "bob")

    match = with_step(spring, module)
    match.act("bob", "traps.trap", 2)
    assert heard(match, answer(match, "ann", 0)) == ["2"]
    assert match.view("bob").instructions()[0].setting is None


def test_a_record_verifies_unless_an_answer_is_falsely_put_down_to_an_instruction():
    match = whole_game(habits)
    outcomes = [match.opening, match.act("bob", "habits.next-bid", 2), *follow(match), *play_out(match)]
    entries = [outcome.entry(match.rules.words) for outcome in outcomes]
    assert verify(make_record(match, entries), match.rules) == (None, None)
    entries[3] = msgspec.structs.replace(
        entries[3], input=msgspec.structs.replace(entries[3].input, by="instruction")
    )
    assert "No standing instruction" in verify(make_record(match, entries), match.rules).difference
