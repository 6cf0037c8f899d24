"""A referee enters a cardboard game, a player takes a move back, and the referee corrects the position."""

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


def test_a_take_back_and_a_correction(browser, server):
    host, ben = Person(browser, DESKTOP), Person(browser, PHONE)
    table, invite = adopt(server, server.client("Ada"))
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
    assert host.errors + ben.errors == []
