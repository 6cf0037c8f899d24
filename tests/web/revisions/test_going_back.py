"""Take-backs and rewinds."""

import pytest

from moothall.engine.forms import Amount
from tests.web.auction import bid
from tests.web.callers import everything_stored, let_bots_move
from tests.web.clocks.helpers import agree, logged, manage
from tests.web.revisions.helpers import check_record, coins, take_back


def is_offered(caller, table):
    return b'id="take-back"' in caller.browser.get(f"/tables/{table}/play/").content


def test_the_last_move_is_taken_back_once_in_everyones_sight(host, friend, duel):
    host.act(duel, "toss", "copper", "a"), host.act(duel, "toss", "copper", "b")
    assert (is_offered(host, duel), is_offered(friend, duel)) == (True, False)
    take_back(friend, duel, 409)
    before = friend.view(duel)
    take_back(host, duel)
    after = friend.view(duel)
    assert (coins(friend, duel), after["questions"]) == (1, before["questions"])
    assert after["version"] > before["version"]
    assert [event["text"][:14] for event in friend.events(duel)] == ["Red tosses in "] * 2 + [
        "Red takes back"
    ]
    assert "no move" in take_back(host, duel, 409)["detail"]


def test_a_roll_a_later_move_or_a_word_that_was_heard_cannot_be_taken_back(host, friend, duel):
    host.answer(duel, 3), friend.answer(duel, 2)
    stored = everything_stored()
    assert "rolled or revealed" in take_back(friend, duel, 409)["detail"]
    assert "Somebody else has moved" in take_back(host, duel, 409)["detail"]
    assert everything_stored() == stored
    host.act(duel, "whisper", "psst", "a")
    assert "revealed" in take_back(host, duel, 409)["detail"]


def test_others_secrets_neither_stop_a_take_back_nor_are_lost_by_it(host, friend, stranger, trio):
    sealed = friend.question(trio)["id"]
    friend.answer(trio, 1), stranger.answer(trio, 5)
    friend.answer(trio, 7, sealed)
    host.post(f"tables/{trio}/acts", {"act": "habits.go-on", "answer": True, "key": "a"})
    assert take_back(stranger, trio)["sealed"] == []
    assert friend.view(trio)["sealed"][0]["answer"] == 7
    stranger.answer(trio, 6), host.answer(trio, 0)
    assert logged(host, trio, "auction.opened")[0].startswith("The bids were 0 7 6")
    assert host.question(trio)["kind"] == "auction.bid"
    manage(host, trio, "end"), agree(friend, trio), agree(stranger, trio)
    check_record(host, trio)


def test_a_move_that_nobody_saw_is_taken_back_unseen(host, friend, trio):
    before, own = (friend.view(trio), friend.events(trio)), host.question(trio)
    host.post(f"tables/{trio}/acts", {"act": "habits.mutter", "answer": "hm", "key": "a"})
    assert take_back(host, trio)["questions"] == [own]
    assert (friend.view(trio), friend.events(trio)) == before


def test_the_offer_does_not_betray_a_secret_move(host, friend, trio):
    host.act(trio, "toss", "copper", "a")
    friend.post(f"tables/{trio}/acts", {"act": "habits.mutter", "answer": "hm", "key": "a"})
    assert is_offered(host, trio)
    take_back(host, trio, 409)


@pytest.mark.rule("P.46")
def test_a_rewind_needs_every_player_keeps_the_log_and_gives_the_same_roll(host, friend, duel):
    host.answer(duel, 3), friend.answer(duel, 2)
    host.answer(duel, "yes")
    assert [step["step"] for step in friend.get(f"tables/{duel}/steps").json()["steps"]] == [2, 1]
    assert friend.post(f"tables/{duel}/steps/1/rewind", {}).status_code == 403
    assert [host.post(f"tables/{duel}/steps/{n}/rewind", {}).status_code for n in (0, 2, 3)] == [422] * 3

    vote = host.post(f"tables/{duel}/steps/1/rewind", {}).json()["votes"][0]["id"]
    manage(friend, duel, "vote", vote=vote, agree=False)
    assert friend.view(duel)["view"]["state"]["auction"]["sold"] == 1
    host.browser.post(f"/tables/{duel}/steps/1/rewind/")
    assert agree(friend, duel)["view"]["state"]["auction"]["sold"] == 0

    host.answer(duel, 3), friend.answer(duel, 2)
    first, second = logged(friend, duel, "auction.opened")
    assert first == second
    assert any("by agreement" in event["text"] for event in friend.events(duel))
    host.answer(duel, "no")
    check_record(host, duel)
    assert host.post(f"tables/{duel}/steps/1/rewind", {}).status_code == 409


def test_a_host_alone_with_bots_goes_back_at_once_from_the_list_of_steps(host):
    table = host.make(players=2)
    let_bots_move()
    host.answer(table, 1), host.answer(table, "yes")
    assert b"steps/1/rewind/" in host.browser.get(f"/tables/{table}/steps/").content
    host.browser.post(f"/tables/{table}/steps/1/rewind/")
    assert host.view(table)["view"]["state"]["auction"]["sold"] == 0


@pytest.mark.rule("P.43")
def test_a_game_whose_rules_were_corrected_under_it_keeps_its_history_and_plays_on(
    host, friend, duel, monkeypatch
):
    host.answer(duel, 9000), friend.answer(duel, 2), host.answer(duel, "yes")
    host.answer(duel, 8000), host.act(duel, "toss", "copper", "a")
    history = friend.events(duel)
    monkeypatch.setattr(bid, "build", lambda game, seat: Amount(0, 10))

    view = host.view(duel)
    assert (view["view"]["state"]["auction"], len(view["questions"])) == ({"sold": 1, "coins": 1}, 1)
    assert friend.events(duel)[: len(history)] == history
    assert "corrected" in friend.events(duel)[len(history)]["text"]
    take_back(host, duel, 409)
    host.answer(duel, 10), friend.answer(duel, 2)
    assert host.answer(duel, "no").json()["winners"] == ["red"]
