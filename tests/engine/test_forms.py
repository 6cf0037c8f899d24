"""Every shape's `choices` and `check` agree, and no junk gets past them."""

import copy
from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import UNSET

from moothall.engine import Module, Refusal
from moothall.engine.forms import (
    Amount,
    Assignment,
    Choice,
    Depends,
    Group,
    Guided,
    ListOf,
    OneOf,
    Ranking,
    SomeOf,
    Text,
    at,
    mended,
    put,
    random_answer,
    read,
    without,
    yes_or_no,
)
from tests.engine.toy import answer, only, rules_with, say, with_step

WORDS = rules_with().words
quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)


class Split(Guided):
    """Two heaps that add up to three."""

    def blank(self):
        return []

    def shape(self):
        return ListOf(Amount(0, 3), 2)

    def choices(self, draft):
        if len(draft) < 2:
            yield Choice((len(draft),), [3 - draft[0]] if draft else range(4))

    def check(self, answer):
        heaps = read(answer, tuple[int, int])
        if sum(heaps) != 3 or min(heaps) < 0:
            raise Refusal("The heaps must add up to three.")
        return heaps


ERRAND = Group(
    {
        "do": OneOf(["buy", "rest", "send"]),
        "what": Depends("do", {"buy": Amount(1, 2), "send": SomeOf(["a", "b"], 1, 2)}),
    }
)
WHIM = Group(
    {
        "do": OneOf([None, True, 3]),
        "what": Depends("do", {None: Amount(1, 2), True: OneOf(["a"]), 3: Amount(0, 1)}),
    }
)
# Each form, and how many legal answers it has.
FINITE = {
    "one-of": (OneOf(["a", 1, None]), 3),
    "yes-or-no": (yes_or_no(), 2),
    "sole": (OneOf(["a"]), 1),
    "some-of": (SomeOf(["a", "a", "b"], 1, 2), 5),
    "none-of": (SomeOf([], 1, 2), 1),
    "amount": (Amount(1, 3, usual=2), 3),
    "ranking": (Ranking([["a", "b"], ["c"]]), 2),
    "assignment": (Assignment({"a": OneOf(["a", "b"]), "b": Amount(0, 2)}), 6),
    "group": (ERRAND, 7),
    "chain": (Group({"do": OneOf(["a"]), "b": Depends("do", {}), "what": Depends("b", {"a": Text(1)})}), 1),
    "cases-that-are-not-words": (WHIM, 5),
    "list": (ListOf(ERRAND, 2), 57),
    "list-of-nothing": (ListOf(OneOf([]), 2), 1),
    "guided": (Split(), 4),
}
FORMS = {name: form for name, (form, _) in FINITE.items()} | {
    "text": Text(5),
    "vast": Amount(0, 2**40),
    "nested": Group({"a": Text(5), "b": Assignment({"a": ListOf(ERRAND, 2), "b": Split()})}),
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)

