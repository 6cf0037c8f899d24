"""Loads a real server on SQLite, over loopback, and prints each figure beside its target.

It exits with 1 if a target is missed. Nothing else should be running on the machine.
"""

import argparse
import asyncio
import json
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from copy import copy
from itertools import cycle
from pathlib import Path

import psutil

from moothall.web.storage.data import open_data

SIZES = {"seconds": 120, "tables": 200, "streams": 1000, "rate": 30, "stored": 10_000}
PARTS = ("load", "stored", "late", "bots")
PAIRS, AS_QUICK = 120, 1.25
missed = []


def report(what, figure, target="", met=True):
    print(f"{what:<58}{figure:>24}   {target}{'' if met else '   MISSED'}".rstrip(), flush=True)
    if not met:
        missed.append(what)


def p95(seconds):
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


class Server:
    def __init__(self, process, port):
        self.process, self.port = psutil.Process(process.pid), port

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    def megabytes(self):
        return sum(each.memory_info().rss for each in (self.process, *self.process.children())) / 1e6

    async def open(self, path, header, body=None):
        """A plain socket, because an HTTP library would take much of the machine for itself."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        content = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
            f"{header}\r\nContent-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        writer.write(head.encode() + content)
        if (status := int((await reader.readuntil(b"\r\n\r\n")).split()[1])) >= 300:
            raise OSError(f"{path} gave {status}: {(await reader.read())[:200]}")
        return reader, writer

    async def fetch(self, path, header, body=None):
        reader, writer = await self.open(path, header, body)
        try:
            return await reader.read()
        finally:
            writer.close()

    async def move(self, table):
        """Gives the seat that moved, and the version that it was answered with."""
        seat, question, answer = next(table.moves)
        body = {"question": question, "answer": answer}
        view = await self.fetch(f"/api/v1/tables/{table.id}/answers", bearer(table.people[seat]), body)
        return seat, int(re.search(rb'"version":(\d+)', view)[1])


def bearer(person):
    return f"Authorization: Bearer {person.token}"


@contextmanager
def serving(folder):
    command = [Path(sys.executable).with_name("moothall"), "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process, int(re.search(r":(\d+)/", process.stdout.readline())[1]))
        finally:
            process.terminate()


class Load:
    """Moves are sent on time whether or not earlier ones have been answered, and are timed from then."""

    def __init__(self, server, tables):
        self.server, self.tables = server, tables
        self.heard, self.answered, self.errors = defaultdict(dict), [], []
        self.turns = {table.id: asyncio.Lock() for table in tables}

    async def listen(self, reader, versions):
        while line := await reader.readline():
            if line.startswith(b"id: "):
                versions[int(line[4:])] = time.perf_counter()
        self.errors.append("A stream ended.")

    async def move(self, table, due):
        try:
            async with self.turns[table.id], asyncio.timeout(30):
                seat, version = await self.server.move(table)
            self.answered.append((table.id, seat, version, due, time.perf_counter()))
        except (OSError, EOFError) as error:
            self.errors.append(repr(error))

    async def run(self, streams, rate, seconds):
        server, listeners = self.server, []
        for number in range(streams):
            seat, place = divmod(number, len(self.tables))
            table = self.tables[place]
            reader, writer = await server.open(
                f"/api/v1/tables/{table.id}/stream", bearer(table.people[seat])
            )
            listeners.append((asyncio.create_task(self.listen(reader, self.heard[table.id, seat])), writer))
        most, used, start = 0, server.cpu_seconds(), time.perf_counter()
        async with asyncio.TaskGroup() as moves:
            for number, table in zip(range(rate * seconds), cycle(self.tables)):
                await asyncio.sleep((due := start + number / rate) - time.perf_counter())
                moves.create_task(self.move(table, due))
                if number % rate == 0:
                    most = max(most, server.megabytes())
        taken, used = time.perf_counter() - start, server.cpu_seconds() - used
        await asyncio.sleep(1)
        for task, writer in listeners:
            task.cancel()
            writer.close()
        print(f"{len(self.tables)} live tables, {streams:,} open streams and {rate} moves a second:")
        self.report(taken, used, most)

    def report(self, taken, used, most):
        told, waits = [], [at - due for *_, due, at in self.answered]
        for table, seat, version, due, _ in self.answered:
            if times := [at for each, at in self.heard.get((table, seat), {}).items() if each >= version]:
                told.append(min(times) - due)
            elif (table, seat) in self.heard:
                self.errors.append("A stream did not tell of a move.")
        report("Moves answered", f"{len(waits):,} in {taken:.1f} s")
        report("Errors", len(self.errors), "none", not self.errors)
        for error in sorted(set(self.errors))[:5]:
            print(f"  {error}")
        report("Move to answer, median", f"{1000 * statistics.median(waits):.0f} ms")
        report("Move to answer, p95", f"{p95(waits):.0f} ms", "under 200", p95(waits) < 200)
        report("Move to the mover's stream, p95", f"{p95(told):.0f} ms")
        report("Server's CPU time for a move", f"{1000 * used / len(waits):.1f} ms")
        report("Server's share of one core", f"{used / taken:.0%}")
        report("Memory at most, with the bots' process", f"{most:.0f} MB", "under 300", most < 300)


async def timed(request):
    start = time.perf_counter()
    await request
    return time.perf_counter() - start


def report_ratio(what, usual, other):
    usual, other = (1000 * statistics.median(seconds) for seconds in (usual, other))
    figure = f"{other:.1f} / {usual:.1f} ms = {other / usual:.2f}"
    report(what, figure, f"under {AS_QUICK}", other / usual < AS_QUICK)


async def compare(what, usual, other):
    """The two take turns, so that a slow spell of the machine's falls on both."""
    report_ratio(
        what, *zip(*[(await timed(usual()), await timed(other())) for _ in range(PAIRS)], strict=True)
    )


