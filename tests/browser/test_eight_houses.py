"""The fullest table of the expansions fits the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, Person

pytestmark = pytest.mark.browser


def test_targaryen_gives_orders_in_essos_at_both_sizes(server, browser):
    seats = ["bot"] * 7 + ["me"]
    setup = {"game": "thrones", "scenario": "mother-of-dragons-essos", "players": 8, "seats": seats}
    table = server.client("Host").post("tables", json=setup).json()
    cookie = server.session_cookie("Host")
    for device, area, token in [(DESKTOP, "pentos", "Raid"), (PHONE, "bay-of-pentos", "Support")]:
        host = Person(browser, device)
        host.context.add_cookies([cookie])
        host.page.goto(f"{server.url}/tables/{table['id']}/play/")
        host.order(area, token)
        expect(host.pieces(area).filter(has_text=token)).to_have_count(1)
        expect(host.page.locator(".players li")).to_have_count(8)
        assert not host.scrolls_sideways
        assert host.errors == []
        host.context.close()
