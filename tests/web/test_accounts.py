import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from moothall.web.accounts import links
from moothall.web.accounts.models import Token, User

PASSWORD = "a quiet harbour"
pytestmark = pytest.mark.usefixtures("auction")


def sign_up(name="Ada", at="/sign-up/", client=None):
    client = client or Client()
    client.post(at, {"name": name, "password": PASSWORD})
    return client


def signs_in(name, password=PASSWORD):
    client = Client()
    client.post("/sign-in/", {"username": name, "password": password})
    return get_user(client).is_authenticated


def new_guest():
    client = Client()
    table = client.post("/games/auction/play-now/").url
    return client, table, re.search(r"/me/[\w-]+/", client.get("/settings/").text)[0]


def test_signing_up_out_and_in():
    client = sign_up("Ada")
    assert get_user(client).name == "Ada"
    assert client.get("/sign-out/").status_code == 405
    client.post("/sign-out/")
    assert not get_user(client).is_authenticated
    assert signs_in("ada")
    assert not signs_in("Ada", "a wrong guess")


@pytest.mark.parametrize(
    ("name", "password", "said"),
    [
        ("ÅSA", PASSWORD, "already has that name"),
        ("åsa", PASSWORD, "already has that name"),
        (" ", PASSWORD, "required"),
        ("x" * 31, PASSWORD, "at most 30"),
        ("Ben\u202e", PASSWORD, "invisible"),
        ("Ben", "short", "too short"),
        ("Ben", "password", "too common"),
    ],
)
def test_a_bad_name_or_password_is_explained(client, name, password, said):
    sign_up("Åsa")
    assert said in client.post("/sign-up/", {"name": name, "password": password}).text
    assert User.objects.count() == 1


def test_signing_up_leads_on_only_within_the_site():
    def led_to(name, following):
        return Client().post(f"/sign-up/?next={following}", {"name": name, "password": PASSWORD}).url

    assert led_to("Ada", "/join/abc/") == "/join/abc/"
    assert led_to("Ben", "//elsewhere.example/") == "/"


def test_the_operators_link_works_once():
    link = links.operator_path()
    assert Client().get(link[:-3] + "/").status_code == 404
    assert not get_user(sign_up("Early")).is_operator
    assert get_user(sign_up("Olga", link)).is_operator
    assert not get_user(sign_up("Late", link)).is_authenticated
    assert links.operator_path() is None


def test_the_operators_link_expires(monkeypatch, client):
    link = links.operator_path()
    monkeypatch.setattr(links, "LIFETIME", timedelta(seconds=-1))
    assert client.get(link).status_code == 404


def test_a_new_password_needs_the_old_one_and_signs_other_devices_out():
    here, there = sign_up(), Client()
    there.force_login(get_user(here))
    new = "another harbour"
    assert "not your current" in here.post("/settings/password/", {"current": "guess", "new": new}).text
    here.post("/settings/password/", {"current": PASSWORD, "new": new})
    assert (signs_in("Ada", new), signs_in("Ada")) == (True, False)
    assert (get_user(here).is_authenticated, get_user(there).is_authenticated) == (True, False)


def test_a_token_is_shown_once_kept_hashed_and_revoked_only_by_its_owner():
    def makes_a_table():
        headers = {"Authorization": f"Bearer {token}"}
        return (
            Client()
            .post("/api/v1/tables", {"game": "auction"}, "application/json", headers=headers)
            .status_code
        )

    ada = sign_up()
    token = re.search(r"moot_[\w-]+", ada.post("/settings/tokens/", {"label": "my bot"}).text)[0]
    assert token not in ada.get("/settings/").text + str(list(Token.objects.values()))
    revoke = f"/settings/tokens/{Token.objects.get().id}/revoke/"
    sign_up("Ben").post(revoke)
    assert makes_a_table() == 201
    ada.post(revoke)
    assert makes_a_table() == 401


def test_a_guest_comes_back_on_another_device_but_a_preview_does_not_sign_in(client):
    _, table, link = new_guest()
    assert "Continue as Guest" in client.get(link).text
    assert client.get(table).status_code == 404
    client.post(link)
    assert client.get(table).url == f"{table}play/"


def test_replacing_a_personal_link_shuts_out_whoever_had_it(client):
    guest, table, link = new_guest()
    client.post(link)
    guest.post("/settings/link/")
    assert (client.get(table).status_code, client.post(link).status_code) == (404, 404)
    assert guest.get(table).status_code == 302


def test_a_guest_becomes_an_account_and_keeps_their_seat():
    guest, table, link = new_guest()
    sign_up("Ada", client=guest)
    assert guest.get(table).url == f"{table}play/"
    assert signs_in("Ada")
    assert Client().post(link).status_code == 404


def test_a_guest_may_share_a_name_without_touching_the_account():
    ada, (guest, _, _) = sign_up("Ada"), new_guest()
    guest.post("/settings/name/", {"name": "Ada"})
    assert get_user(guest).name == "Ada"
    assert signs_in("Ada")
    assert User.objects.named("Ada") == get_user(ada)


def test_a_guest_is_shown_their_link_before_signing_out():
    guest, _, link = new_guest()
    assert link in guest.post("/sign-out/").text
    assert get_user(guest).is_authenticated
    guest.post("/sign-out/", {"sure": ""})
    assert not get_user(guest).is_authenticated


def test_a_form_from_another_site_is_refused():
    refused = Client(enforce_csrf_checks=True).post("/games/auction/play-now/")
    assert refused.status_code == 403
    assert "reload it" in refused.text
    assert not User.objects.exists()
