"""Bots in a process of their own."""

import ctypes
import os
from pathlib import Path

import psutil
import pytest

from moothall.bots import Bot
from moothall.engine import Match, set_up
from moothall.web.tables import thinker
from tests.web.online import make
from tests.web.server import Server, eventually

pytestmark = pytest.mark.slow


class Moody(Bot):
    def answer(self, question, lookout):
        print("Let me see.")
        if question.seat == "blue":
            Path(os.environ["THINKING"]).touch()
            # Like long arithmetic, this lets no other thread of its process run.
            ctypes.PyDLL(None).sleep(100)
        return {"red": 42}[question.seat]


@pytest.fixture
def with_moody_bot(tmp_path, with_auction):
    package = tmp_path / "moody-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: moody\nVersion: 1\n")
    (package / "entry_points.txt").write_text(
        "[moothall.auction.bots]\nstandard = tests.web.test_thinker:Moody\n"
    )
    paths = os.pathsep.join([str(tmp_path), with_auction["PYTHONPATH"]])
    return {"PYTHONPATH": paths, "THINKING": str(tmp_path / "thinking")}


def test_a_person_moves_while_a_bot_is_deep_in_thought(tmp_path, with_moody_bot):
    with Server(tmp_path, with_moody_bot) as server:
        client = server.client("Rhoda")
        table = make(client, seats=["me", "bot"])
        eventually((tmp_path / "thinking").exists)
        (thinking,) = psutil.Process(server.process.pid).children()
        view = client.post(f"{table}/answers", json={"question": "red-1", "answer": 1}, timeout=20).json()
        assert [awaited["seat"] for awaited in view["view"]["awaited"]] == ["blue"]
    eventually(lambda: not thinking.is_running() or thinking.status() == psutil.STATUS_ZOMBIE, 10)


def test_a_bot_that_fails_hangs_or_is_killed_does_not_stop_the_next(auction, with_moody_bot, monkeypatch):
    for name, value in with_moody_bot.items():
        monkeypatch.setenv(name, value)
    match, apart = Match.start(set_up("auction", players=3)), thinker.Thinker()
    apart.apart = True
    try:
        with pytest.raises(thinker.BotFault, match="KeyError: 'green'"):
            apart.think(match, "green-1")
        apart._process.kill()
        assert apart.think(match, "red-1") == 42
        monkeypatch.setattr(thinker, "PATIENCE_SECONDS", 0.2)
        with pytest.raises(thinker.BotFault, match="thought for over"):
            apart.think(match, "blue-1")
    finally:
        apart.close()
