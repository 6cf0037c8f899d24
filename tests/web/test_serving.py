"""The real server: its command line, its streams, and what survives a restart."""

import re
import signal
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.web.online import act, finished, make, versions
from tests.web.server import MOOTHALL, on_sqlite

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def red(live):
    return live.client("Rhoda")


@pytest.fixture(scope="module")
def blue(live):
    return live.client("Bram")


def test_the_first_start_prints_the_address_and_the_operators_link(live):
    address, link = re.findall(r"http://\S+", live.printed)
    with httpx.Client(base_url=address, trust_env=False) as browser:
        for path in ("", "healthz", "static/tables/tables.css"):
            assert browser.get(path).status_code == 200
        assert "Make the operator’s account" in browser.get(link).text
        assert browser.get("", headers={"Host": "elsewhere.example"}).status_code == 400


def test_a_script_is_sent_compressed_to_whoever_can_take_it_and_only_once(live):
    with httpx.Client(base_url=f"{live.url}/static/vendor/", trust_env=False) as browser:
        plain = browser.get("idiomorph.js", headers={"Accept-Encoding": "identity"})
        packed = browser.get("idiomorph.js")
        assert (packed.text, packed.headers["Content-Type"]) == (plain.text, plain.headers["Content-Type"])
        assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 3
        assert (
            browser.get("idiomorph.js", headers={"If-None-Match": packed.headers["ETag"]}).status_code == 304
        )
        assert browser.get("missing.js").status_code == 404


@on_sqlite
def test_the_data_is_private_and_logged_ahead(live):
    assert {path.stat().st_mode & 0o077 for path in (live.data, *live.data.iterdir())} == {0}
    assert live.sql("PRAGMA journal_mode") == [("wal",)]


def refusal(*arguments):
    ran = subprocess.run([MOOTHALL, *map(str, arguments)], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stdout) == (2, "")
    (line,) = ran.stderr.splitlines()
    return line


def test_a_busy_port_is_one_plain_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("serve", "--port", port, "--data", tmp_path)


def test_a_bad_folder_is_one_plain_line(tmp_path):
    spoiled = tmp_path / "moothall.sqlite3"
    spoiled.write_text("These are my notes, not a database.")
    assert "not a folder" in refusal("serve", "--port", 0, "--data", spoiled)
    assert "not a database" in refusal("serve", "--port", 0, "--data", tmp_path)
    assert spoiled.read_text() == "These are my notes, not a database."


def test_each_token_for_a_name_is_new_and_opens_the_same_account(live, red):
    table, again = make(red), live.client("rhoda")
    assert again.headers["Authorization"] != red.headers["Authorization"]
    assert again.get(table).json()["my_seats"] == ["red"]
    assert "name cannot be used" in refusal("token", "not text: \udcff", "--data", live.data)


@pytest.mark.rule("P.32")
def test_a_stream_tells_of_each_change_that_its_reader_sees_and_no_other(live, red, blue):
    table = make(red, players=2, seats=["me", "open"], public=True)
    with httpx.Client(base_url=live.url, timeout=30, trust_env=False) as spectator, ExitStack() as streams:
        watched = streams.enter_context(versions(spectator, f"/{table}/stream/"))
        heard = streams.enter_context(versions(red, f"{table}/stream"))
        assert next(heard) == next(watched) == red.get(table).json()["version"]
        start = blue.post(f"{table}/seats/blue", json={}).json()["version"]
        assert next(heard) == next(watched) == start

        assert act(red, table, "whisper", "psst", "a")["version"] == next(heard) == start + 1
        assert act(red, table, "toss", "copper", "b")["version"] == next(heard) == start + 2
        assert next(watched) == start + 1


def test_a_reader_who_is_up_to_date_hears_only_what_is_new(red):
    table = make(red, seats=["me", "me", "me"])
    seen = red.get(table).json()["version"]
    with versions(red, f"{table}/stream", headers={"Last-Event-ID": str(seen)}) as heard:
        red.post(f"{table}/answers", json={"question": "red-1", "answer": 1})
        assert next(heard) == seen + 1


def test_a_stream_ends_for_someone_who_loses_their_seat(live, red, blue):
    table = make(red, seats=["me", "open", "open"])
    blue.post(f"{table}/seats/blue", json={"invite": red.get(table).json()["invites"]["blue"]})
    cookies = {"moothall_session": live.session_cookie("Rhoda")["value"], "csrftoken": "c" * 32}
    with versions(blue, f"{table}/stream") as heard, httpx.Client(cookies=cookies, trust_env=False) as host:
        next(heard)
        host.post(f"{live.url}/{table}/seats/blue/open/", headers={"X-CSRFToken": "c" * 32})
        assert list(heard) == [None]


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="threads are counted through /proc")
def test_open_streams_do_not_hold_a_thread_each(live, red):
    table = make(red, seats=["me", "open", "open"])
    with ExitStack() as streams:
        readers = [streams.enter_context(versions(red, f"{table}/stream")) for _ in range(50)]
        assert all(next(reader) for reader in readers)
        assert len(list(Path(f"/proc/{live.process.pid}/task").iterdir())) < 25


def test_a_shutdown_ends_open_streams_cleanly(live, red):
    with versions(red, f"{make(red, seats=['me', 'open', 'open'])}/stream") as heard:
        next(heard)
        status = live.stop()
        try:
            assert (status, list(heard)) == (0, [])
        finally:
            live.start()
    assert "Traceback" not in live.log


def test_games_and_bots_carry_on_after_a_kill(live, red):
    table = make(red, players=2, seats=["me", "me"])
    before = red.post(f"{table}/answers", json={"question": "red-1", "answer": 77}).json()
    for_bots = make(red, players=2, seats=["me", "me"])
    live.stop(signal.SIGKILL)
    # Handing the seats over now leaves the bots a question that no running server has told them of.
    live.sql(
        f"UPDATE tables_seat SET kind = 'bot', user_id = NULL WHERE 'tables/' || table_id = '{for_bots}'"
    )
    live.start()

    assert finished(red, for_bots)["winners"]
    assert red.get(table).json() == before
    red.post(f"{table}/answers", json={"question": before["questions"][0]["id"], "answer": 1})
    assert red.get(f"{table}/events").json()["events"][0]["text"].startswith("The bids were 77 1,")
