"""Deadlines, stand-ins and sleep, under a controlled clock."""

import json
from datetime import UTC, datetime

import pytest

from moothall.engine import Match, games
from moothall.engine.records import read_record, verify
from moothall.web.clocks import expiry
from moothall.web.clocks.pace import FixedTimes
from moothall.web.tables import bots, store
from moothall.web.tables.models import Move, Table
from tests.web import auction as game
from tests.web.callers import let_bots_move
from tests.web.clocks.helpers import clock, logged, manage, minutes_left
from tests.web.play.tab import Tab


def inputs():
    entries = (store.entry_of(move).input for move in Move.objects.order_by("number"))
    return [(given.seat, given.answer, given.by) for given in entries if given]


def test_the_default_is_given_after_a_tenth_more_and_is_marked(timed, time, host, friend):
    table = timed()
    host.answer(table, 7)
    time.passes(minutes=109, seconds=59)
    assert inputs() == [("red", 7, "player")]
    time.passes(seconds=1)
    assert inputs() == [("red", 7, "player"), ("blue", 0, "timeout")]
    assert logged(host, table, "table.missed") == [
        "Blue misses the deadline, so the default settles its part in bidding."
    ]
    assert (minutes_left(host, table, "red"), minutes_left(host, table, "blue")) == (100, None)
    host.answer(table, "no")
    assert verify(read_record(host.get(f"tables/{table}/record").content)) == (None, None)


def test_the_bot_answers_if_the_table_chose_it(timed, time, host, monkeypatch):
    monkeypatch.setattr(bots, "think", lambda match, question, faithful: 42)
    table = timed(on_miss="bot", grace_seconds=0)
    host.answer(table, 7)
    time.passes(minutes=100)
    assert inputs()[-1] == ("blue", 42, "timeout")
    assert "so the bot settles" in logged(host, table, "table.missed")[0]


def test_a_table_without_deadlines_waits(duel, time):
    time.passes(days=400)
    assert inputs() == []


def test_neither_an_act_nor_a_rival_s_move_buys_time(timed, time, host, friend):
    table = timed()
    time.passes(minutes=40)
    friend.act(table, "toss", "copper", "k")
    host.answer(table, 1)
    assert minutes_left(host, table, "blue") == 60


@pytest.mark.parametrize(
    ("asked", "due"),
    [
        ("2030-03-04 12:00", "2030-03-04 20:00"),
        ("2030-03-04 19:55", "2030-03-07 20:00"),
        # Summer time begins in London on 31 March.
        ("2030-03-29 09:00", "2030-04-01 19:00"),
    ],
)
def test_fixed_times_keep_to_the_table_s_zone_and_give_fair_warning(timed, time, host, asked, due):
    time.passes(seconds=(datetime.fromisoformat(f"{asked}Z") - datetime.now(UTC)).total_seconds())
    fixed = {"weekdays": [0, 3], "times": ["20:00"], "zone": "Europe/London"}
    table = timed(deadline_seconds=None, deadline_times=fixed)
    assert datetime.fromisoformat(clock(host, table, "red")["due"]) == datetime.fromisoformat(f"{due}Z")


def test_a_weekly_time_that_has_just_gone_comes_round_again():
    after = FixedTimes([0], ["11:00"]).after(datetime(2030, 3, 4, 12, tzinfo=UTC))
    assert after == datetime(2030, 3, 11, 11, tzinfo=UTC)


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"deadline_seconds": 15 * 86400}, "deadline_seconds"),
        ({"deadline_seconds": 60, "deadline_times": {"weekdays": [0], "times": ["20:00"]}}, "not both"),
        ({"deadline_times": {"weekdays": [0], "times": ["20:00"], "zone": "Mars/Base"}}, "zone"),
        ({"deadline_times": {"weekdays": [], "times": ["20:00"]}}, "weekdays"),
        ({"deadline_times": {"weekdays": [0], "times": ["24:00"]}}, "times"),
    ],
)
def test_a_bad_pace_is_refused_by_name(host, given, named):
    response = host.post("tables", {"game": "auction", **given})
    assert (response.status_code, named in response.json()["detail"]) == (400, True)


def test_the_new_table_page_sets_the_pace(host):
    fields = {"deadline": "fixed", "weekdays": [5, 6], "times": "8:00 20.30", "zone": "america/new york"}
    page = host.browser.post("/games/auction/new/", fields | {"times": "late"}).text
    assert ("24-hour clock" in page, Table.objects.count()) == (True, 0)
    page = host.browser.post("/games/auction/new/", fields, follow=True).text
    assert "Moves are due at 08:00 and 20:30 on Saturdays and Sundays, America/New York time" in page