words = st.sampled_from(["a", "b", "c", "do", "what", "buy", "send", "rest", "{x}", "\ud800"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.sampled_from([1.0, float("nan")]) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


MONSTERS = {
    "surrogate": "a\udc00",
    "surrogate key": {"\ud800": 1},
    "deep": nested(5000),
    "huge": 10**5000,
    "infinite": float("inf"),
    "number key": {1: 1},
    "not json": b"a",
}


def reachable(form, draft):
    """Every finished answer that picks lead to. A dead end fails."""
    choices = list(form.choices(draft))
    assert all(choice.options for choice in choices)
    found = (
        set() if any(choice.needed for choice in choices) else {msgspec.json.encode(draft, order="sorted")}
    )
    for choice in choices:
        for option in choice.options:
            found |= reachable(form, put(copy.deepcopy(draft), choice.path, option))
    return found


@pytest.mark.parametrize(("form", "count"), FINITE.values(), ids=FINITE)
def test_picks_reach_every_legal_answer_and_no_other(form, count):
    answers = [msgspec.json.decode(found) for found in reachable(form, form.blank())]
    for found in answers:
        form.check(found)
    assert len(answers) == count
    assert form.only() == (answers[0] if count == 1 else UNSET)


@every_form
def test_defaults_and_random_answers_are_legal_and_can_be_put_in_words(form):
    random = Random(1)
    for found in [form.default(), *(random_answer(form, random.random) for _ in range(30))]:
        form.check(found)
        assert mended(form, found) == found
        msgspec.json.encode((form.describe(WORDS), form.say(found, WORDS), form.filled(found, WORDS)))


def test_a_case_that_is_not_a_word_is_described_under_its_json():
    assert list(WHIM.describe(WORDS)["fields"]["what"]["cases"]) == ["null", "true", "3"]


@every_form
def test_taking_any_part_out_leaves_a_draft_that_can_be_finished(form):
    random = Random(2)
    for _ in range(30):
        found = random_answer(form, random.random)
        kept = copy.deepcopy(found)
        for part in form.filled(found, WORDS):
            draft = without(form, found, part.path)
            assert draft != found
            form.check(form.complete(draft))
        assert found == kept


@quick
@given(junk)
def test_junk_is_refused_in_words_or_else_was_on_offer(value):
    for form in FORMS.values():
        try:
            checked = form.check(value)
        except Refusal as refusal:
            WORDS.reason(refusal).encode()
        else:
            assert form.check(mended(form, value)) == checked


@quick
@given(junk, st.lists(words | st.integers(-1, 2), max_size=3))
def test_junk_mends_to_a_draft_that_can_be_finished(value, path):
    for form in FORMS.values():
        form.check(form.complete(mended(form, value)))
        form.check(form.complete(without(form, value, tuple(path))))


@every_form
@quick
@given(st.integers(0, 999), junk)
def test_junk_deep_inside_a_legal_answer_is_at_worst_refused(form, seed, value):
    random, draft, paths = Random(seed), form.blank(), [()]
    while choice := next(form.choices(draft), None):
        paths.append(choice.path)
        draft = put(draft, choice.path, random.choice(choice.options or [""]))
    spoiled = put(draft, random.choice(paths), value)
    form.check(form.complete(mended(form, spoiled)))
    with suppress(Refusal):
        form.check(spoiled)


@pytest.mark.parametrize("monster", MONSTERS.values(), ids=MONSTERS)
def test_what_cannot_be_stored_is_refused_by_every_form(monster):
    for form in FORMS.values():
        for value in (monster, [monster], {"do": monster}, {"do": "a", "b": monster}):
            with pytest.raises(Refusal) as refused:
                form.check(value)
            assert len(WORDS.reason(refused.value).encode()) < 300


@pytest.mark.parametrize("monster", MONSTERS.values(), ids=MONSTERS)
def test_what_cannot_be_stored_is_refused_even_if_a_form_would_take_it(monster):
    class Careless(Text):
        def check(self, answer):
            return answer

    module = Module("extra", "Extra")
    anything = module.question("Anything?", "X.1")(lambda game, seat: Careless(9))
    act = module.act("Anything", lambda game, seat: Careless(9))(lambda game, seat, value: None)

    async def ask(game):
        say(game, await anything(game, "ann"))

    match = with_step(ask, module)
    saved = match.save()
    with pytest.raises(Refusal):
        answer(match, "ann", [monster])
    with pytest.raises(Refusal):
        match.act("ann", act.name, [monster])
    assert match.save() == saved


@pytest.mark.parametrize(
    ("form", "value"), [(OneOf([0, 1]), True), (OneOf([0, 1]), 1.0), (yes_or_no(), 1), (Amount(0, 2), "1")]
)
def test_a_value_of_another_type_is_not_the_option(form, value):
    with pytest.raises(Refusal):
        form.check(value)
    assert mended(form, value) is UNSET


def test_an_inner_form_keeps_its_own_default():
    usual = Amount(0, 5, usual=3)
    assert Group({"a": usual, "b": Assignment({"c": usual})}).default() == {"a": 3, "b": {"c": 3}}
    assert Amount(0, 2, usual=3).default() == 2


def test_a_group_of_sole_answers_has_a_sole_answer():
    form = Group({"a": SomeOf(["x", "y"], 2, 2), "b": Assignment({"c": Amount(1, 1), "d": OneOf(["e"])})})
    assert form.only() == {"a": ["x", "y"], "b": {"c": 1, "d": "e"}}


def test_taking_a_part_out_drops_what_rested_on_it():
    assert without(ERRAND, {"do": "buy", "what": 2}, ("do",)) == {}
    assert without(SomeOf(["a", "b", "c"], 0, 3), ["a", "b", "c"], (1,)) == ["a", "c"]
    assert at({"a": [1]}, ("a", 1)) is UNSET


def test_options_point_at_their_subject():
    form = Assignment({"north": OneOf(["ann", 0, None], "house", decline="Nobody")}, "area")
    (choice,) = form.choices({})
    assert (choice.about, choice.subject) == ("area:north", "house")
    assert form.describe(WORDS)["keys"]["north"]["form"]["options"] == [
        {"id": "ann", "label": "Ann", "subject": "house:ann"},
        {"id": 0, "label": "0", "subject": "house:0"},
        {"id": None, "label": "Nobody", "subject": None},
    ]


def test_text_in_any_script_is_kept():
    match = only()
    assert match.act("ann", "toy.write", "Þú ert 🐺 {x}").told[0].event.text == "Þú ert 🐺 {x}"
