"""Password resets, a closed server, bans and deleted accounts."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.contrib.auth import get_user
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from moothall.web.accounts import links
from moothall.web.accounts.models import User
from moothall.web.notices.models import Channel, Notice
from moothall.web.tables.models import Table
from tests.web.callers import Caller, deliver_all, let_bots_move
from tests.web.clocks.helpers import logged, manage
from tests.web.test_accounts import PASSWORD, new_guest, sign_up, signs_in

NEW = "another harbour"
pytestmark = pytest.mark.usefixtures("auction")


@pytest.fixture
def operator(auction):
    return sign_up("Olga", links.operator_path())


@pytest.fixture
def ada(settings, auction):
    """She gets her notices by e-mail."""
    settings.EMAIL_HOST = "127.0.0.1"
    browser = sign_up("Ada")
    address = {"service": "email", "address": "ada@example.org", "site": "https://games.example.org"}
    Channel.objects.create(user=get_user(browser), confirmed=True, **address)
    return browser


def mailed_link(name="ada"):
    Client().post("/reset/", {"name": name}, headers={"Host": "localhost"})
    deliver_all()
    return re.search(r"https://games\.example\.org(/reset/\S+)", mail.outbox[-1].body)[1]


def to(person, action):
    return f"/server/people/{person.pk}/{action}/"


@pytest.mark.parametrize(("given", "changes"), [("", False), ("a guess", False), (PASSWORD, True)])
def test_a_session_alone_cannot_redirect_the_mail_that_resets_a_password(ada, given, changes):
    ada.post("/settings/notices/", {"service": "email", "address": "eve@example.org", "current": given})
    assert (Channel.objects.get().address == "eve@example.org") == changes


def test_a_mailed_link_resets_the_password_once_and_shuts_out_whoever_had_the_old_one(ada, client):
    program, link = Caller("Ada"), mailed_link()
    assert (mail.outbox[0].to, mail.outbox[0].subject) == (
        ["ada@example.org"],
        "Moothall: Choose a new password",
    )
    assert "revokes your API tokens" in client.get(link).text
    assert "too short" in client.post(link, {"new": "short"}).text
    client.post(link, {"new": NEW})
    assert (get_user(client).name, get_user(ada).is_authenticated) == ("Ada", False)
    assert program.post("tables", {"game": "auction"}).status_code == 401
    assert Client().post(link, {"new": "a third harbour"}).status_code == 404
    assert (signs_in("Ada", NEW), signs_in("Ada")) == (True, False)


def test_a_reset_link_lasts_a_day_and_fits_one_account(ada, client):
    link, ben = mailed_link(), get_user(sign_up("Ben"))
    assert client.get(re.sub(r"/\d+/", f"/{ben.pk}/", link)).status_code == 404
    for hours, status in ((23, 200), (25, 404)):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            assert client.get(link).status_code == status


@pytest.mark.parametrize("change", [{"confirmed": False}, {"service": "discord"}])
def test_a_reset_goes_only_to_a_confirmed_mailbox_and_the_page_does_not_tell(ada, client, change):
    sent = client.post("/reset/", {"name": "Ada"}).text
    assert Notice.objects.all().delete()[0] == 1
    Channel.objects.update(**change)
    assert (
        client.post("/reset/", {"name": "Ada"}).text == client.post("/reset/", {"name": "Eve"}).text == sent
    )
    assert not Notice.objects.exists()


def test_a_mailbox_cannot_be_flooded_with_resets(ada, client):
    assert [client.post("/reset/", {"name": "Ada"}).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert Notice.objects.count() == 3


def test_without_mail_the_operator_hands_over_a_link(operator, client):
    assert "Ask its operator" in client.get("/reset/").text
    ben = get_user(sign_up("Ben"))
    client.post(re.search(r"/reset/\d+/[\w-]+/", operator.post(to(ben, "link")).text)[0], {"new": NEW})
    assert signs_in("Ben", NEW)
    guest, _, link = new_guest()
    assert link in operator.post(to(get_user(guest), "link")).text


def test_a_closed_server_takes_no_account_or_guest_without_the_invitation(operator, host, client):
    guest, _, _ = new_guest()
    invite = host.view(host.make(players=2, seats=["me", "open"]))["invites"]["blue"]
    operator.post("/server/door/", {"close": ""})
    people = User.objects.count()
    for path in ("/sign-up/", "/games/auction/play-now/", f"/join/{invite}/"):
        refused = client.post(path, {"name": "Eve", "password": PASSWORD, "guest": "Eve", "seat": "blue"})
        assert (refused.status_code, "closed to newcomers" in refused.text) == (403, True)
    unread = {"guest": "Eve", "file": SimpleUploadedFile("c.json", b"[]")}
    assert "closed to newcomers" in client.post("/games/knights/import/", unread).text
    assert User.objects.count() == people
    assert "closed to newcomers" in client.get("/").text
    assert not get_user(sign_up("Gus", client=guest)).is_guest

    invitation = re.search(r"/sign-up/[\w-]+/", operator.get("/server/").text)[0]
    assert get_user(sign_up("Ben", invitation)).is_authenticated
    operator.post("/server/door/", {"close": ""})
    assert not get_user(sign_up("Eve", invitation)).is_authenticated
    operator.post("/server/door/", {"open": ""})
    assert get_user(sign_up("Eve")).is_authenticated


def test_a_ban_ends_every_way_in_until_it_is_lifted(operator, ada, client):
    program, reset = Caller("Ada"), mailed_link()
    table = program.make(public=True)
    guest, _, link = new_guest()
    for person in (program.user, get_user(guest)):
        operator.post(to(person, "ban"))
    assert not get_user(ada).is_authenticated
    assert not get_user(guest).is_authenticated
    assert program.get(f"tables/{table}").status_code == 401
    assert (client.post(link).status_code, client.get(reset).status_code) == (403, 404)
    assert "has banned" in client.post("/sign-in/", {"username": "Ada", "password": PASSWORD}).text
    assert "do not match" in client.post("/sign-in/", {"username": "Ada", "password": "a guess"}).text
    assert "Ada’s table" not in client.get("/").text
    assert "Olga</strong>" not in operator.get("/server/?banned=on").text

    operator.post(to(program.user, "unban"))
    assert signs_in("Ada")
    assert program.view(table)["my_seats"] == ["red"]


def test_a_banned_guest_is_not_recalled_by_the_cookie_of_their_first_visit(operator, client):
    def first_click():
        client.cookies.clear()
        client.cookies["csrftoken"] = "c" * 32
        return client.post("/games/auction/play-now/")

    first_click()
    operator.post(to(get_user(client), "ban"))
    assert "has banned" in first_click().text
    assert Table.objects.count() == 1


def test_the_operator_cannot_be_banned(operator):
    assert operator.post(to(get_user(operator), "ban")).status_code == 404
    assert operator.get("/server/").status_code == 200


@pytest.fixture(params=["ban", "delete"])
def remove(request, operator):
    if request.param == "ban":
        return lambda caller: operator.post(to(caller.user, "ban"))
    return lambda caller: caller.browser.post("/settings/delete/")


def test_a_game_goes_on_without_its_host(remove, duel, host, friend):
    remove(host)
    assert "red" in friend.view(duel)["invites"]
    for _ in range(50):
        let_bots_move()
        for question in friend.view(duel)["questions"]:
            friend.answer(duel, question["default"], question["id"])
    assert friend.view(duel)["finished"]


def test_waiting_tables_lose_the_one_who_left(remove, host, friend):
    joined = friend.make(players=3, seats=["me", "open", "open"])
    host.join(joined, "blue", friend)
    hosted = host.make(players=2, seats=["me", "open"], public=True)
    remove(host)
    assert "blue" in friend.view(joined)["invites"]
    assert not Table.objects.filter(id=hosted).exists()


def test_a_deleted_account_leaves_nothing_personal_behind(ada, friend):
    program = Caller("Ada")
    alone, shared = program.make(), program.make(players=2, seats=["me", "open"])
    friend.join(shared, "blue", program)
    ada.post(f"/tables/{shared}/talk/", {"seat": "red", "text": "I live at the mill"})
    assert "not your current" in ada.post("/settings/delete/", {"current": "a guess"}).text
    assert "at the mill" in friend.browser.get(f"/tables/{shared}/talk/").text

    ada.post("/settings/delete/", {"current": PASSWORD})
    stored = str([list(model.objects.values()) for model in apps.get_models() if model.__name__ != "Session"])
    assert not re.findall(r"\bada\b|at the mill", stored, re.IGNORECASE)
    assert not Table.objects.filter(id=alone).exists()
    assert program.get(f"tables/{shared}").status_code == 401
    assert not get_user(program.browser).is_authenticated
    assert not signs_in("Ada")
    assert sign_up("Ada").get(f"/tables/{shared}/").status_code == 404


def test_a_deleted_players_name_leaves_the_log_and_the_open_votes(host, friend):
    table, leaver = host.make(players=3, seats=["me", "open", "open"]), Caller("Red")
    friend.join(table, "blue", host)
    leaver.join(table, "green", host)
    (vote,) = manage(leaver, table, "end", winners=["red"])["votes"]
    manage(friend, table, "vote", vote=vote["id"], agree=False)
    manage(host, table, "replace", seat="green")
    manage(leaver, table, "resign")
    leaver.browser.post("/settings/delete/")
    assert logged(friend, table, "table.proposed") == [
        "A former player proposes to end the game as a win for Red.",
        f"{host.user.name} proposes to replace a former player as Green.",
    ]
    assert logged(friend, table, "table.resigned")[0].startswith("A former player resigns.")
    assert friend.view(table)["votes"] == []


def test_an_operator_who_leaves_does_not_revive_the_first_link():
    link = links.operator_path()
    sign_up("Olga", link).post("/settings/delete/", {"current": PASSWORD})
    assert not get_user(sign_up("Eve", link)).is_authenticated
    assert get_user(sign_up("Otto", links.operator_path())).is_operator
