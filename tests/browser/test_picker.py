"""A host picks modules on a phone, and shares the set-up."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, Person

pytestmark = pytest.mark.browser


def test_a_set_up_is_picked_on_a_phone_and_opened_by_its_link(browser, server):
    host = Person(browser, PHONE)
    page = host.page
    page.goto(f"{server.url}/games/thrones/new/")
    page.get_by_label("Find a module").fill("new ports")
    page.get_by_label("Find a module").press("Enter")
    expect(page.locator("#module-new-ports")).to_be_disabled()
    expect(page.locator("#module-gifts")).to_be_hidden()

    page.locator("#scenario-mother-of-dragons").tap()
    page.locator("#module-new-ports:enabled").tap()
    expect(page.locator("#module-iron-bank")).to_be_checked()
    page.locator("#options-new-ports > summary").tap()
    page.get_by_label("The power that a port costs").fill("4")
    page.keyboard.press("Tab")
    link = page.get_by_label("Link to this set-up")
    expect(link).to_have_value(re.compile("modules=new-ports&option=new-ports.cost=4$"))
    assert page.url == link.input_value()

    page.locator("#players-5").tap()
    expect(link).to_have_value(re.compile("players=5"))
    expect(page.get_by_label("The power that a port costs")).to_be_visible()
    assert not host.scrolls_sideways

    friend = Person(browser, DESKTOP)
    friend.page.goto(link.input_value())
    friend.page.get_by_label("Your name").fill("Fergus")
    friend.page.get_by_role("button", name="Make the table").click()
    expect(friend.page.get_by_text("The power that a port costs: 4")).to_be_visible()
    assert host.errors == friend.errors == []
