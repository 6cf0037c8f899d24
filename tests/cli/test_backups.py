"""Backups and upgrades, from the command line and against a real server."""

import sqlite3
import subprocess
from contextlib import closing
from zipfile import ZipFile

import pytest

from moothall.engine import MoothallError
from moothall.web.storage.backups import back_up, restore
from moothall.web.storage.folder import DATABASE
from tests.web.server import MOOTHALL, ColdServer, Server

pytestmark = pytest.mark.slow


def moothall(*arguments):
    return subprocess.run([MOOTHALL, *map(str, arguments)], capture_output=True, text=True)


def contents(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        connection.executescript(script)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A backup taken in mid-game while serving, and what its player saw then."""
    folder = tmp_path_factory.mktemp("served")
    with ColdServer(folder) as server:
        client = server.client("Host")
        table = client.post("tables", json={"game": "thrones", "seats": ["me"] * 3}).json()["id"]
        question = client.get(f"tables/{table}").json()["questions"][0]
        answer = {"question": question["id"], "answer": question["default"]}
        view = client.post(f"tables/{table}/answers", json=answer).json()
        assert moothall("backup", folder / "copy.zip", "--data", server.data).returncode == 0
        over_live_data = moothall("restore", folder / "copy.zip", "--data", server.data, "--force")
        second_server = moothall("serve", "--port", 0, "--data", server.data)
        assert client.get(f"tables/{table}").json() == view
    return folder / "copy.zip", table, view, (over_live_data, second_server)


@pytest.fixture
def backup(served):
    return served[0]


def test_a_restored_game_plays_on_from_where_it_was(served, tmp_path):
    backup, table, view, _ = served
    assert moothall("restore", backup, "--data", tmp_path / "data").returncode == 0
    with Server(tmp_path) as server:
        client = server.client("Host")
        assert client.get(f"tables/{table}").json() == view
        answer = {"question": view["questions"][0]["id"], "answer": view["questions"][0]["default"]}
        assert client.post(f"tables/{table}/answers", json=answer).status_code == 200
    assert backup.stat().st_mode & 0o077 == 0


def test_a_folder_that_is_being_served_is_neither_restored_nor_served_again(served):
    for refused in served[3]:
        assert (refused.returncode, "A server is running" in refused.stderr) == (2, True)


def test_data_is_replaced_only_by_force_and_is_then_kept(backup, tmp_path):
    (tmp_path / DATABASE).write_text("no longer opens")
    with pytest.raises(MoothallError, match="--force"):
        restore(backup, tmp_path)
    aside = restore(backup, tmp_path, force=True)
    assert (aside / DATABASE).read_text() == "no longer opens"
    assert any("tables_table" in line for line in contents(tmp_path / DATABASE))


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:500] + bytes(50) + whole[550:],
    ],
)
def test_a_damaged_backup_replaces_nothing(backup, tmp_path, damage):
    restore(backup, tmp_path / "data")
    before = contents(tmp_path / "data" / DATABASE)
    (tmp_path / "bad.zip").write_bytes(damage(backup.read_bytes()))
    with pytest.raises(MoothallError, match=r"damaged|not a whole"):
        restore(tmp_path / "bad.zip", tmp_path / "data", force=True)
    assert contents(tmp_path / "data" / DATABASE) == before


def test_a_backup_says_what_is_wrong_and_overwrites_only_a_backup(backup, tmp_path):
    with pytest.raises(MoothallError, match="nothing to back up"):
        back_up(tmp_path, tmp_path / "copy.zip")
    restore(backup, tmp_path)
    with pytest.raises(MoothallError, match="is not a backup"):
        back_up(tmp_path, tmp_path / DATABASE)
    with pytest.raises(MoothallError, match="No such file or directory"):
        back_up(tmp_path, tmp_path / "nowhere" / "copy.zip")
    for _ in range(2):
        back_up(tmp_path, tmp_path / "copy.zip")


@pytest.mark.rule("P.44")
def test_an_upgrade_makes_a_backup_first_and_runs_once(backup, tmp_path):
    restore(backup, tmp_path)
    run_sql(tmp_path, "DROP TABLE history_bookmark; DELETE FROM django_migrations WHERE app = 'history'")
    old = contents(tmp_path / DATABASE)
    first, second = (moothall("token", "Host", "--data", tmp_path) for _ in range(2))
    (copy,) = (tmp_path / "backups").iterdir()
    assert (str(copy) in first.stderr, second.stderr) == (True, "")
    assert any("history_bookmark" in line for line in contents(tmp_path / DATABASE))
    with ZipFile(copy) as archive:
        assert contents(archive.extract(DATABASE, tmp_path / "unpacked")) == old


def test_data_from_a_newer_version_is_left_untouched(backup, tmp_path):
    restore(backup, tmp_path)
    run_sql(tmp_path, "INSERT INTO django_migrations VALUES (999, 'tables', '9999_later', '2040-01-01')")
    before = contents(tmp_path / DATABASE)
    refused = moothall("serve", "--port", 0, "--data", tmp_path)
    assert (refused.returncode, "from a newer version" in refused.stderr) == (2, True)
    assert contents(tmp_path / DATABASE) == before


def test_a_backup_from_a_newer_version_replaces_nothing(backup, tmp_path):
    restore(backup, later := tmp_path / "later")
    run_sql(later, "INSERT INTO django_migrations VALUES (999, 'tables', '9999_later', '2040-01-01')")
    back_up(later, tmp_path / "later.zip")
    restore(backup, tmp_path)
    before = contents(tmp_path / DATABASE)
    refused = moothall("restore", tmp_path / "later.zip", "--data", tmp_path, "--force")
    assert (refused.returncode, "later.zip is from a newer version" in refused.stderr) == (2, True)
    assert contents(tmp_path / DATABASE) == before
