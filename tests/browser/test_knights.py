"""A Referee and two players, from making Knights to ruling a Domain through a change of Season."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, Person

pytestmark = pytest.mark.browser


class Guest(Person):
    def __init__(self, browser, device):
        super().__init__(browser, device)
        self.hand, self.form = self.page.locator("#parts"), self.page.locator("#dialog")
        self.chronicle = self.page.locator(".lines")
        self.page.set_default_timeout(60_000)

    def go(self, tab):
        self.page.get_by_role("navigation", name="Pages").get_by_role("link", name=tab).click()
        self.page.wait_for_load_state()

    def draft(self, button, *ticks, **texts):
        self.press(button)
        for label in ticks:
            self.form.get_by_label(label).first.check()
            self.settle()
        for name, text in texts.items():
            self.form.locator("#real-dice" if name == "dice" else f"[name={name}]").fill(text)

    def send(self):
        self.form.locator("#confirm").click()
        expect(self.form).to_be_hidden(timeout=60_000)

    def act(self, button, *ticks, **texts):
        self.draft(button, *ticks, **texts)
        self.send()

    def reads(self, words, within=None):
        expect(within or self.chronicle).to_contain_text(words, timeout=60_000)

    def look(self, name):
        assert not self.scrolls_sideways
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png", full_page=not self.form.is_visible())


def sit_down(server, referee, *players):
    referee.page.goto(f"{server.url}/games/knights/new/?players=3")
    referee.page.get_by_label("Your name").fill("Rhea")
    referee.page.get_by_role("button", name="Make the table").click()
    invite = referee.page.get_by_label("Invite link to the table").input_value()
    for player, name in zip(players, ("Ann", "Ben"), strict=True):
        player.page.goto(invite)
        player.page.get_by_label("Your name").fill(name)
        player.page.get_by_role("button", name="Take the seat").click()


def make_knights(referee, ann, ben):
    referee.go("Referee")
    referee.press("Allow real dice")
    ann.act("Make a Knight", name="Ada", dice="6 6 3 4 5 5 6")
    ann.reads("Vigour 17", ann.hand)
    ann.draft("Choose Traits and Skills", "Bold", "Hardy", "Riding", "Command", "Mace")
    ann.look("making")
    ann.send()
    ann.reads("Bold, Hardy; skilled in Riding, Command", ann.hand)
    ben.act("Make a Knight", name="Bors", dice="5 5 4 4 3 3 4")
    ben.act("Choose Traits and Skills")
    referee.reads("Bors takes the Oath")
    ann.look("sheet-phone")
    ben.look("sheet")
    assert len(re.findall(rb"/Type /Page\b", ben.page.pdf(format="A4"))) == 1


def fight_an_ambush(referee, ann, ben):
    referee.act("Bandit", "Keep hidden", count="2")
    referee.act("Bandit chief")
    referee.look("screen")
    ben.reads("Enter Bandit chief")
    assert "Bandit ×2" not in ben.page.content()
    referee.press("Reveal")
    referee.go("Encounter")
    referee.act("Start a combat", "The company is ambushed")
    ann.reads("Exposed: ambushed", ann.hand)
    referee.draft("Attack Ada", "Bandit 2", dice="6")
    referee.reads("Axe", referee.form.locator(".pool"))
    referee.send()
    referee.press("Undo")
    referee.page.get_by_role("button", name="Take it back").click()
    ann.reads("Undone")
    referee.act("Attack Ada", dice="7")
    ann.reads("Ada takes 5 damage")
    referee.press("End the turn")
    ann.draft("Attack Bandit chief", "Smite")
    ann.reads("cannot perform Feats", ann.form)
    ann.press("Cancel", within=ann.form)
    referee.press("End the turn")
    referee.act("Attack Bors", dice="7")
    ben.look("endure")
    ben.press("Endure the 7 and gain Ache")
    referee.reads("Bors gains Ache")
    referee.press("End the turn")
    ann.draft("Attack Bandit chief", "Smite", dice="8 3")
    ann.reads(re.compile(r"Onslaught\s*20%"), ann.form)
    ann.look("attack")
    ann.send()
    ann.look("onslaught")
    ann.press("Disarm")
    referee.reads("Bandit chief is Disarmed")
    referee.reads("Ada gains Dread")


def lead_a_warband(referee, ann, ben):
    for profile, side in [("Cavalry", "The company"), ("Conscripts", "Foes")]:
        referee.draft("Bring in", side)
        referee.form.get_by_label("What").select_option(label=profile)
        referee.send()
    ben.act("Lead from the front")
    ben.act("Attack Conscripts", dice="2 5")
    ann.reads("Conscripts takes 5 damage")
    referee.reads("Leads Cavalry", referee.hand)
    referee.look("encounter")
    referee.act("End the combat")


def rule_a_domain(referee, ann, ben):
    referee.go("Domain")
    referee.act("Grant a Holding", "Ada", name="Elmstead")
    ann.go("Domain")
    ann.act("Appoint Steward", name="Osric")
    ann.act("Higher taxes")
    referee.act("Next Season", dice="4")
    ann.reads("gains a coffer, and holds 2")
    ann.act("Judge your Oath", "Protect the weak", "Honour the knighthood", "Seek the Shining City")
    ann.look("domain-phone")
    ben.act("Judge your Oath", "Protect the weak")
    for words in ("Ada is now a Knight Militant", "Summer of year 1", "The luck of Elmstead"):
        referee.reads(words)
    referee.look("domain")
    ben.act("Write", text="We wintered <well>.")
    ann.go("Chronicle")
    ann.reads("Bors: We wintered <well>.")


def test_a_referee_and_two_players(browser, server):
    table = Guest(browser, DESKTOP), Guest(browser, PHONE), Guest(browser, DESKTOP)
    sit_down(server, *table)
    for scene in (make_knights, fight_an_ambush, lead_a_warband, rule_a_domain):
        scene(*table)
    assert [person.errors for person in table] == [[], [], []]
