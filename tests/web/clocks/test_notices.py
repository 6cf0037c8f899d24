"""Notices, delivered to servers that the tests start."""

import re
from threading import Event
from urllib.parse import urlsplit

import pytest
from requests.adapters import HTTPAdapter

from moothall.engine import MoothallError
from moothall.engine.forms import Amount
from moothall.web.notices import courier, services
from moothall.web.notices.mail import MailServer, mail_server
from moothall.web.notices.models import Notice
from moothall.web.tables.models import Table
from tests.web import auction as game
from tests.web.callers import Caller, let_bots_move
from tests.web.clocks import services as mocks
from tests.web.clocks.helpers import agree, choose, link_in, logged, manage, minutes_left

MOVE = "It is your move"


@pytest.fixture
def chat(settings, monkeypatch):
    """Every request is turned to the mock, which learns from the Host header where it was meant to go."""
    send = HTTPAdapter.send
    with mocks.chat_service() as server:

        def to_mock(adapter, request, **more):
            request.headers["Host"] = urlsplit(request.url).netloc
            request.url = server.url + request.path_url
            return send(adapter, request, **more | {"proxies": {}})

        monkeypatch.setattr(HTTPAdapter, "send", to_mock)
        settings.NOTIFY, settings.NTFY_URL = ["discord", "slack", "telegram", "ntfy"], server.url
        yield server


def test_a_notice_gives_the_deadline_in_the_reader_s_zone_and_no_secret(
    subscribe, mail, timed, time, host, friend
):
    subscribe(friend)
    table = timed()
    host.act(table, "whisper", "a secret for Blue", "k")
    host.answer(table, 7391)
    time.passes(minutes=1)
    (message,) = mail.take()
    assert (message["To"], message["Subject"]) == (
        "Fergus@example.org",
        f"{Table.objects.get().name}: {MOVE}",
    )
    assert message.get_content().splitlines() == [
        "It is your move.",
        "The deadline is Monday 4 March at 22:40 JST.",
        f"http://testserver/tables/{table}/",
        "",
        f"To stop these notices: http://testserver{link_in(message)}",
    ]


def test_on_a_home_network_a_notice_links_to_the_address_that_phones_can_reach(settings, mail, time, host):
    settings.LAN_URL, host.browser.defaults["HTTP_HOST"] = "http://192.168.1.20:8000", "localhost:8000"
    choose(host, "email", "hester@example.org")
    time.passes(minutes=1)
    (message,) = mail.take()
    assert f"{settings.LAN_URL}/notices/" in message.get_content()


def test_a_silent_player_is_called_reminded_and_told_of_the_miss(subscribe, mail, timed, time, host, friend):
    subscribe(friend)
    host.answer(timed(), 1)
    heard = []
    for minutes in (1, 73, 1, 1, 34, 1):
        time.passes(minutes=minutes)
        heard.append(mail.subjects())
    missed = "You missed a deadline, and your move was made for you"
    assert heard == [[MOVE], [], [], ["Your time is running out"], [], [missed]]


@pytest.mark.rule("P.45")
def test_decisions_in_a_row_bring_one_notice_and_leaving_just_before_a_turn_loses_none(
    subscribe, mail, timed, time, host, friend
):
    subscribe(host)
    subscribe(friend)
    table = timed(players=3)
    friend.answer(table, 1)
    time.passes(minutes=1)
    assert [message["To"] for message in mail.take()] == ["Hester@example.org"]
    for answer in (1, "yes", 2):
        friend.browser.get(f"/tables/{table}/play/")
        assert host.answer(table, answer).status_code == 200
        let_bots_move()
        time.passes(minutes=2)
    time.passes(minutes=30)
    assert [message["To"] for message in mail.take()] == ["Fergus@example.org"]


@pytest.mark.rule("P.46")
def test_dice_are_rolled_while_mail_fails_and_the_notice_comes_later(
    subscribe, mail, duel, time, host, friend
):
    subscribe(host)
    mail.refusing = True
    host.answer(duel, 1)
    friend.answer(duel, 2)
    for _ in range(3):
        time.passes(minutes=10)
    assert re.search(r"the die shows \d", logged(friend, duel, "auction.opened")[0])
    assert "could not be delivered" in host.browser.get("/settings/").text
    mail.refusing = False
    time.passes(minutes=3)
    assert mail.subjects() == []
    time.passes(minutes=1)
    time.passes(days=1)
    assert mail.subjects() == [MOVE]
    assert "could not be delivered" not in host.browser.get("/settings/").text


def test_a_dead_address_is_given_up(subscribe, mail, time, host):
    subscribe(host)
    mail.refusing = True
    host.make()
    for _ in range(courier.ATTEMPTS):
        assert Notice.objects.exists()
        time.passes(days=1)
    assert not Notice.objects.exists()


