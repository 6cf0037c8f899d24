"""The record of a whole game, and how anyone can verify it."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

import msgspec

from moothall.engine.dice import Draw, Luck, outcome
from moothall.engine.errors import BadSetup, Closed, Refusal, Unreadable
from moothall.engine.events import Line
from moothall.engine.inputs import Entry, Input, Outcome
from moothall.engine.letters import with_stand_ins, withheld, without_letters
from moothall.engine.match import Match
from moothall.engine.notices import Corrected, RulesCorrected
from moothall.engine.play import Ending
from moothall.engine.ruleset import RuleSet, Setup
from moothall.engine.setups import rules_for
from moothall.engine.state import Data

FORMAT = "moothall-record/1"


class Record(Data):
    """`seals` chain a hash through the set-up, each entry and the ending, to name the first one altered."""

    format: str
    setup: Setup
    rules_versions: dict[str, int]
    commitment: str
    luck: Luck
    entries: list[Entry]
    seals: list[str]
    ending: Ending | None


class Verdict(NamedTuple):
    """`difference` is the first thing found altered. `unreplayed` says why the moves were not replayed."""

    difference: str | None
    unreplayed: str | None = None


class _Difference(NamedTuple):
    """`place` is an entry's number: the set-up comes before the first, and the ending after the last."""

    place: int
    what: str


def rules_versions(rules: RuleSet) -> dict[str, int]:
    return {module.name: module.rules_version for module in rules.modules}


def make_record(
    match: Match, entries: Iterable[Entry], versions: dict[str, int] | None = None, salt: bytes = b""
) -> Record:
    """`versions` are those under which the game began, if that was before this run.

    Letters are hashed with a fresh salt, unless a secret one is given so that each copy comes out the same.
    """
    rules, luck = match.rules, match.luck
    versions = versions or rules_versions(rules)
    shown = list(without_letters(rules, entries, salt or secrets.token_bytes()))
    record = Record(FORMAT, rules.setup, versions, luck.commitment, luck, shown, [], match.ending)
    record.seals = _seals(record)
    return record