@pytest.mark.rule("P.41")
def test_a_move_made_as_the_clock_runs_out_stands_alone(timed, time, host, friend):
    table = timed()
    host.answer(table, 7)
    time.jump(minutes=110)
    ((question, _),) = expiry._advance(table)
    friend.answer(table, 9)
    expiry._answer(table, question, 0)
    assert inputs() == [("red", 7, "player"), ("blue", 9, "player")]
    assert (clock(host, table, "blue")["misses"], minutes_left(host, table, "red")) == (0, 100)


@pytest.mark.rule("P.41")
def test_a_deadline_that_two_processes_find_fires_once(timed, time, host, friend):
    table = timed()
    time.jump(minutes=110)
    found = [*expiry._advance(table), *expiry._advance(table)]
    for question, _ in found:
        expiry._answer(table, question, 0)
    assert (len(found), inputs()) == (4, [("red", 0, "timeout"), ("blue", 0, "timeout")])
    assert friend.answer(table, 9, "blue-1").status_code == 409
    assert (clock(host, table, "blue")["misses"], minutes_left(host, table, "red")) == (1, 100)


@pytest.mark.rule("P.42")
def test_time_lost_to_an_outage_is_given_back_once(timed, time, host):
    table = timed()
    time.passes(minutes=70)
    time.jump(hours=5)
    time.restart()
    time.restart()
    assert (inputs(), minutes_left(host, table, "red")) == ([], 30)
    assert logged(host, table, "table.outage") == [
        "The server was down for 5 hours. That time has been given back."
    ]
    time.passes(minutes=40)
    assert len(inputs()) == 2


@pytest.mark.rule("P.42")
@pytest.mark.parametrize(
    ("up", "down", "due", "answered"),
    [(60, 120, 8 * 60, 10 * 60), (479, 2, 8 * 60, 8 * 60 + 2), (420, 120, 32 * 60, 32 * 60)],
)
def test_an_outage_leaves_a_fixed_time_on_its_hour(timed, time, host, up, down, due, answered):
    """In minutes from noon, with moves due at eight every evening."""
    fixed = {"weekdays": list(range(7)), "times": ["20:00"]}
    table = timed(deadline_seconds=None, deadline_times=fixed, grace_seconds=0)
    time.passes(minutes=up)
    time.jump(minutes=down)
    time.restart()
    assert minutes_left(host, table, "red") == due - up - down
    time.passes(minutes=answered - up - down, seconds=-1)
    assert inputs() == []
    time.passes(seconds=1)
    assert len(inputs()) == 2


def test_a_stand_in_plays_promptly_until_the_player_is_back(timed, time, host, friend):
    table = timed(stand_in_after=1)
    host.answer(table, 7)
    time.passes(minutes=110)
    assert clock(host, table, "blue")["stand_in"]
    host.answer(table, "yes")
    time.passes()
    assert inputs()[-1][::2] == ("blue", "bot")
    assert logged(host, table, "table.stand-in") == ["The stand-in answers for Blue in bidding."]
    manage(friend, table, "return")
    for answer in (1, "yes"):
        host.answer(table, answer)
    time.passes(minutes=5)
    assert (minutes_left(host, table, "blue"), clock(host, table, "blue")["misses"]) == (95, 0)


@pytest.mark.parametrize(("pace", "faithful"), [({}, False), ({"stand_in_betrays": False}, True)])
def test_a_table_can_tell_a_stand_in_to_keep_faith(timed, time, host, monkeypatch, pace, faithful):
    told = []

    def answer(bot, question, lookout):
        told.append(bot.faithful)
        return question.form.default()

    monkeypatch.setattr("moothall.bots.RandomBot.answer", answer)
    table = timed(on_miss="bot", **pace)
    host.answer(table, 7)
    time.passes(minutes=110)
    assert told == [faithful]


def test_only_misses_in_a_row_count(timed, time, host, friend):
    table = timed(stand_in_after=2)
    for silent in (True, False):
        host.answer(table, 1)
        time.passes(minutes=110) if silent else friend.answer(table, 1)
        host.answer(table, "yes")
    time.passes(minutes=110)
    assert (clock(host, table, "blue")["misses"], clock(host, table, "blue")["stand_in"]) == (1, False)


@pytest.mark.parametrize("stand_in_after", [1, 3, None])
def test_a_deserted_table_sleeps_until_somebody_returns(time, host, monkeypatch, stand_in_after):
    monkeypatch.setattr(bots, "think", lambda match, question: question.form.default())
    table = host.make(deadline_seconds=6000, stand_in_after=stand_in_after)
    for _ in range(6):
        let_bots_move()
        time.passes(minutes=110)
    assert [given[0] for given in inputs()].count("red") == 3
    assert host.view(table)["clocks"]["asleep"]
    assert not manage(host, table, "return")["clocks"]["asleep"]
    assert minutes_left(host, table, "red") == 100


