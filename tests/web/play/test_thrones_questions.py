"""Every question of Thrones is drawn, and any answer to it can be given with the page's buttons."""

import gzip
import json
import re
from collections import Counter
from html import escape
from pathlib import Path
from random import Random

import pytest
from django.contrib.staticfiles import finders

from moothall.engine import NAMES, Match
from moothall.engine.forms import at, random_answer
from moothall.games.thrones.muster import muster_house
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.round import game_round
from moothall.games.thrones.testing import Table as Position
from moothall.web.tables.models import Table
from tests.games.thrones.modules.staging import BANK, borrow, visit_bank
from tests.web.play.positions import questions_met, table_at
from tests.web.play.tab import Tab

PLAIN_WORDS = {"clean-up"}


def next_press(tab, answer):
    buttons = [button for button in tab.page.buttons if button.enabled]
    toggles = [button.press for button in buttons if button.press["verb"] in ("add", "remove")]
    if toggles and type(wanted := at(answer, toggles[0]["path"])) is list:
        on = Counter(press["value"] for press in toggles if press["verb"] == "remove")
        for press in toggles:
            lacking = wanted.count(press["value"]) - on[press["value"]]
            if lacking > 0 if press["verb"] == "add" else lacking < 0:
                return press
    for button in buttons:
        press, is_on = button.press, button.attributes.get("aria-pressed") == "true"
        if press["verb"] == "pick" and not is_on and at(answer, press.get("path", ())) == press.get("value"):
            return press
    for slider in tab.page.values("data-press"):
        return json.loads(slider) | {"value": answer}
    empty_slots = (button.press for button in buttons if ":" not in button.name)
    return next(press for press in empty_slots if press["verb"] == "focus" and press["path"][0] in answer)


def check_drawing(tab, rules):
    ids = tab.page.values("id")
    assert len(ids) == len(set(ids))
    drawn = {href[1:] for href in tab.page.values("href") if href.startswith("#")}
    tapped = {*tab.page.values("data-tap"), *re.findall(r"\btap:(\w+)", tab.html)}
    assert drawn <= tab.first_ids
    assert tapped <= set(ids)
    slugs = set(re.findall(r"\b[a-z]+(?:[-_:][a-z]+)+\b", tab.page.text))
    assert not slugs - {name for text in rules[NAMES].values() for name in text.split()} - PLAIN_WORDS
    assert not re.search(r"[{}\[\]]|\b(?:True|False|UNSET)\b", tab.page.text)
    assert not tab.page.values("style")


@pytest.mark.slow
def test_any_answer_to_any_question_can_be_given(ada):
    met = questions_met()
    assert len(met) > 25
    for kind, positions in met.items():
        for saved, question_id in positions:
            match = Match.load(saved)
            question = next(question for question in match.questions if question.id == question_id)
            answer = random_answer(question.form, Random(question_id).random)
            table = table_at(saved, ada, question.seat)
            tab = Tab(ada, table)
            assert question.prompt in tab.page.text
            for _ in range(60):
                check_drawing(tab, match.rules)
                if "Confirm" in tab.offered and tab.answer == answer:
                    break
                tab.send(next_press(tab, answer))
            tab.press("Confirm")
            match.answer(question_id, answer)
            assert Match.load(bytes(Table.objects.get(id=table.id).position)).digest() == match.digest(), kind


def test_the_standings_and_a_combats_terms_are_in_view(ada):
    saved, question_id = questions_met()["thrones.blade"][0]
    seat = question_id.rpartition("-")[0]
    view, text = Match.load(saved).view(seat), Tab(ada, table_at(saved, ada, seat)).page.text
    panels, name = {panel.id: panel for panel in view.scene().panels}, view.rules.words.name
    for row in panels["standings"].rows:
        assert " ".join([name(row.faction), *row.cells]) in text
    for side in panels["combat"].sides:
        terms = " ".join(f"{label} {amount:+}".replace(" -", " −") for label, amount in side.terms)
        assert f"{name(side.faction)} {side.role} Total {side.total} {terms}" in text


