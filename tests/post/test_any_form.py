"""Whatever a game asks can be typed, and whatever is typed is either read or refused."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moothall.engine import Luck, Match, Refusal, set_up
from moothall.engine.forms import (
    Amount,
    Assignment,
    Depends,
    Group,
    ListOf,
    OneOf,
    Ranking,
    SomeOf,
    Text,
    random_answer,
    yes_or_no,
)
from moothall.post.decisions import decisions_of
from moothall.post.edits import built
from moothall.post.labels import Labels, written
from moothall.post.lines import lines_of
from moothall.post.names import Lexicon, seat_names
from moothall.post.text import decoded
from moothall.post.threads import Post, deliver, posts_of
from tests.post.typist import reading

SETUPS = {
    "houses": ("houses", None, 4),
    "thrones": ("thrones", None, 6),
    "dragons": ("thrones", "mother-of-dragons-essos", 4),
}
EACH_KIND = 3


def positions(name, seed, most):
    match, luck = Match.start(set_up(*SETUPS[name]), Luck(str(seed))), Random(seed)
    for _ in range(most):
        if match.ending:
            return
        question = match.questions[0]
        yield match, question
        match.answer(question.id, random_answer(question.form, luck.random))


def reads_back(match, seat, decision, chosen, naturally):
    text = "\n".join(decision.written(chosen, naturally))
    if decision.question and len(match.view(seat).questions) > 1:
        text = "\n".join(f"{match.rules.words.name(decision.actor)}: {line}" for line in text.split("\n"))
    read = reading(match, seat, text)
    assert (read.problems, read.ignored, len(read.moves)) == ([], [], 1), text
    assert decision.whole.check(read.moves[0].answer) == decision.whole.check(chosen), text


@pytest.mark.parametrize("name", SETUPS)
def test_any_legal_answer_written_out_reads_back_the_same(name):
    seen, luck = Counter(), Random(1)
    for match, question in positions(name, 1, 250):
        if seen[question.kind] < EACH_KIND:
            seen[question.kind] += 1
            for decision in decisions_of(Lexicon(match.view(question.seat))):
                seen[decision.act] += 1
                if decision.question or seen[decision.act] <= EACH_KIND:
                    chosen = random_answer(decision.whole, luck.random)
                    for naturally in {False, bool(decision.books)}:
                        reads_back(match, question.seat, decision, chosen, naturally)
    assert len(seen) > 5


@cache
def opening(name):
    kinds = {"houses": "houses.orders"}
    return next(m for m, q in positions(name, 1, 50) if q.kind.name == kinds.get(name, q.kind.name))


AWKWARD = ["Salt, Smoke and Fire", "none", "2 towers", "[b]bold[/b]", "Ash", "ash", "Ashes"]
NESTED = Group(
    {
        "kind": OneOf(["letter", "gift"]),
        "what": Depends("kind", {"letter": Text(99, "Words"), "gift": Amount(-3, 3, "Words")}),
        "rows": ListOf(
            ListOf(Group({"one": OneOf([None, *AWKWARD]), "some": SomeOf(AWKWARD * 2, 0, 4)}), 2), 3
        ),
        "sure": Assignment({"east": yes_or_no(), "west": Ranking([["a", "b"], ["c"]])}),
    }
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.text(st.characters(codec="utf-8"), max_size=30))
def test_the_labels_serve_any_nesting_and_any_text(seed, text):
    lexicon = Lexicon(opening("houses").view())
    chosen = random_answer(NESTED, Random(seed).random)
    chosen |= {"what": text} if chosen["kind"] == "letter" else {}
    shape = NESTED.describe(lexicon.words)
    lines = lines_of("\n".join(written(shape, chosen, lexicon)))
    labels = Labels(shape, lexicon, {"kind": chosen["kind"]})
    assert built({}, [edit for line in lines for edit in labels.read(line.text, bare=True)]) == chosen


WORDS = (
    "attack defend with bid Olm Rexia military 2 -1 99999999999 ² peace until turn accept marry House of "
    'Winterfell march from to footmen * [quote] [/quote] [b] \n \n > " \\ud800 { } pass default Chevron '
    "Stark Bids : ; ,"
)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(
    st.sampled_from(["houses", "thrones"]),
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join)
    | st.text()
    | st.binary().map(decoded),
)
def test_no_text_gives_a_traceback_and_a_refused_post_changes_nothing(name, text):
    match = opening(name).copy()
    with suppress(Refusal):
        posts_of(text, seat_names(match.view()))
    with suppress(Refusal):
        (receipt,) = deliver(match, [Post(match.questions[0].seat, lines_of(text))])
        assert (match.save() == opening(name).save()) == (receipt.status != "accepted")
