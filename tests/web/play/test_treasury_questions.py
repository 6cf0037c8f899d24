"""The questions of gold and hired troops are drawn in words, and answered with the page's buttons."""

from random import Random

import pytest

from moothall.engine.forms import random_answer
from tests.web.play import treasuries
from tests.web.play.positions import table_at
from tests.web.play.tab import Tab
from tests.web.play.test_thrones_questions import check_drawing, next_press


@pytest.mark.parametrize("stage", treasuries.STAGES)
@pytest.mark.slow
def test_each_can_be_answered(ada, stage):
    for position in stage():
        match = position.match
        question = match.questions[0]
        # The page's buttons write no note.
        plain = question.kind.name in ("gold.offer", "thrones.march")
        answer = question.form.default() if plain else random_answer(question.form, Random(1).random)
        tab = Tab(ada, table_at(match.save(), ada, question.seat))
        assert question.prompt in tab.page.text
        for _ in range(20):
            check_drawing(tab, match.rules)
            if any(name.startswith("Confirm") for name in tab.offered) and tab.answer == answer:
                break
            tab.send(next_press(tab, answer))
        assert tab.answer == answer, question.kind.name