def test_stand_ins_do_not_play_on_for_a_person_who_is_never_asked(timed, time, host, monkeypatch):
    monkeypatch.setattr("moothall.web.clocks.watch.MOST_UNATTENDED", 2)
    monkeypatch.setattr(bots, "think", lambda match, question: question.form.default())
    everyone = game.sealed
    monkeypatch.setattr(game, "sealed", lambda play, questions: everyone(play, questions[:1]))
    table = timed(stand_in_after=1)
    time.passes(minutes=110)
    assert (len(inputs()), host.view(table)["clocks"]["asleep"]) == (3, True)


def test_part_finished_orders_follow_their_player_and_are_completed_at_the_deadline(time, host, friend):
    made = host.make("thrones", players=3, seats=["me", "open", "bot"], deadline_seconds=6000)
    friend.join(made, next(iter(host.view(made)["invites"])), host)
    table, default = Table.objects.get(), host.question(made)["default"]
    phone, idle = Tab(host.user, table), Tab(host.user, table)
    phone.press("Raid")
    idle.send()
    laptop = Tab(host.user, table)
    ((area, order),) = next(iter(json.loads(laptop.desk)["sketches"].values()))["draft"].items()
    assert default[area] != order
    assert Tab(friend.user, table).desk == "{}"
    time.passes(minutes=110)
    sent = inputs()[0][1]
    assert (sent[area], sent.keys()) == (order, default.keys())
    assert (len(logged(host, made, "table.draft")), logged(friend, made, "table.draft")) == (1, [])


def test_a_table_that_cannot_be_opened_holds_up_no_other(timed, time, host, monkeypatch):
    broken, sound = timed(), timed()
    position = Table.objects.get(id=broken).position
    Table.objects.filter(id=broken).update(position=b"{")
    time.passes(minutes=110)
    assert len(logged(host, sound, "table.missed")) == 2
    Table.objects.filter(id=broken).update(position=position)
    time.passes(minutes=1)
    # Nobody could move meanwhile, so nobody has missed anything.
    assert (logged(host, broken, "table.missed"), minutes_left(host, broken, "red")) == ([], 100)
    time.passes(minutes=110)
    assert Match.load(Table.objects.get(id=broken).position).position == 2


def test_taking_a_move_back_buys_no_time(timed, time, host):
    table = timed()
    earlier = bytes(Table.objects.get().position)
    time.passes(minutes=70)
    host.answer(table, 1)
    time.passes(minutes=10)
    stored, match = store.match_to_read(Table.objects.get())
    store.append(stored, match, match.take_back("red", earlier))
    assert [minutes_left(host, table, seat) for seat in ("red", "blue")] == [30, 20]


@pytest.mark.parametrize("name", sorted(set(games().found) - {"knights"}))
def test_every_game_of_questions_moves_on_without_its_player(time, host, name):
    table = host.make(name, deadline_seconds=60, on_miss="bot")
    let_bots_move()
    asked = host.question(table)
    time.passes(seconds=66)
    assert asked["id"] not in [question["id"] for question in host.view(table)["questions"]]
    assert clock(host, table, asked["seat"])["misses"] == 1


@pytest.mark.slow
def test_a_real_server_answers_for_a_silent_player_within_seconds(live):
    silent = live.client("Silas")
    made = silent.post("tables", json={"game": "auction", "deadline_seconds": 1}).json()
    table = f"tables/{made['id']}"
    with silent.stream("GET", f"{table}/stream") as stream:
        for _, _ in zip(range(40), stream.iter_lines(), strict=False):
            kinds = [event["kind"] for event in silent.get(f"{table}/events").json()["events"]]
            if "auction.opened" in kinds:
                break
    assert kinds[:2] == ["table.missed", "auction.opened"]


def test_a_draft_that_cannot_be_completed_does_not_stop_the_clock(timed, time, host, monkeypatch):
    timed()
    Tab(host.user, Table.objects.get()).type(555)
    monkeypatch.setattr(expiry, "completed", lambda *_: 1 / 0)
    time.passes(minutes=110)
    assert inputs()[0] == ("red", 0, "timeout")


def test_the_lobby_shows_my_time_and_how_each_table_stands(timed, time, host, friend, stranger):
    table = timed(public=True)
    time.passes(minutes=10)
    assert "1 hour and 30 minutes left" in host.browser.get("/").text
    assert "minutes left" not in stranger.browser.get("/").text
    manage(host, table, "pause")
    assert "Paused" in friend.browser.get("/").text
    manage(friend, table, "resign")
    assert "Needs a player" in stranger.browser.get("/").text
