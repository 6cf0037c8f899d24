"""Play with no mouse: every stop of the Tab key shows a ring, and others' moves leave it where it was."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, Person

pytestmark = pytest.mark.browser

FOCUSED = """() => {
  const at = document.activeElement, label = at.labels?.[0];
  const ringed = [at, label].some((each) => each && getComputedStyle(each).outlineStyle !== "none");
  return [at === document.body || ringed, (at.ariaLabel ?? (label ?? at).textContent).trim()];
}"""


class Typist(Person):
    def reach(self, name):
        for _ in range(120):
            shown, here = self.page.evaluate(FOCUSED)
            assert shown, f"Nothing shows that the focus is on {here}."
            if re.fullmatch(name, here):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"The Tab key never came to {name}.")

    def choose(self, *names):
        for name in names:
            self.reach(name)
            self.page.keyboard.press("Enter")
            self.settle()

    @property
    def focus(self):
        return self.page.locator(":focus")


def ada_at(server, browser, game, seats, page="play/"):
    api = server.client("Ada")
    table = api.post("tables", json={"game": game, "players": len(seats), "seats": seats}).json()["id"]
    ada = Typist(browser, DESKTOP)
    ada.context.add_cookies([server.session_cookie("Ada")])
    ada.page.goto(f"{server.url}/tables/{table}/{page}")
    return ada, f"tables/{table}", api.get(f"tables/{table}").json().get("invites")


def test_from_the_waiting_room_to_a_march(server, browser):
    ada, table, invites = ada_at(server, browser, "thrones", ["me", "open", "open"], page="")
    ben = server.client("Ben")

    def ben_sits(seat):
        ben.post(f"{table}/seats/{seat}", json={"invite": invites[seat]}).raise_for_status()

    def ben_moves():
        for asked in ben.get(table).json()["questions"]:
            ben.post(f"{table}/answers", json={"question": asked["id"], "answer": asked["default"]})

    ada.reach("Fill with bots.*")
    ben_sits("lannister")
    expect(ada.page.locator("#seat-lannister")).to_contain_text("Ben")
    expect(ada.focus).to_have_text(re.compile("^Fill with bots"))
    with ada.page.expect_navigation(url="**/play/"):
        ben_sits("stark")

    ada.choose("Skip to the content", "Kingswood", "March −1")
    ada.reach("Support")
    ben_moves()
    expect(ada.page.locator(".players .awaited")).to_have_count(1)
    expect(ada.focus).to_have_text("Support")
    ada.choose("Support", "Support", "Confirm")
    ben_moves()

    ada.is_asked(re.compile("march", re.I))
    expect(ada.hand.locator("button:focus")).to_have_count(1)
    ada.choose("The Reach", "No", "Confirm")
    expect(ada.pieces("the-reach")).to_have_text(["Baratheon footman"])

    ada.choose("Menu")
    ada.reach("Replay")
    ada.page.keyboard.press("Escape")
    expect(ada.focus).to_have_text("Menu")
    assert ada.errors == []


def test_a_knight_is_made_and_the_focus_comes_back_from_the_dialog(server, browser):
    ada, _, _ = ada_at(server, browser, "knights", ["me", "me"])
    ada.choose("Make a Knight")
    ada.page.keyboard.type("Bors")
    ada.page.keyboard.press("Enter")
    expect(ada.page.locator("#dialog")).to_be_hidden()
    ada.choose("Choose Traits and Skills")
    ada.reach("Bold.*")
    ada.page.keyboard.press("Space")
    ada.settle()
    ada.page.keyboard.press("Enter")
    expect(ada.page.locator(".lines")).to_contain_text("Bors takes the Oath")
    # The button that opened it has gone.
    expect(ada.page.locator("#parts :focus")).to_have_count(1)
    assert ada.errors == []


def test_the_focus_follows_an_attack_and_passes_over_the_optional_offers(server, browser):
    ada, _, _ = ada_at(server, browser, "houses", ["me", "bot"])
    ada.is_asked("Found your House")
    ada.choose("Skip to the content", "Suggest", "Confirm")
    ada.is_asked("Turn 1")
    expect(ada.hand.get_by_role("group", name="Attack").locator(":focus")).to_have_count(1)
    ada.page.keyboard.press("Enter")
    expect(ada.focus).to_contain_text("Military")
