"""What earlier versions saved opens and plays on, on either database. tools/keep_games.py made `kept/`."""

import gzip
import json
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from moothall.engine import Match, records
from tests.web import postgres
from tests.web.server import MOOTHALL, Server

pytestmark = pytest.mark.slow
KEPT = sorted((Path(__file__).parent / "kept").iterdir())
by_name = {"ids": lambda path: path.relative_to(KEPT[0].parent).as_posix()}


def moothall(server, *arguments):
    command = [MOOTHALL, *map(str, arguments), "--data", server.data]
    return subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=120)


def rows(backup, scratch):
    """Each table's rows, with columns by name and JSON parsed: the two databases order both differently."""

    def read(value):
        return json.loads(value) if isinstance(value, str) and value.startswith("{") else value

    with (
        ZipFile(backup) as archive,
        closing(sqlite3.connect(archive.extract("moothall.sqlite3", scratch))) as db,
    ):
        db.row_factory = lambda cursor, row: {
            c[0]: read(v) for c, v in zip(cursor.description, row, strict=True)
        }
        names = db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'sqlite_sequence'"
        )
        found = {
            t["name"]: db.execute(f"SELECT * FROM {t['name']} ORDER BY 1").fetchall()
            for t in names.fetchall()
        }
        return found | {"key": archive.read("secret-key")}


def play_on(server, client, table, seen):
    path = f"tables/{table}"
    view, after = client.get(path).json(), min(map(int, seen["log"])) - 1
    events = client.get(f"{path}/events", params={"after": after}).json()["events"]
    assert {str(event["n"]): event["text"] for event in events}.items() >= seen["log"].items()
    if "engine.rules-corrected" not in [event["kind"] for event in events]:
        assert [question["id"] for question in view["questions"]] == seen["questions"]
    for number in range(5):
        if view["questions"]:
            question = view["questions"][0]
            made = client.post(
                f"{path}/answers", json={"question": question["id"], "answer": question["default"]}
            )
        else:
            act = next(act for act in view["acts"] if act["act"] == "knights.free-roll")
            move = {
                "act": act["act"],
                "seat": act["seat"],
                "answer": act["default"],
                "key": f"later {number}",
            }
            made = client.post(f"{path}/acts", json=move)
        assert made.raise_for_status().json()["version"] > view["version"]
        view = made.json()
    ((position,),) = server.sql(f"SELECT position FROM tables_table WHERE id = '{table}'")
    match = Match.load(position)
    while match.questions:
        match.answer(match.questions[0].id, match.questions[0].form.default())
    assert match.ending or seen["game"] == "knights"


@pytest.mark.parametrize("kept", KEPT, **by_name)
def test_kept_tables_of_every_game_open_and_play_on(kept, tmp_path):
    seen, server = json.loads((kept / "seen.json").read_text()), Server(tmp_path)
    assert moothall(server, "restore", kept / "backup.zip").returncode == 0
    assert {table["game"] for table in seen["tables"].values()} == {"thrones", "houses", "nations", "knights"}
    with server:
        client = server.client_with(seen["token"])
        client.cookies.set("moothall_session", server.session_cookie("Host")["value"])
        for table, then in seen["tables"].items():
            assert client.get(f"{server.url}/tables/{table}/play/").status_code == 200
            assert "Shall we play on next year?" in client.get(f"{server.url}/tables/{table}/talk/").text
            play_on(server, client, table, then)
        assert client.post("tables", json={"game": "houses", "seats": ["me", "me"]}).status_code == 201
    assert not re.search("Traceback|ERROR|not installed", server.log)


@pytest.mark.parametrize(
    "file", [file for kept in KEPT for file in sorted(kept.glob("*.json.gz"))], **by_name
)
def test_kept_records_verify(file):
    record = records.read_record(gzip.decompress(file.read_bytes()))
    assert (records.verify(record).difference, len(record.entries) > 20) == (None, True)


