"""Talk, the replay, and the ways of playing in one room."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, Person

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)


def arrive(server, browser, name, device, table):
    person = Person(browser, device)
    person.context.add_cookies([server.session_cookie(name)])
    person.page.goto(f"{server.url}/tables/{table}/play/")
    return person


def from_the_menu(person, name):
    person.page.locator("#menu summary").click()
    person.page.locator("#menu").get_by_text(name).click()


def test_two_people_talk_in_private_while_the_game_goes_on(server, browser):
    host, guest = server.client("Host"), server.client("Guest")
    table = host.post(
        "tables", json={"game": "thrones", "seats": ["me", "open", "bot"], "public": True}
    ).json()
    guest.post(f"tables/{table['id']}/seats/lannister", json={})
    stag = arrive(server, browser, "Host", DESKTOP, table["id"])
    lion = arrive(server, browser, "Guest", PHONE, table["id"])

    stag.page.locator("#talk-opener").click()
    stag.page.get_by_role("link", name="Lannister").click()
    expect(stag.page.locator("#talk-said")).to_contain_text("Only you and Lannister")
    stag.page.get_by_label("Message", exact=True).fill("Leave me <the> Reach")
    stag.page.keyboard.press("Enter")
    expect(lion.page.locator("#talk-opener .badge")).to_have_text("1")
    expect(stag.page.locator("#talk-text")).to_have_value("")
    stag.page.locator("#talk-text").fill("half a thought")

    lion.page.locator("#talk-opener").tap()
    lion.page.get_by_role("link", name="Baratheon 1").tap()
    expect(lion.page.locator("#talk-said")).to_contain_text("Leave me <the> Reach")
    expect(lion.page.locator("#talk-opener .badge")).to_be_hidden()
    lion.page.locator("#talk-text").fill("For a price")
    lion.page.get_by_role("button", name="Send").tap()
    expect(stag.page.locator("#talk-said")).to_contain_text("For a price")
    expect(stag.page.locator("#talk-text")).to_have_value("half a thought")
    assert not lion.scrolls_sideways
    assert stag.errors == lion.errors == []


def test_one_device_goes_round_and_its_holder_catches_up_with_the_replay(server, browser):
    client = server.client("Host")
    table = client.post("tables", json={"game": "thrones", "seats": ["me"] * 3}).json()["id"]
    person = arrive(server, browser, "Host", PHONE, table)
    page = person.page

    from_the_menu(person, "Pass this device round")
    page.get_by_role("button", name="Stark to move").tap()
    person.order("winterfell", "Raid")
    expect(person.pieces("winterfell").filter(has_text="Raid")).to_have_count(1)
    page.locator("#draw-curtain").tap()
    page.get_by_role("button", name="Lannister to move").tap()
    person.is_asked("where Lannister has units")
    expect(person.pieces("winterfell").filter(has_text="Raid")).to_have_count(0)
    from_the_menu(person, "Take the curtain down")
    expect(page.locator(".whose")).to_be_visible()

    page.locator(".brand").tap()
    for _ in range(14):
        question = client.get(f"tables/{table}").json()["questions"][0]
        client.post(
            f"tables/{table}/answers", json={"question": question["id"], "answer": question["default"]}
        )
    page.goto(f"{server.url}/tables/{table}/play/")
    page.locator("#missed").get_by_role("link", name="Replay").tap()
    expect(page.locator("#turn")).to_contain_text("Step 2 of")
    page.locator("#frame").fill("0")
    expect(page.locator("#turn")).to_contain_text("Round 1 of 10")
    expect(page.locator(".piece > title").filter(has_text="Defense")).to_have_count(0)
    page.get_by_role("button", name="Forward").tap()
    expect(page.locator("#log")).to_contain_text("Winterfell")
    page.locator("#frame").press("End")
    expect(page.locator("#turn")).not_to_contain_text("Round 1 of 10")
    assert not person.scrolls_sideways
    assert person.errors == []
