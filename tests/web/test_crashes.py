"""A real server is killed, stopped and starved of disk. MOOTHALL_TEST_KILLS says how often it is killed."""

import os
import re
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count
from random import Random
from types import SimpleNamespace

import httpx
import psutil
import pytest
from django.db import OperationalError

from moothall.web.play.desk import Press
from moothall.web.storage import quick
from moothall.web.tables import writer
from moothall.web.tables.writer import writes
from tests.web.callers import everything_stored
from tests.web.clocks.services import mail_server
from tests.web.online import assert_sound, kinds, make, versions
from tests.web.server import Server, eventually, on_sqlite

pytestmark = pytest.mark.slow
KILLS = int(os.environ.get("MOOTHALL_TEST_KILLS", 3))


class Player:
    """Plays one auction after another. Like a page, it sends a move again until it is acknowledged."""

    def __init__(self, client, seats):
        self.client, self.seats = client, seats
        self.acknowledged, self.moves, self.cut_off, self.stopping = {}, 0, 0, False

    def play(self):
        numbers = count(1)
        while not self.stopping:
            table = "tables/" + self.send("POST", "tables", game="auction", seats=self.seats)["id"]
            made = self.acknowledged[table] = []
            while not (view := self.send("GET", table))["finished"]:
                if not view["questions"]:
                    time.sleep(0.05)
                    continue
                question, number = view["questions"][0], next(numbers)
                answer = number % 9999 if question["kind"] == "auction.bid" else "yes"
                words = f"word {number}"
                self.send("POST", f"{table}/acts", act="auction.whisper", answer=words, key=words, seat="red")
                self.send("POST", f"{table}/answers", question=question["id"], answer=answer)
                made += [words, answer]
                self.moves += 2

    def send(self, method, path, **body):
        def reply():
            try:
                return self.client.request(method, path, json=body or None)
            except httpx.ConnectError:
                return None
            except httpx.TransportError:
                self.cut_off += 1
                return None

        return eventually(reply).raise_for_status().json()


def test_kills_lose_no_move_and_repeat_none_and_everything_resumes(tmp_path, with_auction):
    random, of_bots, timed = Random(1), [], []
    with ExitStack() as running:
        mail = running.enter_context(mail_server())
        env = with_auction | {"MOOTHALL_MAIL": f"smtp://127.0.0.1:{mail.port}"}
        server = running.enter_context(Server(tmp_path, env))
        client = server.client("Rhoda")
        server.sql(
            "INSERT INTO notices_channel (user_id, service, address, zone, site, code, confirmed, failing) "
            "SELECT id, 'email', 'rhoda@example.org', 'UTC', '', 'code', TRUE, FALSE FROM accounts_user"
        )
        players = [Player(server.twin(client), ["me", other]) for other in ("me", "me", "bot")]
        with ThreadPoolExecutor(len(players)) as threads:
            playing = [threads.submit(player.play) for player in players]
            try:
                for kill in range(KILLS):
                    awaited, moves = players[kill % 3], players[kill % 3].moves
                    eventually(lambda: awaited.moves > moves or any(each.done() for each in playing))  # noqa: B023
                    timed.append(make(client, seats=["me", "bot"], deadline_seconds=1, stand_in_after=None))
                    of_bots.append(make(client, seats=["bot", "bot"]))
                    time.sleep(random.uniform(0, 0.1))
                    server.stop(signal.SIGKILL)
                    server.start()
            finally:
                for player in players:
                    player.stopping = True
            for each in playing:
                each.result()

        assert sum(player.cut_off for player in players) >= KILLS / 2
        played = {table: made for player in players for table, made in player.acknowledged.items()}
        for table, made in played.items():
            inputs = [entry["input"] for entry in client.get(f"{table}/record").json()["entries"][1:]]
            assert [given["answer"] for given in inputs if given.get("by", "player") == "player"] == made
        for table in of_bots:
            eventually(lambda: client.get(table).json()["finished"])  # noqa: B023
        for table in timed:
            eventually(lambda: client.get(table).json()["clocks"]["asleep"])  # noqa: B023
            assert kinds(client, table).count("table.missed") == 3

        # A notice waits a minute, in case its reader is at the page.
        server.sql("UPDATE notices_notice SET send_at = '2000-01-01 00:00:00'")
        eventually(lambda: not server.sql("SELECT 1 FROM notices_notice"))
        ended = [each.get_content() for each in mail.take() if each["Subject"].endswith("The game is over")]
        assert {re.search(r"tables/\w+", text)[0] for text in ended} == played.keys()
        assert_sound(server)
    assert "Traceback" not in server.log
    print(f"{KILLS} kills, {sum(map(len, played.values()))} moves, {sum(p.cut_off for p in players)} cut off")