def test_a_table_whose_module_is_missing_is_named_to_the_operator_and_left_untouched(tmp_path):
    seen, server = json.loads((KEPT[0] / "seen.json").read_text()), Server(tmp_path)
    table = next(table for table, then in seen["tables"].items() if then["game"] == "thrones")
    moothall(server, "restore", KEPT[0] / "backup.zip")
    query = f"SELECT stored_setup, position, move_count FROM tables_table WHERE id = '{table}'"
    ((*saved, moves),) = server.sql(query)
    saved = [part.replace(b'"hostages"', b'"kraken"') for part in saved]
    mark = "%s" if "DATABASE_URL" in server.env else "?"
    server.sql(
        f"UPDATE tables_table SET stored_setup = {mark}, position = {mark} WHERE id = '{table}'", *saved
    )
    with server:
        client = server.client_with(seen["token"])
        answer = {"question": seen["tables"][table]["questions"][0], "answer": None}
        for refused in (client.get(f"tables/{table}"), client.post(f"tables/{table}/answers", json=answer)):
            assert (refused.status_code, "kraken" in refused.json()["detail"]) == (409, True)
    assert "need the module kraken, which is not installed: 1." in server.log
    assert server.sql(query) == [(*saved, moves)]


@pytest.fixture
def on_postgres(cluster, tmp_path):
    server = Server(tmp_path, {"DATABASE_URL": postgres.new_database(cluster)})
    assert moothall(server, "restore", KEPT[-1] / "backup.zip").returncode == 0
    return server


def test_every_row_survives_the_way_to_postgresql_and_back(on_postgres, tmp_path):
    assert moothall(on_postgres, "backup", tmp_path / "back.zip").returncode == 0
    assert rows(tmp_path / "back.zip", tmp_path) == rows(KEPT[-1] / "backup.zip", tmp_path)


def test_text_that_only_sqlite_can_hold_does_not_stop_the_way_to_postgresql(cluster, tmp_path):
    backup, server = tmp_path / "odd.zip", Server(tmp_path, {"DATABASE_URL": postgres.new_database(cluster)})
    with ZipFile(KEPT[-1] / "backup.zip") as kept, ZipFile(backup, "w") as odd:
        kept.extractall(tmp_path)
        with closing(sqlite3.connect(tmp_path / "moothall.sqlite3")) as db, db:
            db.execute("UPDATE tables_move SET key = ?", ["a\0" + "b" * 200])
            db.execute("UPDATE tables_table SET talk_changes = ?", [json.dumps({"\0": ["c\0"]})])
        for name in kept.namelist():
            odd.write(tmp_path / name, name)
    assert moothall(server, "restore", backup).stderr == ""
    assert server.sql("SELECT DISTINCT key FROM tables_move") == [("a\ufffd" + "b" * 98,)]
    assert server.sql("SELECT DISTINCT talk_changes FROM tables_table") == [({"\ufffd": ["c\ufffd"]},)]


@pytest.mark.rule("P.44")
def test_postgresql_is_backed_up_before_an_upgrade_and_is_not_restored_while_served(on_postgres, tmp_path):
    server = on_postgres
    server.sql("DROP TABLE history_bookmark; DELETE FROM django_migrations WHERE app = 'history'")
    with server:
        client = server.client("Host")
        table = client.post("tables", json={"game": "houses", "seats": ["me", "me"]}).json()["id"]
        assert moothall(server, "backup", tmp_path / "live.zip").returncode == 0
        refused = moothall(server, "restore", tmp_path / "live.zip", "--force")
    assert (refused.returncode, "A server is running" in refused.stderr) == (2, True)
    assert table in [row["id"] for row in rows(tmp_path / "live.zip", tmp_path)["tables_table"]]
    (copy,) = (server.data / "backups").iterdir()
    before, kept = rows(copy, tmp_path), rows(KEPT[-1] / "backup.zip", tmp_path)
    assert ("history_bookmark" in before, before["tables_move"]) == (False, kept["tables_move"])


def test_newer_data_in_postgresql_is_refused_and_a_forced_restore_sets_it_aside(on_postgres):
    server, backup = on_postgres, KEPT[-1] / "backup.zip"
    server.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('tables', '9999_later', now())")
    assert "from a newer version" in moothall(server, "token", "Host").stderr
    assert "--force" in moothall(server, "restore", backup).stderr
    schema = re.search(r"schema (\w+)", moothall(server, "restore", backup, "--force").stdout)[1]
    later = "SELECT count(*) FROM {}.django_migrations WHERE name = '9999_later'"
    assert [server.sql(later.format(name)) for name in (schema, "public")] == [[(1,)], [(0,)]]


def test_a_database_that_cannot_be_opened_is_one_plain_line(cluster, tmp_path):
    refused = moothall(Server(tmp_path, {"DATABASE_URL": f"{cluster}_not_made"}), "serve", "--port", 0)
    (line,) = refused.stderr.splitlines()
    assert (refused.returncode, "Cannot open the database in PostgreSQL" in line) == (2, True)