def test_a_drafted_march_is_drawn_as_an_arrow_and_its_units_where_they_go(ada):
    saved, question_id = questions_met()["thrones.march"][0]
    tab = Tab(ada, table_at(saved, ada, question_id.rpartition("-")[0]))
    pieces = len(tab.page.values("data-subjects"))
    while "Undo" not in " ".join(tab.offered):
        lit = next(e["data-tap"] for e in tab.page.elements if e.get("class") == "glow lit")
        tab.send(next(button.press for button in tab.page.buttons if button.attributes.get("id") == lit))
    assert tab.page.values("class").count("arrow") == 1
    (move,) = json.loads(tab.desk)["sketches"][question_id]["draft"]["moves"]
    arrived = [e["data-area"] for e in tab.page.elements if e.get("data-subjects") == "drafted"]
    assert arrived == [move["to"]] * len(move["units"])
    assert len(tab.page.values("data-subjects")) == pieces


def test_the_page_is_under_300_kb_compressed_without_fonts(ada):
    saved, question_id = questions_met()["thrones.orders"][-1]
    tab = Tab(ada, table_at(saved, ada, question_id.rpartition("-")[0]))
    files = [
        *Path(finders.find("play")).iterdir(),
        *map(Path, map(finders.find, ["site.css", "vendor/idiomorph.js"])),
    ]
    contents = [tab.html.encode(), *(file.read_bytes() for file in files)]
    assert sum(len(gzip.compress(content)) for content in contents) < 300_000


def test_a_loan_on_offer_shows_its_price(ada):
    position = Position(modules=BANK)
    visit_bank(position, "vanguard-cavalry", "siege-engineers", "sea-raiders")
    tab = Tab(ada, table_at(position.match.save(), ada, "stark"))
    picks = [button for button in tab.page.buttons if button.enabled and button.press["verb"] == "pick"]
    assert [button.name.split()[0] for button in picks] == ["7", "4", "1", "No"]


def test_leaving_the_game_is_folded_away_and_a_gift_is_not(ada):
    position = Position(4, ["vassals", "gifts"])
    position.run(game_round())
    in_view, _, folded = Tab(ada, table_at(position.match.save(), ada, "stark")).html.partition("Other moves")
    assert ("Give power" in in_view, "Leave your house" in in_view) == (True, False)
    assert "Leave your house" in folded


def tab_on(position, user, seat="stark"):
    return Tab(user, table_at(position.match.save(), user, seat))


def test_a_hired_unit_is_named_while_it_waits_for_a_place(ada):
    position = Position(modules=BANK, bare=False)
    borrow(position, "siege-engineers")
    tab = tab_on(position, ada).press("Footman")
    assert "Place the footman in" in tab.page.text
    assert "Undo: Footman to …" in tab.offered
    assert "Undo: Footman to White Harbor" in tab.press("White Harbor").offered


def test_a_drafted_upgrade_takes_the_footmans_place_on_the_map(ada):
    position = Position()
    position.put("stark", "winterfell", "footman", "footman")
    position.run(muster_house("stark"))
    tab = tab_on(position, ada).press("Footman to knight 1 point")
    standing = [e.get("data-subjects", "") for e in tab.page.elements if e.get("data-area") == "winterfell"]
    assert (sum("footman" in subjects for subjects in standing), standing.count("drafted")) == (1, 1)


def test_what_each_order_does_can_be_read_without_hovering(ada):
    position = Position(bare=False)
    position.run(assign_orders())
    written = re.sub("<.*?>", "", tab_on(position, ada).html)
    for order in position.game.order_types.values():
        assert escape(f"{order.name}. {order.text}") in written


def test_commanders_are_listed_in_a_table_and_not_squeezed_under_sigils(ada):
    position = Position(4, ["vassals"])
    position.run(game_round())
    assert tab_on(position, ada).html.count("<td>Nobody yet</td>") == 2
