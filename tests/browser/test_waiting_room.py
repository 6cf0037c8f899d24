"""From the front page to a started game, in two real browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, Person
from tests.web.server import Server

pytestmark = pytest.mark.browser


@pytest.fixture
def live(tmp_path, with_auction):
    with Server(tmp_path, with_auction) as server:
        yield server


@pytest.fixture
def open_page(browser):
    people = []

    def open_page(address, device):
        people.append(person := Person(browser, device, permissions=["clipboard-read", "clipboard-write"]))
        person.page.goto(address)
        return person.page

    yield open_page
    assert [error for person in people for error in person.errors] == []


def test_a_host_and_a_guest_reach_their_game_without_an_account_or_a_reload(live, open_page):
    host = open_page(f"{live.url}/games/auction/new/", DESKTOP)
    host.get_by_label("Your name").fill("Hester")
    expect(host.get_by_role("radio", name="3")).to_be_checked()
    host.get_by_role("radio", name="2").check()
    expect(host.get_by_role("radiogroup")).to_have_count(2)
    host.get_by_role("radio", name="3").check()
    expect(host.get_by_role("radiogroup")).to_have_count(3)
    host.get_by_role("button", name="Make the table").click()
    host.locator("#seat-green").get_by_role("button", name="Copy link").click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    host.get_by_label("Your phrase").fill("half typed")

    guest = open_page(host.evaluate("navigator.clipboard.readText()"), PHONE)
    guest.get_by_label("Your name").fill("Gil")
    guest.get_by_role("button", name="Take the seat").click()
    expect(guest.locator("#seat-red")).to_contain_text("Hester")
    assert guest.evaluate("document.documentElement.scrollWidth") == 390
    expect(host.locator("#seat-green")).to_contain_text("Gil")
    expect(host.get_by_label("Your phrase")).to_have_value("half typed")

    host.get_by_role("button", name="Fill with bots and start").click()
    for page in (host, guest):
        page.wait_for_url("**/play/")
        expect(page.get_by_text("Bid for the lot.").first).to_be_visible()
