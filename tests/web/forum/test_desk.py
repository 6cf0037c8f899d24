import re
import threading
from pathlib import Path

import pytest
from django.utils import timezone

from moothall.post import threads
from moothall.web.tables.models import Seat, Table
from tests.web.callers import everything_stored, let_bots_move
from tests.web.clocks.helpers import manage


def public_log(master):
    return "\n".join(block.text or block.lead for block in master.get("report/?turn=1").context["blocks"])


def test_a_thread_gets_a_receipt_for_each_post_and_only_the_refused_stay_in_the_box(master):
    page = master.paste("Ashgrove\nAttack Olm with Military\nBellmont\nHello\nAttack Atlantis with Economy")
    assert master.statuses(page) == ["accepted", "refused"]
    assert "Attack Olm by Military" in master.words(page)
    assert 'Line 5: "Atlantis" is not one of the choices' in master.words(page)
    assert page.context["text"] == "Bellmont\nHello\nAttack Atlantis with Economy"
    assert "Ashgrove" not in master.missing
    assert "House of Bellmont" in master.missing
    assert "<i>" not in page.text


def test_checking_stores_nothing(master):
    before = everything_stored()
    page = master.paste("Ashgrove\npass\nBellmont\npass\nCrescent\npass", check="")
    assert "play will move on" in master.words(page)
    assert everything_stored() == before


def test_a_turn_does_not_close_over_a_refused_correction(master):
    before = everything_stored()
    page = master.paste("Ashgrove\npass\nBellmont\npass\nCrescent\npass\nAshgrove\nAttack Olm with bribes")
    assert "without a post that was refused" in master.words(page)
    assert everything_stored() == before


def test_posts_are_neither_taken_twice_nor_played_into_a_later_turn(master):
    form, stale = master.form(), master.form()
    master.send("desk/", text="Ashgrove\nMarry Bellmont", **form)
    assert "taken already" in master.words(master.send("desk/", text="Ashgrove\nMarry Bellmont", **form))
    master.resolve()
    before = everything_stored()
    page = master.send("desk/", text="Ashgrove\npass", **stale)
    assert "Play has moved on since" in master.words(page)
    assert page.context["text"] == "Ashgrove\npass"
    assert everything_stored() == before


def test_a_thread_is_not_given_to_one_player(master):
    page = master.paste("pass\nBellmont:\nAttack Olm with Economy", seat="chevron")
    assert "Line 3 stands under the name of House of Bellmont" in master.words(page)


@pytest.mark.rule("H.turn.5")
def test_resolving_now_keeps_the_posted_orders_and_settles_one_turn_only(master):
    master.paste("Attack Olm with Military", seat="chevron")
    shown = master.get("desk/").context["questions"]
    master.send("desk/resolve/", question=shown)
    assert "settled already" in master.words(master.send("desk/resolve/", question=shown))
    assert "House of Bellmont has not posted" in public_log(master)
    assert "House of Ashgrove attacks" in public_log(master)
    assert "Turn 2" in master.questions[0]["prompt"]


def test_forum_names_head_posts_and_may_name_a_house(open_table):
    master = open_table(seats=["proxy"] * 2)
    page = master.send("desk/players/", **{"name-chevron": "Wren", "name-cross": "wren"})
    assert "could be taken for another player" in master.words(page)
    master.send("desk/players/", **{"name-chevron": "Wren", "name-cross": "xX_Rook_Xx"})
    master.paste("Posted by xX_Rook_Xx\nTerritory: Dum\nWren wrote:\nTerritory: Olm\nHouse of Wren")
    assert sorted(master.missing.split(" and ")) == ["House of Dum", "House of Wren"]


@pytest.mark.parametrize("orders", ["sealed", "open"])
def test_orders_are_sealed_or_open_as_posted(master, orders):
    master.send("desk/players/", orders=orders)
    master.paste("Ashgrove\nGood day!\nDefend Western Rexia with 1")
    assert ("House of Ashgrove posts: Defend Western Rexia with 1" in public_log(master)) == (
        orders == "open"
    )


def test_a_late_joiner_takes_over_from_a_bot_and_a_leaver_hands_over_to_one(open_table):
    master = open_table(seats=["proxy", "bot", "proxy"])
    page = master.paste("Chevron\nTrait: Martial\nCrescent\nTrait: Shadowy")
    assert master.statuses(page) == ["accepted"] * 2
    let_bots_move()
    master.send("desk/seat/", seat="cross", name="Linnet")
    assert master.statuses(master.paste("Linnet\npass")) == ["accepted"]
    master.send("desk/unseat/", seat="chevron")
    assert [seat.kind for seat in Seat.objects.all()] == ["bot", "proxy", "proxy"]
    assert "Linnet joins, and takes over House of" in public_log(master)


