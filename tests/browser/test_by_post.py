"""A player misses a deadline, a bot stands in, and the player comes back."""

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


def test_a_missed_deadline_a_stand_in_and_a_return(server, browser):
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
    assert ada.errors == []
