"""What only a browser can show of the game page: the map's movement, and drafts that outlast trouble."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, Person

pytestmark = pytest.mark.browser


@pytest.fixture
def table(server):
    """Ada is Baratheon. Ben holds the other seats, so that nothing moves by itself."""
    ada, ben = server.client("Ada"), server.client("Ben")
    table = ada.post("tables", json={"game": "thrones", "players": 3, "seats": ["me", "open", "open"]}).json()
    for seat, invite in ada.get(f"tables/{table['id']}").json()["invites"].items():
        ben.post(f"tables/{table['id']}/seats/{seat}", json={"invite": invite})

    def ben_moves():
        question = ben.get(f"tables/{table['id']}").json()["questions"][0]
        ben.post(
            f"tables/{table['id']}/answers", json={"question": question["id"], "answer": question["default"]}
        )

    return f"{server.url}/tables/{table['id']}/play/", ben_moves


def seated(server, browser, device, url):
    ada = Person(browser, device)
    ada.context.add_cookies([server.session_cookie("Ada")])
    ada.page.goto(url)
    return ada


def view_of(person):
    person.page.evaluate("new Promise(requestAnimationFrame)")
    return [round(float(number)) for number in person.page.locator("#map").get_attribute("viewBox").split()]


def test_a_draft_outlasts_an_update_a_reload_and_a_restart(server, browser, table):
    url, ben_moves = table
    ada = seated(server, browser, DESKTOP, url)
    ada.order("kingswood", "Raid")
    drafted = ada.pieces("kingswood").filter(has_text="Raid")
    ben_moves()
    expect(ada.page.locator(".players .awaited")).to_have_count(2)
    expect(drafted).to_have_count(1)
    ada.page.reload()
    expect(drafted).to_have_count(1)
    assert ada.errors == []

    server.stop()
    expect(ada.page.locator("#offline")).to_be_visible()
    ada.hand.get_by_role("button", name="Support", exact=True).click()
    server.start()
    expect(ada.page.locator("#offline")).to_be_hidden(timeout=20_000)
    expect(ada.page.locator('.piece[data-subjects~="drafted"]')).to_have_count(2, timeout=20_000)
    ben_moves()
    expect(ada.page.locator(".players .awaited")).to_have_count(1, timeout=20_000)


def test_the_map_is_dragged_and_zoomed_and_keeps_its_place(server, browser, table):
    url, ben_moves = table
    ada = seated(server, browser, DESKTOP, url)
    mouse, start = ada.page.mouse, view_of(ada)
    mouse.move(600, 400)
    mouse.wheel(0, -200)
    ada.page.wait_for_timeout(200)
    zoomed = view_of(ada)
    assert zoomed[2] < start[2]
    mouse.down()
    mouse.move(900, 800, steps=4)
    mouse.up()
    moved = view_of(ada)
    assert moved[0] < zoomed[0]
    assert moved[1] < zoomed[1]
    ben_moves()
    expect(ada.page.locator(".players .awaited")).to_have_count(2)
    assert view_of(ada) == moved


def test_the_map_is_pinched(server, browser, table):
    ada = seated(server, browser, PHONE, table[0])
    start, screen = view_of(ada), ada.context.new_cdp_session(ada.page)
    for kind, spread in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)]:
        fingers = [{"x": 195 + side * spread, "y": 250} for side in (-1, 1) if spread]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert view_of(ada)[2] == pytest.approx(start[2] / 2, rel=0.1)


def test_a_double_click_on_confirm_does_not_answer_the_next_decision_too(server, browser):
    """Each house's stance in these talks can be confirmed as it stands."""
    api = server.client("Ada")
    setup = {"game": "thrones", "players": 3, "modules": ["pacts"], "seats": ["me"] * 3}
    path = "tables/" + api.post("tables", json=setup).json()["id"]
    ada = seated(server, browser, DESKTOP, f"{server.url}/{path}/play/")

    def awaited_after(click_count):
        """The page is drawn anew between the clicks, as it is when the server is quick."""
        expect(ada.page.locator("#confirm")).to_be_enabled()
        ada.page.locator("#confirm").hover()
        ada.page.mouse.down(click_count=click_count)
        ada.page.mouse.up(click_count=click_count)
        ada.settle()
        return len(api.get(path).json()["questions"])

    assert [awaited_after(count) for count in (1, 2, 1)] == [2, 2, 1]


def test_a_lost_connection_is_shown_inside_an_open_form_which_is_sent_once_it_is_back(server, browser):
    table = server.client("Ada").post("tables", json={"game": "knights", "players": 2}).json()
    ada = seated(server, browser, PHONE, f"{server.url}/tables/{table['id']}/play/?page=screen")
    form = ada.page.locator("#dialog")
    ada.press("Write a note", within=ada.page)
    form.get_by_label("Title").fill("The ford")
    expect(form.get_by_text("The connection is lost")).to_be_hidden()
    server.stop()
    form.locator("#confirm").tap()
    expect(form.get_by_text("The connection is lost")).to_be_in_viewport()
    server.start()
    expect(ada.page.locator(".lines")).to_contain_text("The Referee notes: The ford", timeout=20_000)
    expect(form).to_be_hidden()
