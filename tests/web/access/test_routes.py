"""Walks every route, with GET and POST, as everybody, at private tables and at public ones."""

import json
import re
from copy import deepcopy
from html import escape
from http.cookies import SimpleCookie
from itertools import product
from urllib.parse import quote, urlencode

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.web.access.hall import HOLDER, HOST, MARKUP, Hall
from tests.web.access.routes import (
    ACCOUNTS,
    ANONYMOUS,
    EVERYONE,
    KNOWN_SPECTATORS,
    OWNER,
    PLAYERS,
    ROUTES,
    SPECTATORS,
)

CSRF, METHODS = "x" * 32, ("GET", "POST")


def patterns(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from patterns(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


class Walker:
    def __init__(self):
        self.hall = hall = Hall()
        self.client = Client(enforce_csrf_checks=True)
        self.values = hall.near_misses() | {
            "holder": hall.holder.user.pk,
            "banned": hall.banned.pk,
            "token": hall.holder.user.tokens.get().pk,
            "question": hall.question,
            "version": hall.host.view(hall.tables["campaign"])["version"],
        }

    def filled(self, text):
        return re.sub(r"\{(\w+)\}", lambda name: str(self.values[name[1]]), str(text))

    def ask(self, route, role, method, forged=False):
        """A `forged` request is one that another site has the browser send: cookies, and no more."""
        table, rest = self.hall.tables[route.stage], iter(route.fill)
        path = re.sub(
            r"<.*?>", lambda part: table if "table_id" in part[0] else str(next(rest)), route.pattern
        )
        path, person = f"/{self.filled(path)}?{route.query}", self.hall.people.get(role)
        self.client.cookies = deepcopy(person.browser.cookies) if person else SimpleCookie()
        self.client.cookies["csrftoken"] = CSRF
        headers = {} if forged else {"X-CSRFToken": CSRF}
        if is_api(route) and person and not forged:
            headers = {"Authorization": f"Bearer {person.token}"}
        if method == "GET":
            return self.client.get(path, headers=headers)
        if isinstance(route.sent, str):
            return self.client.post(path, route.sent, "text/plain", headers=headers)
        sent = {k: self.filled(v) if isinstance(v, str) else v for k, v in (route.sent or {}).items()}
        if is_api(route):
            return self.client.post(path, json.dumps(sent), "application/json", headers=headers)
        return self.client.post(path, sent, headers=headers)


def is_api(route):
    return route.pattern.startswith("api/")


def text_of(response):
    return str(response.headers) + ("" if response.streaming else response.content.decode(errors="replace"))


def test_every_route_is_listed():
    assert {route.pattern for route in ROUTES} == set(patterns())


def is_among(role, allowed, public):
    watches = SPECTATORS in allowed or (KNOWN_SPECTATORS in allowed and role != ANONYMOUS)
    return role in allowed or (public and watches)


def faults_of(response, role, secrets):
    text = text_of(response)
    if response.status_code >= 500 or "default-src 'none'" not in text:
        yield "as a fault, or without the content security policy"
    if "text/html" in text and MARKUP in text:
        yield "with somebody's words as markup"
    yield from (f"with {secret}" for secret in shown(secrets, text) if role not in secrets[secret])


def shown(secrets, text):
    return {each for each in secrets if each in text and re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text)}


@pytest.mark.parametrize("public", [False, True], ids=["private", "public"])
@pytest.mark.slow
def test_everybody_sees_and_does_only_what_is_theirs(auction, public):
    walker, faults, seen, unserved = Walker(), [], set(), set()
    hall = walker.hall
    hall.restore([], public)
    before = hall.stored()
    # Making a table public changes nothing for its players, nor for pages that have no table.
    routes = [route for route in ROUTES if not public or "table_id" in route.pattern]
    for route, role, method in product(routes, sorted(EVERYONE - PLAYERS if public else EVERYONE), METHODS):
        if (route.pattern, method) in unserved:
            continue
        response = walker.ask(route, role, method)
        if response.status_code == 405:
            unserved.add((route.pattern, method))
        if changed := [model for model, rows in hall.stored().items() if rows != before[model]]:
            hall.restore(changed, public)
            before = hall.stored()
        found = [*faults_of(response, role, hall.secrets)]
        if bool(changed) != (method == "POST" and is_among(role, route.does, public)):
            found.append(f"and changed {changed or 'nothing'}")
        if method == "GET" and (response.status_code == 200) != is_among(role, route.sees, public):
            found.append("against the list")
        faults += [
            f"{method} {route.pattern} ({route.stage}) as {role}: {response.status_code} {each}"
            for each in found
        ]
        seen |= {
            each for text in [text_of(response)] for each in (*hall.secrets, escape(MARKUP)) if each in text
        }
    assert not faults, "\n".join(faults)
    # The search does find what is there to be found.
    assert seen >= {
        escape(MARKUP),
        *(each for each, roles in hall.secrets.items() if HOLDER in roles and not public),
    }


def test_to_an_outsider_a_private_table_is_like_none(auction):
    walker = Walker()

    def answers():
        asked = [(route, method) for route in ROUTES if "table_id" in route.pattern for method in METHODS]
        return {
            (route.pattern, route.stage, method): walker.ask(route, "a stranger", method).status_code
            for route, method in asked
        }

    private = answers()
    walker.hall.tables = dict.fromkeys(walker.hall.tables, "nosuchtable")
    assert private == answers()


def test_another_site_can_change_nothing_through_a_players_browser(auction):
    walker = Walker()
    before = walker.hall.stored()
    for route in ROUTES:
        role = min({*route.does} & ACCOUNTS, default=HOLDER)
        status = walker.ask(route, role, "POST", forged=True).status_code
        assert status in ((401, 403, 405) if is_api(route) else (403,)), route.pattern
    assert walker.hall.stored() == before


@pytest.mark.slow
def test_nonsense_in_an_address_or_a_form_gives_no_fault(auction):
    walker, faults = Walker(), []
    walker.client.raise_request_exception = False
    keys = "page after before frame line turn seat thread name format longest next players option version"
    for route, junk in product(ROUTES, ("\0²", "9" * 30)):
        if route.pattern.endswith(("/delete/", "sign-out/", "settings/link/", "/cancel/")):
            continue
        query = urlencode(dict.fromkeys(keys.split(), junk))
        sent = dict.fromkeys(route.sent, junk) if isinstance(route.sent, dict) else route.sent and junk
        asked = [(route._replace(query=query, sent=sent), "GET" if route.sees else "POST")]
        asked += [(route._replace(sent=sent), "POST")] * bool(route.sees and sent)
        asked += [(route._replace(fill=[quote(junk)] * 2), "POST")] * bool(route.fill)
        role = OWNER if OWNER in route.sees | route.does else HOST
        faults += [(each, how) for each, how in asked if walker.ask(each, role, how).status_code >= 500]
    assert not faults
