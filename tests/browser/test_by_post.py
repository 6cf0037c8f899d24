"""A player misses a deadline, a bot stands in, and the player comes back to find out what happened."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE, Person

pytestmark = pytest.mark.browser
PATIENCE = 60_000


def let_days_pass(server, days):
    """The server's own clock cannot be moved, so its deadlines are."""
    with closing(sqlite3.connect(next(server.data.glob("*.sqlite3")), timeout=30)) as database, database:
        database.execute("update clocks_timer set due = datetime(due, ?)", [f"-{days} days"])
        database.execute("update clocks_clock set wake_at = datetime(wake_at, ?)", [f"-{days} days"])


def find_the_order_in_the_replay(ada):
    page = ada.page
    page.get_by_text("Menu").tap()
    page.get_by_role("link", name="Replay").tap()
    page.get_by_label("Step of the game").fill("0")
    expect(page.locator("#turn")).to_contain_text("Round 1 of", timeout=PATIENCE)
    expect(ada.pieces("kingswood").filter(has_text="Support")).to_have_count(0)
    for _ in range(5):
        page.get_by_role("button", name="Forward").tap()
        ada.settle()
        if ada.pieces("kingswood").filter(has_text="Support").count():
            break
    expect(ada.pieces("kingswood").filter(has_text="Support")).to_have_count(1, timeout=PATIENCE)


def test_a_missed_deadline_a_stand_in_a_return_a_take_back_and_the_replay(server, browser):
    host, ben = server.client("Ada"), server.client("Ben")
    pace = {"deadline_seconds": 86400, "stand_in_after": 1}
    made = host.post("tables", json={"game": "thrones", "players": 3, "seats": ["me", "open", "open"]} | pace)
    table = f"tables/{made.json()['id']}"
    for seat, invite in host.get(table).json()["invites"].items():
        ben.post(f"{table}/seats/{seat}", json={"invite": invite})

    def ben_moves():
        for question in ben.get(table).json()["questions"]:
            ben.post(f"{table}/answers", json={"question": question["id"], "answer": question["default"]})

    def ben_moves_until(done):
        for _ in range(200):
            if done():
                return
            ben_moves()
        pytest.fail("The game is stuck.")

    ada = Person(browser, PHONE, timezone_id="Asia/Tokyo", locale="en-GB")
    ada.context.add_cookies([server.session_cookie("Ada")])
    page, log = ada.page, ada.page.locator("#log")
    page.goto(f"{server.url}/{table}/play/")
    expect(page).to_have_title(re.compile(r"^\(1\) "))
    expect(page.locator("#deadline")).to_contain_text(re.compile(r"GMT\+9 23 h \d+ min left"))
    ada.order("kingswood", "Support")
    ben_moves()

    let_days_pass(server, 2)
    expect(log).to_contain_text("Baratheon misses the deadline", timeout=PATIENCE)
    expect(log).to_contain_text("Your draft was kept")
    expect(ada.pieces("kingswood").filter(has_text="Support")).to_have_count(1)
    expect(page.locator("#pressing")).to_contain_text("A bot is standing in for you")
    assert not ada.scrolls_sideways

    ben_moves_until(lambda: "table.stand-in" in ben.get(f"{table}/events").text)
    page.get_by_role("button", name="I’m back").tap()
    expect(log).to_contain_text("Baratheon is back, and its stand-in steps down.", timeout=PATIENCE)
    expect(page.locator("#pressing")).not_to_contain_text("standing in")
    ben_moves_until(lambda: host.get(table).json()["questions"])
    expect(page.locator("#turn")).to_contain_text(re.compile(r"Your move[\s\S]*min left"), timeout=PATIENCE)

    def all_are_asked():
        """Then Ada's answer stays sealed, and so reveals nothing."""
        view = host.get(table).json()
        if len(view["view"]["awaited"]) == 3:
            return True
        for question in view["questions"]:
            host.post(f"{table}/answers", json={"question": question["id"], "answer": question["default"]})
        return False

    ben_moves_until(all_are_asked)
    page.reload()
    ada.confirm_the_suggestion()
    expect(ada.hand).to_contain_text("Sealed.")
    page.get_by_role("button", name="Take back your last move").tap()
    expect(log).to_contain_text("Baratheon takes back the last move.", timeout=PATIENCE)
    expect(page.locator("#turn")).to_contain_text("Your move")

    find_the_order_in_the_replay(ada)
    assert ada.errors == []
