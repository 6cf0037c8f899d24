"""The lobby, the new-table form, invites and the waiting room."""

import re
from copy import deepcopy

import pytest
from django.contrib.auth import get_user
from django.test import Client

from moothall.web.accounts.models import User
from moothall.web.tables.models import Table
from tests.web.callers import everything_stored

NEW = "/games/auction/new/"
LIVE = {"HX-Request": "true"}
pytestmark = pytest.mark.usefixtures("auction")


def occupants(table):
    return [seat.occupant for seat in Table.objects.get(id=table).seats.all()]


def invites(host, table):
    """The link to the whole table, and then one for each open seat."""
    return re.findall(r"/join/[\w-]+/", host.browser.get(f"/tables/{table}/").text)


def test_one_tap_takes_a_newcomer_to_a_game_against_bots(client):
    assert "/games/auction/play-now/" in client.get("/").text
    assert not User.objects.exists()
    page = client.post("/games/auction/play-now/", follow=True)
    assert "Bid for the lot." in page.text
    assert occupants(Table.objects.get().id) == ["Guest", "Bot", "Bot"]


def test_the_lobby_puts_first_the_tables_where_it_is_your_move(duel, host, friend):
    waiting = host.make(seats=["me", "open", "open"])
    page = host.browser.get("/").text
    assert page.index(duel) < page.index("Your move") < page.index(waiting) < page.index("2 of 3 seats open")
    host.answer(duel, 1)
    assert "Your move" not in host.browser.get("/").text
    assert "Waiting for Blue" in host.browser.get("/").text
    friend.answer(duel, 2)
    host.answer(duel, "no")
    assert "Won by Blue" in host.browser.get("/").text


def test_the_lobby_lists_no_private_table_of_others(duel, host, stranger, client):
    private, public = (host.make(seats=["me", "open", "bot"], public=public) for public in (False, True))
    for page in (client.get("/").text, stranger.browser.get("/").text):
        assert (duel in page, public in page, private in page, "Your move" in page) == (
            True,
            True,
            False,
            False,
        )


def test_the_form_makes_the_table_that_was_chosen(client):
    chosen = {"players": "3", "modules": "bailiff", "option-tax.rate": "7", "option-tax.strict": "False"}
    seats = {"seat-red": "bot", "seat-blue": "me", "seat-green": "open"}
    room = client.post(NEW, {**chosen, **seats, "guest": "Gil", "audience": "public"}, follow=True).text
    table = Table.objects.get()
    assert (table.name, table.public, table.setup.modules) == ("Gil’s table", True, ("tax", "bailiff"))
    assert table.setup.options == {"tax.rate": 7, "tax.paid_in": "gold", "tax.strict": False}
    assert occupants(table.id) == ["Bot", "Gil", "Open seat"]
    assert "Rate of tax: 7" in room


def test_the_form_follows_the_choices_without_making_a_table(host):
    assert "Rate of tax" not in host.browser.get(NEW).text
    form = host.browser.post(NEW, {"players": "2", "modules": "bailiff"}, headers=LIVE).text
    assert ("Rate of tax" in form, "seat-blue" in form, "seat-green" in form) == (True, True, False)
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ({"modules": ["tax", "free-port"]}, "a free port pays none"),
        ({"modules": "tax", "option-tax.rate": "10"}, "less than or equal to 9"),
        ({"seat-red": "proxy"}, "not one of the available choices"),
        ({"name": "x" * 61}, "at most 60"),
        ({"guest": ""}, "required"),
    ],
)
def test_a_bad_form_says_why_and_makes_nothing(client, chosen, said):
    assert said in client.post(NEW, {"guest": "Gil", **chosen}).text
    assert (Table.objects.count(), User.objects.count()) == (0, 0)


def test_a_guest_follows_an_invite_picks_a_name_and_plays(host, client):
    table = host.make(players=2, seats=["me", "open"])
    _, invite = invites(host, table)
    assert host.view(table)["commitment"] in client.get(invite).text
    assert "required" in client.post(invite, {"guest": "", "seat": "blue"}).text
    assert "Bid for the lot." in client.post(invite, {"guest": "Gil", "seat": "blue"}, follow=True).text
    assert occupants(table) == ["Hester", "Gil"]
    assert client.get(invite).url == f"/tables/{table}/"

    late = Client()
    assert "no open seat left" in late.post(invite, {"guest": "Lot", "seat": "blue"}).text
    assert not get_user(late).is_authenticated


@pytest.mark.rule("P.36")
def test_a_double_click_on_an_invite_does_not_lock_the_guest_out(host, client):
    table = host.make(players=2, seats=["me", "open"])
    _, invite = invites(host, table)
    client.get(invite)
    cookies = deepcopy(client.cookies)
    for _ in range(2):
        client.cookies = deepcopy(cookies)
        client.post(invite, {"guest": "Gil", "seat": "blue"})
    assert get_user(client) == Table.objects.get().seats.get(key="blue").user

    client.post("/sign-out/", {"sure": ""})
    assert "no open seat left" in client.post(invite, {"guest": "Lot", "seat": "blue"}).text


