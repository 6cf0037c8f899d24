"""Games played on an independent implementation, replayed step by step against ours."""

import os
from pathlib import Path

import pytest

from tests.games.thrones.records.replay import Replay, differs, read_game

FOLDER = Path(os.environ.get("THRONES_RECORDS", Path(__file__).parents[4] / "shared/thrones/records"))
FILES = sorted(FOLDER.glob("*.jsonl.gz"))

pytestmark = pytest.mark.skipif(not FILES, reason=f"no recorded games in {FOLDER}; set THRONES_RECORDS")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name.partition(".")[0])
def test_recorded_game_replays(path):
    header, steps = read_game(path)
    replay = Replay(header)
    for step in steps:
        replay.play(step)
    assert replay.compared == sum(not differs(step) for step in steps)
    assert replay.match.ending.winners == (steps[-1]["position"]["winner"],)
