"""Knights asks no questions: its table waits for acts."""

import pytest

from moothall.engine import Outcome
from moothall.web.tables import store
from moothall.web.tables.models import Move, Table
from tests.games.knights.table import ONE
from tests.games.knights.table import Table as Campaign
from tests.web.callers import let_bots_move
from tests.web.clocks.helpers import clock, logged, manage, minutes_left


@pytest.fixture
def ambush(time, host, friend):
    """The friend's Knight is set upon. Until `struck`, the table waits for the host, who is the Referee."""

    def make(struck):
        table = host.make("knights", players=2, seats=["me", "open"], deadline_seconds=6000)
        friend.join(table, ONE, host)
        campaign = Campaign(players=2)
        campaign.knight(guard=5)
        campaign.add("Ogre", holds=["Axe"])
        campaign.fight(opening="surprised")
        if struck:
            campaign.attack("Ogre", "Ada", 6)
        store.append(Table.objects.get(), campaign.match, Outcome(None, [], [], False))
        return table

    return make


def last_move():
    given = store.entry_of(Move.objects.latest("number")).input
    return given and (given.seat, given.kind, given.by)


def test_a_deadline_makes_the_act_that_is_owed(ambush, time, host, friend):
    table = ambush(struck=True)
    assert "<title>(1)" in friend.browser.get("/").text
    time.passes(minutes=110)
    assert last_move() == (ONE, "knights.let-land", "timeout")
    assert "deciding whether to Endure" in logged(host, table, "table.missed")[0]


def test_the_referee_and_no_bot_acts_for_a_player_who_has_left(ambush, host, friend):
    table = ambush(struck=True)
    manage(friend, table, "resign")
    let_bots_move()
    assert "<title>● Your move" in host.browser.get(f"/tables/{table}/play/").text.replace("(1) ", "")
    host.post(f"tables/{table}/acts", {"act": "knights.endure", "answer": {}, "key": "k"})
    assert last_move() == ("referee", "knights.endure", "player")


def test_in_a_game_with_bots_one_makes_the_act_of_a_player_who_has_left(ambush, friend, monkeypatch):
    monkeypatch.setattr(Table, "is_campaign", False)
    manage(friend, ambush(struck=True), "resign")
    let_bots_move()
    assert last_move() == (ONE, "knights.let-land", "bot")


def test_what_only_a_person_can_do_is_counted_as_one_miss_and_waited_for(ambush, time, host):
    table = ambush(struck=False)
    for _ in range(3):
        time.passes(minutes=110)
    assert (last_move(), clock(host, table, "referee")["misses"]) == (None, 1)
    (line,) = logged(host, table, "table.missed")
    assert line.endswith("misses the deadline for fighting, and the table waits.")
    host.post(f"tables/{table}/acts", {"act": "knights.end-turn", "answer": {}, "key": "k"})
    assert [minutes_left(host, table, seat) for seat in ("referee", ONE)] == [None, 100]