def mover(server, tables):
    tables = cycle(tables)
    return lambda: server.move(next(tables))


async def beside_bots(server, tables, host):
    """Two tables of six bots play flat out, and a new one begins whenever one ends."""
    move, bot_tables = mover(server, tables), ["", ""]

    async def keep_bots_busy():
        for place, table in enumerate(bot_tables):
            if not table or b'"finished":true' in await server.fetch(f"/api/v1/tables/{table}", bearer(host)):
                made = await server.fetch(
                    "/api/v1/tables", bearer(host), {"game": "thrones", "seats": ["bot"] * 6}
                )
                bot_tables[place] = re.search(rb'"id":"(\w+)"', made)[1].decode()

    async def moves(before=None):
        taken = []
        for number in range(PAIRS):
            if before and number % 20 == 0:
                await before()
            await asyncio.sleep(0.03)
            taken.append(await timed(move()))
        return taken

    alone, beside = await moves(), await moves(keep_bots_busy)
    delay = 1000 * (statistics.median(beside) - statistics.median(alone))
    report("A person's move with no bot playing, p95", f"{p95(alone):.0f} ms")
    report(
        "A person's move while bots play flat out, p95",
        f"{p95(beside):.0f} ms",
        "under 200",
        p95(beside) < 200,
    )
    report("What the bots add to a person's move, median", f"{delay:.0f} ms", "under 20", delay < 20)


def start_bots(server, host):
    """So that their process counts in the memory."""
    asyncio.run(server.fetch("/api/v1/tables", bearer(host), {"game": "thrones"}))


def compare_stored(few, many, tables, cookie, stored):
    what = f"with {stored:,} stored tables against 100"
    asyncio.run(
        compare(f"The lobby, {what}", lambda: few.fetch("/", cookie), lambda: many.fetch("/", cookie))
    )
    twins = [table._replace(moves=copy(table.moves)) for table in tables]
    asyncio.run(compare(f"A move, {what}", mover(few, tables), mover(many, twins)))


def main(options, scratch):
    folder = open_data(scratch / "data")

    from django.db import connection
    from stored_tables import PLAYERS, Game, people, session_cookie

    game, (host,) = Game(), people(1)
    length, each = len(game.moves), options.rate * options.seconds // options.tables + 1

    def tables(number, played):
        return game.copies([(played(place), people(PLAYERS)) for place in range(number)])

    own = game.copies([(50, people(PLAYERS))] * 8)
    cookie = session_cookie(own[0].people[0])
    game.shelve(100 - len(own))
    connection.close()
    shutil.copytree(folder, scratch / "few")
    if "stored" in options.parts:
        game.shelve(options.stored - 100)
    live = tables(options.tables, lambda place: place * (length - each) // options.tables)
    early, late = tables(4, lambda _: 0), tables(4, lambda _: length - PAIRS // 4)
    calm = tables(10, lambda place: 20 * place)
    connection.close()
    with serving(folder) as server:
        start_bots(server, host)
        if "stored" in options.parts:
            with serving(scratch / "few") as few:
                compare_stored(few, server, own, cookie, options.stored)
        if "late" in options.parts:
            what = f"A move at the end of {length} against one at the start"
            asyncio.run(compare(what, mover(server, early), mover(server, late)))
        if "load" in options.parts:
            asyncio.run(Load(server, live).run(options.streams, options.rate, options.seconds))
        if "bots" in options.parts:
            asyncio.run(beside_bots(server, calm, host))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in SIZES.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    os.environ.pop("DATABASE_URL", None)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args(), Path(scratch))
    sys.exit(bool(missed))
