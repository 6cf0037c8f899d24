"""A form that is not made on the map reads from top to bottom on a phone."""

import pytest

from tests.browser.person import PHONE, Person

pytestmark = pytest.mark.browser


def test_the_talks_read_in_order_on_a_phone(server, browser):
    setup = {"game": "thrones", "players": 6, "modules": ["pacts", "vassals"], "seats": ["me"] + ["bot"] * 5}
    table = server.client("Host").post("tables", json=setup).json()
    host = Person(browser, PHONE)
    host.context.add_cookies([server.session_cookie("Host")])
    host.page.goto(f"{server.url}/tables/{table['id']}/play/")
    host.is_asked("Beat 1 of 3")
    parts = (".desk", "#hand .prompt", "#hand .slots", "#hand .tokens", "#confirm", "#rare-acts")
    tops = [host.page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    assert host.errors == []
