import pytest

from moothall.engine import Refusal
from moothall.engine.records import read_record, verify
from moothall.web.clocks import votes
from moothall.web.clocks.models import Vote
from moothall.web.tables.errors import Conflict, NotAllowed
from moothall.web.tables.models import Table
from moothall.web.tables.writer import writes


@pytest.fixture(autouse=True)
def renaming(monkeypatch):
    def rename(table, terms):
        table.name = terms["name"]
        table.save()
        if not terms["name"]:
            raise Refusal("A table needs a name.")

    monkeypatch.setitem(votes._motions, "rename", rename)


@writes
def propose(caller, table, name="Renamed"):
    votes.put(caller.user, votes.in_play(caller.user, table), "rename", "rename the table", {"name": name})


def cast(caller, table, agree):
    address = f"/tables/{table}/manage/vote/?vote={Vote.objects.get().id}&agree={agree}"
    return caller.browser.post(address, {"then": "play"}, follow=True).text


def test_a_motion_is_carried_once_everyone_agrees(duel, host, friend):
    before = friend.view(duel)["version"]
    propose(host, duel)
    assert friend.view(duel)["version"] > before
    assert "Hester proposes to rename the table." in friend.browser.get(f"/tables/{duel}/manage/").text
    assert Table.objects.get().name != "Renamed"
    assert "The players agree to rename the table." in cast(friend, duel, "true")
    assert (Table.objects.get().name, Vote.objects.count()) == ("Renamed", 0)


def test_one_refusal_ends_a_vote(duel, host, friend):
    propose(host, duel)
    assert "Fergus turns down the proposal" in cast(friend, duel, "false")
    assert (Table.objects.get().name, Vote.objects.count()) == ("Hester’s table", 0)


def test_bots_have_no_vote(host):
    propose(host, host.make())
    assert Table.objects.get().name == "Renamed"


def test_spectators_neither_propose_nor_vote(duel, host, stranger):
    with pytest.raises(NotAllowed):
        propose(stranger, duel)
    propose(host, duel)
    assert "You have no seat" in cast(stranger, duel, "false")
    assert Vote.objects.count() == 1


def test_a_motion_is_voted_on_one_at_a_time(duel, host, friend):
    propose(host, duel)
    propose(host, duel)
    with pytest.raises(Conflict, match="still voting"):
        propose(friend, duel, "Another")


def test_a_motion_that_can_no_longer_be_carried_out_lapses_whole(duel, host, friend):
    propose(host, duel, "")
    page = cast(friend, duel, "true")
    assert "has lapsed. A table needs a name." in page
    assert "The players agree" not in page
    assert (Table.objects.get().name, Vote.objects.count()) == ("Hester’s table", 0)


def test_the_business_of_the_table_leaves_the_record_whole(duel, host, friend):
    propose(host, duel)
    for caller, answer in ((host, 1), (friend, 2), (host, "no")):
        caller.answer(duel, answer)
    assert verify(read_record(host.get(f"tables/{duel}/record").content)) == (None, None)
