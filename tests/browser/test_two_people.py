"""Two people and four bots, from the invite link through planning, a combat and a bid."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from moothall.engine import Luck, Match, set_up
from tests.browser.person import DESKTOP, PHONE, Person

pytestmark = pytest.mark.browser


def secret_for_a_clash():
    """One whose second round opens with a Clash of Kings. How the decks lie does not depend on play."""
    for number in range(100):
        match = Match.start(set_up("thrones"), Luck(f"clash {number}"))
        while not (cards := match.view().game.state.westeros_cards):
            match.answer(match.questions[0].id, match.questions[0].form.default())
        if "clash-of-kings" in cards.values() and "wildlings-attack" not in cards.values():
            return match.luck.secret
    raise AssertionError("No deal has a Clash of Kings.")


def seat_everyone(server, ada, ben):
    seats = ["bot", "me", "bot", "open", "bot", "bot"]
    table = server.client("Ada").post("tables", json={"game": "thrones", "seats": seats}).json()
    with closing(sqlite3.connect(next(server.data.glob("*.sqlite3")))) as database, database:
        database.execute("update tables_table set secret = ?", [secret_for_a_clash()])
    ada.context.add_cookies([server.session_cookie("Ada")])
    ada.page.goto(f"{server.url}/tables/{table['id']}/")
    ben.page.goto(ada.page.get_by_label("Invite link to the table").input_value())
    ben.page.get_by_label("Your name").fill("Ben")
    ben.page.get_by_role("button", name="Take the seat").click()


def play_on_until(words, awaited, *others):
    """Both take the suggested answer to whatever else the game or the bots put to them."""
    for _ in range(1200):
        for person in (awaited, *others):
            prompt = person.open_prompt
            if words in prompt and person is awaited:
                return
            if prompt and words not in prompt:
                person.confirm_the_suggestion()
        awaited.page.wait_for_timeout(100)
    pytest.fail(f"Nobody was asked {words!r}.")


def check_sealed(sealer, other, change):
    """Whichever answer is sealed, the other browser is sent the very same bytes."""
    expect(sealer.hand).to_contain_text("Sealed.")
    expect(sealer.page.locator(".players .awaited")).to_have_count(1, timeout=60_000)
    before = other.all_that_is_sent(), sealer.all_that_is_sent()
    sealer.press("Change it")
    change()
    sealer.confirm()
    assert other.all_that_is_sent() == before[0]
    # The same comparison must notice a secret where there is one.
    assert sealer.all_that_is_sent() != before[1]
    assert not sealer.scrolls_sideways
    assert not other.scrolls_sideways


def plan(ada, ben):
    ada.is_asked("Give an order")
    ben.is_asked("Give an order")
    ada.order("the-golden-sound", "March +1 ★")
    ada.order("stoney-sept", "Defense +1")
    ada.order("port-of-lannisport", "Consolidate Power")
    ada.order("lannisport", "Defense +1")
    ada.confirm()
    check_sealed(ada, ben, lambda: ada.order("lannisport", "Consolidate Power ★"))

    ben.order("pyke", "Consolidate Power")
    ben.order("ironmans-bay", "Defense +1")
    ben.order("greywater-watch", "Defense +1")
    ben.order("port-of-pyke", "Consolidate Power")
    expect(ben.pieces("pyke").filter(has_text="Consolidate Power")).to_have_count(1)
    ben.confirm()
    expect(ben.pieces("lannisport").filter(has_text="Consolidate Power ★")).to_have_count(1)


def fight(ada, ben):
    play_on_until("Which March order", ada, ben)
    ada.tap_area("ironmans-bay")
    expect(ada.page.locator("#position .arrow")).to_have_count(1)
    expect(ada.hand).to_contain_text("1 ship to Ironman's Bay")
    ada.confirm()

    play_on_until("Which house card", ben, ada)
    ben.press(re.compile("Dagmar Cleftjaw"))
    ben.confirm()
    check_sealed(ben, ada, lambda: ben.press(re.compile("Euron")))
    ada.press(re.compile("The Hound"))
    ada.confirm()
    ben.is_asked("Valyrian Steel Blade")
    ben.press("No")
    ben.confirm()
    for person in (ada, ben):
        expect(person.page.locator("#log")).to_contain_text("Greyjoy beats Lannister in Ironman's Bay")


def bid(ada, ben):
    play_on_until("bid for the Iron Throne", ada, ben)
    ada.press("More")
    ada.confirm()
    check_sealed(ada, ben, lambda: ada.press("More", "More"))
    ben.press("More", "More")
    ben.confirm()
    for person in (ada, ben):
        expect(person.page.locator("#log")).to_contain_text(re.compile("Lannister 3.*Greyjoy 2"))


@pytest.mark.rule("P.31", "T.open.2")
@pytest.mark.parametrize("devices", [(DESKTOP, PHONE), (PHONE, DESKTOP)], ids=["desktop-host", "phone-host"])
def test_two_people_and_four_bots_play_by_pointing(server, browser, devices):
    ada, ben = (Person(browser, device) for device in devices)
    seat_everyone(server, ada, ben)
    plan(ada, ben)
    fight(ada, ben)
    bid(ada, ben)
    for person in (ada, ben):
        assert person.errors == []
        assert {key for event in person.events for key in json.loads(event)} == {"version"}
