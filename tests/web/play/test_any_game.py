"""The page plays a game for which no page code was written."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from moothall.engine import set_up
from moothall.web.tables import seating
from moothall.web.tables.models import Table
from tests.web.play.tab import Tab


def moves(table):
    return Table.objects.get(id=table.id).move_count


@pytest.fixture
def ash(parlour, ada):
    return Tab(ada, parlour)


@pytest.fixture
def elm(parlour, ben):
    return Tab(ben, parlour)


@pytest.fixture
def ranking(ash, elm):
    elm.press("Suggest", "Confirm")
    return ash.press("Suggest", "Confirm")


def test_a_draft_is_built_by_pressing_and_is_sent_only_on_confirming(parlour, ash):
    before = moves(parlour)
    assert "Confirm" not in ash.offered
    ash.press("Yes", "Red wine", "Peas", "Peas", "More")
    assert ash.answer == {"thirsty": "yes", "drink": "red-wine", "sides": ["peas", "peas"], "tip": 2}
    assert moves(parlour) == before
    ash.press("Confirm")
    assert moves(parlour) == before + 1


def test_changing_a_pick_drops_only_what_rested_on_it(ash):
    ash.press("Yes", "Ale", "More", "No", "Bread")
    assert ash.answer == {"thirsty": "no", "tip": 2, "sides": ["bread"]}


def test_an_entry_can_be_undone_and_the_whole_draft_cleared(ash):
    ash.press("No", "Peas", "Bread", "Undo: Peas")
    assert ash.answer["sides"] == ["bread"]
    assert "Confirm" not in ash.press("Clear").offered


def test_an_amount_stays_within_its_limits(ash):
    ash.press("No", "Bread")
    assert "Less" not in ash.offered
    more = ash.button("More").press
    for _ in range(5):
        ash.send(more)
    assert ash.answer["tip"] == 3


def test_a_ranking_fills_its_forced_places_and_reopens_from_the_one_undone(ranking):
    assert ranking.press("Waltz", "Jig").answer == ["anthem", "waltz", "jig", "reel"]
    assert "Undo: 1. Anthem" not in ranking.offered
    assert ranking.press("Undo: 2. Waltz", "Reel", "Waltz").answer == ["anthem", "reel", "waltz", "jig"]


def test_slots_are_filled_in_any_order_and_can_be_changed(ranking):
    laying = ranking.press("Suggest", "Confirm")
    laying.press("South", "Bowl", "Bowl", "South: Bowl", "Cup", "Short")
    lamps = [{"oil": "olive", "wick": "short"}]
    assert laying.answer == {"places": {"north": "bowl", "south": "cup"}, "lamps": lamps}


def test_a_sealed_answer_is_shown_and_stands_until_another_is_confirmed(parlour, ada, ash):
    ash.press("No", "Bread", "Confirm")
    again = Tab(ada, parlour)
    assert "Sealed." in again.page.text
    assert "Bread" in again.page.text
    assert "Peas" not in again.press("Change it", "Peas", "Keep it").page.text
    again.press("Change it", "Undo: Bread", "Peas", "Confirm")
    assert "Peas" in Tab(ada, parlour).page.text


def test_a_draft_survives_another_players_move(ash, elm):
    ash.press("No", "Bread")
    elm.press("Suggest", "Confirm")
    assert ash.send().answer["sides"] == ["bread"]


@pytest.mark.rule("P.36")
def test_a_stale_tab_is_told_so_and_shown_the_present(parlour, ada, ranking):
    stale = Tab(ada, parlour).press("Suggest")
    ranking.press("Waltz", "Jig", "Confirm")
    before = moves(parlour)
    stale.press("Confirm")
    assert "no longer open" in stale.page.text
    assert "Lay the table." in stale.page.text
    assert moves(parlour) == before


def test_a_refusal_gives_its_reason_and_its_rule_and_keeps_the_draft(ash, parlour, monkeypatch, tmp_path):
    (book := tmp_path / "rulebook.md").write_text("| Id | Rule |\n|---|---|\n| P.toast.1 | Be brief. |\n")
    monkeypatch.setitem(parlour.rules.rulebooks, book, "parlour")
    ash.press("Make a toast").type("To absent friends, and to all at sea").press("Confirm")
    assert "at most 20 characters" in ash.page.text
    assert '<a href="/rules/parlour/#P.toast.1" target="rules">Read the rule' in ash.html
    assert ash.answer == "To absent friends, and to all at sea"


@pytest.mark.rule("P.36")
def test_an_act_counts_once_and_its_words_stay_text(ash, elm):
    confirm = ash.press("Make a toast").type("<b>Hi</b>").button("Confirm").press
    ash.send(confirm).send(confirm)
    assert "1 so far" in elm.send().page.text
    assert "Ash says: <b>Hi</b>" in elm.page.text
    assert "Choose your supper." in ash.page.text


def test_someone_with_two_seats_is_told_whose_decision_it_is(parlour, ada):
    both = Tab(ada, seating.create_table(ada, set_up("parlour"), ["me", "me"]))
    assert "For Ash" in both.press("No", "Peas").page.text
    assert "For Elm" in both.press("Elm", "No", "Bread", "Ash", "Elm").page.text
    assert both.press("Confirm").answer["sides"] == ["peas"]


def test_a_spectator_has_no_controls_and_cannot_use_a_players(parlour, ash):
    watcher, before = Tab(None, parlour), moves(parlour)
    assert "Ash and Elm are choosing supper." in watcher.page.text
    assert watcher.offered == []
    watcher.send(ash.press("No", "Bread").button("Confirm").press)
    assert moves(parlour) == before


def test_the_ending_names_the_winner_and_offers_the_record(parlour, ranking):
    record = reverse("play:record", args=[parlour.id])
    assert ranking.client.get(record).status_code == 409
    ranking.press("Suggest", "Confirm", "Suggest", "Confirm")
    assert "Elm wins Played by Ben Elm stayed awake the longest." in ranking.page.text
    assert record in ranking.page.values("href")
    assert ranking.client.get(record).json()["setup"]["game"] == "parlour"


@pytest.mark.parametrize("name", ["board", "log", "record"])
def test_a_private_table_is_hidden_from_strangers(parlour, ada, name):
    private = seating.create_table(ada, set_up("parlour"), ["me", "me"])
    assert Client().get(reverse(f"play:{name}", args=[private.id])).status_code == 404


@pytest.mark.parametrize(
    "draft", [7, [[]], {"thirsty": ["no"], "sides": {"0": 1}}, {"thirsty": "no", "tip": True}]
)
@pytest.mark.parametrize("verb", ["pick", "drop", "focus", "step", "add"])
def test_a_garbled_draft_is_mended(ash, draft, verb):
    press = ash.button("No").press | {"verb": verb, "path": ["sides", 5, "x"], "value": "ale"}
    ash.desk = json.dumps({"sketches": {press["decision"]: {"draft": draft, "focus": [-1]}}})
    assert ash.send(press).press("No", "Peas").answer == {"thirsty": "no", "sides": ["peas"], "tip": 1}


def test_an_unreadable_desk_is_forgotten_and_an_unreadable_press_refused(ash):
    ash.desk = "[" * 5000
    assert "No" in ash.send().offered
    assert ash.client.post(ash.url, {"press": "{}"}).status_code == 400
