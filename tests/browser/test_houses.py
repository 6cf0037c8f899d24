"""A newcomer's first Turn of Houses, on a phone whose browser leaves little room."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, SHORT_PHONE, Person

pytestmark = pytest.mark.browser


def test_the_hints_and_the_map_lead_to_an_attack(server, browser):
    nell = Person(browser, SHORT_PHONE)
    nell.page.goto(server.url)
    nell.page.locator('form[action*="/houses/"]').get_by_role("button", name="Play against bots").tap()
    nell.is_asked("Found your House")
    expect(nell.page.locator("#players li")).to_have_count(6)
    expect(nell.page.locator("#hint")).to_contain_text("Win as a Duke with 15 Territories")
    nell.press("Suggest")
    nell.confirm()

    nell.is_asked("Turn 1")
    expect(nell.page.locator("#hint")).to_contain_text("Tap a lit Territory")
    nell.tap(".glow.lit[data-tap]")
    assert nell.covered("#hand .tokens button") == []
    nell.press(re.compile("^Military"))
    assert not nell.scrolls_sideways
    nell.confirm()
    expect(nell.page.locator("#log")).to_contain_text("attacks", timeout=60_000)
    assert nell.errors == []


def test_ten_seats_can_each_be_read(server, browser):
    table = server.client("Adelaide").post("tables", json={"game": "houses", "players": 10}).json()
    ada = Person(browser, DESKTOP)
    ada.context.add_cookies([server.session_cookie("Adelaide")])
    ada.page.goto(f"{server.url}/tables/{table['id']}/play/")
    fit = "all => all.map((name) => name.scrollWidth <= name.clientWidth)"
    assert ada.page.locator("#players small").evaluate_all(fit) == [True] * 10
