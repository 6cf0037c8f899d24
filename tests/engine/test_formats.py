"""Files kept from every format version still open. Never make them again: add an upgrade instead."""

import gzip
from pathlib import Path

import pytest

from moothall.engine import Match, records, saved
from moothall.engine.checks import check_match
from tests.engine.toy import play_out

KEPT = Path(__file__).with_name("formats")


@pytest.mark.parametrize("version", range(1, saved.FORMAT + 1))
def test_a_game_saved_in_mid_combat_plays_on_to_its_end(version):
    match = Match.load((KEPT / f"saved-{version}.json").read_bytes())
    assert match.view().game.state.combat
    check_match(match, "stark")
    play_out(match)
    assert match.ending


@pytest.mark.parametrize("version", range(1, int(records.FORMAT.partition("/")[2]) + 1))
def test_an_old_record_keeps_its_dice_and_its_history_under_later_rules(version, monkeypatch):
    record = records.read_record(gzip.decompress((KEPT / f"record-{version}.json.gz").read_bytes()))
    monkeypatch.setattr(records, "rules_versions", lambda rules: {"thrones": 10**6})
    assert records.verify(record) == records.Verdict(
        None, "It was played under another version of the rules."
    )
