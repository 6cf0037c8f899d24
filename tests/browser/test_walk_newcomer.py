"""Somebody who has never played Thrones opens the front page, and is led through a round against bots."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, SHORT_PHONE, Person

pytestmark = pytest.mark.browser


def sits_down(server, browser, device):
    """The first button in sight does it, with no form in the way."""
    nell = Person(browser, device)
    nell.page.goto(server.url)
    play = nell.page.get_by_role("button", name="Play against bots").first
    expect(play).to_be_in_viewport()
    play.click()
    nell.is_asked("Give an order")
    return nell


def is_told(person, words):
    hint = person.page.locator("#hint p")
    expect(hint).to_contain_text(words)
    expect(hint).to_be_in_viewport(ratio=1)
    assert not person.scrolls_sideways


def gives_orders(person):
    person.order("kingswood", "March +0")
    person.order("dragonstone", "Consolidate Power")
    person.order("shipbreaker-bay", "Defense +1")
    person.confirm()


def test_a_newcomer_is_led_through_the_first_round_and_no_further(server, browser):
    nell = sits_down(server, browser, PHONE)
    is_told(nell, "You lead Baratheon. Win by holding 7 areas with a castle")
    nell.press("Next hint")
    is_told(nell, "Tap a lit area, then a token")
    gives_orders(nell)

    nell.is_asked("Which March order")
    is_told(nell, "Marching.")
    expect(nell.page.locator("[data-changed]")).to_have_count(0)
    nell.tap_area("crackclaw-point")
    nell.press("Yes")
    nell.confirm()
    for area in ("kingswood", "crackclaw-point"):
        expect(nell.page.locator(f'[data-changed="{area}"]')).to_be_attached()

    for _ in range(30):
        expect(nell.page.locator("#confirm")).to_be_attached(timeout=60_000)
        assert not nell.scrolls_sideways
        if "Give an order" in nell.open_prompt:
            break
        nell.press("Suggest")
        nell.confirm()
    expect(nell.page.locator("#turn")).to_contain_text("Round 2 of 10 Planning")
    expect(nell.page.locator("#hint")).to_have_count(0)
    assert nell.errors == []


def test_a_hint_leaves_every_order_within_reach_on_a_short_screen(server, browser):
    nell = sits_down(server, browser, SHORT_PHONE)
    nell.press("Next hint")
    is_told(nell, "Tap a lit area, then a token")
    assert nell.covered("#hand .tokens button") == []


def test_one_press_ends_the_hints_and_the_menu_brings_them_back(server, browser):
    vera = sits_down(server, browser, DESKTOP)
    is_told(vera, "Your aim.")
    vera.press("No more hints")
    gives_orders(vera)
    vera.is_asked("Which March order")
    vera.page.reload()
    expect(vera.page.locator("#hint")).to_have_count(0)

    vera.page.get_by_text("Menu", exact=True).click()
    vera.press("Show the hints again", within=vera.page)
    is_told(vera, "Marching.")
    vera.tap_area("crackclaw-point")
    vera.press("Yes")
    vera.confirm()
    expect(vera.page.locator('[data-changed="crackclaw-point"]')).to_be_visible()

    chart = vera.page.locator("#map")
    for key in ("+", "ArrowUp"):
        before = chart.get_attribute("viewBox")
        chart.press(key)
        expect(chart).not_to_have_attribute("viewBox", before)
    assert not vera.scrolls_sideways
    assert vera.errors == []
