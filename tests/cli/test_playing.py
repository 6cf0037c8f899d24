import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from moothall.bots import RandomBot
from moothall.cli import reports
from moothall.engine import Module
from tests.engine.toy import offering


def in_new_process(command, hash_seed):
    program = "import sys, moothall.cli as c; s = c.run(sys.argv[1:]); sys.exit(s or 'django' in sys.modules)"
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    return subprocess.check_output([sys.executable, "-c", program, *command.split()], env=environment)


def test_games_lists_scenarios_and_modules(moothall):
    status, out, err = moothall("games --json")
    thrones = next(game for game in json.loads(out)["games"] if game["id"] == "thrones")
    assert (status, err) == (0, "")
    assert (thrones["scenarios"][0]["id"], thrones["scenarios"][0]["players"]) == ("base-game", [3, 4, 5, 6])
    tides = next(module for module in thrones["modules"] if module["id"] == "tides-of-battle")
    assert {"requires", "conflicts", "scenarios", "players"} <= tides.keys()
    assert "tides-of-battle" in moothall("games")[1]


def test_a_conflict_is_listed_under_both_modules(capsys):
    offered = offering(
        Module("a", "A [bold]", conflicts={"b": "they clash"}, players=[2, 3]), Module("b", "B")
    )
    (game,) = reports.games_json([offered])["games"]
    assert [module["conflicts"] for module in game["modules"]] == [["b"], ["a"]]
    reports.print_games([offered])
    assert "A [bold]. Conflicts with b. For 2 or 3 players." in capsys.readouterr().out


def test_simulate_gives_one_json_object(moothall):
    status, out, err = moothall("simulate thrones --players 3 --games 2 --challenger random --json")
    report = json.loads(out)
    assert (status, err, report["games"], report["finished"]) == (0, "", 2, 2)
    assert (len(report["wins"]), sum(report["wins"].values())) == (3, 2)
    assert {"decisions", "cpu_seconds", "digest", "challenger_wins"} <= report.keys()
    assert "events" not in report


def test_simulate_reads_as_a_table(moothall):
    status, out, _ = moothall("simulate thrones --players 3 --games 1")
    assert status == 0
    assert "1 of 1 games finished." in out
    assert "Stark" in out
    assert "100%" in out


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.slow
def test_the_digest_is_the_same_whatever_the_jobs_or_hash_seed(bot):
    command = f"simulate thrones --players 3 --modules tides-of-battle --games 2 --bot {bot} --json"
    alone, shared = (
        json.loads(in_new_process(command, "1")),
        json.loads(in_new_process(f"{command} --jobs 2", "2")),
    )
    assert alone | {"cpu_seconds": 0} == shared | {"cpu_seconds": 0}


def test_the_digest_follows_the_seed_but_not_the_check(moothall):
    def report(more):
        return json.loads(moothall(f"simulate thrones --players 3 --games 1 --json {more}")[1])

    checked = report("--seed 1 --check")
    assert report("--seed 1")["digest"] == checked["digest"] != report("--seed 2")["digest"]
    assert sum(checked["questions"].values()) == checked["decisions"]
    assert checked["events"]["thrones.game-ended"] == 1


def test_a_crash_prints_its_seed_and_exits_with_1(moothall, monkeypatch):
    monkeypatch.setattr(RandomBot, "answer", lambda *_: "nonsense")
    status, out, err = moothall("simulate thrones --games 2 --seed 41 --json")
    assert (status, json.loads(out)["finished"]) == (1, 0)
    assert "seed 41 did not finish. Refusal" in err
    assert "seed 42 did not finish" in err


def test_verify_passes_a_saved_game_and_names_an_alteration(moothall, tmp_path):
    moothall("simulate thrones --games 1 --seed 3 --save new/records")
    path = tmp_path / "new/records/thrones-3.json"
    record = json.loads(path.read_bytes())
    path.write_text(json.dumps(record, indent=1, sort_keys=True))
    status, out, _ = moothall("verify", str(path))
    assert (status, out.partition(":")[0]) == (0, "The record is sound")

    record["entries"][2]["input"]["answer"] = "nonsense"
    path.write_text(json.dumps(record))
    status, out, _ = moothall("verify", str(path))
    assert status == 1
    assert out.startswith("The record was altered. Entry 2: the move is refused.")


def test_verify_says_when_it_could_not_replay(moothall, monkeypatch):
    from moothall.games.thrones import THRONES

    moothall("simulate thrones --players 3 --games 1 --save .")
    monkeypatch.setattr(THRONES.base, "rules_version", THRONES.base.rules_version + 1)
    status, out, _ = moothall("verify thrones-1.json")
    assert status == 0
    assert "another version of the rules. Only the dice and the stored history were checked" in out


def test_map_draws_the_set_up_as_svg_or_png(moothall, tmp_path):
    for command in ("--out six.svg", "--players 3 --out three.svg", "--out board.PNG"):
        assert moothall(f"map thrones {command}") == (0, "", "")
    assert ElementTree.parse(tmp_path / "six.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "six.svg").read_bytes() != (tmp_path / "three.svg").read_bytes()
    assert (tmp_path / "board.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("simulat", "No such command"),
        ("games --jsno", "No such option"),
        ("simulate", "Missing argument"),
        ("simulate chess", 'no game "chess"'),
        ("simulate thrones --games many", "--games"),
        ("simulate thrones --games 0", "--games"),
        ("simulate thrones --jobs 0", "--jobs"),
        ("simulate thrones --players 2", "players, not 2"),
        ("simulate thrones --scenario moon", 'no scenario "moon"'),
        ("simulate thrones --modules tides-of-battle,moon", 'no module "moon"'),
        ("simulate thrones --option speed", "KEY=VALUE"),
        ("simulate thrones --option speed=1", 'no option "speed"'),
        ("simulate thrones --option a=1 --option a=2", "two values"),
        ("simulate thrones --bot genius", 'no bot "genius"'),
        ("simulate thrones --challenger genius", 'no bot "genius"'),
        ("simulate thrones --save notes.txt", "Cannot make the folder notes.txt"),
        ("compare thrones", "--with"),
        ("compare thrones --with moon", 'no module "moon"'),
        ("compare thrones --with ,", "nothing to compare"),
        ("compare thrones --with pacts.beats=1", 'no option "pacts.beats"'),
        ("compare thrones --with pacts --modules diplomacy-module", "cannot be used together"),
        ("compare thrones --with pacts --out notes.txt", "ends in .html"),
        ("compare thrones --with pacts --out absent/page.html", "Cannot write absent/page.html"),
        ("verify absent.json", "Cannot read absent.json"),
        ("verify .", "Cannot read"),
        ("verify notes.txt", "not a Moothall record"),
        ("map thrones", "--out"),
        ("map thrones --out board.jpg", ".svg or .png"),
        ("map thrones --out absent/board.svg", "Cannot write"),
    ],
)
def test_a_usage_error_is_a_line_or_two_and_exit_2(moothall, tmp_path, command, reason):
    (tmp_path / "notes.txt").write_text("Not a record.")
    status, out, err = moothall(command)
    assert (status, out) == (2, "")
    assert reason in err
    assert len(err.splitlines()) <= 2
