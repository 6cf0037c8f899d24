"""Verifying a record names the first thing that was altered."""

import json

import msgspec
import pytest

from moothall.engine import Module, Unreadable, records
from moothall.engine.records import Verdict, make_record, read_record, verify
from tests.engine.toy import (
    FOLK,
    answer,
    auction,
    gift,
    play_out,
    reloaded,
    rules_with,
    say,
    whole_game,
)

RULES = rules_with()


def stored(match, outcomes):
    entries = [outcome.entry(match.rules.words) for outcome in outcomes]
    return json.loads(msgspec.json.encode(make_record(match, entries)))


@pytest.fixture
def record():
    """Entries 1 to 3 are bids, 4 a gift, 5 takes it back, 6 a letter and 7 the tie-break."""
    match = whole_game()
    outcomes = [match.opening, *(answer(match, seat, 1) for seat in FOLK)]
    earlier = match.save()
    outcomes += [gift(match, "ann", "bob", 1), match.take_back("ann", earlier)]
    outcomes += [match.act("ann", "toy.write", "Þökk"), answer(match, "ann", "cat")]
    outcomes += [answer(match, "ann", 1), answer(match, "bob", 0), answer(match, "cat", 0, dice=[17])]
    return stored(match, outcomes + play_out(match))


def verdict(record, rules=RULES, resealed=False):
    read = read_record(json.dumps(record).encode())
    if resealed:
        read.seals = records._seals(read)
    return verify(read, rules)


def alter(record, path, value):
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    for part in parents:
        record = record[part]
    if value is ...:
        del record[last]
    else:
        record[last] = value


def test_an_untouched_record_is_sound(record):
    assert verdict(record) == Verdict(None, None)


@pytest.mark.parametrize("resealed", [False, True])
@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("luck.secret", "another", "The dice secret does not match the commitment"),
        ("commitment", "0" * 64, "The dice secret does not match the commitment"),
        ("entries.3.draws.0.result", [1], "Entry 3: the draw for 1/auction is not what the secret gives"),
        ("entries.3.draws.0.size", 0, "Entry 3: the draw for 1/auction"),
        ("entries.0.draws.0.size", 10**9, "Entry 0: the draw for 0/deck"),
        ("entries.3.draws.0.entered", True, "Entry 3: the dice marked as entered"),
        ("entries.10.draws.0.result", [18], "Entry 10: the dice marked as entered"),
        ("entries.3.draws", [], "Entry 3: the record's draws"),
        ("entries.3.revealed", False, "Entry 3: the record's draws and reveals"),
        ("entries.2.input.answer", 99, "Entry 2: the move is refused. The amount must be from 0 to 5"),
        ("entries.2.input.question", "bob-9", "Entry 2: the move is refused"),
        ("entries.2.input.seat", "cat", "Entry 2: the move is not for the seat"),
        ("entries.2.input", None, "Entry 2: it holds no move"),
        ("entries.5.input.answer", 7, "Entry 5: the move is refused"),
        ("entries.5.input.answer", [], "Entry 5: the move is refused"),
        ("entries.7.input.answer", "bob", 'Entry 7: the record has "Cat wins'),
        ("entries.6.lines.0.audience", None, "Entry 6: the facts stored with"),
        ("entries.4.lines", [], "Entry 4: the record has 0 events"),
        ("entries.0", ..., "Entry 0: "),
        ("entries.7", ..., "Entry 7: the move is refused"),
        ("ending.winners", [], "The ending is not the one"),
    ],
)
def test_an_alteration_is_named_even_if_the_record_is_sealed_again(record, path, value, named, resealed):
    alter(record, path, value)
    assert verdict(record, resealed=resealed).difference.startswith(named)


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("entries.2.input.answer", 2, "Entry 2: it does not match its seal"),
        ("entries.2.input.by", "bot", "Entry 2: it does not match its seal"),
        ("entries.4.lines.0.text", "Ann gives nothing", "Entry 4: it does not match its seal"),
        ("luck.phrases", ["late"], "The set-up does not match its seal"),
        ("setup.players", 2, "The set-up does not match its seal"),
        ("rules_versions.toy", 0, "The set-up does not match its seal"),
        ("seals", [], "The set-up does not match its seal"),
    ],
)
def test_the_seals_name_what_a_replay_would_find_late_or_never(record, path, value, named):
    alter(record, path, value)
    assert verdict(record).difference.startswith(named)


def test_the_earliest_of_several_alterations_is_named(record):
    alter(record, "entries.10.draws.0.result", [18])
    alter(record, "entries.7.input.answer", "bob")
    alter(record, "entries.4.lines.0.text", "Ann gives nothing")
    assert verdict(record).difference.startswith("Entry 4")


def test_a_record_cut_short_says_where(record):
    del record["entries"][8:]
    assert verdict(record).difference == "Entries are missing from number 8 on."


def test_under_other_rules_only_the_dice_and_the_history_are_checked(record):
    newer = rules_with(Module("extra", "Extra", rules_version=2))
    assert verdict(record, newer) == Verdict(None, "It was played under another version of the rules.")
    assert "not installed" in verdict(record, None).unreplayed
    alter(record, "entries.7.input.answer", "bob")
    assert verdict(record, newer).difference.startswith("Entry 7")
    alter(record, "entries.3.draws.0.result", [1])
    assert verdict(record, newer, resealed=True).difference.startswith("Entry 3")


def test_a_game_that_was_corrected_in_play_has_a_sound_record():
    def greeting(text):
        module = Module("greeting", "Greeting")

        @module.step(instead_of=auction)
        async def greet(game):
            say(game, f"{text} {game.dice.roll(6, 'greeting')}")
            await auction.run(game)

        return module

    match = whole_game(greeting("helo"))
    outcomes = [match.opening, answer(match, "ann", 1)]
    match = reloaded(match, rules_with(greeting("hello")))
    record = stored(match, [*outcomes, match.opening, *play_out(match)])
    assert verdict(record, match.rules) == Verdict(None, "It was played under another version of the rules.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_record_saved_again_by_an_editor_is_still_sound(record, encoding):
    text = json.dumps(record, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert verify(read_record(text.encode(encoding)), RULES) == Verdict(None, None)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a Moothall record"),
        (b"[1]", "not a Moothall record"),
        (b"\x89PNG", "not a Moothall record"),
        (b"[" * 99999, "not a Moothall record"),
        (b'{"format": "moothall-record/1"}', "damaged.*missing required field `setup`"),
        (b'{"format": "moothall-record/2"}', "needs a newer Moothall"),
    ],
    ids=list("abcdef"),
)
def test_what_is_not_a_record_is_refused(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_record(data)
