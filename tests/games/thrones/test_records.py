"""Games played on an independent implementation, replayed step by step against ours."""

import os
from pathlib import Path

import pytest

from tests.games.thrones.records.replay import Replay, differs, read_game

FOLDER = Path(os.environ.get("THRONES_RECORDS", Path(__file__).parents[4] / "shared/thrones/records"))
FILES = sorted(FOLDER.glob("*.jsonl.gz"))

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not FILES, reason=f"no recorded games in {FOLDER}; set THRONES_RECORDS"),
]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name.partition(".")[0])
def test_recorded_game_replays(path):
    header, steps = read_game(path)
    replay = Replay(header)
    for step in steps:
        replay.play(step)
    assert replay.compared == sum(not differs(step) for step in steps)
    assert replay.match.ending.winners == (steps[-1]["position"]["winner"],)


def another_total(step):
    next(fact for fact in step["facts"] if fact["kind"] == "combat")["defender"]["total"] += 1


def another_destination(step):
    march = next(choice for choice in step["choices"] if choice["kind"] == "march")
    next(iter(march["options"]["destinations"].values())).append("pyke")


def another_card_on_offer(step):
    cards = (choice for choice in step["choices"] if choice["kind"] == "house-card")
    next(cards)["options"].append("janos-slynt")


def another_position(step):
    step["position"]["houses"]["stark"]["power"] += 1


@pytest.mark.parametrize(
    "alter", [another_total, another_destination, another_card_on_offer, another_position]
)
def test_the_replay_notices_an_altered_step(alter):
    header, steps = read_game(FILES[0])
    combat = next(step for step in steps if any(fact["kind"] == "combat" for fact in step["facts"]))
    replay = Replay(header)
    for step in steps[: steps.index(combat)]:
        replay.play(step)
    alter(combat)
    with pytest.raises(AssertionError):
        replay.play(combat)
