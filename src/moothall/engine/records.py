"""The record of a whole game, and how anyone can verify it."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from moothall.engine.dice import Luck, outcome
from moothall.engine.errors import BadSetup, Closed, Refusal, Unreadable
from moothall.engine.inputs import Entry, Input, Outcome
from moothall.engine.match import Match
from moothall.engine.play import Ending
from moothall.engine.ruleset import RuleSet, Setup
from moothall.engine.setups import rules_for
from moothall.engine.state import Data

FORMAT = "moothall-record/1"


class Record(Data):
    """`seals` chain a hash through the set-up and each entry, so the first altered one can be named."""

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


def rules_versions(rules: RuleSet) -> dict[str, int]:
    return {module.name: module.rules_version for module in rules.modules}


def make_record(match: Match, entries: Iterable[Entry], versions: dict[str, int] | None = None) -> Record:
    """`versions` are those under which the game began, if that was before this run."""
    rules, luck = match.rules, match.luck
    versions = versions or rules_versions(rules)
    record = Record(FORMAT, rules.setup, versions, luck.commitment, luck, list(entries), [], match.ending)
    record.seals = _seals(record)
    return record


def read_record(data: bytes) -> Record:
    try:
        # An editor may have saved it again with a byte-order mark, or as UTF-16.
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        raw = msgspec.json.decode(text)
        found = raw.get("format") if isinstance(raw, dict) else None
        if found != FORMAT:
            newer = isinstance(found, str) and found.startswith("moothall-record/")
            raise Unreadable(
                "This record needs a newer Moothall." if newer else "This is not a Moothall record."
            )
        return msgspec.convert(raw, Record)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"This is not a Moothall record. {error}.") from None


def _canonical(value: object) -> bytes:
    return msgspec.json.encode(value, order="sorted")


def _seals(record: Record) -> list[str]:
    seal = hashlib.sha256(_canonical((record.setup, record.rules_versions, record.commitment))).hexdigest()
    seals = []
    for part in (*record.entries, record.ending):
        seal = hashlib.sha256(seal.encode() + _canonical(part)).hexdigest()[:32]
        seals.append(seal)
    return seals


def verify(record: Record) -> Verdict:
    if difference := _dice_difference(record):
        return Verdict(difference)
    try:
        rules = rules_for(record.setup)
    except BadSetup as error:
        return Verdict(_seal_difference(record), str(error))
    corrected = any(entry.input is None for entry in record.entries[1:])
    if corrected or record.rules_versions != rules_versions(rules):
        return Verdict(_seal_difference(record), "It was played under another version of the rules.")
    return Verdict(_replay_difference(record, rules) or _seal_difference(record))


def _dice_difference(record: Record) -> str | None:
    if record.luck.commitment != record.commitment:
        return "The dice secret does not match the commitment."
    key = record.luck.key
    for number, entry in enumerate(record.entries):
        for draw in entry.draws:
            sized = draw.size == len(draw.result) if draw.method == "shuffle" else draw.size > 0
            if draw.entered:
                continue
            if not sized or draw.result != outcome(key, draw.purpose, draw.count, draw.method, draw.size):
                return f"Entry {number}: the draw for {draw.purpose} is not what the secret gives."
    return None


def _seal_difference(record: Record) -> str | None:
    expected = _seals(record)
    for number, seal in enumerate(expected):
        if record.seals[number : number + 1] != [seal]:
            where = f"Entry {number}" if number < len(record.entries) else "The ending"
            return f"{where} does not match its seal."
    return None if len(record.seals) == len(expected) else "Entries are missing from the end."


def _replay_difference(record: Record, rules: RuleSet) -> str | None:
    match = Match.start(rules, record.luck)
    for number, entry in enumerate(record.entries):
        try:
            replayed = _play(match, entry.input) if entry.input else match.opening
        except (Refusal, Closed) as error:
            return f"Entry {number}: the move is refused. {error}"
        again = replayed.entry(rules.words) if replayed else Entry(None)
        if difference := _entry_difference(entry, again):
            return f"Entry {number}: {difference}"
    return None if match.ending == record.ending else "The ending is not the one that the moves lead to."


def _play(match: Match, given: Input) -> Outcome | None:
    if given.type == "answer":
        return match.answer(given.question, given.answer, given.by, given.dice)
    return match.act(given.seat, given.kind, given.answer, given.by, given.dice)


def _entry_difference(stored: Entry, replayed: Entry) -> str | None:
    # Sentences are left to the seals, so that better wording does not make old records look altered.
    for ours, theirs in zip(replayed.lines, stored.lines, strict=False):
        if _canonical((ours.kind, ours.data, ours.audience)) != _canonical(
            (theirs.kind, theirs.data, theirs.audience)
        ):
            return f'the record has "{theirs.text}", but the moves give "{ours.text}"'
    if len(stored.lines) != len(replayed.lines):
        return f"the record has {len(stored.lines)} events, but the moves give {len(replayed.lines)}."
    return None if stored.draws == replayed.draws else "the record's draws are not those that the move made."
