"""Three players send, intercept and destroy letters, and each browser gets only what its seat may read."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE
from tests.browser.test_around_the_table import arrive

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)
BURNT, OVERHEARD, REPLY, SEALED = (
    "Torch <b>Winterfell</b>",
    "The lion is dozing",
    "Then we march",
    "Under beeswax",
)
MARKS = ("Torch", "dozing", "Then we march", "beeswax")


def sit_down(server, browser, module, **more):
    """Baratheon has the Throne, Lannister the Raven and Stark the Blade. Each keeps all that it is sent."""
    wanted = {"game": "thrones", "seats": ["me", "open", "open"], "modules": [module], "public": True}
    table = server.client("Stag").post("tables", json=wanted | more).json()["id"]
    for name, seat in (("Lion", "lannister"), ("Wolf", "stark")):
        server.client(name).post(f"tables/{table}/seats/{seat}", json={}).raise_for_status()
    devices = {"Stag": DESKTOP, "Lion": DESKTOP, "Wolf": PHONE}
    people = [arrive(server, browser, name, device, table) for name, device in devices.items()]
    for person in people:
        person.requests = []
        person.page.on("requestfinished", lambda request, kept=person.requests: kept.append(request))
    return people


def was_sent(person):
    """Which letters were in any update, any message of the stream, or the page when it is loaded again."""
    updates = [each.response().text() for each in list(person.requests) if each.resource_type == "fetch"]
    assert updates
    everything = " ".join([*updates, person.all_that_is_sent(), *person.events])
    return [mark for mark in MARKS if mark in everything]


def write(person, label, text):
    person.hand.get_by_role("textbox", name=label, exact=True).fill(text)
    person.settle()


def send(person, to, text, *more):
    person.press("Send a letter", to)
    write(person, "Letter", text)
    person.press(*more)
    person.confirm()


def test_letters_are_destroyed_intercepted_and_answered(server, browser):
    stag, lion, wolf = sit_down(server, browser, "messenger-ravens", options={"messenger-ravens.least": 2})
    send(stag, "Lannister", BURNT, "No")
    expect(wolf.page.locator("#panel-in-flight")).to_contain_text("Baratheon to Lannister")
    wolf.press("Decide on a letter in flight", "Destroy it")
    wolf.confirm()
    expect(lion.page.locator("#log")).to_contain_text("Stark destroys letter 1")
    expect(stag.page.locator("#panel-letters blockquote")).to_have_text(BURNT)

    send(stag, "Stark", OVERHEARD, "No")
    lion.press("Decide on a letter in flight", "Read it")
    lion.confirm()
    for reader in (lion, wolf):
        expect(reader.page.locator("#panel-arrived blockquote")).to_have_text(OVERHEARD)
    expect(wolf.page.locator("#panel-arrived")).to_contain_text("read by Lannister")

    wolf.press("Reply to a letter")
    write(wolf, "Reply", "x" * 503)
    expect(wolf.hand).to_contain_text("3 too many")
    write(wolf, "Reply", REPLY)
    wolf.confirm()
    expect(stag.page.locator("#panel-arrived blockquote")).to_have_text(REPLY)
    expect(lion.page.locator("#log")).to_contain_text("Stark replies to Baratheon")

    lion.page.locator("#talk-opener").click()
    expect(lion.page.locator("#talk-text")).to_be_visible()
    lion.page.get_by_role("link", name="Stark", exact=True).click()
    expect(lion.page.locator("div.talk")).to_contain_text("There is no private talk")
    expect(lion.page.locator("#talk-text")).to_have_count(0)

    assert not wolf.scrolls_sideways
    assert stag.errors == lion.errors == wolf.errors == []
    assert was_sent(stag) == ["Torch", "dozing", "Then we march"]
    assert was_sent(lion) == ["dozing"]
    assert was_sent(wolf) == ["dozing", "Then we march"]


def test_a_letter_phase_is_played_through(server, browser):
    stag, lion, wolf = sit_down(server, browser, "conspiracy-of-ravens")
    for sheet, to, text in (
        ("First", "Lannister", BURNT),
        ("Second", "Stark", OVERHEARD),
        ("Third", "Stark", SEALED),
    ):
        stag.press(to, within=stag.hand.get_by_role("group", name=f"{sheet} letter to"))
        write(stag, f"{sheet} letter", text)
    stag.press("Third")
    for person in (stag, lion, wolf):
        person.confirm()
    wolf.is_asked("holds the Blade")
    wolf.press("Baratheon to Lannister (letter 1)")
    wolf.confirm()
    lion.is_asked("holds the Raven")
    lion.press("Baratheon to Stark (letter 2)")
    lion.confirm()
    expect(wolf.page.locator("#panel-arrived blockquote")).to_have_text([SEALED, OVERHEARD])

    assert stag.errors == lion.errors == wolf.errors == []
    assert was_sent(stag) == ["Torch", "dozing", "beeswax"]
    assert was_sent(lion) == ["dozing"]
    assert was_sent(wolf) == ["dozing", "beeswax"]
