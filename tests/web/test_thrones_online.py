"""Thrones through the server: its secrets in all that is sent, and a whole game."""

import re
from functools import partial

import pytest

from moothall.bots import RandomBot, next_answer
from moothall.engine import Luck
from moothall.engine.records import read_record, verify
from moothall.web.tables import store
from moothall.web.tables.models import Seat, Table
from moothall.web.tables.writer import locked, writes
from tests.web.callers import let_bots_move


@pytest.fixture
def new_game(host, monkeypatch):
    """A public game for three in which the host holds every seat, until one is handed over."""

    def new_game(secret="a secret for the dice"):
        monkeypatch.setattr(Luck, "fresh", partial(Luck, secret))
        return host.make("thrones", players=3, seats=["me"] * 3, public=True)

    return new_game


def hand_over(table, seat, caller):
    Seat.objects.filter(table=table, key=seat).update(user=caller.user)


@writes
def play_until(table_id, reached, choose):
    table = locked(table_id)
    match = store.match_to_play(table)
    while not reached(match.questions):
        question = match.questions[0]
        store.append(table, match, match.answer(question.id, choose(match, question)))
    return match.questions


def defaults(match, question):
    return question.form.default()


def all_sent_to(caller, table):
    """Every response about the table, less what differs between any two tables or requests."""
    replies = [caller.get(f"tables/{table}{route}") for route in ("", "/events")]
    replies += [caller.browser.get(f"/tables/{table}/{page}/") for page in ("play", "log")]
    assert [reply.status_code for reply in replies] == [200] * 4
    replies += [caller.get(f"tables/{table}/record"), caller.browser.get(f"/tables/{table}/record/")]
    sent = "\n".join(reply.text for reply in replies).replace(table, "TABLE")
    return re.sub(r"\b[0-9A-Za-z]{64}\b", "TOKEN", sent)


@pytest.mark.rule("P.31")
def test_the_other_side_learns_that_a_card_was_chosen_and_nothing_else(new_game, host, friend, stranger):
    def both_choosing(asked):
        return [question.kind.name for question in asked] == ["thrones.house-card"] * 2

    table = new_game()
    first, second = play_until(table, both_choosing, partial(next_answer, RandomBot(1)))
    hand_over(table, second.seat, friend)
    log = friend.events(table)

    sent = []
    for option in host.question(table)["form"]["options"][:3]:
        assert host.answer(table, option["id"], first.id).status_code == 200
        sent.append([all_sent_to(caller, table) for caller in (friend, stranger)])
    assert sent[0] == sent[1] == sent[2]
    assert friend.events(table) == log
    assert [awaited["seat"] for awaited in stranger.view(table)["view"]["awaited"]] == [second.seat]

    friend.answer(table, friend.question(table)["default"])
    assert any(option["label"] in event["text"] for event in friend.events(table)[len(log) :])


@pytest.mark.rule("P.32")
def test_other_decks_dice_and_orders_change_nothing_that_a_newcomer_is_sent(new_game, host, friend, stranger):
    def only_one_left(asked):
        return len(asked) == 1

    sent, own = [], []
    for secret in ("the first secret", "the second secret"):
        table = new_game(secret)
        (last,) = play_until(table, only_one_left, partial(next_answer, RandomBot(secret)))
        hand_over(table, last.seat, friend)
        sent.append([all_sent_to(caller, table) for caller in (friend, stranger)])
        own.append(host.view(table)["sealed"])
        # Page titles count the tables at which it is the reader's move.
        Table.objects.filter(id=table).delete()
    assert own[0] != own[1]
    assert sent[0] == sent[1]


@pytest.mark.rule("P.33")
def test_the_raven_remembers_the_card_it_saw_and_no_other(new_game, host, friend, stranger):
    def scouts(match, question):
        return {"action": "scout"} if question.kind.name == "thrones.raven" else question.form.default()

    def wildlings_attack(asked):
        return asked[0].details.get("stake") == "nights-watch"

    def known_places(caller):
        deck = caller.view(table)["view"]["state"]["thrones"]["wildling_deck"]
        return {place: card["value"] for place, card in enumerate(deck) if card["value"]}

    table = new_game()
    (looking,) = play_until(table, lambda asked: asked[0].kind.name == "thrones.scouted-card", scouts)
    hand_over(table, looking.seat, friend)
    seen = known_places(friend)[0]
    friend.answer(table, "top")
    play_until(table, wildlings_attack, defaults)

    assert (known_places(friend), known_places(host), known_places(stranger)) == ({0: seen}, {}, {})
    name = Table.objects.get().rules.words.name(seen)
    told = [any(name in event["text"] for event in who.events(table)) for who in (friend, host, stranger)]
    assert told == [True, False, False]

    play_until(
        table, lambda asked: asked[0].kind.name not in ("thrones.bid", "thrones.wildling-tie"), defaults
    )
    assert known_places(friend) == {8: seen}


def test_defaults_alone_finish_a_game_against_bots_and_its_record_verifies(host):
    table = host.make("thrones", players=3, modules=["tides-of-battle"])
    versions, asked = [], []
    while not (view := host.view(table))["finished"]:
        versions.append(view["version"])
        for question in view["questions"]:
            asked.append(question["id"])
            assert host.answer(table, question["default"], question["id"]).status_code == 200
        let_bots_move()
    assert len(view["winners"]) == 1
    assert versions == sorted(set(versions))
    assert len(asked) == len(set(asked))
    assert verify(read_record(host.get(f"tables/{table}/record").content)) == (None, None)
