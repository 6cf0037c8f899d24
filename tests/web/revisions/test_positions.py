"""Corrections, adopted games, and tables that go on from a finished one."""

import json

import pytest

from moothall.web.tables.models import Table
from tests.web.callers import everything_stored
from tests.web.clocks.helpers import manage
from tests.web.play.tab import Tab
from tests.web.revisions.helpers import check_record, coins

FIVE_COINS = {"changes": [{"correction": "auction.coins", "answer": 5}]}


def bench(caller, table):
    return Tab(caller.user, Table.objects.get(id=table), "revisions:bench")


@pytest.fixture
def refereed(host, friend):
    table = host.make(players=2, seats=["proxy", "open"])
    friend.join(table, "blue", host)
    return table


def test_a_host_who_does_not_play_corrects_the_position_once_and_in_everyones_sight(host, friend, refereed):
    friend.answer(refereed, 4)
    assert friend.post(f"tables/{refereed}/corrections", FIVE_COINS).status_code == 403
    for _ in range(2):
        assert host.post(f"tables/{refereed}/corrections", FIVE_COINS | {"key": "a"}).status_code == 200
    assert [event["text"] for event in friend.events(refereed)] == [
        "The host corrects the position. Coins: 5 (was 0)."
    ]
    assert (coins(friend, refereed), friend.view(refereed)["sealed"][0]["answer"]) == (5, 4)
    host.answer(refereed, 1), host.answer(refereed, "no")
    check_record(friend, refereed)


@pytest.mark.parametrize("answer", [-1, "5", None, [[5]], 10**30])
@pytest.mark.parametrize("route", ["corrections", "corrections/trial"])
def test_a_bad_change_is_refused_and_nothing_is_stored(host, refereed, route, answer):
    stored, changes = everything_stored(), [{"correction": "auction.coins", "answer": answer}]
    response = host.post(f"tables/{refereed}/{route}", {"changes": changes})
    assert (response.status_code, "{" in response.json()["detail"]) == (422, False)
    assert everything_stored() == stored


@pytest.mark.rule("P.35")
def test_a_host_who_plays_can_neither_correct_nor_learn_a_secret_from_these_pages(host, friend, duel):
    friend.answer(duel, 7654)
    for _ in ("playing", "resigned"):
        for route in ("corrections", "corrections/trial"):
            assert host.post(f"tables/{duel}/{route}", FIVE_COINS).status_code == 403
        for page in ("position", "steps", "manage", "play"):
            assert b"7654" not in host.browser.get(f"/tables/{duel}/{page}/", follow=True).content
        assert host.post(f"tables/{duel}/steps/1/tables", {}).status_code == 409
        assert host.post(f"tables/{duel}/seats/blue", {}).status_code == 409
        host.post(f"tables/{duel}/manage", {"action": "resign"})


def test_a_cardboard_game_is_entered_on_the_page_and_starts_only_once_it_is_consistent(host):
    form = {
        "players": "3",
        "seat-baratheon": "bot",
        "seat-lannister": "bot",
        "seat-stark": "me",
        "adopt": "on",
    }
    table = host.browser.post("/games/thrones/new/", form).url.split("/")[2]
    assert host.view(table)["view"] is None
    tab = bench(host, table)
    tab.press("Round and phase", "More", "More", "The Planning phase", "Confirm")
    for area in ("Karhold", "The Twins"):
        tab.press("Units", area, "Stark")
        tab.send(json.loads(tab.page.values("data-press")[1]) | {"value": 4})
        confirm = tab.button("Confirm").press
        tab.send(confirm).send(confirm)
    assert "Stark has more units on the board than it owns." in tab.page.text
    host.browser.post(f"/tables/{table}/position/done/")
    assert host.view(table)["view"] is None

    tab.press(
        "Undo: Units: Karhold holds 4 knights of Stark", "Undo: Units: The Twins holds 4 knights of Stark"
    )
    tab.press("Units", "Karhold", "Stark").press("More", "Confirm")
    assert "Inconsistent" not in tab.page.text
    host.browser.post(f"/tables/{table}/position/done/")
    state = host.view(table)["view"]["state"]["thrones"]
    assert (state["round"], len(state["units"]["karhold"])) == (3, 1)


def test_a_program_adopts_a_game_and_those_invited_see_what_was_entered(host, friend):
    table = host.make(players=2, seats=["me", "open"], adopt=True, public=True)
    tried = host.post(f"tables/{table}/corrections/trial", FIVE_COINS).json()
    assert (tried["changes"], tried["inconsistent"]) == (["Coins: 5 (was 0)"], [])
    assert [each["title"] for each in tried["corrections"]] == ["Sold", "Coins"]
    host.post(f"tables/{table}/corrections", FIVE_COINS)
    assert b"Coins: 5 (was 0)" in friend.browser.get(f"/tables/{table}/").content
    assert friend.browser.post(f"/tables/{table}/position/hold/").url == f"/tables/{table}/"
    friend.join(table, "blue", host)
    assert coins(friend, table) == 5
    assert host.post(f"tables/{table}/corrections", FIVE_COINS).status_code == 403


def test_the_log_of_an_adopted_game_strikes_through_the_role_that_was_dealt_again(host):
    for adopt in (False, True):
        seats = ["me" if place == 1 else "bot" for place in range(6)]
        table = host.make("thrones", modules=["roberts-rebellion-roles"], seats=seats, adopt=adopt)
        host.browser.post(f"/tables/{table}/position/done/")
        page = host.browser.get(f"/tables/{table}/play/", follow=True).content.decode()
        assert ("Your role" in page, '<s class="muted">You are a' in page) == (True, adopt)
        dealt = next(event for event in host.events(table) if event["text"].startswith("You are a"))
        assert dealt.get("undone", False) == adopt


def test_a_new_table_goes_on_from_a_step_of_a_finished_one(host, friend, stranger):
    old = host.make(players=2, seats=["me", "me"])
    host.answer(old, 1), host.answer(old, 2), host.answer(old, "yes")
    manage(host, old, "end")
    assert stranger.post(f"tables/{old}/steps/2/tables", {}).status_code == 404
    assert host.post(f"tables/{old}/steps/3/tables", {}).status_code == 422

    new = host.post(f"tables/{old}/steps/2/tables", {"seats": ["me", "me"]}).json()["id"]
    view = host.view(new)
    assert (view["view"]["state"]["auction"]["sold"], view["finished"]) == (1, False)
    assert view["commitment"] != host.view(old)["commitment"]
    host.answer(new, 1), host.answer(new, 2), host.answer(new, "no")
    check_record(host, new)

    room = host.browser.post(f"/tables/{old}/steps/2/new-table/", follow=True)
    assert b"Play goes on from step 2" in room.content


def test_a_new_table_learns_nothing_of_the_old_ones_standing_instructions(host):
    old = host.make("thrones", players=3, seats=["proxy"] * 3)
    grudge = {"act": "thrones.never-support", "answer": ["stark"], "key": "a", "seat": "lannister"}
    host.post(f"tables/{old}/acts", grudge)
    while host.view(old)["view"]["state"]["thrones"]["round"] == 1:
        host.answer(old, host.question(old)["default"])
    manage(host, old, "end")
    step = host.get(f"tables/{old}/steps").json()["steps"][0]["step"]
    new = host.post(f"tables/{old}/steps/{step}/tables", {"seats": ["proxy"] * 3}).json()["id"]
    manage(host, new, "end")
    assert host.view(new)["view"]["state"]["thrones"]["round"] == 2
    assert b"never-support" not in host.get(f"tables/{new}/record").content
