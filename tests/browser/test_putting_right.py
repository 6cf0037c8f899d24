"""A referee enters a cardboard game, a player takes a move back, and the table puts more right."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, Person

pytestmark = pytest.mark.browser


def adopt(server, api):
    """Stark has two March orders in round 3, and nobody else has any."""
    made = {"game": "thrones", "players": 3, "seats": ["bot", "bot", "open"], "adopt": True}
    table = api.post("tables", json=made).json()["id"]
    changes = [("round-and-phase", {"round": 3, "from": "the Action phase"})]
    changes += [("revealed-order", {"area": "winterfell", "order": "march"})]
    changes += [("revealed-order", {"area": "white-harbor", "order": "march-minus-one"})]
    listed = [{"correction": f"thrones.{name}", "answer": answer} for name, answer in changes]
    view = api.post(f"tables/{table}/corrections", json={"changes": listed}).json()
    return f"{server.url}/tables/{table}/", f"{server.url}/join/{view['invites']['stark']}/"


def test_a_take_back_a_correction_a_rewind_and_a_new_table_from_a_step(browser, server):
    host, ben = Person(browser, DESKTOP), Person(browser, PHONE)
    table, invite = adopt(server, api := server.client("Ada"))
    host.context.add_cookies([server.session_cookie("Ada")])
    ben.page.goto(invite)
    ben.page.get_by_label("Your name").fill("Ben")
    ben.page.get_by_role("button", name="Take the seat").click()

    ben.is_asked("March")
    ben.press("White Harbor", "Widow's Watch", "No")
    ben.confirm()
    expect(ben.pieces("widows-watch")).to_have_count(1)
    ben.hand.get_by_role("button", name="Take back your last move").tap()
    expect(ben.page.locator("#log")).to_contain_text("Stark takes back the last move.", timeout=30_000)
    expect(ben.pieces("widows-watch")).to_have_count(0)

    host.page.goto(table + "manage/")
    host.page.get_by_role("link", name="Correct the position").click()
    host.press("Units")
    host.tap_area("karhold")
    host.press("Stark", "More")
    host.confirm()
    expect(host.pieces("karhold")).to_have_count(1)
    expect(ben.pieces("karhold")).to_have_count(0)
    host.hand.get_by_role("button", name="Apply and tell the table").click()
    expect(ben.page.locator("#log")).to_contain_text("Karhold holds 1 footman of Stark", timeout=30_000)
    expect(ben.pieces("karhold")).to_have_count(1)
    assert not ben.scrolls_sideways

    host.page.goto(table + "steps/")
    host.page.locator("#step-2").get_by_role("button", name="Go back here").click()
    ben.page.get_by_role("button", name="Agree").tap()
    expect(host.page.locator("#log s").last).to_contain_text("Karhold holds 1 footman", timeout=30_000)
    expect(ben.pieces("karhold")).to_have_count(0, timeout=30_000)

    api.post(f"tables/{table.split('/')[-2]}/manage", json={"action": "end"})
    ben.page.get_by_role("button", name="Agree").tap()
    ben.page.get_by_role("link", name="Download the record").wait_for()
    ben.page.goto(table + "steps/")
    ben.page.locator("#step-2").get_by_role("button", name="New table from here").tap()
    ben.page.locator("#seat-stark").get_by_role("button", name="Sit").tap()
    ben.page.get_by_role("button", name="Leave").wait_for()
    ben.page.get_by_role("button", name="Fill with bots and start").tap()
    ben.is_asked("March")
    assert not ben.page.url.startswith(table)
    assert host.errors + ben.errors == []