def read_record(data: bytes) -> Record:
    try:
        # An editor may have saved it again with a byte-order mark, or as UTF-16.
        text = data.decode(json.detect_encoding(data))
        raw = msgspec.json.decode(text)
        found = raw.get("format") if isinstance(raw, dict) else None
        if found != FORMAT:
            newer = isinstance(found, str) and found.startswith("moothall-record/")
            raise Unreadable(
                "This record needs a newer Moothall." if newer else "This is not a Moothall record."
            )
        return msgspec.convert(raw, Record)
    except msgspec.ValidationError as error:
        raise Unreadable(f"This record is damaged. {str(error)[:200]}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"This is not a Moothall record. {error}.") from None


def _canonical(value: object) -> bytes:
    return msgspec.json.encode(value, order="sorted")


def _seals(record: Record) -> list[str]:
    # Without its empty fields, so that adding one to Setup leaves old seals whole.
    setup = {name: value for name, value in msgspec.to_builtins(record.setup).items() if value}
    heading = (setup, record.rules_versions, record.commitment, record.luck.phrases)
    seal, seals = "", []
    for part in (heading, *record.entries, record.ending):
        seal = hashlib.sha256(seal.encode() + _canonical(part)).hexdigest()[:32]
        seals.append(seal)
    return seals


def verify(record: Record, rules: RuleSet | None = None) -> Verdict:
    """Whoever alters a record can seal it again, so only the dice and the replay are proof against that."""
    if record.luck.commitment != record.commitment:
        return Verdict("The dice secret does not match the commitment.")
    checks, unreplayed = [_dice_differences(record), _seal_differences(record)], None
    try:
        rules = rules or rules_for(record.setup)
    except BadSetup as error:
        unreplayed = f"It was played under rules that are not installed. {error}"
    else:
        if _corrected(record) or record.rules_versions != rules_versions(rules):
            unreplayed = "It was played under another version of the rules."
        else:
            checks.insert(1, _replay_differences(record, rules))
    found = [first for check in checks if (first := next(check, None))]
    return Verdict(min(found, key=lambda first: first.place).what if found else None, unreplayed)


def _corrected(record: Record) -> bool:
    return any(line.kind == RulesCorrected.kind for entry in record.entries for line in entry.lines)


def _dice_differences(record: Record) -> Iterator[_Difference]:
    key = record.luck.key
    for number, entry in enumerate(record.entries):
        for draw in entry.draws:
            if not (draw.entered or _fair(draw, key)):
                yield _in_entry(number, f"the draw for {draw.purpose} is not what the secret gives.")
        # A correction tells again of dice that an earlier move entered.
        if not any(line.kind in (RulesCorrected.kind, Corrected.kind) for line in entry.lines):
            entered = [draw.result for draw in entry.draws if draw.entered]
            if entered != [(face,) for face in (entry.input.dice if entry.input else ())]:
                yield _in_entry(number, "the dice marked as entered are not those that the move entered.")


def _fair(draw: Draw, key: bytes) -> bool:
    sized = draw.size == len(draw.result) if draw.method == "shuffle" else draw.size > 0
    return sized and draw.result == outcome(key, draw.purpose, draw.count, draw.method, draw.size)


def _in_entry(number: int, what: str) -> _Difference:
    return _Difference(number, f"Entry {number}: {what}")


def _seal_differences(record: Record) -> Iterator[_Difference]:
    count = len(record.entries)
    for place, (expected, stored) in enumerate(zip_longest(_seals(record), record.seals), -1):
        if stored == expected:
            continue
        if place < 0:
            yield _Difference(place, "The set-up does not match its seal.")
        elif place < count:
            yield _in_entry(place, "it does not match its seal.")
        elif len(record.seals) > count + 2:
            # Named ahead of the ending that the missing moves would have led to.
            yield _Difference(count - 1, f"Entries are missing from number {count} on.")
        else:
            yield _Difference(place, "The ending does not match its seal.")


def _replay_differences(record: Record, rules: RuleSet) -> Iterator[_Difference]:
    match = Match.start(rules, record.luck)
    inputs = [entry.input for entry in record.entries]
    returned_to = [given.answer for given in inputs if given and given.type == "back"]
    saves: dict[int, bytes] = {}
    for number, entry in enumerate(with_stand_ins(rules, record.entries)):
        try:
            replayed = play_again(match, entry.input, saves) if number else match.opening
        except (Refusal, Closed) as error:
            yield _in_entry(number, f"the move is refused. {error}")
            return
        if replayed is None:
            yield _in_entry(number, "it holds no move that changes anything.")
        elif difference := _entry_difference(entry, replayed.entry(rules.words)):
            yield _in_entry(number, difference)
        if match.position in returned_to:
            saves[match.position] = match.save()
    if match.ending != record.ending:
        yield _Difference(len(record.entries), "The ending is not the one that the moves lead to.")


def play_again(match: Match, given: Input | None, saves: dict[int, bytes]) -> Outcome | None:
    """Makes a stored move. `saves` are the earlier positions that it might return to."""
    if given is None:
        return None
    if given.type == "answer":
        return match.answer(given.question, given.answer, given.by, given.dice)
    if given.type == "end":
        if type(given.answer) is not list:
            raise Refusal("The winners are not a list of seats.")
        return match.end(given.answer)
    if given.type == "correct":
        return match.correct(given.answer)
    if given.type == "back":
        if type(given.answer) is not int or given.answer not in saves:
            raise Refusal("That is not an earlier position of this game.")
        return match.take_back(given.seat, saves[given.answer], past_reveals=True)
    return match.act(given.seat, given.kind, given.answer, given.by, given.dice)


def _entry_difference(stored: Entry, replayed: Entry) -> str | None:
    if _canonical(stored.input) != _canonical(replayed.input):
        return "the move is not for the seat or the question that was open."
    # Sentences are left to the seals, so that better wording does not make old records look altered.
    for ours, theirs in zip(map(withheld, replayed.lines), stored.lines, strict=False):
        if _facts(ours) != _facts(theirs):
            if ours.text == theirs.text:
                return f'the facts stored with "{theirs.text}" are not those that the moves give.'
            return f'the record has "{theirs.text}", but the moves give "{ours.text}"'
    if len(stored.lines) != len(replayed.lines):
        return f"the record has {len(stored.lines)} events, but the moves give {len(replayed.lines)}."
    if (stored.draws, stored.revealed) != (replayed.draws, replayed.revealed):
        return "the record's draws and reveals are not those that the move made."
    return None


def _facts(line: Line) -> bytes:
    return _canonical((line.kind, line.data, line.audience))
