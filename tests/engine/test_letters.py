"""A record shows a letter only as a salted hash, and still verifies."""

import hashlib

import msgspec
import pytest

from moothall.engine import Data, Event, Luck, Match, Module, Private, Secret, as_set, sealed
from moothall.engine.forms import Group, ListOf, Text
from moothall.engine.letters import HASH, LETTERS
from moothall.engine.records import Verdict, make_record, read_record, verify
from tests.engine.toy import FOLK, answer, auction, rules_with

WORDS = "Meet me at dawn"


class Drawer(Data):
    kept: Private[list[Secret[str]]] = []


module = Module("desk", "Desk", state=Drawer)


@module.event("Somebody writes: {text:raw}")
class Wrote(Event, frozen=True):
    text: str
    is_letter = True


@module.act("Jot", lambda game, seat: Text(len(WORDS)))
def jot(game, seat, text):
    if text.strip():
        module.state(game).kept.append(Secret(text, (seat,)))
        game.confide(Wrote(text.upper()), seat)


def pages(game, seat):
    return ListOf(Group({"page": Text(len(WORDS))}), 2)


write = module.question("Write.", "D.1")(pages)
in_advance = module.instruction("advance", "In advance", {write: as_set}, form=pages, once=True)
module.register(LETTERS, {jot.name: "", write.name: "page", in_advance.name: "page"})


@module.step(before=auction)
async def writing(game):
    for seat, written in (await sealed(game, [write(game, seat) for seat in FOLK])).items():
        for each in written:
            jot.do(game, seat, each["page"])


RULES = rules_with(module)


def published(match, outcomes, **more):
    entries = [outcome.entry(RULES.words) for outcome in outcomes]
    return msgspec.json.encode(make_record(match, entries, **more))


@pytest.fixture
def played():
    match = Match.start(RULES, Luck("letters"))
    outcomes = [match.opening, match.act("ann", jot.name, WORDS), match.act("ann", jot.name, " ")]
    outcomes += [answer(match, "ann", [{"page": text}, {"page": ""}]) for text in ("Second thoughts", WORDS)]
    outcomes += [match.act("bob", in_advance.name, [{"page": WORDS}]), *match.follow_instructions()]
    return match, [*outcomes, answer(match, "cat", [{"page": WORDS}])]


def hashes(data):
    return [part.split(b'"')[2] for part in data.split(HASH.encode())[1:]]


def test_no_letter_is_in_the_record_and_it_verifies(played):
    data = published(*played)
    assert b"dawn" not in data.lower()
    assert b"thoughts" not in data
    assert verify(read_record(data), RULES) == Verdict(None)


def test_the_same_words_cannot_be_guessed_or_matched(played):
    found = hashes(published(*played, salt=b"pepper"))
    # Only an instruction and the answer that it gave are alike.
    assert (len(found), len(set(found))) == (6, 5)
    assert hashlib.sha256(WORDS.encode()).hexdigest().encode() not in found
    assert hashes(published(*played, salt=b"pepper")) == found
    assert not set(hashes(published(*played))) & set(hashes(published(*played)))


def test_a_changed_hash_is_found(played):
    data = published(*played)
    altered = read_record(data.replace(hashes(data)[0], b"0" * 64))
    assert verify(altered, RULES).difference == "Entry 1: it does not match its seal."


def test_a_position_that_a_host_brought_is_recorded_without_its_letters(played):
    old, _ = played
    position = msgspec.json.decode(old.driver.checkpoint)
    assert WORDS in str(position)
    match = Match.start(RULES, Luck("anew"))
    data = published(match, [match.opening, match.correct({"position": position})])
    assert b"dawn" not in data
    assert verify(read_record(data), RULES) == Verdict(None)
