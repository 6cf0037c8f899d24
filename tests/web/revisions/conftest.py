import pytest

from moothall.engine import Module, by_default, offer
from moothall.engine.forms import OneOf
from tests.web.auction import Whispered, go_on


@pytest.fixture
def trio(host, friend, stranger):
    habits = Module("habits", "Habits")
    habits.instruction("go-on", "Always sell", {go_on: by_default})
    habits.act("Mutter", lambda game, seat: OneOf(["hm", "ha"]))(mutter)
    offer("auction").modules.found["habits"] = habits
    table = host.make(players=3, seats=["me", "open", "open"], modules=["habits"])
    friend.join(table, "blue", host), stranger.join(table, "green", host)
    yield table
    del offer("auction").modules.found["habits"]


def mutter(game, seat, sound):
    game.confide(Whispered(seat, sound), seat)
