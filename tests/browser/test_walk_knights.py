"""Rhea referees an evening of Knights for Ann, on a phone, and Ben."""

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

    def sees_the_whole_width(self):
        assert not self.scrolls_sideways


def sit_down(server, referee, *players):
    referee.page.goto(server.url)
    referee.page.get_by_role("button", name="Start a campaign").click()
    invite = referee.page.get_by_label("Invite link to the table").input_value()
    for player, name in zip(players, ("Ann", "Ben"), strict=True):
        player.page.goto(invite)
        player.page.get_by_label("Your name").fill(name)
        player.page.get_by_role("button", name="Take a seat").click()
    referee.reads("Ben joins as Player 2")


def make_knights(referee, ann, ben):
    referee.go("Referee")
    referee.press("Allow real dice")
    ann.act("Make a Knight", name="Ada", dice="6 6 3 4 5 5 6")
    ann.reads("Vigour 17", ann.hand)
    ann.draft("Choose Traits and Skills", "Bold", "Hardy", "Riding", "Command", "Mace")
    ann.sees_the_whole_width()
    ann.send()
    ann.reads("Bold, Hardy; skilled in Riding, Command", ann.hand)
    ben.act("Make a Knight", name="Bors", dice="5 5 4 4 3 3 4")
    ben.act("Choose Traits and Skills")
    referee.reads("Bors takes the Oath")
    ann.sees_the_whole_width()
    assert len(re.findall(rb"/Type /Page\b", ben.page.pdf(format="A4"))) == 1


def ride_to_the_ford(referee, ann, ben):
    referee.act("Write a note", title="The ford", text="The chief is Ada’s cousin.")
    referee.act("Pass time", "Days", count="3", meanwhile="You ride north to the ford.")
    ann.reads(re.compile(r"You ride north to the ford\..*Week 1, day 4", re.DOTALL))
    ann.act("Vigour Save", "Hardy", dice="19 4")
    referee.reads("Ada passes a VIG Save")
    assert "cousin" not in ann.page.content()


def fight_an_ambush(referee, ann, ben):
    referee.act("Bandit", "Keep hidden", count="2", band="Outlaws")
    referee.act("Bandit chief")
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
    ben.press("Endure the 7 and gain Ache")
    referee.reads("Bors gains Ache")
    referee.press("End the turn")
    ann.draft("Attack Bandit chief", "Smite", dice="8 3")
    ann.reads(re.compile(r"Onslaught\s*20%"), ann.form)
    ann.sees_the_whole_width()
    ann.send()
    ann.sees_the_whole_width()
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
    referee.act("End the combat")


def rule_a_domain(referee, ann, ben):
    referee.go("Domain")
    referee.act("Grant a Holding", "Ada", name="Elmstead")
    ann.go("Domain")
    ann.act("Appoint Steward", name="Osric")
    ann.act("Higher taxes")
    referee.reads("collect higher taxes")
    referee.act("Next Season")
    ann.act("Judge your Oath", "Protect the weak", "Honour the knighthood", "Seek the Shining City")
    ann.sees_the_whole_width()
    ben.act("Judge your Oath", "Protect the weak")
    for words in ("Ada is now a Knight Militant", "Summer of year 1", "The luck of Elmstead"):
        referee.reads(words)


def end_the_evening(referee, ann, ben):
    ben.act("Write", text="We wintered <well>.")
    referee.go("Chronicle")
    referee.reads("Bors: We wintered <well>.")
    referee.act("End the evening", recap="Elmstead is yours, but the chief lives.")
    ann.go("Company")
    ann.reads(re.compile(r"When we last met\s*Elmstead is yours"), ann.page.locator("#stage"))


def look_back(referee, ann, ben):
    ann.go("Chronicle")
    ann.page.get_by_role("link", name="Replay").click()
    ann.page.wait_for_load_state()
    step, stage = ann.page.get_by_role("slider"), ann.page.locator("#stage")
    step.fill("0")
    for _ in range(20):
        ann.press("Forward", within=ann.page.locator(".reel"))
        if "Combat!" in ann.chronicle.text_content():
            break
    ann.reads("Exposed: ambushed", stage)
    ann.reads("To act", ann.page.get_by_role("region", name="The foes"))
    ann.sees_the_whole_width()


def test_an_evening_of_knights(browser, server):
    table = Guest(browser, DESKTOP), Guest(browser, PHONE), Guest(browser, DESKTOP)
    sit_down(server, *table)
    evening = make_knights, ride_to_the_ford, fight_an_ambush, lead_a_warband, rule_a_domain, end_the_evening
    for scene in (*evening, look_back):
        scene(*table)
    assert [person.errors for person in table] == [[], [], []]
