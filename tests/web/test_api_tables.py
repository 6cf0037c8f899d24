"""Making tables and taking seats through the API, and who may see them."""

import re

import pytest
from django.test import Client

from tests.web.callers import everything_stored


def test_by_default_the_host_takes_the_first_seat_and_bots_the_rest(host):
    made = host.post("tables", {"game": "auction"})
    assert made.status_code == 201
    assert made.json()["seats"] == ["red", "blue", "green"]
    view = host.view(made.json()["id"])
    assert (view["my_seats"], view["finished"], view["winners"]) == (["red"], False, [])
    (question,) = view["questions"]
    assert (question["seat"], question["kind"], question["prompt"]) == (
        "red",
        "auction.bid",
        "Bid for the lot.",
    )
    assert (question["form"]["shape"], question["default"]) == ("amount", 0)
    assert {"act": "auction.whisper", "seat": "red", "default": ""}.items() <= view["acts"][0].items()


@pytest.mark.parametrize(
    ("asked", "status", "said"),
    [
        ({"game": "chess"}, 422, 'no game "chess"'),
        ({"scenario": "ball"}, 422, 'no scenario "ball"'),
        ({"players": 9}, 422, "not 9"),
        ({"modules": ["tax", "free-port"]}, 422, "a free port pays none"),
        ({"modules": ["tax"], "options": {"tax.rate": 10}}, 422, "tax.rate"),
        ({"players": 3, "seats": ["me", "bot"]}, 422, "3 seats, but 2"),
        ({"seats": []}, 422, "3 seats, but 0"),
        ({"seats": ["me", "proxy", "bot"]}, 422, "cannot also play"),
        ({"deadline_seconds": 0}, 400, "deadline_seconds"),
        ({"seats": ["me", "cat", "bot"]}, 400, "seats[1]"),
        ({"players": "3"}, 400, "players"),
        ({"public": "no"}, 400, "public"),
        ({"pubilc": True}, 400, "pubilc"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused_with_the_cause(host, asked, status, said):
    refused = host.post("tables", {"game": "auction", **asked})
    assert refused.status_code == status
    assert said in refused.json()["detail"]
    assert not any(everything_stored())


def test_a_table_starts_when_its_last_open_seat_is_taken(host, friend, stranger):
    table = host.make(seats=["me", "open", "open"], deadline_seconds=None)
    waiting = host.view(table)
    assert (waiting["questions"], waiting["view"], list(waiting["invites"])) == ([], None, ["blue", "green"])
    assert host.answer(table, 1, "red-1").status_code == 409

    seated = friend.join(table, "blue", host).json()
    assert (seated["my_seats"], seated["questions"]) == (["blue"], [])
    assert "invites" not in seated
    assert stranger.join(table, "green", host).json()["questions"][0]["seat"] == "green"
    assert waiting["version"] < seated["version"] < host.view(table)["version"]


def test_an_invite_is_for_one_seat_and_one_person(host, friend, stranger):
    table = host.make(seats=["me", "open", "open"])
    invite = {"invite": host.view(table)["invites"]["blue"]}
    for seat, body in [("green", invite), ("blue", {"invite": "guess"}), ("blue", {}), ("pink", invite)]:
        assert friend.post(f"tables/{table}/seats/{seat}", body).status_code == 404
    assert friend.post(f"tables/{table}/seats/blue", invite).status_code == 200
    before = everything_stored()
    assert friend.post(f"tables/{table}/seats/blue", invite).status_code == 200
    assert friend.post(f"tables/{table}/seats/green", invite).status_code == 403
    assert stranger.post(f"tables/{table}/seats/blue", invite).status_code == 409
    assert everything_stored() == before


def test_a_proxy_answers_for_others_and_cannot_also_play(host, friend):
    table = host.make(seats=["proxy", "proxy", "open"])
    assert host.join(table, "green", host).status_code == 422
    friend.join(table, "green", host)
    assert [question["seat"] for question in host.view(table)["questions"]] == ["red", "blue"]


def test_a_host_without_a_seat_sees_what_a_spectator_does(host):
    view = host.view(host.make(seats=["bot", "bot", "bot"]))
    assert (view["my_seats"], view["questions"], view["acts"]) == ([], [], [])
    assert len(view["view"]["awaited"]) == 3


ROUTES = {
    "": None,
    "/events": None,
    "/stream": None,
    "/record": None,
    "/seats/red": {"invite": "guess"},
    "/answers": {"question": "red-1", "answer": 1},
    "/acts": {"act": "auction.toss", "answer": "copper", "key": "k"},
    "/manage": {"action": "pause"},
    "/orders": {"any": "text"},
    "/report": None,
    "/take-back": {"any": "body"},
    "/steps": None,
    "/steps/1/rewind": {"any": "body"},
    "/steps/1/tables": {"public": True},
    "/corrections": {"changes": []},
    "/corrections/trial": {"changes": []},
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_stranger_cannot_tell_a_private_table_from_none(host, stranger, route):
    def ask(table):
        path, body = f"tables/{table}{route}", ROUTES[route]
        reply = stranger.post(path, body) if body else stranger.get(path)
        return reply.status_code, reply.json()

    private = ask(host.make())
    assert private[0] == 404
    assert private == ask("nosuchone")


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_needs_a_token(host, duel, route):
    for client in (Client(), Client(headers={"Authorization": "Bearer guess"}), host.browser):
        path, body = f"/api/v1/tables/{duel}{route}", ROUTES[route]
        reply = client.post(path, body, content_type="application/json") if body else client.get(path)
        assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer")
        assert "token" in reply.json()["detail"]


def test_a_spectator_may_look_but_not_move(duel, stranger):
    assert stranger.view(duel)["my_seats"] == []
    assert stranger.answer(duel, 1, "red-1").status_code == 403
    assert stranger.act(duel, "toss", "copper", "k").status_code == 403


def test_the_description_lists_every_route(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    expected = {"/api/v1/tables", *(f"/api/v1/tables/X{re.sub('red|1', 'X', route)}" for route in ROUTES)}
    assert {re.sub(r"{\w+}", "X", path) for path in paths} == expected


def test_wrong_addresses_and_methods_are_answered_in_json(host):
    assert (host.get("tablets").status_code, host.get("tables").status_code) == (404, 405)
    assert "nothing at this address" in host.get("tablets").json()["detail"]
    assert "POST" in host.get("tables").json()["detail"]
