"""Answers, acts, the log and the record."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from moothall.engine.forms import Amount
from moothall.engine.records import read_record, verify
from moothall.web.tables import log
from moothall.web.tables.visits import visit_table
from tests.web.callers import Caller, everything_stored, let_bots_move


def at_once(*calls):
    together = Barrier(len(calls))

    def run(call):
        together.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def openings(caller, table):
    return [event["text"] for event in caller.events(table) if event["kind"] == "auction.opened"]


def test_a_sealed_answer_can_be_replaced_until_the_last_is_in(duel, host, friend):
    asked = host.question(duel)["id"]
    view = host.answer(duel, 1).json()
    assert view["questions"] == []
    assert [(sealed["id"], sealed["answer"]) for sealed in view["sealed"]] == [(asked, 1)]
    assert host.answer(duel, 5, asked).status_code == 200
    friend.answer(duel, 2)
    assert openings(host, duel)[0].startswith("The bids were 5 2,")
    assert host.answer(duel, 1, asked).status_code == 409


@pytest.mark.rule("P.36")
def test_a_repeated_answer_takes_effect_once_and_shows_the_current_position(duel, host, friend):
    host.answer(duel, 1)
    asked = friend.question(duel)["id"]
    friend.answer(duel, 2)
    host.answer(duel, "yes")
    before = everything_stored()

    again = friend.answer(duel, 2, asked)
    assert again.status_code == 200
    assert again.json() == friend.view(duel)
    (waiting,) = again.json()["questions"]
    assert waiting["id"] != asked
    assert everything_stored() == before


@pytest.mark.rule("P.36")
@pytest.mark.parametrize("other", [2, True, 1.0, "1"])
def test_another_answer_from_an_old_tab_is_a_conflict(duel, host, friend, other):
    asked = host.question(duel)["id"]
    host.answer(duel, 1)
    friend.answer(duel, 2)
    host.answer(duel, "yes")
    before = everything_stored()
    stale = host.answer(duel, other, asked)
    assert (stale.status_code, stale.json()["detail"]) == (409, "That question is no longer open.")
    assert everything_stored() == before


@pytest.mark.rule("P.36")
def test_a_double_click_rolls_once(duel, host, friend):
    host.answer(duel, 1)
    asked = friend.question(duel)["id"]
    tabs = [Caller("Fergus") for _ in range(6)]
    replies = at_once(*(lambda tab=tab: tab.answer(duel, 2, asked) for tab in tabs))
    assert [reply.status_code for reply in replies] == [200] * 6
    assert len(openings(host, duel)) == 1


@pytest.mark.rule("P.37")
def test_bids_sent_at_the_same_instant_are_all_taken_and_opened_once(host, friend, stranger):
    table = host.make(seats=["me", "open", "open"])
    friend.join(table, "blue", host)
    stranger.join(table, "green", host)
    bids = [(who, bid, who.question(table)["id"]) for bid, who in enumerate((host, friend, stranger), 1)]
    replies = at_once(
        *(lambda who=who, bid=bid, asked=asked: who.answer(table, bid, asked) for who, bid, asked in bids)
    )
    assert [reply.status_code for reply in replies] == [200] * 3
    (opened,) = openings(host, table)
    assert opened.startswith("The bids were 1 2 3,")


@pytest.mark.rule("P.37")
def test_of_two_different_answers_at_once_the_loser_is_told_why(duel, host, friend):
    host.answer(duel, 1)
    friend.answer(duel, 2)
    asked, other_tab = host.question(duel)["id"], Caller("Hester")
    yes, no = at_once(lambda: host.answer(duel, "yes", asked), lambda: other_tab.answer(duel, "no", asked))
    assert sorted([yes.status_code, no.status_code]) == [200, 409]
    assert host.view(duel)["finished"] == (no.status_code == 200)


def test_two_people_reaching_for_one_seat_do_not_both_get_it(host, friend, stranger):
    table = host.make(players=2, seats=["me", "open"], public=True)
    replies = at_once(
        *(lambda who=who: who.post(f"tables/{table}/seats/blue", {}) for who in (friend, stranger))
    )
    assert sorted(reply.status_code for reply in replies) == [200, 409]


@pytest.mark.parametrize("answer", [-1, 10**30, "3", True, None, [1], {"bid": 1}])
def test_an_illegal_answer_names_its_rule_and_changes_nothing(duel, host, answer):
    before = everything_stored()
    refused = host.answer(duel, answer)
    assert (refused.status_code, refused.json()["rule"]) == (422, "A.1")
    assert "A.1" in refused.json()["detail"]
    assert everything_stored() == before


def nested(depth):
    return b'{"question": "red-1", "answer": ' + b"[" * depth + b"]" * depth + b"}"


MALFORMED = {
    "empty": (b"", 400),
    "cut short": (b'{"question": "red-1", "ans', 400),
    "not UTF-8": (b'{"question": "\xff", "answer": 1}', 400),
    "half a character": (b'{"question": "red-\\ud800", "answer": 1}', 400),
    "not an object": (b"[]", 400),
    "no answer": (b'{"question": "red-1"}', 400),
    "numeric id": (b'{"question": 1, "answer": 1}', 400),
    "unknown id": (b'{"question": "\\u0000", "answer": 1}', 404),
    "deep": (nested(500), 422),
    "very deep": (nested(100_000), 400),
    "huge": (b'{"question": "red-1", "answer": "' + b"x" * 3_000_000 + b'"}', 413),
}


@pytest.mark.parametrize("case", MALFORMED)
def test_a_malformed_move_is_refused_and_changes_nothing(duel, host, case):
    body, status = MALFORMED[case]
    before = everything_stored()
    refused = host.post(f"tables/{duel}/answers", body)
    assert refused.status_code == status
    assert isinstance(refused.json()["detail"], str)
    assert everything_stored() == before


def test_guessing_at_another_seats_answer_reveals_nothing(duel, host, friend):
    theirs = friend.question(duel)["id"]
    friend.answer(duel, 7)
    right, wrong, illegal = (host.answer(duel, guess, theirs) for guess in (7, 8, -1))
    assert right.status_code == wrong.status_code == illegal.status_code == 404
    assert right.json() == wrong.json() == illegal.json()
    assert friend.view(duel)["sealed"][0]["answer"] == 7


@pytest.mark.rule("P.36")
def test_an_act_with_a_repeated_key_takes_effect_once(duel, host, friend):
    for who, key in [(host, "a"), (host, "a"), (host, "b"), (friend, "a")]:
        done = who.act(duel, "toss", "copper", key)
        assert done.status_code == 200
    assert done.json()["view"]["state"]["auction"]["coins"] == 3


def test_a_refused_act_changes_nothing_and_does_not_use_up_its_key(duel, host):
    before = everything_stored()
    assert host.act(duel, "toss", "false", "k").json() == {
        "detail": "That coin is false. (A.3)",
        "rule": "A.3",
    }
    assert host.act(duel, "juggle", "copper", "k").status_code == 422
    assert host.act(duel, "toss", "copper", "k", seat="blue").status_code == 403
    assert host.act(duel, "toss", "copper", "").status_code == 400
    assert everything_stored() == before
    assert host.act(duel, "toss", "copper", "k").json()["view"]["state"]["auction"]["coins"] == 1


def test_someone_with_two_seats_says_which_one_acts(host):
    table = host.make(seats=["me", "bot", "me"])
    assert host.act(table, "toss", "copper", "k").status_code == 422
    host.act(table, "toss", "copper", "k", seat="green")
    assert host.events(table)[-1]["text"] == "Green tosses in a coin."


def test_a_faulty_rule_stores_nothing_and_tells_only_the_operator_why(duel, host, caplog):
    before = everything_stored()
    failed = host.act(duel, "toss", "cursed", "k")
    assert failed.status_code == 500
    assert failed.json()["detail"].startswith("Sorry")
    assert "own secret" not in failed.text
    assert "own secret" in caplog.text
    assert duel in caplog.text
    assert everything_stored() == before
    assert host.answer(duel, 1).status_code == 200


def test_a_form_that_cannot_be_sent_as_json_is_explained_to_the_operator(duel, host, caplog, monkeypatch):
    monkeypatch.setattr(Amount, "describe", lambda form, words: {"most": object()})
    assert host.get(f"tables/{duel}").status_code == 500
    assert "<class 'object'> is not supported" in caplog.text


@pytest.mark.rule("P.32")
def test_versions_and_event_numbers_count_only_what_the_caller_sees(host, friend, stranger):
    table = host.make(seats=["me", "bot", "open"], public=True)
    friend.join(table, "green", host)
    asked = host.question(table)["id"]
    host.answer(table, 1)
    before, own = [who.view(table) for who in (friend, stranger)], host.view(table)["version"]

    host.act(table, "whisper", "the vase is a fake", "a")
    host.answer(table, 2, asked)
    assert [who.view(table) for who in (friend, stranger)] == before
    assert host.view(table)["version"] == own + 2

    host.act(table, "toss", "copper", "b")
    tossed = {"kind": "auction.tossed", "text": "Red tosses in a coin."}
    assert friend.events(table) == stranger.events(table) == [{"n": 1, **tossed}]
    assert host.events(table)[1:] == [{"n": 2, **tossed}]


def test_the_log_is_read_in_pages(duel, host, monkeypatch):
    monkeypatch.setattr("moothall.web.api.controllers.PAGE", 2)
    for key in "abc":
        host.act(duel, "whisper", key, key)
    pages = [host.get(f"tables/{duel}/events?after={after}").json() for after in (0, 2, 3)]
    assert [([e["n"] for e in page["events"]], page["next"]) for page in pages] == [
        ([1, 2], 2),
        ([3], 3),
        ([], None),
    ]
    for bad in ("-1", "x", "1.5", "9" * 30):
        assert host.get(f"tables/{duel}/events?after={bad}").status_code == 400

    visit = visit_table(host.user, duel)
    assert [(n, line.text[-1]) for n, line, _ in log.latest(visit, 2)] == [(2, "b"), (3, "c")]
    assert [n for n, *_ in log.latest(visit, 5, before=3)] == [1, 2]


@pytest.mark.rule("P.32")
def test_the_record_comes_at_the_end_and_matches_the_first_commitment(host, friend):
    table = host.make(seats=["me", "open", "bot"])
    waiting = host.view(table)
    friend.post(f"tables/{table}/seats/blue", {"invite": waiting["invites"]["blue"], "phrase": "salt"})
    let_bots_move()
    host.act(table, "whisper", "psst", "k")
    host.answer(table, 9999)
    friend.answer(table, 0)
    assert host.get(f"tables/{table}/record").status_code == 409

    ended = host.answer(table, "no").json()
    assert (ended["finished"], ended["winners"], ended["questions"], ended["acts"]) == (True, ["red"], [], [])
    record = read_record(friend.get(f"tables/{table}/record").content)
    assert verify(record) == (None, None)
    assert hashlib.sha256(record.luck.secret.encode()).hexdigest() == waiting["commitment"]
    assert record.luck.phrases == ("salt",)
    assert [entry.input.by for entry in record.entries[1:]] == ["bot", "player", "player", "player", "player"]
