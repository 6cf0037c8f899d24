"""A game of Nations, from the sheet to its end, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE, Person

pytestmark = pytest.mark.browser


def card(name):
    return re.compile(rf"\b{name}\b")


def test_a_nation_is_founded_fights_and_wins_on_a_phone(server, browser):
    options = {"npc_count": 1, "turn_limit": 2, "event_chance": 0}
    setup = {"game": "nations", "scenario": "reference", "players": 1, "options": options}
    table = server.client("Ada").post("tables", json=setup).json()
    ada = Person(browser, PHONE)
    ada.context.add_cookies([server.session_cookie("Ada")])
    ada.page.goto(f"{server.url}/tables/{table['id']}/play/")
    gist = ada.page.locator("#gist")

    # As if the picking had started again on a new map since the page was drawn.
    ada.page.locator("#position").evaluate("drawn => drawn.dataset.chart = 'World 1'")
    with ada.page.expect_event("load"):
        ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    ada.press(card("Horde"), card("Medium"), card("ISMERE"), card("Builders"))
    expect(gist).to_have_text("1 over your 6 trait points")
    ada.press(card("Sparse"), card("VARRUN"), card("Drill"))
    expect(gist).to_have_text("0 of 6 trait points left")
    for area in ("30", "21", "29"):
        ada.tap_area(area)
    ada.press("Blue")
    ada.confirm()

    ada.is_asked("Deploy your Armies")
    ada.tap_area("21")
    ada.tap_area("21")
    ada.confirm()

    ada.is_asked("Turn 1")
    ada.tap_area("21")
    ada.tap_area("20")
    ada.press(card("2 Armies"), card("Ironworking"), "Temple")
    ada.tap_area("29")
    expect(ada.hand).to_contain_text("Attack Province 20 with 2 Armies from Province 21: 66% (95/144)")
    expect(ada.page.locator("#map .arrow")).to_have_count(1)
    assert not ada.scrolls_sideways
    ada.confirm()

    ada.is_asked("Turn 2")
    expect(ada.page.locator(".tree .sought")).to_contain_text("1 of 30")
    expect(ada.page.locator("#board")).to_contain_text("attacks Province 20: 2 Armies from Province 21")
    ada.confirm()
    expect(ada.page.locator("#board")).to_contain_text("After Turn 2, Horde of Ardesh wins")
    assert ada.errors == []
