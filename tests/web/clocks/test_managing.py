"""Pauses, vacations, changes of player and agreed endings."""

from datetime import datetime, timedelta

import pytest

from moothall.engine import Closed
from moothall.engine.records import read_record, verify
from moothall.web.tables import moves, store
from moothall.web.tables.models import Table
from tests.web.callers import let_bots_move
from tests.web.clocks.conftest import START
from tests.web.clocks.helpers import agree, clock, logged, manage, minutes_left
from tests.web.play.tab import Tab


@pytest.mark.rule("P.40")
def test_a_pause_ends_by_itself_and_the_clocks_go_on_from_where_they_stopped(timed, time, host):
    table = timed()
    time.passes(minutes=70)
    manage(host, table, "pause", seconds=86400)
    time.passes(hours=23)
    assert (minutes_left(host, table, "blue"), logged(host, table, "table.missed")) == (None, [])
    time.passes(hours=1)
    assert (host.view(table)["clocks"]["paused"], minutes_left(host, table, "blue")) == (False, 30)
    time.passes(minutes=40)
    assert len(logged(host, table, "table.missed")) == 2


def test_a_player_pauses_by_vote_and_a_question_asked_meanwhile_gets_its_whole_time(
    timed, time, host, friend
):
    table = timed()
    assert not manage(friend, table, "pause")["clocks"]["paused"]
    assert agree(host, table)["clocks"]["paused"]
    host.answer(table, 1)
    friend.answer(table, 2)
    time.passes(days=30)
    manage(host, table, "resume")
    assert minutes_left(host, table, "red") == 100


def test_a_vacation_stops_one_clock_and_what_is_unused_is_kept(timed, time, host, friend):
    table = timed(vacation_days=5)
    time.passes(minutes=10)
    assert "5 days" in manage(friend, table, "vacation", 422, days=6)["detail"]
    manage(friend, table, "vacation", days=4)
    manage(host, table, "vacation", 403, days=1, seat="blue")
    time.passes(days=1)
    assert [clock(host, table, seat)["misses"] for seat in ("red", "blue")] == [1, 0]
    manage(friend, table, "return")
    assert (minutes_left(host, table, "blue"), clock(host, table, "blue")["vacation_seconds"]) == (90, 345600)
    manage(friend, table, "vacation", days=4)
    time.passes(days=4)
    assert minutes_left(host, table, "blue") == 90


@pytest.mark.rule("P.35")
def test_a_playing_host_runs_the_table_but_gets_no_other_seat_or_secret(timed, time, host, friend):
    host.user.is_operator = True
    host.user.save()
    table = timed(players=3)
    friend.act(table, "whisper", "my own secret", "k")
    manage(host, table, "extend", seconds=600, seat="blue")
    assert [minutes_left(host, table, seat) for seat in ("red", "blue")] == [100, 110]
    friend.answer(table, 7391)
    assert manage(host, table, "pause")["clocks"]["paused"]
    manage(friend, table, "resign")
    invites = manage(host, table, "replace", seat="green")["invites"]
    assert invites.keys() == {"blue", "green"}
    for seat, code in invites.items():
        assert host.join(table, seat, host).status_code == 403
        assert "cannot take another seat" in host.browser.post(f"/join/{code}/").text
    pages = [host.browser.get(f"/tables/{table}/{page}/").text for page in ("manage", "play", "log")]
    seen = str([host.view(table), host.events(table), pages])
    assert ("my own secret" in seen, "7391" in seen, host.view(table)["my_seats"]) == (False, False, ["red"])
    manage(host, table, "resign")
    assert host.join(table, "blue", host).status_code == 403


