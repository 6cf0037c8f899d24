"""What holds of all three modules of ravens."""

from itertools import combinations
from random import Random

import pytest

from moothall.engine import BadSetup, Module, offer, set_up
from moothall.engine.forms import mended, random_answer
from moothall.engine.records import Verdict, read_record, verify
from moothall.engine.talk import TALK, Ration
from moothall.games.thrones.bot import StandardBot
from moothall.games.thrones.common.letters.writing import Writing
from moothall.games.thrones.testing import Table
from moothall.lab import Plan, play_game
from tests.games.thrones.modules.rookery import RAVENS, may_talk


@pytest.mark.parametrize("pair", list(combinations(RAVENS, 2)))
def test_no_two_go_together(pair):
    with pytest.raises(BadSetup, match="the same letters"):
        set_up("thrones", modules=pair)


@pytest.mark.parametrize("name", RAVENS)
def test_another_module_can_open_a_meeting(monkeypatch, name):
    meetings = Module("a-meeting", "Meeting")
    meetings.changes(TALK)(lambda game, ration, seat, others: Ration() if others == ("tyrell",) else None)
    monkeypatch.setitem(offer("thrones").modules.found, meetings.name, meetings)
    table = Table(6, [name, meetings.name])
    assert (may_talk(table, "stark", "tyrell"), may_talk(table, "stark", "martell")) == (True, False)


@pytest.mark.parametrize("name", RAVENS)
def test_a_game_of_bots_has_a_record_that_verifies_without_their_letters(tmp_path, name):
    rules = set_up("thrones", players=3, modules=[name, "short-game"])
    played = play_game(rules, Plan(StandardBot, save=tmp_path), 1)
    assert played.events[f"{name}.read"] > 5, played.traceback
    data = next(tmp_path.iterdir()).read_bytes()
    assert b"salted-hash" in data
    assert not any(words in data for words in (b"troubles me", b"one step from", b"promise nothing"))
    assert verify(read_record(data)) == Verdict(None)


@pytest.mark.parametrize("sealing", [None, "a rule"])
def test_every_finished_draft_of_letters_is_legal_and_can_be_reopened(sealing):
    form, random = Writing("letter", 3, ["stark", "tyrell"], 9, sealing), Random(1)
    drafts = [random_answer(form, random.random) for _ in range(300)]
    assert {len(form.check(draft)) for draft in drafts} == {0, 1, 2, 3}
    assert {sum(each["sealed"] for each in form.check(draft).values()) for draft in drafts} == {
        0,
        bool(sealing),
    }
    assert [mended(form, draft) for draft in drafts] == drafts
