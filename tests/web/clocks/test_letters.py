"""Letters at a real table: their time in flight, and everywhere that their words must not turn up."""

import json

import pytest

from moothall.engine.records import Verdict, read_record, verify
from moothall.web.tables.models import Table
from tests.web.callers import Caller
from tests.web.clocks.helpers import agree, clock, logged, manage
from tests.web.play.tab import Tab

MESSENGERS, SLIPS = "messenger-ravens", "raven-slips"
WORDS = "Meet me by moonlight"
DELIVERED = f"{MESSENGERS}.delivered"


@pytest.fixture
def three(time, host, friend, stranger):
    """The host is Baratheon, the friend Lannister with the Raven, and the stranger Stark with the Blade."""

    def make(module=MESSENGERS, **more):
        table = host.make("thrones", seats=["me", "open", "open"], modules=[module], public=True, **more)
        friend.join(table, "lannister", host)
        stranger.join(table, "stark", host)
        return table

    return make


def act(caller, table, name, **answer):
    body = {"act": f"{MESSENGERS}.{name}", "answer": answer, "key": json.dumps(answer)[:60]}
    response = caller.post(f"tables/{table}/acts", body)
    assert response.status_code == 200, response.json()


def to_stark(host, table):
    """Lannister watches it."""
    act(host, table, "send", to="stark", text=WORDS, seal=False)


@pytest.mark.rule("messenger-ravens.10")
@pytest.mark.parametrize(
    ("pace", "minutes"),
    [({}, 720), ({"deadline_seconds": 6000}, 100), ({"options": {f"{MESSENGERS}.flight": 30}}, 30)],
)
def test_a_letter_lands_when_its_flight_has_passed_and_that_is_no_miss(three, time, host, pace, minutes):
    table = three(**pace)
    to_stark(host, table)
    time.passes(minutes=minutes - 1)
    assert logged(host, table, DELIVERED) == []
    time.passes(minutes=1)
    assert logged(host, table, DELIVERED) == ["Letter 1, from Baratheon, reaches Stark."]
    assert clock(host, table, "lannister")["misses"] == 0


@pytest.mark.parametrize("stoppage", ["pause", "outage"])
def test_time_in_flight_does_not_count_while_the_table_is_stopped(three, time, host, stoppage):
    table = three(options={f"{MESSENGERS}.flight": 30})
    to_stark(host, table)
    time.passes(minutes=20)
    if stoppage == "pause":
        manage(host, table, "pause")
        time.passes(hours=5)
        manage(host, table, "resume")
    else:
        time.jump(hours=5)
        time.restart()
    time.passes(minutes=9)
    assert logged(host, table, DELIVERED) == []
    time.passes(minutes=1)
    assert len(logged(host, table, DELIVERED)) == 1


def test_bots_write_once_a_round_and_watch_and_reply_at_once(time, host):
    table = host.make("thrones", seats=["me", "bot", "bot"], modules=[MESSENGERS])
    act(host, table, "send", to="stark", text=WORDS, seal=False)
    time.passes()
    time.passes(minutes=1)
    assert [text.split()[0] for text in logged(host, table, f"{MESSENGERS}.sent")] == [
        "Baratheon",
        "Lannister",
        "Stark",
    ]
    assert any(
        text.startswith("Stark replies to Baratheon") for text in logged(host, table, f"{MESSENGERS}.replied")
    )


def test_a_watcher_is_called_without_the_words_unless_it_has_answered(
    three, time, host, friend, mail, subscribe
):
    subscribe(friend)
    table = three(options={f"{MESSENGERS}.least": 2})
    time.passes(minutes=1)
    mail.take()
    to_stark(host, table)
    time.passes(minutes=1)
    (message,) = mail.take()
    assert "A letter is in flight" in message.get_content()
    assert "moonlight" not in message.as_string()
    act(host, table, "send", to="stark", text="Another", seal=False)
    for letter in ("1:baratheon:stark", "2:baratheon:stark"):
        act(friend, table, "watch", letter=letter, action="let-fly")
    time.passes(minutes=1)
    assert mail.take() == []


def all_that_is_shown(caller, table):
    routes = [
        "",
        "/events",
        "/record",
        *(f"/report?format={each}" for each in ("text", "bbcode", "markdown")),
    ]
    shown = {route: caller.get(f"tables/{table}{route}").text for route in routes}
    for page in ("play/", "log/", "report/", "replay/", "replay/?frame=1", "replay/?frame=99"):
        response = caller.browser.get(f"/tables/{table}/{page}")
        assert response.status_code == 200, page
        shown[page] = response.text
    return shown


def test_a_destroyed_letter_stays_with_its_author_even_after_the_game(three, host, friend, stranger):
    table = three()
    act(host, table, "send", to="lannister", text=WORDS, seal=False)
    act(stranger, table, "watch", letter="1:baratheon:lannister", action="destroy-letter")
    for finished in (False, True):
        if finished:
            manage(host, table, "end")
            agree(friend, table)
            assert agree(stranger, table)["finished"]
        for other in (friend, stranger, Caller("Spectator")):
            assert [
                place for place, text in all_that_is_shown(other, table).items() if "moonlight" in text
            ] == []
        own = all_that_is_shown(host, table)
        assert WORDS in own["play/"]
        assert not any(
            "moonlight" in text for place, text in own.items() if place.startswith(("/report", "/record"))
        )
    assert own["/record"] == friend.get(f"tables/{table}/record").text
    assert verify(read_record(own["/record"].encode())) == Verdict(None)


@pytest.mark.rule("conspiracy-of-ravens.14")
def test_a_deadline_never_sends_a_draft(three, time, host):
    table = three("conspiracy-of-ravens", deadline_seconds=6000)
    tab = Tab(host.user, Table.objects.get()).press("Stark").type(WORDS)
    assert tab.answer == {"first": {"to": "stark", "text": WORDS}}
    time.passes(minutes=110)
    assert host.question(table)["kind"] == "thrones.orders"
    assert logged(host, table, "conspiracy-of-ravens.sent") == []


def test_slips_can_be_typed_as_on_a_forum(three, host, friend, stranger):
    table = three(SLIPS)

    def post(caller, text):
        response = caller.program.post(f"/api/v1/tables/{table}/orders", text, content_type="text/plain")
        assert response.status_code == 200, response.json()

    post(
        host,
        f"First slip to: Stark\nFirst slip text: {WORDS}, at 3: alone.\n"
        "Second slip to: Lannister\nSecond slip text: No",
    )
    post(friend, "First slip to: nobody")
    stranger.answer(table, {})
    post(stranger, "Destroy: Baratheon to Lannister")
    post(friend, "Read: none")
    assert logged(stranger, table, f"{SLIPS}.read") == [
        f"Slip 1, from Baratheon to Stark: “{WORDS}, at 3: alone.”"
    ]
    assert logged(friend, table, f"{SLIPS}.read") == []
