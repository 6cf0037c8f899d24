"""What the log, the catch-up, the replay and the forum's report make of play that was undone."""

import re

from tests.web.clocks.helpers import agree
from tests.web.forum.conftest import SHEETS, Master
from tests.web.revisions.helpers import take_back


def struck(caller, table, page="log/"):
    return re.findall(r"<s\b.*?>(.*?)</s>", caller.browser.get(f"/tables/{table}/{page}").text)


def rewind(host, friend, table, step):
    assert host.post(f"tables/{table}/steps/{step}/rewind", {}).status_code == 200
    agree(friend, table)


def test_only_the_move_that_was_taken_back_is_struck_through(host, friend, duel):
    friend.act(duel, "toss", "copper", "a"), host.act(duel, "toss", "copper", "b")
    take_back(host, duel)
    friend.act(duel, "toss", "copper", "c")
    for page in ("play/", "log/", "catch-up/", "replay/?line=2"):
        assert struck(friend, duel, page) == ["Red tosses in a coin."]
    events = [(event["kind"], event.get("undone")) for event in friend.events(duel)]
    tossed = "auction.tossed"
    assert events == [(tossed, None), (tossed, True), ("engine.taken-back", None), (tossed, None)]


def test_undoing_a_rewind_restores_its_lines_and_strikes_those_since(host, friend, duel):
    host.answer(duel, 3), friend.answer(duel, 2), host.answer(duel, "yes")
    rewind(host, friend, duel, 1)
    assert [text[:17] for text in struck(friend, duel)] == ["The bids were 3 2"]
    assert [step["undone"] for step in host.get(f"tables/{duel}/steps").json()["steps"]] == [
        False,
        True,
        False,
    ]
    host.answer(duel, 8), friend.answer(duel, 9)
    rewind(host, friend, duel, 2)
    assert [text[:17] for text in struck(friend, duel)] == ["The bids were 8 9"]


def test_an_instruction_outlives_a_rewind_in_the_log_and_stays_out_of_others_replays(
    host, friend, stranger, trio
):
    host.post(f"tables/{trio}/acts", {"act": "habits.go-on", "answer": True, "key": "a"})
    friend.act(trio, "toss", "copper", "b")
    rewind(host, friend, trio, 1), agree(stranger, trio)
    assert struck(host, trio) == ["Blue tosses in a coin."]
    host.post(f"tables/{trio}/manage", {"action": "end"}), agree(friend, trio), agree(stranger, trio)
    for caller, sees in ((host, True), (friend, False)):
        frames = (caller.browser.get(f"/tables/{trio}/replay/?frame={n}&parts").text for n in range(4))
        assert any("Your standing instruction" in frame for frame in frames) == sees


def test_an_unseen_take_back_is_marked_for_its_seat_alone(host, friend, trio):
    host.post(f"tables/{trio}/acts", {"act": "habits.mutter", "answer": "hm", "key": "a"})
    friend.post(f"tables/{trio}/acts", {"act": "habits.go-on", "answer": True, "key": "a"})
    take_back(host, trio)
    assert (struck(host, trio), struck(friend, trio)) == (["Red whispers: hm"], [])
    marked = [[event["text"] for event in each.events(trio) if "undone" in event] for each in (host, friend)]
    assert marked == [["Red whispers: hm"], []]


def test_what_was_undone_is_no_news(host, friend, duel):
    friend.act(duel, "toss", "copper", "first")
    host.browser.post(f"/tables/{duel}/bookmark/", {"line": 1})
    for n in range(6):
        friend.act(duel, "toss", "copper", f"late {n}")
    take_back(friend, duel)
    assert "Read all 6" in host.browser.get(f"/tables/{duel}/play/").text


def test_a_report_after_a_rewind_is_of_the_turn_that_play_went_back_to(host):
    master = Master(host)
    master.paste(SHEETS)
    orders = host.get(f"tables/{master.id}/steps").json()["steps"][0]["step"]
    master.paste("Ashgrove\nAttack Olm with Military")
    master.resolve(), master.resolve()
    master.send("report/", posted=master.get("report/").context["report"].told)
    host.post(f"tables/{master.id}/steps/{orders}/rewind", {})
    master.resolve()
    text = master.report().text
    assert text.startswith("Hester’s table: Turn 1\n")
    assert ("attacks Olm" in text, "== Turn 3 ==" in text, text.count("== Turn 2 ==")) == (False, False, 1)
    (news,) = master.get("report/?new=on&format=text").context["parts"]
    assert ("goes back to an earlier step" in news, "== Turn 2 ==" in news) == (True, True)