def test_a_host_who_plays_cannot_look_into_a_bots_seat(open_table):
    master = open_table(seats=["me", "bot"])
    assert "does not play" in master.words(master.send("desk/seat/", seat="cross"))
    assert master.caller.view(master.id)["my_seats"] == ["chevron"]


def test_the_game_master_neither_sees_nor_gives_a_players_own_orders(open_table, friend, stranger):
    master = open_table("thrones", ["proxy", "proxy", "open"], public=True)
    (seat,) = master.caller.view(master.id)["invites"]
    friend.join(master.id, seat, master.caller)
    assert master.type("default", caller=friend).status_code == 200
    assert [bool(player.orders) for player in master.get("desk/").context["players"]] == [False] * 3
    assert [player.seat.key for player, _ in master.get("report/").context["notes"]] == list(
        master.caller.view(master.id)["my_seats"]
    )
    assert "whose seat you do not hold" in master.words(master.paste(f"{seat}\ndefault"))
    assert stranger.browser.get(f"/tables/{master.id}/desk/").status_code == 403
    assert master.type("default", caller=stranger).status_code == 403


@pytest.mark.parametrize("game", ["houses", "thrones"])
def test_the_examples_on_the_syntax_page_are_accepted(open_table, game):
    master = open_table(game)
    for _ in range(5):
        shown = master.get("syntax/").context
        example = "\n".join(shown["ways"][0][2])
        assert master.statuses(master.paste(example, seat=shown["chosen"].seat.key)) == ["accepted"]


def test_the_orders_route(master):
    before = everything_stored()
    text = "Hail!\r\n• Attack “Olm” with Military".encode("cp1252")
    tried = master.type(text, "seat=chevron&dry_run=1").json()
    assert tried["understood"][0].startswith("Attack Olm by Military")
    assert tried["ignored"] == [{"line": 1, "text": "Hail!", "reason": ""}]
    refused = master.type("pass\nAttack Rexia with Military", "seat=chevron")
    assert (refused.status_code, refused.json()["problems"][0]["line"]) == (422, 2)
    for bad, query in (("pass", ""), ("", "seat=chevron"), ("Hail!", "seat=cross"), ("pass", "dry_run=x")):
        assert master.type(bad, query).status_code == 422
    assert master.type("pass", "seat=nobody").status_code == 403
    assert everything_stored() == before
    assert master.type(text, "seat=chevron").json() == tried
    assert master.caller.view(master.id)["sealed"][0]["answer"]["attack"] == ["olm"]


def test_the_thread_in_the_manual_is_accepted(master):
    master.send("desk/players/", **{"name-chevron": "Wren", "name-cross": "Rook"})
    thread = Path("docs/forum.md").read_text(encoding="utf-8").split("```text")[1].split("```")[0]
    assert master.statuses(master.paste(thread)) == ["accepted"] * 2


def test_the_courts_ballot_has_a_post_and_a_deadline_of_its_own(open_table, time_machine):
    time_machine.move_to(timezone.now())
    master = open_table(seats=["proxy"] * 2, deadline_seconds=3600)
    master.paste("Chevron\nName: Ashgrove\nTerritory: Olm\nCross\nName: Bellmont\nTerritory: Elvenia")
    while "No Court sits" in master.type("Denounce Bellmont", "seat=chevron").text:
        master.resolve()
    due = master.get("desk/").context["due"]
    time_machine.shift(600)
    master.paste("Bellmont\npass")
    assert (master.get("desk/").context["due"] - due).total_seconds() >= 600
    assert re.search(r"(?s)Before the Court.*Denounce.*What is asked next.*Deadline: ", master.report().text)
    page = master.paste("Ashgrove\nI vote for\nBellmont\nAgainst")
    assert master.statuses(page) == ["accepted"] * 2
    assert page.context["moved_on"]


@pytest.mark.rule("P.35")
def test_resigning_does_not_let_a_host_look_into_a_bots_seat(open_table):
    master = open_table(seats=["me", "bot"])
    manage(master.caller, master.id, "resign")
    assert "does not play" in master.words(master.send("desk/seat/", seat="cross"))
    assert master.caller.view(master.id)["my_seats"] == []


@pytest.mark.rule("P.35")
def test_a_game_master_cannot_play_a_seat_that_they_held_as_proxy(master):
    manage(master.caller, master.id, "resign", seat="cross")
    assert master.caller.join(master.id, "cross", master.caller).status_code == 403
    master.send("desk/seat/", seat="cross")
    assert [seat.kind for seat in Seat.objects.all()] == ["proxy"] * 3


def test_a_seat_that_changes_hands_at_the_desk_loses_its_instructions(master):
    def settings():
        return [each["setting"] for each in master.caller.view(master.id)["instructions"] if each["setting"]]

    usual = next(each for each in master.caller.view(master.id)["instructions"] if each["usual"])
    act = {"act": usual["act"], "answer": usual["default"], "key": "a", "seat": usual["seat"]}
    master.caller.post(f"tables/{master.id}/acts", act)
    assert settings()
    master.send("desk/unseat/", seat=usual["seat"]), master.send("desk/seat/", seat=usual["seat"])
    assert not settings()