@pytest.mark.parametrize(("reply", "later"), [("450 Greylisted", [MOVE]), ("550 No such user", [])])
def test_only_a_refusal_that_smtp_calls_passing_is_tried_again(subscribe, mail, time, host, reply, later):
    subscribe(host)
    mail.about_recipients = reply
    host.make()
    time.passes(minutes=1)
    assert "could not be delivered" in host.browser.get("/settings/").text
    mail.about_recipients = "250 OK"
    time.passes(minutes=1)
    assert mail.subjects() == later


def test_a_notice_outlives_a_crash_in_mid_delivery(subscribe, mail, time, host, monkeypatch):
    def killed(*_):
        raise SystemExit

    subscribe(host)
    host.make()
    with monkeypatch.context() as patch:
        patch.setattr(services, "send", killed)
        with pytest.raises(SystemExit):
            courier.deliver(Notice.objects.get())
    time.passes(minutes=1)
    assert mail.subjects() == [MOVE]


def test_a_service_that_hangs_delays_no_other(chat, subscribe, mail, time, host, monkeypatch):
    def hang_on_ntfy(service, *notice):
        if service == "ntfy":
            assert released.wait(30)
        send(service, *notice)

    subscribe(host)
    for number in range(courier.AT_ONCE + 1):
        choose(Caller(f"Reader {number}"), "ntfy", f"topic-{number}")
    host.make()
    time.jump(minutes=1)
    send, released, worker = services.send, Event(), courier.Courier()
    monkeypatch.setattr(services, "send", hang_on_ntfy)
    worker.work()
    for channel, delivery in list(worker.under_way.items()):
        if channel.service == "email":
            delivery.join()
    worker.work()
    hanging = list(worker.under_way.values())
    assert (mail.subjects(), chat.posts, len(hanging)) == ([MOVE], [], courier.AT_ONCE)
    released.set()
    for delivery in hanging:
        delivery.join()
    time.passes()
    assert len(chat.posts) == courier.AT_ONCE + 1


def test_two_processes_send_a_notice_once(subscribe, mail, host):
    subscribe(host)
    host.make()
    for notice in [Notice.objects.get(), Notice.objects.get()]:
        courier.deliver(notice)
    assert mail.subjects() == [MOVE]


@pytest.mark.rule("P.42")
def test_players_are_told_of_an_outage(subscribe, mail, timed, time, friend):
    timed()
    subscribe(friend)
    time.jump(hours=5)
    time.restart()
    time.passes(minutes=1)
    assert mail.subjects() == ["The server was down for 5 hours"]


@pytest.mark.rule("P.39")
def test_a_newcomer_is_called_and_the_former_player_is_not(
    subscribe, mail, timed, time, host, friend, stranger
):
    subscribe(friend)
    subscribe(stranger)
    table = timed()
    manage(friend, table, "resign")
    stranger.join(table, "blue", host)
    time.passes(minutes=1)
    (message,) = mail.take()
    assert (message["To"], message["Subject"].endswith(MOVE)) == ("Sybil@example.org", True)


@pytest.mark.rule("P.43")
def test_a_game_whose_rule_was_corrected_keeps_its_clocks_and_notices_and_can_be_closed(
    subscribe, mail, timed, time, host, friend, monkeypatch
):
    subscribe(host)
    table = timed()
    host.answer(table, 700)
    monkeypatch.setattr(game.bid, "build", lambda game, seat: Amount(0, 99))
    # Nobody opens the table: the deadline is what finds the correction.
    time.passes(minutes=110)
    time.passes(minutes=1)
    assert mail.subjects() == [MOVE]
    assert (minutes_left(host, table, "red"), logged(host, table, "table.missed")) == (99, [])
    manage(host, table, "end")
    assert agree(friend, table)["finished"]
    time.passes(minutes=1)
    assert mail.subjects() == ["The game is over"]


def test_a_voter_is_called_only_while_the_vote_is_open(subscribe, mail, duel, time, host, friend):
    subscribe(host)
    manage(friend, duel, "pause")
    time.passes(minutes=1)
    assert mail.subjects() == ["The table is waiting for your vote"]
    agree(host, duel)
    (vote,) = manage(friend, duel, "resume")["votes"]
    manage(friend, duel, "vote", vote=vote["id"], agree=False)
    time.passes(minutes=1)
    assert mail.subjects() == []


