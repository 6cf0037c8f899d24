"""Hester runs a Turn of Nations for eight players who stay on their forum."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, Person

pytestmark = pytest.mark.browser

PLAYERS = ("Wren", "Rook", "Linnet", "Heron", "Plover", "Teal", "Swift", "Merlin")
SHEETS = """Wren wrote:
Here's mine!
Name: Kingdom of Lorn
Traits: Monarchy, Medium, VARRUN, Warlike
Technology: Drill
Capital: 1
Provinces: 2, 10

Rook wrote:
[b]Nation name:[/b] The Free Cities
[b]Government:[/b] Republic
[b]Size:[/b] Small (0)
[b]Deity:[/b] Ismere
[b]Traits:[/b] Scholarly (2), Stalwart (3), Settled (1) = 6
[b]Starting tech:[/b] Masonry
[b]Capital:[/b] 5
[b]Provinces:[/b] 14
History: Founded by exiles.
They have long memories.

Linnet wrote:
name - Sethra
traits - horde, small, aurakh, builders
capital - 9
provinces - 18

Heron wrote:
Name: Holy Ilmar
Traits: Theocracy, Small, Oshuna
Capital: 28
Provinces: 29

Plover wrote:
Name: Tolvik; Size: Small; Capital: 23; Provinces: 32
Teal wrote:
Name: Lunmark; Size: Small; Capital: 36; Provinces: 35
Swift wrote:
Name: Brenna; Size: Small; Capital: 47; Provinces: 48
Merlin wrote:
Name: Ondry; Size: Small; Capital: 52; Provinces: 53
"""
DEPLOYMENTS = """Wren wrote:
3 armies in 2, 1 in the capital
Rally camp in 10
Rook wrote:
Deploy 2 in 14
Heron wrote:
All my armies in 29 please
"""
ORDERS = """Post by Wren » Fri Dec 25, 2026 8:14 pm
Good evening, all.
1. I’ll attack 3 from 2 with 3
2. Build a tempel in 10
3. research ironworking
Top

Rook wrote:
[quote=Wren]I’ll attack 3 from 2 with 3[/quote]
Bold of you, neighbour.
[list][*]Attack 13 from 14 with 2 armies
[*]Build: Settlement in 14
[*]Research: Writing[/list]

[b]Linnet[/b]
~~attack 8~~
attack province 17 from province 18
build settlement in capital, build temple in 18

Heron said:
Sorry I'm late!! Orders:
- move 1 from 29 to 48
- Build a settlement in 29

Plover
pass

Teal wrote:
ATTACK 26 FROM 35
Sent from my iPhone

Swift wrote:
48 -> 39
Settlement in 47

Merlin wrote:
On holiday, will post when I can
"""


class Master(Person):
    def __init__(self, browser):
        super().__init__(browser, DESKTOP, permissions=["clipboard-read", "clipboard-write"])
        self.box = self.page.get_by_label("Posts", exact=True)

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def takes(self, *statuses):
        self.click("Take the posts")
        expect(self.page.locator("#receipts .badge")).to_have_text(list(statuses), timeout=30_000)

    def resolves(self):
        self.page.get_by_text("Resolve now…").click()
        self.click("Resolve without them")

    def copies(self, card):
        self.page.wait_for_load_state()
        self.page.locator(card).get_by_role("button", name="Copy").click()
        return self.page.evaluate("navigator.clipboard.readText()")

    def checks_on_a_phone(self):
        self.page.set_viewport_size(PHONE["viewport"])
        assert not self.scrolls_sideways
        self.page.set_viewport_size(DESKTOP["viewport"])


def make_the_table(hester, server):
    page = hester.page
    page.goto(f"{server.url}/games/nations/new/?scenario=reference&players=8")
    page.get_by_text("15 options").click()
    page.get_by_label("Event chance").fill("0")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Link to this set-up")).to_have_value(re.compile("event_chance=0"))
    page.get_by_label("Free upgrades").check()
    expect(page.get_by_label("Link to this set-up")).to_have_value(re.compile("free_upgrades=true"))
    page.get_by_label("I run this game on a forum").check()
    expect(page.get_by_role("radio", name="Proxy", checked=True)).to_have_count(8)
    expect(page.get_by_text("2 changed")).to_be_visible()
    expect(page.get_by_label("Free upgrades")).to_be_visible()
    hester.checks_on_a_phone()
    page.get_by_label("Your name").fill("Hester")
    hester.click("Make the table")
    for place, name in enumerate(PLAYERS):
        page.locator(".names input").nth(place).fill(name)
    hester.click("Save")


def open_the_thread(hester):
    hester.click("Syntax", "link")
    assert "• Capital ‹province›" in hester.copies("#guide")
    hester.click("Report", "link")
    assert "[b]Warlike (4):[/b] +1 Attack" in hester.copies("#reference")


def found_the_nations(hester):
    hester.click("Desk", "link")
    hester.box.fill(SHEETS)
    hester.takes(*["Accepted"] * 8)
    hester.box.fill(DEPLOYMENTS)
    hester.takes(*["Accepted"] * 3)
    hester.resolves()
    hester.click("I have posted this")


def take_the_orders(hester):
    hester.box.fill(ORDERS)
    hester.takes(*["Accepted"] * 3, "Refused", *["Accepted"] * 3, "No orders found")
    expect(hester.page.locator("#refused")).to_contain_text("Province 29 is not adjacent to Province 48")
    hester.checks_on_a_phone()
    hester.page.wait_for_load_state()
    hester.click("Mend this line")
    hester.page.keyboard.insert_text("move 1 from 29 to 20")
    hester.takes("Accepted", "No orders found")
    expect(hester.page.locator("#roll .badge")).to_have_text([*["Posted"] * 7, "Missing"])
    hester.resolves()


def post_the_report(hester):
    page = hester.page
    page.get_by_label("Narration").fill("The ravens fly *north*.")
    hester.click("Save the narration")
    expect(page.locator("#preview")).to_contain_text("The ravens fly")
    report = hester.copies("#post")
    for told in (
        "Hester’s table: Turn 1",
        "Kingdom of Lorn builds a Temple in Province 10",
        "Holy Ilmar attacks Province 20: 1 Army from Province 29",
        "Holy Ilmar builds a Settlement in Province 29",
        "Ondry has not posted",
        "/turn-1.png[/img]",
    ):
        assert told in report
    hester.checks_on_a_phone()
    with page.expect_download() as picture:
        hester.click("Download the map", "link")
    assert Path(picture.value.path()).read_bytes().startswith(b"\x89PNG")
    with page.expect_navigation():
        page.get_by_label("Format").select_option("Markdown")
    assert hester.copies("#post").startswith("# Hester’s table: Turn 1\n\nThe ravens fly \\*north\\*.")


def test_a_turn_of_nations_for_eight(browser, server):
    hester = Master(browser)
    make_the_table(hester, server)
    for scene in (open_the_thread, found_the_nations, take_the_orders, post_the_report):
        scene(hester)
    assert hester.errors == []