def test_a_refused_post_links_to_its_rule(master):
    page = master.paste("Ashgrove\nAttack Western Rexia with Military")
    (rule,) = re.findall(r'class="notice error">.*?<a href="([^"#]+)#([\w.]+)"', page.text)
    assert f'<tr id="{rule[1]}"' in master.caller.browser.get(rule[0]).text


TURN = "Ashgrove\nAttack Olm with Military\nMarry Bellmont\nBellmont\nI accept\nDefend Upper Sudia with 1\n"


def test_a_thread_pasted_again_as_it_grows_gives_only_its_new_posts(master):
    master.paste(TURN)
    page = master.paste(f"{TURN}Crescent\npass")
    assert (master.statuses(page), page.context["text"]) == (["old", "old", "accepted"], "")
    assert "Turn 2" in master.questions[0]["prompt"]
    page = master.paste(f"{TURN}Crescent\npass\nCrescent\npass")
    assert master.statuses(page) == ["old", "old", "old", "accepted"]
    assert sorted(master.missing.split(" and ")) == ["House of Ashgrove", "House of Bellmont"]


def test_the_same_orders_can_be_given_again_in_a_later_turn(master):
    post = "Ashgrove\nGreetings\nDefend Western Rexia with 1"
    master.paste(f"{post}\nBellmont\npass")
    master.resolve()
    assert master.statuses(master.paste("Bellmont\npass")) == ["accepted"]
    page = master.paste(post)
    assert (master.statuses(page), page.context["text"]) == (["old"], post)
    assert "These posts are new" in master.words(page)
    assert master.statuses(master.paste(post, as_new="on")) == ["accepted"]
    assert "Ashgrove" not in master.missing


def test_a_request_sent_twice_makes_its_acts_once(master):
    master.type("Marry Bellmont", "seat=chevron")
    first = master.type("I accept", "seat=cross")
    master.type("pass", "seat=crescent")
    before = everything_stored()
    second = master.type("I accept", "seat=cross")
    assert (second.status_code, second.json(), everything_stored()) == (200, first.json(), before)
    master.type("Offer Bellmont peace until Turn 4", "seat=crescent")
    assert "Blood Peace" in master.type("I accept", "seat=cross").json()["understood"][0]


def test_a_key_keeps_a_repeated_request_out_of_the_next_turn(master):
    master.paste("Ashgrove\npass\nBellmont\npass")
    first = master.type("pass", "seat=crescent&key=a")
    before = everything_stored()
    assert (master.type("pass", "seat=crescent&key=a").json(), everything_stored()) == (first.json(), before)
    master.type("pass", "seat=crescent")
    assert "[b]" not in master.missing


def test_posts_are_read_off_the_writers_thread_and_again_if_a_move_overtakes_them(master, monkeypatch):
    master.type("Marry Bellmont", "seat=chevron")
    read_post, readers = threads.read_post, []

    def overtaken(*given):
        readers.append(threading.current_thread().name)
        if len(readers) == 1:
            assert master.type("Withdraw the marriage with Bellmont", "seat=chevron").status_code == 200
        return read_post(*given)

    monkeypatch.setattr(threads, "read_post", overtaken)
    moves = Table.objects.get().move_count
    assert "No open offer" in master.type("Attack Olm with Military\nI accept", "seat=cross").json()["detail"]
    assert Table.objects.get().move_count == moves + 1
    assert readers == [threading.current_thread().name] * 3


def test_sheets_that_wait_for_a_missing_player_outlast_resolving_without_them(open_table):
    master = open_table()
    (first,) = (question["seat"] for question in master.questions)
    thread = "\n".join(
        f"{seat}\nName: {seat}ia" for seat in ("chevron", "cross", "crescent") if seat != first
    )
    page = master.paste(thread)
    assert master.words(page).count("Not asked yet") == 2
    page = master.send("desk/resolve/", question=page.context["questions"], early=page.context["early"])
    assert master.statuses(master.paste(page.context["text"])) == ["accepted"] * 2
    assert "Turn 1" in master.questions[0]["prompt"]


def test_a_post_above_the_first_name_stays_in_the_box(master):
    page = master.paste("Attack Olm with Military\nBellmont\npass\nCrescent\nAttack Atlantis with Economy")
    assert page.context["text"] == "Attack Olm with Military\nCrescent\nAttack Atlantis with Economy"
    assert page.context["line_numbers"] == "1 4 5"


def test_a_forums_own_byline_heads_a_post(master):
    assert master.statuses(master.paste("by Ashgrove » Fri Dec 25, 2026 8:14 pm\npass")) == ["accepted"]