def test_an_address_gets_nothing_until_its_owner_agrees_and_can_be_stopped(mail, time, host, client):
    choose(host, "email", "somebody@example.org")
    assert "Try again in a minute" in choose(host, "email", "another@example.org")
    time.passes()
    link = link_in(*mail.take())
    heard = []
    for visit in (client.get, lambda link: client.post(link, {"confirm": ""}), client.post):
        visit(link)
        host.make()
        time.passes(minutes=1)
        heard.append(mail.subjects())
    assert heard == [[], [MOVE], []]


@pytest.mark.parametrize(
    ("service", "address", "reached"),
    [
        ("discord", "https://discord.com/api/webhooks/123/a-B_c", "discord.com/api/webhooks/123/a-B_c"),
        ("slack", "https://hooks.slack.com/services/T1/B2/c3", "hooks.slack.com/services/T1/B2/c3"),
        ("telegram", " 123:a-B_c -456 ", "api.telegram.org/bot123:a-B_c/sendMessage"),
        ("ntfy", "my-topic", "{mock}/"),
    ],
)
def test_each_service_gets_its_notice(chat, time, host, service, address, reached):
    assert "A test is on its way" in choose(host, service, address)
    table = host.make()
    Table.objects.update(name="@everyone <b>")
    time.passes(minutes=1)
    assert [post.address for post in chat.posts] == [reached.format(mock=urlsplit(chat.url).netloc)] * 2
    body = chat.posts[1].body
    assert (MOVE in body, f"/tables/{table}/" in body, Notice.objects.count()) == (True, True, 0)
    assert ("@everyone" in body) == (service == "ntfy")


@pytest.mark.parametrize("service", ["discord", "slack", "telegram", "ntfy", "json"])
def test_a_user_cannot_name_an_address_of_their_own(chat, time, host, service):
    own = urlsplit(chat.url).netloc
    for address in (f"http://{own}/api/webhooks/1/a", f"json://{own}", own, f"topic?host={own}", "a,b", ""):
        assert "Saved" not in choose(host, service, address)
    time.passes()
    assert chat.posts == []


def test_a_redirect_is_not_followed(chat, time, host):
    chat.moved_to = f"{chat.url}/elsewhere"
    choose(host, "ntfy", "topic")
    time.passes()
    assert (len(chat.posts), Notice.objects.get().attempts) == (1, 1)


def test_only_services_that_the_operator_allows_are_used(chat, settings, time, host, friend):
    choose(host, "ntfy", "topic")
    settings.NOTIFY = ["slack"]
    assert "Saved" not in choose(friend, "ntfy", "topic")
    time.passes()
    assert chat.posts == []


def test_with_no_mail_server_the_settings_page_says_so(host):
    assert "has no mail server set" in host.browser.get("/settings/").text
    assert "Saved" not in choose(host, "email", "hester@example.org")


def test_the_title_counts_the_tables_that_wait_for_me(duel, host, friend):
    def title(path):
        return re.search(r"<title>(\(\d+\))?", host.browser.get(path).text)[1]

    other = host.make(seats=["me", "me", "me"], players=3)
    assert title("/") == title(f"/tables/{duel}/play/") == "(2)"
    host.answer(duel, 1)
    assert title("/") == "(1)"
    manage(host, other, "end")
    assert title("/") is None


def test_the_mail_server_is_read_from_a_url():
    assert mail_server(" smtp+tls://me%40x:p%2Fw@localhost/ ") == MailServer(
        "localhost", 587, "me@x", "p/w", True
    )
    assert mail_server("smtps://localhost:2465") == MailServer("localhost", 2465, speaks_tls=True)


@pytest.mark.parametrize(
    "url", ["localhost", "http://localhost", "smtp://", "smtp://localhost:x", "smtp://["]
)
def test_a_bad_mail_server_is_refused_by_name(url):
    with pytest.raises(MoothallError, match="MOOTHALL_MAIL"):
        mail_server(url)


@pytest.mark.parametrize(("name", "value"), [("NOTIFY", ["pigeon"]), ("NTFY_URL", "localhost/topic")])
def test_a_bad_service_setting_is_refused_by_name(settings, name, value):
    setattr(settings, name, value)
    with pytest.raises(MoothallError, match=f"MOOTHALL_{name}"):
        services.check_settings()


@pytest.mark.parametrize("sender", ["Games", "Games, Inc <a@example.org>", "a@", "a@example.org\nBcc: b@c"])
def test_a_sender_that_no_mail_could_go_from_is_refused_by_name(settings, sender):
    settings.EMAIL_HOST, settings.DEFAULT_FROM_EMAIL = "localhost", '"Jeux, société" <a@example.org>'
    services.check_settings()
    settings.DEFAULT_FROM_EMAIL = sender
    with pytest.raises(MoothallError, match="MOOTHALL_MAIL_FROM"):
        services.check_settings()
