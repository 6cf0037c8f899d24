import html
import re

import pytest

from moothall.engine.scene import Cards
from moothall.web.tables import store
from moothall.web.tables.models import Table
from tests.web.auction import Whispered
from tests.web.callers import let_bots_move


def page(caller, table, name, **query):
    response = caller.browser.get(f"/tables/{table}/{name}/", query)
    assert response.status_code == 200
    return html.unescape(response.content.decode())


def frames(caller, table):
    last = int(re.search(r"Step \d+ of (\d+)", page(caller, table, "replay"))[1])
    return [page(caller, table, "replay", frame=index, parts="") for index in range(last)]


def sell_a_lot(table, host, friend, then="yes"):
    host.answer(table, 7)
    friend.answer(table, 5)
    host.answer(table, then)


def test_the_board_says_what_was_missed_since_the_page_was_left(duel, host, friend):
    for n in range(2):
        friend.act(duel, "toss", "copper", f"early {n}")
    assert "Since you were last here" not in page(host, duel, "play")
    for line in (2, 1, 99, "x"):
        assert host.browser.post(f"/tables/{duel}/bookmark/", {"line": line}).status_code == 204
    for n in range(6):
        friend.act(duel, "toss", "copper", f"late {n}")
    assert "Read all 6" in page(host, duel, "play")
    board = f"/tables/{duel}/play/"
    for still_here in ({"Cache-Control": "max-age=0"}, {"Referer": f"http://testserver{board}"}):
        assert "Read all" not in host.browser.get(board, headers=still_here).text
    assert page(host, duel, "catch-up").count("tosses in a coin") == 6
    assert "Since you were last here" not in page(friend, duel, "play")


def test_all_that_a_seat_secretly_knows_is_on_one_page(duel, host, friend, stranger):
    host.act(duel, "whisper", "the lot is a fake", "a")
    friend.answer(duel, 4321)
    secrets = page(friend, duel, "catch-up").partition("All that you secretly know")[2]
    assert "the lot is a fake" in secrets
    assert "4321" in secrets
    assert "4321" not in page(host, duel, "catch-up")
    assert "fake" not in page(stranger, duel, "catch-up")


def test_catching_up_loads_the_game_once(duel, host, monkeypatch):
    loads, load = [], store.match_to_read
    monkeypatch.setattr(store, "match_to_read", lambda table: loads.append(table.id) or load(table))
    page(host, duel, "catch-up")
    assert loads == [duel]


def test_the_replay_tells_each_line_once_and_in_order(duel, host, friend):
    sell_a_lot(duel, host, friend)
    friend.act(duel, "toss", "copper", "a")
    sell_a_lot(duel, host, friend)
    told = [text for frame in frames(host, duel) for text in re.findall(r"<li id[^>]*>([^<]*)", frame)]
    assert told == [event["text"] for event in host.events(duel)]
    assert "tosses" in page(host, duel, "replay", line=2)
    assert "Step 3 of 3" in page(host, duel, "replay", frame=99)


def test_a_secret_move_adds_no_frame_for_those_who_did_not_see_it(duel, host, friend, stranger):
    sell_a_lot(duel, host, friend)
    before = frames(stranger, duel)
    host.act(duel, "whisper", "the lot is a fake", "a")
    assert frames(stranger, duel) == before
    assert "the lot is a fake" in frames(friend, duel)[-1]


@pytest.mark.parametrize("is_letter", [False, True])
def test_the_end_opens_secrets_but_not_letters(monkeypatch, duel, host, friend, stranger, is_letter):
    monkeypatch.setattr(Whispered, "is_letter", is_letter)
    host.act(duel, "whisper", "the lot is a fake", "a")
    sell_a_lot(duel, host, friend, "no")
    assert ("the lot is a fake" in "".join(frames(stranger, duel))) is not is_letter
    assert "the lot is a fake" in "".join(frames(friend, duel))


def test_a_replay_of_thrones_shows_a_rivals_objectives_only_after_the_end(host):
    table = host.make("thrones", scenario="a-feast-for-crows", seats=["me", "bot", "bot", "bot"])
    let_bots_move()
    while (question := host.question(table))["kind"] != "thrones.orders":
        host.answer(table, question["default"])
        let_bots_move()
    match = store.match_to_read(Table.objects.get(id=table))[1]

    def titles(*seats):
        panels = match.view(*seats).scene().panels
        return {card.title for panel in panels if isinstance(panel, Cards) for card in panel.cards}

    mine, rival = match.rules.seat_ids[:2]
    own, hidden = titles(mine) - titles(), titles(rival) - titles(mine)
    assert own
    assert hidden
    for shown in (frames(host, table)[-1], page(host, table, "catch-up")):
        assert all(title in shown for title in own)
        assert not any(title in shown for title in hidden)
    ended = Table.objects.get(id=table)
    store.append(ended, match, match.end())
    assert all(title in frames(host, table)[-2] for title in hidden)


def test_a_private_table_has_no_history_for_a_stranger(host, stranger):
    table = host.make(players=2)
    for name in ("replay", "catch-up", "bookmark", "screen"):
        assert stranger.browser.get(f"/tables/{table}/{name}/").status_code == 404
