"""Whatever is in a file that somebody brings, it is read as data or refused in words."""

import ast
import json
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import moothall
from moothall import atlas
from moothall.atlas.hooks import art_of, chart_of
from moothall.engine import BadSetup, Luck, Match, Refusal, Unreadable, records, set_up
from moothall.engine.forms import random_answer
from moothall.post.decisions import decisions_of
from moothall.post.lines import lines_of
from moothall.post.names import Lexicon
from moothall.post.threads import Post, deliver

EXAMPLES = Path(__file__).parents[1] / "examples"
seeded = settings(max_examples=60, deadline=None, derandomize=True)

ODD_TEXT = st.sampled_from(
    ["", "-1", "0", "1e999", "nan", "9" * 5000, "²", "\0", '"', "\n", ",", "{0}", "<u>", "__import__('os')"]
) | st.text(max_size=6)
ODD_JSON = st.sampled_from([None, True, 0, -1, 1, 2**31, 10**30, 1.5, [], {}, [[]], [1], {"a": 1}]) | ODD_TEXT
EDITS = st.lists(st.tuples(st.randoms(use_true_random=False), ODD_TEXT), min_size=1, max_size=2)


def miswritten(text, edits):
    """With some of its words or signs replaced."""
    parts = re.findall(r"\w+|\W", text)
    for luck, junk in edits:
        parts[luck.randrange(len(parts))] = junk
    return "".join(parts)


@cache
def played(game, moves):
    match, luck = Match.start(set_up(game), Luck("1")), Random(1)
    outcomes = [match.opening]
    for _ in range(moves):
        question = match.questions[0]
        outcomes.append(match.answer(question.id, random_answer(question.form, luck.random)))
    return match, [outcome.entry(match.rules.words) for outcome in outcomes]


def places_in(value, path=()):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        if isinstance(part, dict | list):
            yield from places_in(part, (*path, key))


@cache
def recorded(game):
    """A record, and its places by kind, so that a field which occurs once is damaged as often as any."""
    text = msgspec.json.encode(records.make_record(*played(game, 8), salt=b"salt"))
    kinds = {}
    for path in places_in(json.loads(text)):
        kinds.setdefault(tuple(key for key in path if isinstance(key, str))[:3], []).append(path)
    return text, list(kinds.values())


@pytest.mark.parametrize("game", ["thrones", "houses", "nations"])
@seeded
@given(st.randoms(use_true_random=False), ODD_JSON)
@pytest.mark.slow
def test_a_damaged_record_is_refused_or_found_altered(game, luck, junk):
    text, kinds = recorded(game)
    *path, last = luck.choice(luck.choice(kinds))
    raw = part = json.loads(text)
    for key in path:
        part = part[key]
    was, part[last] = part[last], junk
    with suppress(Unreadable):
        verdict = records.verify(records.read_record(json.dumps(raw).encode()))
        assert verdict.difference or junk == was or not (junk or was)


@seeded
@given(st.binary() | st.sampled_from([b"[" * 100_000, b'{"format": "moothall-record/1"}', b"\xff\xfe{"]))
def test_other_bytes_are_no_record(data):
    with pytest.raises(Unreadable):
        records.read_record(data)


@pytest.mark.parametrize("game", ["houses", "nations"])
@settings(seeded, max_examples=30)
@given(EDITS)
@pytest.mark.slow
def test_a_damaged_map_is_refused_or_can_be_drawn(game, edits):
    text = miswritten((EXAMPLES / f"{game}-map.csv").read_text(), edits)
    with suppress(BadSetup):
        rules = set_up(game, players=2, files={"map": text})
        view = Match.start(rules, Luck("1")).view()
        assert "<u>" not in atlas.draw(chart_of(view), view.scene(), art_of(rules))


@pytest.mark.parametrize(("game", "moves"), [("thrones", 0), ("houses", 8), ("nations", 0), ("nations", 8)])
@settings(seeded, max_examples=30)
@given(st.integers(0, 99), EDITS)
@pytest.mark.slow
def test_miswritten_orders_are_taken_or_change_nothing(game, moves, seed, edits):
    original = played(game, moves)[0]
    match, seat = original.copy(), original.questions[0].seat
    decision = decisions_of(Lexicon(match.view(seat)))[0]
    lines = decision.written(random_answer(decision.whole, Random(seed).random), bool(decision.books))
    with suppress(Refusal):
        (receipt,) = deliver(match, [Post(seat, lines_of(miswritten("\n".join(lines) or "pass", edits)))])
        assert (match.save() == original.save()) == (receipt.status != "accepted")


def test_nothing_in_the_program_can_run_what_it_reads():
    found = set()
    for file in Path(moothall.__file__).parent.rglob("*.py"):
        if re.search(r"pickle|marshal|shelve|yaml|\b(eval|exec|__import__)\(", text := file.read_text()):
            for node in ast.walk(ast.parse(text)):
                found |= {getattr(node, field, None) for field in ("id", "name", "module")}
    assert not found & {"pickle", "marshal", "shelve", "yaml", "eval", "exec", "__import__"}
