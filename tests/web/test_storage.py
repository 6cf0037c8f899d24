"""What is kept of a game, and what becomes of it when the rules or the bots change."""

import zlib

import pytest
from django.db import IntegrityError

from moothall.bots import Bot, bots
from moothall.engine import Match, games, offer, setups
from moothall.engine.forms import Amount
from moothall.web.storage import quick
from moothall.web.tables.models import Move
from tests.web import auction as game
from tests.web.callers import everything_stored, let_bots_move


def test_history_is_only_added_to_and_each_checkpoint_opens(duel, host, friend):
    history = []
    for who, answer in [(host, 1), (friend, 2), (host, "yes"), (host, 3), (friend, 4), (host, "yes")]:
        who.answer(duel, answer)
        earlier, history = history, everything_stored()[2:]
        assert all(now[: len(then)] == then for then, now in zip(earlier, history, strict=False))
    kept = Move.objects.exclude(checkpoint=None).order_by("number")
    sold = {
        move.number: Match.load(zlib.decompress(move.checkpoint)).view().state()["auction"]["sold"]
        for move in kept
    }
    assert sold == {0: 0, 3: 1, 6: 2}


def test_a_move_that_cannot_be_stored_whole_is_not_stored_at_all(duel, host, friend, monkeypatch):
    def broken(*_, **__):
        raise IntegrityError

    host.answer(duel, 1)
    before = everything_stored()
    friend.program.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(quick, "save", broken)
        failed = friend.answer(duel, 2)
    assert (failed.status_code, failed.json()["detail"][:5]) == (500, "Sorry")
    assert everything_stored() == before
    assert friend.answer(duel, 2).status_code == 200


def test_a_corrected_rule_is_stored_and_told_once(duel, host, friend, monkeypatch):
    old = host.question(duel)["id"]
    version = host.answer(duel, 50).json()["version"]
    monkeypatch.setattr(game.bid, "build", lambda game, seat: Amount(0, 10))
    monkeypatch.setattr(game.base, "rules_version", 2)

    view = host.view(duel)
    assert view["version"] > version
    assert view["questions"][0]["id"] != old
    assert host.view(duel) == view
    assert [event["kind"] for event in friend.events(duel)] == ["engine.rules-corrected"]

    for who, answer in [(host, 10), (friend, 2), (host, "no")]:
        who.answer(duel, answer)
    assert host.get(f"tables/{duel}/record").json()["rules_versions"] == {"auction": 1}


def test_a_table_whose_game_is_gone_says_so_and_is_left_alone(duel, host, monkeypatch):
    before = everything_stored()
    monkeypatch.delitem(games().found, "auction")
    offer.cache_clear()
    setups._compiled.cache_clear()
    assert "cannot be opened here" in host.view(duel)["detail"]
    assert "cannot be opened here" in host.browser.get("/").text
    assert host.answer(duel, 1, "red-1").status_code == 409
    assert everything_stored() == before


class Steady(Bot):
    def answer(self, question, lookout):
        return 42


class Cheat(Bot):
    def answer(self, question, lookout):
        return -1


class Broken(Bot):
    def answer(self, question, lookout):
        raise ZeroDivisionError


@pytest.mark.parametrize(("bot", "bid"), [(Steady, 42), (Cheat, 0), (Broken, 0)])
def test_the_standard_bot_plays_and_falls_back_on_the_default(host, monkeypatch, caplog, bot, bid):
    monkeypatch.setitem(bots("auction").found, "standard", bot)
    table = host.make(players=2)
    let_bots_move()
    host.answer(table, 1)
    assert host.events(table)[0]["text"].startswith(f"The bids were 1 {bid},")
    assert ("The bot failed" in caplog.text) == (bot is not Steady)
