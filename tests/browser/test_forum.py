"""A game master runs three Turns of Houses for players who stay on a forum."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, Person

pytestmark = pytest.mark.browser

SHEETS = """[b]Wren[/b]
[list][*]Name: House of Ashgrove
[*]Territory: Western Rexia
[*]Trait: Martial[/list]
[b]Rook[/b]
House of Bellmont
Starting territory: upper sudia
Trait - Prestigous
[b]Linnet[/b]
Name: Corvane
Territory: Dum
"""
THREAD = """Wren wrote:
Good evening, all.
1. I’ll attack Olm with miltary
2. Offer Bellmont a blood peace until Turn 6

Rook wrote:
[quote=Wren]Offer Bellmont a blood peace until Turn 6[/quote]
I accept!
Attack Sudia with Economy
"""


def test_three_turns_by_proxy(browser, server):
    master = Person(browser, DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    master.context.add_cookies([server.session_cookie("Hester")])
    new = {"game": "houses", "players": 3, "seats": ["proxy"] * 3}
    table = server.client("Hester").post("tables", json=new).json()["id"]
    page = master.page

    def click(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    def paste(text, *statuses):
        page.get_by_label("Posts").fill(text)
        click("Take the posts")
        expect(page.locator("#receipts .badge")).to_have_text(list(statuses))

    def reported(turn):
        expect(page.locator("#preview h2")).to_have_text(f"Hester’s table: Turn {turn}")
        page.locator("#post").get_by_role("button", name="Copy").click()
        return page.evaluate("navigator.clipboard.readText()")

    page.goto(f"{server.url}/tables/{table}/")
    for seat, name in (("Chevron", "Wren"), ("Cross", "Rook"), ("Crescent", "Linnet")):
        page.get_by_label(seat, exact=True).fill(name)
    click("Save")
    paste(SHEETS, "Accepted", "Accepted", "Accepted")

    paste(THREAD, "Accepted", "Refused")
    expect(page.locator(".receipt.refused")).to_contain_text('Line 9: "Sudia" could be')
    expect(page.locator("#roll .badge")).to_have_text(["Posted", "Missing", "Missing"])
    mended = page.get_by_label("Posts").input_value().replace("Attack Sudia", "Attack Lower Sudia")
    paste(f"{mended}\nLinnet:\npass", "Accepted", "Accepted")
    click("Write the report", "link")
    report = reported(1)
    assert "House of Ashgrove attacks Olm (neutral) by Military" in report
    assert re.search("swears Blood Peace with House of (Bellmont|Ashgrove) until Turn 6", report)
    page.wait_for_function("() => document.querySelector('#preview img').naturalWidth > 0")

    click("Desk", "link")
    paste("## Corvane\nMarry Ashgrove\npass\n## Ashgrove\nWe accept the marriage", "Accepted", "Accepted")
    page.get_by_text("Resolve now…").click()
    click("Resolve without them")
    report = reported(2)
    assert "House of Bellmont has not posted" in report
    assert " marries " in report

    click("Desk", "link")
    thread = "Wren\npass\nRook\nno orders\nLinnet\npass\nWren\nRenounce the peace with Bellmont"
    paste(thread, "Replaced by a later post", "Accepted", "Accepted", "Accepted")
    click("Write the report", "link")
    page.get_by_label("Narration").fill("The ravens fly *north*.")
    click("Save the narration")
    page.get_by_label("Format").select_option("Markdown")
    click("Show")
    report = reported(3)
    assert report.startswith("# Hester’s table: Turn 3\n\nThe ravens fly \\*north\\*.")
    assert "House of Ashgrove renounces its Blood Peace with House of Bellmont" in report
    assert master.errors == []