@pytest.mark.rule("P.39")
def test_a_newcomer_gets_the_secrets_and_a_whole_deadline_but_no_unseen_draft(
    timed, time, host, friend, stranger
):
    table = timed()
    friend.act(table, "whisper", "for whoever is Blue", "k")
    tab = Tab(friend.user, Table.objects.get()).type(555)
    assert tab.answer == 555
    host.answer(table, 1)
    time.passes(minutes=99)
    assert manage(friend, table, "resign")["my_seats"] == []
    assert stranger.post(f"tables/{table}/seats/blue", {"invite": "guess"}).status_code == 404
    assert stranger.join(table, "blue", host).json()["questions"][0]["seat"] == "blue"
    assert logged(stranger, table, "auction.whispered") == ["Blue whispers: for whoever is Blue"]
    assert minutes_left(host, table, "blue") == 100
    assert friend.answer(table, 5, "blue-1").status_code == 404
    with pytest.raises(Closed):
        moves.answer_for(table, ("blue",), "blue-1", 3, "bot")
    time.passes(minutes=110)
    assert logged(host, table, "auction.opened")[0].startswith("The bids were 1 0,")


@pytest.mark.rule("P.39")
def test_retaking_one_s_own_seat_earns_no_time_and_no_other_seat_can_be_had(timed, time, host, friend):
    table = timed(players=3, public=True)
    for key in "abcde":
        friend.act(table, "whisper", "hush", key)
    time.passes(minutes=99)
    version = friend.view(table)["version"]
    assert manage(friend, table, "resign")["version"] > version
    manage(host, table, "replace", seat="green")
    assert "know its secrets" in friend.join(table, "green", host).json()["detail"]
    assert friend.post(f"tables/{table}/seats/blue", {}).json()["my_seats"] == ["blue"]
    assert minutes_left(host, table, "blue") == 1


def test_an_absent_player_keeps_the_seat_until_a_guest_takes_it(timed, time, host, friend, client):
    table = timed()
    assert "one voice" in manage(host, table, "replace", 409, seat="blue")["detail"]
    host.answer(table, 1)
    time.passes(minutes=110)
    first = manage(host, table, "replace", seat="blue")["invites"]["blue"]
    manage(friend, table, "return")
    assert "no open seat" in client.get(f"/join/{first}/").text
    for answer in ("yes", 1):
        host.answer(table, answer)
    time.passes(minutes=110)
    code = manage(host, table, "replace", seat="blue")["invites"]["blue"]
    assert (
        "Blue’s heir takes over Blue."
        in client.post(f"/join/{code}/", {"guest": "Blue’s heir"}, follow=True).text
    )
    assert (friend.get(f"tables/{table}").status_code, clock(host, table, "blue")["stand_in"]) == (404, False)


def test_a_player_who_is_present_is_replaced_only_by_all_the_others(time, host, friend, stranger):
    table = host.make(players=3, seats=["me", "open", "open"])
    friend.join(table, "blue", host)
    stranger.join(table, "green", host)
    (vote,) = manage(host, table, "replace", seat="blue")["votes"]
    manage(friend, table, "vote", 403, vote=vote["id"], agree=False)
    agree(stranger, table)
    assert (friend.get(f"tables/{table}").status_code, list(host.view(table)["invites"])) == (404, ["blue"])


def test_a_game_ends_by_vote_once_the_silent_voter_has_a_stand_in(timed, time, host):
    table = timed(stand_in_after=1)
    manage(host, table, "end", 422, winners=["nobody"])
    host.answer(table, 1)
    assert not manage(host, table, "end", winners=["red"])["finished"]
    time.passes(minutes=110)
    assert (host.view(table)["winners"], minutes_left(host, table, "red")) == (["red"], None)
    assert verify(read_record(host.get(f"tables/{table}/record").content)) == (None, None)
    manage(host, table, "pause", 409)


def test_even_the_host_changes_the_pace_only_by_vote(duel, time, host, friend):
    manage(host, duel, "pace", pace={"deadline_seconds": 60})
    assert minutes_left(host, duel, "blue") is None
    agree(friend, duel)
    assert minutes_left(host, duel, "blue") == 1


def test_a_house_whose_player_resigned_can_be_made_a_vassal(time, host, friend):
    table = host.make("thrones", players=4, modules=["vassals"], seats=["me", "open", "bot", "bot"])
    (seat,) = host.view(table)["invites"]
    friend.join(table, seat, host)
    manage(host, table, "retire", 409, seat=seat)
    manage(friend, table, "resign")
    assert f"Vote to make {seat.title()} a vassal" in host.browser.get(f"/tables/{table}/manage/").text
    assert manage(host, table, "retire", seat=seat)["invites"] == {}
    for _ in range(10):
        if logged(host, table, "vassals.became-vassal"):
            break
        let_bots_move()
        host.answer(table, host.question(table)["default"])
    assert logged(host, table, "vassals.became-vassal")[0].startswith(f"{seat.title()} is now a vassal")