def test_a_seats_invite_opens_no_other_seat_and_the_tables_opens_any(host, friend):
    table = host.make(seats=["me", "open", "open"])
    any_seat, blue, _ = invites(host, table)
    friend.browser.post(blue, {"seat": "green"})
    assert occupants(table) == ["Hester", "Open seat", "Open seat"]
    friend.browser.post(any_seat, {"seat": "green"})
    assert occupants(table) == ["Hester", "Open seat", "Fergus"]


@pytest.mark.rule("P.32")
def test_only_the_host_is_sent_invites_and_nobody_the_dice_secret(host, friend, client):
    table = host.make(seats=["me", "open", "open"], public=True)
    friend.join(table, "blue", host)
    stored = Table.objects.get()
    codes = [stored.invite, host.view(table)["invites"]["green"]]
    for browser in (host.browser, friend.browser, client):
        sent = "".join(browser.get(f"/tables/{table}/{page}", follow=True).text for page in ("", "join/"))
        assert (stored.commitment in sent, stored.secret in sent) == (True, False)
        assert [code in sent for code in codes] == [browser is host.browser] * 2


def test_the_host_takes_a_second_seat_and_fills_the_rest_with_bots(host):
    table = host.make(seats=["me", "open", "open"])
    host.browser.post(f"/tables/{table}/seats/green/sit/")
    host.browser.post(f"/tables/{table}/bots/")
    assert occupants(table) == ["Hester", "Bot", "Hester"]
    assert host.browser.get(f"/tables/{table}/", headers=LIVE)["HX-Redirect"] == f"/tables/{table}/play/"


def test_someone_turned_out_cannot_come_back_by_their_old_links(host, friend):
    table = host.make(seats=["me", "open", "open"])
    any_seat, blue, _ = invites(host, table)
    friend.browser.post(blue, {"seat": "blue"})
    host.browser.post(f"/tables/{table}/seats/blue/open/")
    assert friend.browser.get(f"/tables/{table}/", headers=LIVE)["HX-Redirect"] == "/"
    assert [friend.browser.post(link, {"seat": "blue"}).status_code for link in (any_seat, blue)] == [
        404,
        404,
    ]


CHANGES = ["seats/green/sit/", "seats/red/open/", "seats/green/bot/", "bots/", "cancel/"]


@pytest.mark.parametrize("change", CHANGES)
def test_only_the_host_arranges_other_seats(host, friend, stranger, client, change):
    table = host.make(seats=["me", "open", "open"])
    friend.join(table, "blue", host)
    before, path = everything_stored(), f"/tables/{table}/{change}"
    assert "notice error" in friend.browser.post(path, follow=True).text
    assert (stranger.browser.post(path).status_code, client.post(path).status_code) == (404, 404)
    assert everything_stored() == before
    host.browser.post(path)
    assert everything_stored() != before


@pytest.mark.parametrize(
    "change", ["seats/blue/sit/", "seats/blue/open/", "seats/blue/bot/", "phrase/", "cancel/"]
)
def test_not_even_the_host_changes_the_seating_after_the_start(duel, host, change):
    before = everything_stored()
    assert (
        "notice error" in host.browser.post(f"/tables/{duel}/{change}", {"phrase": "late"}, follow=True).text
    )
    assert everything_stored() == before


def test_a_private_table_has_no_page_for_a_stranger(host, stranger, client):
    table = host.make(seats=["me", "open", "open"])
    for browser in (stranger.browser, client):
        for page in ("", "join/", "stream/"):
            assert browser.get(f"/tables/{table}/{page}").status_code == 404


def test_names_and_phrases_stay_text(client):
    markup = "<img src=x>"
    room = client.post(NEW, {"guest": markup, "name": markup, "audience": "public"}).url
    client.post(f"{room}phrase/", {"phrase": markup})
    assert "at most 100" in client.post(f"{room}phrase/", {"phrase": "x" * 101}, follow=True).text
    for page in (client.get(room), client.get("/"), client.get("/settings/"), Client().get(f"{room}join/")):
        assert markup not in page.text
        assert "&lt;img src=x&gt;" in page.text


def test_behind_a_proxy_links_use_the_public_address(host, settings):
    room = f"/tables/{host.make(seats=['me', 'open', 'open'])}/"
    assert "only on this computer" in host.browser.get(room, headers={"Host": "localhost:8000"}).text
    settings.PUBLIC_URL = "https://games.example.org"
    page = host.browser.get(room, headers={"Host": "localhost:8000"}).text
    assert ("https://games.example.org/join/" in page, "localhost" in page) == (True, False)
