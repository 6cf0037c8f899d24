"""The big screen, and the curtain for a device that is passed round."""

import json
import re

import pytest
import segno
from django.urls import reverse

from moothall.web.parts import LONGEST_IN_A_CODE, qr_code
from moothall.web.tables import curtains
from moothall.web.tables.models import Table
from tests.web.clocks.helpers import logged


@pytest.fixture
def shared(host):
    """The host's device holds both seats, and Red has a secret."""
    table = host.make(players=3, seats=["me", "me", "me"])
    host.act(table, "whisper", "the lot is a fake", "a", seat="red")
    return table


def page(caller, table, name="play"):
    return caller.browser.get(f"/tables/{table}/{name}/", {"line": 1}).content.decode()


def lift(caller, table, **fields):
    return caller.browser.post(f"/tables/{table}/curtain/", fields)


def press(caller, table, decision, verb, value):
    pressed = json.dumps({"decision": decision, "verb": verb, "value": value})
    return caller.browser.post(f"/tables/{table}/play/", {"press": pressed, "parts": ""}).content.decode()


def test_the_big_screen_shows_no_secret_and_takes_no_move(shared, host):
    assert "the lot is a fake" in page(host, shared)
    screen = page(host, shared, "screen")
    assert "the lot is a fake" not in screen
    assert "Bid for the lot" not in screen
    before = host.view(shared)
    confirm = json.dumps({"decision": "red-1", "verb": "confirm", "value": 5})
    host.browser.post(f"/tables/{shared}/screen/", {"press": confirm})
    assert host.view(shared) == before


def test_the_big_screen_tells_the_log_without_links_to_the_rules(host):
    table = host.make(game="thrones", players=3, seats=["me"] * 3)
    for question in host.view(table)["questions"]:
        host.answer(table, question["default"], question["id"])
    own, screen = (
        re.search(r'<section id="log".*?</section>', page(host, table, name), re.S)[0]
        for name in ("play", "screen")
    )
    assert ("§" in own, "§" in screen) == (True, False)
    assert screen.count("<li") == own.count("<li") - own.count("Secret") > 1


@pytest.mark.parametrize("name", ["play", "log", "catch-up", "replay"])
def test_a_curtain_hides_the_other_seats_on_every_page(shared, host, name):
    for seat, shown in [("-", False), ("green", False), ("red", True), ("nobody", False)]:
        lift(host, shared, lift=seat)
        assert ("the lot is a fake" in page(host, shared, name)) == shown
    lift(host, shared)
    assert "the lot is a fake" in page(host, shared, name)


def test_a_curtain_belongs_to_its_table(shared, host):
    assert lift(host, shared, lift="red").cookies[curtains.COOKIE]["path"] == f"/tables/{shared}/"


def test_a_curtain_keeps_each_seats_draft_to_itself(shared, host):
    lift(host, shared, lift="red")
    assert "4321" in press(host, shared, "red-1", "pick", 4321)
    lift(host, shared, lift="green")
    assert "4321" not in press(host, shared, "green-1", "pick", 17)
    assert "no longer open" in press(host, shared, "red-1", "confirm", 1)
    lift(host, shared, lift="red")
    assert "4321" in page(host, shared)


def test_a_curtain_opens_nobody_elses_seat(duel, host, stranger):
    host.act(duel, "whisper", "the lot is a fake", "a")
    stranger.browser.cookies[curtains.COOKIE] = "red"
    assert "the lot is a fake" not in page(stranger, duel)


def test_on_a_home_network_an_invite_is_a_code_for_the_address_that_phones_can_reach(settings, host):
    table = host.make(players=2, seats=["me", "open"])

    def room():
        return host.browser.get(f"/tables/{table}/", headers={"Host": "localhost:8000"}).content.decode()

    assert "works only on this computer" in room()
    assert "QR code" not in room()
    settings.LAN_URL = "http://192.168.1.20:8000"
    link = f"http://192.168.1.20:8000/join/{Table.objects.get().invite}/"
    assert link in room()
    assert segno.make_qr(link).svg_inline(omitsize=True, light="#fff") in room()
    assert "works only on this computer" not in room()


def test_a_link_too_long_for_a_code_goes_without_one():
    longest = "http://192.168.1.20:8000/?".ljust(LONGEST_IN_A_CODE, "x")
    assert [bool(qr_code(link)) for link in (longest, f"{longest}x")] == [True, False]


def test_the_big_screen_does_not_lead_to_its_holders_log(shared, host, monkeypatch):
    monkeypatch.setattr("moothall.web.play.page.LOG_LINES", 1)
    for key in "bc":
        host.act(shared, "toss", "copper", key, seat="red")
    assert ("/log/" in page(host, shared), "/log/" in page(host, shared, "screen")) == (True, False)


def test_behind_a_curtain_a_player_resigns_or_rests_only_their_own_seat(shared, host):
    lift(host, shared, lift="-")
    host.browser.post(ask(shared, "resign"))
    lift(host, shared, lift="blue")
    assert "without the host’s buttons" in page(host, shared, "manage")
    host.browser.post(ask(shared, "vacation"), {"days": 1})
    assert logged(host, shared, "table.vacation") == ["Blue is on vacation for 1 day, and its clock stops."]
    host.browser.post(ask(shared, "resign"))
    assert host.view(shared)["my_seats"] == ["red", "green"]


def ask(table, action):
    return reverse("clocks:ask", args=[table, action])


def test_a_game_with_its_own_pages_has_the_menu_and_the_curtain(host):
    table = host.make("knights", players=2, seats=["me", "me"])
    for name in re.findall(rf'href="/tables/{table}/([\w-]+)/"', shown := page(host, table)):
        assert host.browser.get(f"/tables/{table}/{name}/").status_code == 200
    assert all(words in shown for words in ("Catch up", "Big screen", "Pass this device round"))
    lift(host, table, lift="-")
    assert "Who has the device?" in page(host, table)


def test_before_the_start_only_the_hosts_big_screen_shows_the_invite(settings, host, friend):
    table = host.make(players=3, seats=["me", "open", "open"])
    friend.join(table, "blue", host)
    invite = Table.objects.get().invite
    nearby = host.browser.get(f"/tables/{table}/screen/", headers={"Host": "localhost"}).text
    assert ("--lan" in nearby, invite in nearby) == (True, False)
    assert (invite in page(host, table, "screen"), invite in page(friend, table, "screen")) == (True, False)