@on_sqlite
@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="it limits another process's files")
def test_a_write_that_fails_half_way_is_refused_and_spoils_nothing(live):
    client, process = live.client("Rhoda"), psutil.Process(live.process.pid)
    table = make(client, seats=["me", "me"])
    before, bid = client.get(table).json(), {"question": "red-1", "answer": 7}
    room = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, ((live.data / "moothall.sqlite3-wal").stat().st_size + 6000, room[1]))
    refused = client.post(f"{table}/answers", json=bid)
    assert (refused.status_code, "its disk is full" in refused.json()["detail"]) == (503, True)
    assert client.get(table).json() == before

    process.rlimit(psutil.RLIMIT_FSIZE, room)
    after = client.post(f"{table}/answers", json=bid).json()
    live.stop(signal.SIGKILL)
    live.start()
    assert (client.get(table).json(), after["version"]) == (after, before["version"] + 1)
    assert_sound(live)


@on_sqlite
def test_a_page_says_that_the_disk_is_full(duel, host):
    def allow_pages(most):
        writes(quick.run)(f"PRAGMA max_page_count = {most}")

    quick.run("VACUUM")
    allow_pages(1)
    try:
        for number in range(500):
            before = everything_stored()
            press = Press("auction.whisper red", "confirm", value="psst", key=str(number))
            page = host.browser.post(f"/tables/{duel}/play/", {"press": press.encoded()})
            if everything_stored() == before:
                break
    finally:
        allow_pages(10**9)
    assert (page.status_code, "because its disk is full. Try again later" in page.text) == (200, True)


def test_a_game_and_its_talk_can_be_read_while_nothing_can_be_written(duel, host, friend, monkeypatch):
    def full():
        raise OperationalError

    host.answer(duel, 1)
    host.browser.post(f"/tables/{duel}/talk/", {"seat": "red", "text": "Make haste"})
    monkeypatch.setattr(writer, "transaction", SimpleNamespace(atomic=full))
    assert friend.answer(duel, 2).status_code == 503
    pages = [friend.browser.get(f"/tables/{duel}/{page}", follow=True) for page in ("", "play/", "talk/")]
    assert ([page.status_code for page in pages], "Make haste" in pages[-1].text) == ([200] * 3, True)


@on_sqlite
def test_sigterm_is_obeyed_within_five_seconds_though_streams_are_open_and_a_move_is_stuck(live):
    client = live.client("Rhoda")
    table = make(client, seats=["me", "me"])
    with ExitStack() as open_ones:
        for _ in range(20):
            next(reader := open_ones.enter_context(versions(client, f"{table}/stream")))
        rival = open_ones.enter_context(closing(sqlite3.connect(live.data / "moothall.sqlite3")))
        rival.execute("BEGIN IMMEDIATE")
        with pytest.raises(httpx.ReadTimeout):
            client.post(f"{table}/answers", json={"question": "red-1", "answer": 7}, timeout=0.5)
        asked = time.monotonic()
        assert (live.stop(), time.monotonic() - asked < 5, list(reader)) == (0, True, [])
    live.start()
    assert_sound(live)
