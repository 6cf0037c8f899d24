"""The questions of treaties, powers and special units are answered with the page's buttons."""

import json
from random import Random

import pytest

from moothall.engine import Match, set_up
from moothall.engine.forms import at, random_answer
from moothall.games.thrones.modules.diplomacy_module.ransoms import Offering, Offers
from moothall.web.play.controls import Controls
from moothall.web.play.desk import Decision
from moothall.web.play.drafts import Draft, Sketch
from moothall.web.tables.models import Table
from tests.web.play import diplomacy, powers, realms
from tests.web.play.diplomacy import positions
from tests.web.play.positions import question_kinds, table_at
from tests.web.play.tab import Tab
from tests.web.play.test_thrones_questions import check_drawing, next_press


def confirm_button(tab):
    return next(button for button in tab.page.buttons if button.name.startswith("Confirm"))


def slide(tab, answer):
    """The press for a slider that does not yet show its part of the answer."""
    for slider in (element for element in tab.page.elements if element.get("type") == "range"):
        press = json.loads(slider["data-press"])
        if int(slider["value"]) != (wanted := at(answer, press.get("path", ()))):
            return press | {"value": wanted}
    return None


@pytest.mark.parametrize("story", diplomacy.STORIES + powers.STORIES + realms.STORIES)
@pytest.mark.slow
def test_each_can_be_answered(ada, story):
    for match, question in positions(story):
        saved, name = match.save(), question.kind.name
        answer = random_answer(question.form, Random(name).random)
        table = table_at(saved, ada, question.seat)
        tab = Tab(ada, table)
        for _ in range(20):
            if confirm_button(tab).enabled and confirm_button(tab).press.get("value") == answer:
                break
            tab.send(slide(tab, answer) or next_press(tab, answer))
        else:
            raise AssertionError(f"{name} cannot be answered with {answer}.")
        check_drawing(tab, match.rules)
        tab.send(confirm_button(tab).press)
        expected = Match.load(saved, match.rules)
        expected.answer(question.id, answer)
        stored = Match.load(bytes(Table.objects.get(id=table.id).position))
        assert stored.digest() == expected.digest(), name


def test_no_question_of_the_houses_own_powers_is_left_out():
    modules = ("house-powers", "special-units", "new-ports")
    declared = question_kinds(set_up("thrones", modules=modules))
    modules += ("vacating",)
    met = {question.kind.name for story in powers.STORIES for _, question in positions(story)}
    assert met == {kind for kind in declared if kind.startswith(modules)}


def test_a_hostage_put_into_a_ransom_is_shown_and_can_be_taken_out():
    words = set_up("thrones").words
    form = Offers({"robb-stark": Offering("Robb Stark", 3, 5, {"the-hound": 2})}, "card")
    draft = Draft(form, Sketch({"robb-stark": {"hostages": ["the-hound"], "gold": 1}}))
    (entry,) = Controls(Decision("1", "stark", "stark", "", "", "", form), draft, words).entries
    assert "The Hound" in entry.text
    assert json.loads(entry.undo.press)["path"] == ["robb-stark"]
