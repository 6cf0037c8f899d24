"""A veteran plays by post on a phone, with a dozen modules on: from the notice to the move made."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE, Person
from tests.web.clocks.services import mail_server
from tests.web.server import Server, eventually, on_sqlite

pytestmark = [pytest.mark.browser, on_sqlite]
PASSWORD = "a quiet harbour"
DOZEN = (
    "pacts,house-diplomacy,hostages,house-powers,special-units,small-council,"
    "gold,gold-market,mercenaries,sellswords,tides-of-battle,messenger-ravens"
)


@pytest.fixture
def mail():
    with mail_server() as mail:
        yield mail


@pytest.fixture
def server(browser, mail, tmp_path):
    with Server(tmp_path, {"MOOTHALL_MAIL": f"smtp://127.0.0.1:{mail.port}"}) as server:
        yield server
    assert "Traceback" not in server.log


def tap(person, name):
    assert not person.scrolls_sideways
    person.page.get_by_role("button", name=name).or_(person.page.get_by_role("link", name=name)).first.tap()


def link_in_the_mail(mail):
    return re.search(r"http\S+", eventually(mail.take, 60)[-1].get_content())[0]


def asks_for_notices(vera, server, mail):
    page = vera.page
    page.goto(f"{server.url}/sign-up/")
    page.get_by_label("Name").fill("Vera")
    page.get_by_label("Password").fill(PASSWORD)
    tap(vera, "Make the account")
    expect(page.get_by_text("Welcome, Vera")).to_be_visible(timeout=60_000)
    page.goto(f"{server.url}/settings/#notices")
    expect(page.get_by_label("Your Moothall password")).to_be_hidden()
    page.get_by_label("Send them by").select_option("E-mail")
    page.get_by_label("To", exact=True).fill("vera@example.org")
    page.get_by_label("Your Moothall password").fill(PASSWORD)
    tap(vera, "Save and send a test")
    page.goto(link_in_the_mail(mail))
    tap(vera, "Send them here")
    expect(page.get_by_role("button", name="Stop them")).to_be_visible()


def makes_the_table(vera, server):
    """She is Stark, and Ben holds the other seats, so that nothing moves by itself."""
    page = vera.page
    page.goto(f"{server.url}/games/thrones/new/?players=6&modules={DOZEN}")
    for house, plan in (("Stark", "Me"), ("Baratheon", "Open")):
        page.get_by_role("radiogroup", name=house).get_by_text(plan).tap()
    page.get_by_label("Time for each move").select_option("2 days")
    page.get_by_text("Grace, missed moves").tap()
    page.get_by_label("Days of vacation").fill("7")
    tap(vera, "Make the table")
    expect(page.get_by_label("Invite link to the table")).to_be_attached()
    assert not vera.scrolls_sideways
    server.sql("UPDATE tables_table SET secret = ?", "by post")
    return f"tables/{page.url.split('/')[-2]}"


def play_until(table, words, awaited, *players):
    for _ in range(200):
        if any(words in question["prompt"] for question in awaited.get(table).json()["questions"]):
            return
        for player in players:
            for asked in player.get(table).json()["questions"]:
                if words not in asked["prompt"]:
                    player.post(
                        f"{table}/answers", json={"question": asked["id"], "answer": asked["default"]}
                    )
    pytest.fail(f"Nobody is asked {words!r}.")


def test_a_notice_leads_to_what_was_missed_and_to_the_move_in_four_taps(server, browser, mail):
    vera = Person(browser, PHONE)
    page = vera.page
    asks_for_notices(vera, server, mail)
    table = makes_the_table(vera, server)
    hers, ben = server.client("Vera"), server.client("Ben")
    for seat, invite in hers.get(table).json()["invites"].items():
        ben.post(f"{table}/seats/{seat}", json={"invite": invite})
    play_until(table, "Give an order", hers, hers, ben)

    vera.is_asked("Give an order")
    tap(vera, "No more hints")
    vera.order("winterfell", "Defense +1")
    vera.order("the-shivering-sea", "Support")
    vera.order("white-harbor", "March +0")
    vera.confirm()
    expect(vera.hand).to_contain_text("Sealed.")
    assert not vera.scrolls_sideways
    page.goto("about:blank")

    for asked in ben.get(table).json()["questions"]:
        orders = asked["default"] | ({"kingswood": "march"} if asked["seat"] == "baratheon" else {})
        assert ben.post(f"{table}/answers", json={"question": asked["id"], "answer": orders}).is_success
    play_until(table, "Which March order", ben, hers, ben)
    asked = ben.get(table).json()["questions"][0]
    march = {"from": "kingswood", "moves": [{"to": "storms-end", "units": ["footman"]}]}
    assert ben.post(f"{table}/answers", json={"question": asked["id"], "answer": march}).is_success
    play_until(table, "Which March order", hers, hers, ben)
    mail.take()
    server.sql("UPDATE notices_notice SET send_at = datetime(send_at, '-1 hour')")
    link = link_in_the_mail(mail)

    page.goto(link)
    expect(page.locator("#missed")).to_contain_text("Since you were last here")
    tap(vera, "Carry on")
    expect(page.locator('[data-changed="storms-end"]')).to_be_attached()
    expect(page.locator("#deadline")).to_contain_text(re.compile(r"1 d 23 h left"))
    vera.tap_area("moat-cailin")
    assert not vera.scrolls_sideways
    vera.press("Yes")
    vera.confirm()
    expect(vera.pieces("moat-cailin").filter(has_text="ootman")).to_have_count(1)
    for part in ("Standings", "Log", "Play"):
        tap(vera, part)
    assert not vera.scrolls_sideways
    assert vera.errors == []

    vera.context.clear_cookies()
    page.goto(link)
    expect(page.get_by_role("heading")).to_have_text("Sign in to see your table")
    tap(vera, "Sign in")
    page.get_by_label("Name").fill("Vera")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").tap()
    expect(page.locator("#turn")).to_contain_text("Round 1", timeout=60_000)
