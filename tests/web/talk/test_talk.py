import pytest
from django.test import Client

from moothall.engine import Module, offer
from moothall.engine.talk import CIRCLES, TALK, Ration
from moothall.web.tables.visits import visit_table
from moothall.web.talk.models import Message
from tests.web.auction import base
from tests.web.callers import Caller, everything_stored

hush = Module("hush", "Hush")


@hush.changes(TALK)
def two_whispers_a_lot(game, ration, seat, others):
    if not others:
        return Ration(0, "The hall is silent.", "hush.1")
    return Ration(2, "Whispers are few.", "hush.2", f"lot {base.state(game).sold}", length=10)


@hush.changes(CIRCLES)
def all_three(game, circles, seat):
    return [*circles, ("green", "blue", "red")]


@pytest.fixture
def third(auction):
    return Caller("Greta")


@pytest.fixture
def seat_three(monkeypatch, host, friend, third):
    monkeypatch.setitem(offer("auction").modules.found, "hush", hush)

    def make(**more):
        table = host.make(players=3, seats=["me", "open", "open"], **{"public": True} | more)
        friend.join(table, "blue", host)
        third.join(table, "green", host)
        return table

    return make


def say(caller, table, seat, thread, text, **more):
    fields = {"seat": seat, "thread": thread, "text": text, **more}
    return caller.browser.post(f"/tables/{table}/talk/", fields).content.decode()


def read(caller, table, thread="table", **more):
    return caller.browser.get(f"/tables/{table}/talk/", {"thread": thread, **more}).content.decode()


def unread(caller, table):
    return int(caller.browser.get(f"/tables/{table}/talk/unread/").content)


def test_table_talk_reaches_everyone_as_text(seat_three, host, friend):
    table = seat_three()
    say(host, table, "red", "table", "<b>Peace</b>\r\nfor now")
    for page in (read(friend, table), Client().get(f"/tables/{table}/talk/").content.decode()):
        assert "&lt;b&gt;Peace&lt;/b&gt;<br>for now" in page


def test_a_private_thread_leaves_no_trace_for_a_third_seat(seat_three, host, friend, third):
    table = seat_three()
    before = third.view(table)
    say(host, table, "red", "|red|blue|", "Ruin Green")
    assert "Ruin Green" in read(friend, table, "|red|blue|")
    for seat in ("green", "red"):
        assert "Ruin Green" not in read(third, table, "|red|blue|", seat=seat)
    assert (unread(third, table), visit_table(third.user, table).talk_heard) == (0, 0)
    assert visit_table(friend.user, table).talk_heard == 1
    assert third.view(table) == before


def test_a_thread_of_several_is_the_same_for_each_of_them(seat_three, host, third):
    table = seat_three()
    say(third, table, "green", "table", "We three", **{"with": ["blue", "red"]})
    assert "We three" in read(host, table, "|red|blue|green|")
    assert "We three" not in read(host, table)


def test_notes_are_their_authors_alone_and_can_be_discarded(seat_three, host, friend):
    table = seat_three()
    say(host, table, "red", "notes", "Blue lies", key="one")
    assert "Blue lies" not in read(friend, table, "notes", seat="red")
    assert visit_table(friend.user, table).talk_heard == 0
    say(friend, table, "blue", "notes", "", discard="one")
    assert "Blue lies" in read(host, table, "notes")
    assert "Blue lies" not in say(host, table, "red", "notes", "", discard="one")


def test_messages_are_unread_until_their_thread_is_opened(seat_three, host, friend):
    table = seat_three()
    for thread in ("table", "table", "|red|blue|"):
        say(host, table, "red", thread, "Hear me")
    assert (unread(host, table), unread(friend, table)) == (0, 3)
    read(friend, table)
    assert unread(friend, table) == 1
    read(friend, table, "|red|blue|")
    assert unread(friend, table) == 0


def test_a_message_that_is_sent_again_counts_once(seat_three, host):
    table = seat_three()
    for _ in range(2):
        say(host, table, "red", "table", "Once", key="same")
    assert Message.objects.count() == 1


@pytest.mark.parametrize(
    ("seat", "thread", "text", "why"),
    [
        ("blue", "table", "Forged", "Only the players and the host"),
        ("", "table", "Forged", "Only the players and the host"),
        ("red", "|blue|green|", "Butting in", "no such thread"),
        ("red", "|red|purple|", "Hello", "no such thread"),
        ("red", "|red|", "Hello", "no such thread"),
        ("red", "", "Hello", "no such thread"),
        ("red", "table", " \n ", "empty"),
        ("red", "table", "x" * 2001, "the limit is 2,000"),
    ],
)
def test_a_refused_message_says_why_and_is_kept_for_its_author(seat_three, host, seat, thread, text, why):
    table = seat_three()
    before = everything_stored()
    page = say(host, table, seat, thread, text)
    assert why in page
    assert f"{text}</textarea>" in page
    assert (everything_stored(), Message.objects.count()) == (before, 0)


def test_a_spectator_cannot_talk_and_a_stranger_cannot_read(seat_three, stranger):
    assert "Only the players" in say(stranger, seat_three(), "", "table", "Psst")
    assert stranger.browser.get(f"/tables/{seat_three(public=False)}/talk/").status_code == 404


def test_a_host_without_a_seat_can_address_the_table_but_reads_no_private_thread(host, friend, third):
    table = host.make(players=2, seats=["open", "open"])
    friend.join(table, "red", host)
    third.join(table, "blue", host)
    say(host, table, "", "table", "Play nicely")
    say(friend, table, "red", "|red|blue|", "Never")
    assert "Play nicely" in read(friend, table)
    assert "Never" not in read(host, table, "|red|blue|", seat="red")


def test_a_module_closes_one_kind_of_talk_and_rations_another(seat_three, host, friend, third):
    table = seat_three(modules=["hush"])
    assert "The hall is silent." in say(host, table, "red", "table", "Hello")
    assert "talk-text" not in read(host, table)
    assert "Blue and Green" in read(host, table)
    assert "the limit is 10" in say(host, table, "red", "|red|blue|", "Much too long")
    assert "1 of 2 messages left" in say(host, table, "red", "|red|blue|", "One")
    say(host, table, "red", "|red|green|", "Two")
    say(host, table, "red", "|red|blue|", "Three")
    say(host, table, "red", "notes", "Noted")
    say(friend, table, "blue", "|red|blue|", "Mine")
    for caller in (host, friend, third):
        caller.answer(table, 1)
    say(host, table, "red", "|red|blue|", "Next lot")
    host.answer(table, "no")
    say(host, table, "red", "table", "Good game")
    texts = ["One", "Two", "Noted", "Mine", "Next lot", "Good game"]
    assert list(Message.objects.values_list("text", flat=True)) == texts
    assert "Next lot" not in host.get(f"tables/{table}/record").content.decode()
