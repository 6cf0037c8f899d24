import json
import multiprocessing
import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

from moothall.bots import RandomBot
from moothall.cli import setups
from moothall.cli.progress import Run
from moothall.lab import games, workers

TIDES = "thrones --players 3 --with tides-of-battle --bot random"


def test_compare_plays_the_seeds_that_simulate_plays_with_and_without(moothall, tmp_path):
    status, out, err = moothall(f"compare {TIDES} --games 2 --seed 5 --jobs 2 --json")
    report = json.loads(out)
    assert (status, err, report["games"], list(tmp_path.iterdir())) == (0, "", 2, [])
    for way, more in [("without", ""), ("with", "--modules tides-of-battle")]:
        alone = json.loads(moothall(f"simulate thrones --players 3 --games 2 --seed 5 --json {more}")[1])
        assert report["digests"][way] == alone["digest"]
        assert {seat: 2 * rates[way]["value"] for seat, rates in report["win_rates"].items()} == alone["wins"]


def test_compare_writes_a_page_and_never_over_one_that_was_not_named(moothall, tmp_path):
    (tmp_path / "comparison.html").write_text("Mine")
    status, out, _ = moothall(f"compare {TIDES} --games 1")
    assert status == 0
    assert all(said in out for said in ["Stark", "within noise", "Bots are not people", "comparison-2.html"])
    assert "Win rate by seat" in (tmp_path / "comparison-2.html").read_text(encoding="utf-8")
    assert (tmp_path / "comparison.html").read_text() == "Mine"


@pytest.mark.parametrize(("game", "one_game"), [("houses", False), ("nations", True)])
def test_an_option_can_be_the_change_in_any_board_game(moothall, tmp_path, game, one_game):
    table = "--players 2 --option turn_limit=3 --games 2 --json --out page.html"
    length = json.loads(moothall(f"compare {game} --with turn_limit=2 {table}")[1])["length"]
    assert (length["unit"], length["without"]["value"], length["with"]["value"]) == ("turn", 3, 2)
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (page.count("<figure>"), "the first game only" in page) == (2, one_game)
    colours = [swatch["style"] for swatch in BeautifulSoup(page, "html.parser").select("#map .key .swatch")]
    assert len(set(colours)) == len(colours) > 1


def test_a_list_in_an_option_keeps_its_commas():
    assert setups.change("thrones", ["a.b=x,y,pacts", "gold"]) == (["pacts", "gold"], {"a.b": "x,y"})


def test_a_crash_in_a_comparison_names_its_seed_and_side(moothall, monkeypatch, tmp_path):
    monkeypatch.setattr(RandomBot, "answer", lambda *_: "nonsense")
    status, _, err = moothall(f"compare {TIDES} --games 1 --seed 8")
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "seed 8 did not finish with the change" in err


@pytest.fixture
def ctrl_c_in_game(monkeypatch):
    def press(number):
        begun = []

        def play(*fixture):
            begun.append(fixture)
            if len(begun) == number:
                signal.raise_signal(signal.SIGINT)
            return games.play_game(*fixture)

        monkeypatch.setattr(workers, "play_game", play)

    return press


def test_ctrl_c_reports_the_pairs_that_finished(moothall, ctrl_c_in_game, tmp_path):
    ctrl_c_in_game(4)
    status, out, err = moothall(f"compare {TIDES} --games 50 --json --out page.html")
    assert (status, json.loads(out)["games"], json.loads(out)["interrupted"]) == (130, 1, True)
    assert "Stopped early" in err
    assert "Only 1 of the 50 seeds" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["simulate thrones", f"compare {TIDES}", f"compare {TIDES} --json"])
def test_ctrl_c_before_any_game_has_finished(moothall, ctrl_c_in_game, command):
    ctrl_c_in_game(1)
    assert moothall(command)[0] == 130


@pytest.mark.slow
def test_at_a_terminal_a_bar_counts_the_games_and_ctrl_c_stops_every_process(moothall):
    command = "simulate thrones --players 3 --json"
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [
            sys.executable,
            "-c",
            "from moothall.cli import main; main()",
            *f"{command} --games 9999 --jobs 2".split(),
        ],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        start_new_session=True,
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"[1-9]\d*/9999", shown):
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        # The terminal closes only when no process has it open.
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)
        report = json.loads(process.stdout.read())
    assert (process.returncode, report["interrupted"], b"Traceback" in shown) == (130, True, False)
    assert report["digest"] == json.loads(moothall(f"{command} --games {report['games']}")[1])["digest"]


def test_a_process_that_is_killed_ends_the_run_in_plain_words(moothall, monkeypatch):
    others = set(multiprocessing.active_children())

    def kill_the_players(run, games=1):
        for process in set(multiprocessing.active_children()) - others:
            process.kill()

    monkeypatch.setattr(Run, "advance", kill_the_players)
    status, _, err = moothall("simulate thrones --players 3 --games 200 --jobs 2")
    assert (status, err) == (2, "A process that was playing was killed, perhaps for memory.\n")
