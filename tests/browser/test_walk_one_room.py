"""Six friends in one room play the Night King campaign, with a television and their phones."""

import re
import shutil
from itertools import pairwise

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.person import PHONE, Person
from tests.web.home_network import HomeServer

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
HOUSES = ["baratheon", "lannister", "stark", "greyjoy", "tyrell", "martell"]
AN_ORDER = re.compile("March|Defense|Support|Raid|Consolidate")

_TOKENS = """
from moothall.web.accounts.models import Token
from moothall.web.tables.models import Seat
for seat in Seat.objects.all():
    print(seat.key, Token.issue(seat.user, "To hurry the evening on"))
"""
_SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("main :not(svg *, .visually-hidden)")]
  .filter((each) => each.checkVisibility() && [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
_CUT_OFF = """() => [...document.querySelectorAll("#state, .news, .action, main")]
  .some((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)"""
_IN_CLOSE_UP = """() => {
  const [x, y] = JSON.parse(map.dataset.hearts)[position.dataset.sights];
  const view = document.getElementById("close-up").viewBox.baseVal;
  return x > view.x && x < view.x + view.width && y > view.y && y < view.y + view.height;
}"""


@pytest.fixture
def server(browser, blank_data, tmp_path):
    server = HomeServer(tmp_path)
    shutil.copytree(blank_data, server.data)
    with server:
        yield server
    assert "Traceback" not in server.log


class Evening:
    """Gives the default answers for everybody, between the moments that the walk looks at."""

    def __init__(self, server, table):
        tokens = server.run("manage", "shell", "--no-imports", "--command", _TOKENS).splitlines()
        self.clients = {seat: server.client_with(token) for seat, token in map(str.split, tokens)}
        self.table = f"tables/{table}"

    def until(self, kind):
        """Gives the seat that is then asked."""
        view = self.clients["stark"].get(self.table).json()
        while True:
            seat = (view["questions"] or view["view"]["awaited"])[0]["seat"]
            client = self.clients[seat]
            question = (view["questions"] or client.get(self.table).json()["questions"])[0]
            if question["kind"] == kind:
                return seat
            answer = {"question": question["id"], "answer": question["default"]}
            view = client.post(f"{self.table}/answers", json=answer).raise_for_status().json()


def orders_shown(person):
    return person.page.locator("#position .piece > title").filter(has_text=AN_ORDER)


def set_up_the_campaign(page, server):
    page.goto(f"{server.url}/games/thrones/new/")
    preset = page.get_by_role("form", name="Beyond the Wall")
    preset.locator("summary").click()
    preset.get_by_label("Start in round").select_option("6")
    preset.get_by_role("button", name="Set it up").click()
    page.get_by_label("Your name").fill("Host")
    page.get_by_role("button", name="Make the table").click()
    page.get_by_role("link", name="Show it on a big screen").click()
    page.get_by_role("button", name="Free it, to play from a phone").click()
    expect(page.get_by_role("status")).to_have_text("Waiting for 6 more")


def scan(page):
    """The link that is written under the code, once the code is seen to be that link's."""
    link = page.locator("#invite").inner_text()
    drawn = page.get_by_role("img", name="QR code").locator("path").last.get_attribute("d")
    assert drawn in segno.make_qr(link).svg_inline(omitsize=True, light="#fff")
    return link


def sit_down(browser, link, house):
    friend = Person(browser, PHONE)
    friend.page.goto(link)
    friend.page.get_by_label("Your name").fill(f"Friend {HOUSES.index(house) + 1}")
    friend.page.get_by_role("radio", name=house).tap()
    friend.page.get_by_role("button", name="Take the seat").tap()
    friend.page.wait_for_url("**/tables/**")
    assert not friend.scrolls_sideways
    # A phone in a pocket costs the test nothing.
    friend.page.goto("about:blank")
    return friend


def test_six_friends_hold_the_wall_for_an_evening(browser, server):
    television = Person(browser, TELEVISION)
    screen = television.page
    screen.clock.install()
    set_up_the_campaign(screen, server)
    link = scan(screen)
    assert link.startswith(server.nearby_url)
    assert f"Phones on this network can open {server.nearby_url}/" in server.printed

    friends = {house: sit_down(browser, link, house) for house in HOUSES[:5]}
    expect(screen.locator("#seats")).to_contain_text(
        re.compile(r"Waiting for 1 more.*Tyrell\s+Friend 5", re.S)
    )
    friends["martell"] = sit_down(browser, link, "martell")
    expect(screen.locator("#panel-campaign h4")).to_have_text("The Night's Watch")
    address, evening = screen.url, Evening(server, screen.url.split("/")[-3])

    def phone_of(seat):
        friends[seat].page.goto(link)
        if (carry_on := friends[seat].page.get_by_role("button", name="Carry on")).is_visible():
            carry_on.tap()
        return friends[seat]

    # The first sends a brother to the Wall, and the room sees him arrive.
    friend = phone_of(seat := evening.until("night-king.recruit"))
    expect(screen.locator("#players .awaited b")).to_have_text(seat.title())
    friend.press("Pay 2 power")
    friend.confirm()
    expect(television.pieces("the-wall")).to_have_text(["Brother of the Watch", "The Watch: 1 brother"])
    friend.page.goto("about:blank")

    # Nobody need touch the television to see every track, and it can be read from the sofa.
    seen = []
    for _ in range(5):
        seen.append(set(screen.locator("#state > :visible").evaluate_all("all => all.map(each => each.id)")))
        assert (screen.evaluate(_SMALLEST_TYPE) >= 18, screen.evaluate(_CUT_OFF)) == (True, False)
        screen.clock.fast_forward(12_000)
    assert all(one & other == {"panel-standings"} for one, other in pairwise(seen))
    assert {"panel-iron-throne", "panel-threat", "panel-hand-martell"} <= set.union(*seen)

    # Orders stay on their owner's phone until the last are in.
    friend = phone_of(seat := evening.until("thrones.orders"))
    friend.press("Suggest")
    friend.confirm()
    expect(screen.locator("#players .awaited")).to_have_count(5)
    assert (orders_shown(friend).count() > 0, orders_shown(television).count()) == (True, 0)
    friend.page.goto("about:blank")
    evening.until("gold.offer")
    expect(orders_shown(television).first).to_be_attached()

    # Two rounds on the dead come south, and the close-up goes to the fight.
    screen.goto("about:blank")
    friend = phone_of(seat := evening.until("night-king.fight-card"))
    screen.goto(address)
    expect(screen.locator("#panel-fight")).to_contain_text(re.compile(f"The dead.*{seat.title()}", re.S))
    assert (screen.evaluate(_IN_CLOSE_UP), screen.evaluate(_CUT_OFF)) == (True, False)
    friend.press("Suggest")
    friend.confirm()
    expect(screen.locator("#log")).to_contain_text(re.compile(f"{seat.title()} plays .+ against the dead"))
    assert (friend.scrolls_sideways, screen.locator("#log .private").count()) == (False, 0)

    # Over plain HTTP a browser notes that it ignores one of Django's usual headers.
    errors = [error for person in (television, *friends.values()) for error in person.errors]
    assert [error for error in errors if "Cross-Origin-Opener-Policy" not in error] == []


def test_the_room_sees_the_whole_bracket_and_every_bet(browser, server):
    api = server.client("Host")
    setup = {"game": "thrones", "modules": ["night-king"], "seats": ["me"] * 6, "public": True}
    table = f"tables/{api.post('tables', json=setup).json()['id']}"
    view, knights = api.get(table).json(), {"stark": "winterfell", "tyrell": "highgarden", "greyjoy": "pyke"}
    jousts = 0
    while not ((question := view["questions"][0])["kind"] == "terms.joust" and jousts == 2):
        jousts += question["kind"] == "terms.joust"
        given = {"terms.enter": knights.get(question["seat"]), "terms.bet": {"on": "stark", "gold": 2}}
        answer = {"question": question["id"], "answer": given.get(question["kind"], question["default"])}
        view = api.post(f"{table}/answers", json=answer).raise_for_status().json()
    screen = Person(browser, TELEVISION).page
    screen.goto(f"{server.url}/{table}/screen/")
    expect(screen.locator(".news .wagers li")).to_have_count(6)
    expect(screen.locator(".news .bracket")).to_contain_text(re.compile("The final.*Semi-finals", re.S))
    assert not screen.evaluate(_CUT_OFF)


def test_the_room_reads_the_whole_ending(browser, server):
    api = server.client("Host")
    setup = {"game": "thrones", "scenario": "mother-of-dragons-essos", "players": 8, "seats": ["me"] * 8}
    setup |= {"modules": ["night-king"], "options": {"night-king.first-round": 6}, "public": True}
    table = f"tables/{api.post('tables', json=setup).json()['id']}"
    view = api.get(table).json()
    while view["questions"]:
        answer = {"question": view["questions"][0]["id"], "answer": view["questions"][0]["default"]}
        view = api.post(f"{table}/answers", json=answer).raise_for_status().json()
    screen = Person(browser, TELEVISION).page
    screen.goto(f"{server.url}/{table}/screen/")
    expect(screen.locator(".ending")).to_contain_text("The living have")
    assert not screen.evaluate(_CUT_OFF)
