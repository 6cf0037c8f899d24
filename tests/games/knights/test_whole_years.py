import json
import subprocess

import pytest

from moothall.engine import set_up
from moothall.engine.records import read_record, verify
from moothall.games.knights.options import Options
from moothall.lab import Plan, play_game
from tests.web.server import MOOTHALL

EVERY_OPTION = dict.fromkeys(Options.__struct_fields__, True) | {"warband_guard": "rolled"}


@pytest.mark.parametrize(("players", "options"), [(3, {}), (5, EVERY_OPTION)])
@pytest.mark.slow
def test_a_year_of_random_acts_is_sound_and_its_record_verifies(players, options, tmp_path):
    played = play_game(
        set_up("knights", players=players, options=options), Plan(check=True, save=tmp_path), 1
    )
    assert played.traceback == ""
    assert played.events["knights.opening"] >= 1
    assert verify(read_record((tmp_path / "knights-1.json").read_bytes())) == (None, None)


def test_the_odds_command():
    def odds(*dice):
        return subprocess.run([MOOTHALL, "odds", "knights", *dice, "--json"], capture_output=True, text=True)

    assert json.loads(odds("d8", "D10").stdout) == {"mean": "131/20", "onslaught": "1/5"}
    refused = odds("d7")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert '"d7" is not a die' in refused.stderr
