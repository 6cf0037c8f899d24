"""What the engine offers a table whose players have gone: an agreed ending, and drafts made whole."""

from random import Random

import pytest

from moothall.engine import Luck, Match, Refusal, set_up
from moothall.engine.forms import Amount, Choice, Group, Text, completed, random_answer
from moothall.engine.records import make_record, verify


def test_an_agreed_ending_survives_saving_and_replays():
    rules = set_up("thrones", players=3)
    match = Match.start(rules, Luck("absence"))
    first = match.questions[0]
    outcomes = [match.opening, match.answer(first.id, first.form.default())]
    with pytest.raises(Refusal, match="Only a seat"):
        match.end(["nobody"])
    outcomes.append(match.end(["stark"]))
    loaded = Match.load(match.save())
    assert (loaded.ending.winners, loaded.questions, loaded.opening) == (("stark",), [], None)
    assert verify(make_record(match, (outcome.entry(rules.words) for outcome in outcomes))) == (None, None)
    with pytest.raises(Refusal, match="already ended"):
        match.end()


def test_a_draft_is_kept_and_the_advice_fills_the_rest():
    form = Group({"gold": Amount(0, 5), "grain": Amount(0, 5)})
    advice = {"gold": 1, "grain": 2}
    assert completed(form, {"gold": 4}, advice) == {"gold": 4, "grain": 2}
    assert completed(form, {"gold": 99}, advice) == advice


@pytest.mark.parametrize("game", ["thrones", "houses"])
def test_any_draft_is_completed_to_a_legal_answer(game):
    match, uniform = Match.start(set_up(game), Luck("drafts")), Random(1).random
    for _ in range(120):
        question = match.questions[0]
        wanted, advice = (random_answer(question.form, uniform) for _ in range(2))
        if isinstance(wanted, dict):
            wanted = {key: part for key, part in wanted.items() if uniform() < 0.6}
        assert match.answer(question.id, completed(question.form, wanted, advice))


def test_an_empty_text_that_leaves_its_choice_open_is_taken_once():
    class Note(Text):
        asked = 0

        def blank(self):
            return ""

        def choices(self, draft):
            self.asked += 1
            assert self.asked < 50, "It goes round for ever."
            if not draft:
                yield Choice((), None, "text", needed=False)

    form = Group({"bid": Amount(0, 9), "note": Note(20)})
    assert completed(form, {"bid": 3, "note": ""}, {"bid": 0}) == {"bid": 3, "note": ""}