def test_the_forms_of_the_table_s_page(timed, time, host, friend, stranger):
    table = timed(public=True)

    def send(caller, action, **fields):
        return caller.browser.post(f"/tables/{table}/manage/{action}/", fields, follow=True)

    assert "You have no seat" in send(stranger, "pause", seconds="").text
    assert send(host, "extend", seconds="soon").status_code == 400
    send(host, "extend", seat="", seconds="300")
    assert minutes_left(host, table, "blue") == 105
    assert "Blue is on vacation" in send(friend, "vacation", days="2").text
    assert "Choose at least one day" in send(host, "pace", deadline="fixed", times="20:00").text
    assert "as a win for Red and Blue" in send(host, "end", winners=["red", "blue"]).text


@pytest.mark.rule("P.39")
@pytest.mark.parametrize("resigns", [True, False])
def test_standing_instructions_leave_with_their_player(time, host, friend, stranger, resigns):
    def standing():
        return store.match_to_read(Table.objects.get())[1].driver.game.root.instructions.keys()

    table = host.make("thrones", players=3, seats=["me", "open", "bot"])
    (seat,) = host.view(table)["invites"]
    friend.join(table, seat, host)
    for caller in (host, friend):
        caller.post(f"tables/{table}/acts", {"act": "thrones.no-raven", "answer": True, "key": "k"})
        caller.post(f"tables/{table}/acts", {"act": "thrones.support-myself", "answer": True, "key": "l"})
    assert len(standing()) == 2
    if resigns:
        manage(friend, table, "resign")
    else:
        time.passes(days=3)
        manage(host, table, "replace", seat=seat)
        stranger.join(table, seat, host)
    assert list(standing()) == host.view(table)["my_seats"]


@pytest.fixture
def nightly(timed):
    """It is noon, and moves are due at eight every evening."""
    fixed = {"weekdays": list(range(7)), "times": ["20:00"]}
    return timed(deadline_seconds=None, deadline_times=fixed, grace_seconds=0, vacation_days=5)


def hours_of(caller, table, seat):
    """When it is due and when it is answered for, in hours from the first noon."""
    moments = (datetime.fromisoformat(clock(caller, table, seat)[name]) for name in ("due", "grace_until"))
    return tuple((moment - START) / timedelta(hours=1) for moment in moments)


@pytest.mark.rule("P.40")
@pytest.mark.parametrize(
    ("stop", "go"), [({"action": "pause"}, "resume"), ({"action": "vacation", "days": 2}, "return")]
)
@pytest.mark.parametrize(("hours", "then"), [(3, (8, 11)), (9, (32, 32)), (24.01, (32, 32)), (25, (56, 56))])
def test_a_fixed_time_is_still_on_its_hour_after_a_stop(nightly, time, host, stop, go, hours, then):
    manage(host, nightly, **stop)
    time.passes(hours=hours)
    manage(host, nightly, go)
    assert hours_of(host, nightly, "red") == then


def test_a_short_vacation_over_a_fixed_time_costs_all_the_time_that_it_gains(nightly, time, host):
    time.passes(hours=7)
    manage(host, nightly, "vacation", days=1)
    time.passes(hours=2)
    manage(host, nightly, "return")
    assert clock(host, nightly, "red")["vacation_seconds"] == timedelta(days=4).total_seconds()


@pytest.mark.parametrize(("hours", "then"), [(3, (8, 11)), (9, (17, 17))])
def test_a_take_back_keeps_a_fixed_time_but_never_earns_the_next(nightly, time, host, friend, hours, then):
    manage(friend, nightly, "vacation", days=2)
    earlier = bytes(Table.objects.get().position)
    host.answer(nightly, 1)
    time.passes(hours=hours)
    stored, match = store.match_to_read(Table.objects.get())
    store.append(stored, match, match.take_back("red", earlier))
    assert hours_of(host, nightly, "red") == then
