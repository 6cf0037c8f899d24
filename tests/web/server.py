"""A real `moothall serve` on a free loopback port.

    with Server(tmp_path) as server:
        host = server.client("Ada")
        table = host.post("tables", json={"game": "thrones"}).json()
        page.goto(f"{server.url}/tables/{table['id']}/")

A browser becomes the same person with `context.add_cookies([server.session_cookie("Ada")])`.
"""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile

import httpx
import pytest

from tests.web import nursery, postgres

MOOTHALL = str(Path(sys.executable).with_name("moothall"))

on_sqlite = pytest.mark.skipif(postgres.VARIABLE in os.environ, reason="it is about SQLite's files")

_SIGN_IN = """
from django.test import Client
from moothall.web.accounts.models import User
client = Client()
client.force_login(User.objects.named({!r}))
print(client.session.session_key)
"""


def eventually(found, seconds=120):
    """Waits until the function gives something true."""
    deadline = time.monotonic() + seconds
    while not (result := found()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


class Server:
    """`printed` is what the latest start wrote to standard output, and `log` all of standard error."""

    # Without one it is forked from the nursery.
    program = None

    def __init__(self, folder, env=None):
        self.data = Path(folder) / "data"
        self.env = {**os.environ, **(env or {})}
        if postgres.VARIABLE in self.env and "DATABASE_URL" not in self.env:
            self.env["DATABASE_URL"] = postgres.new_database(self.env[postgres.VARIABLE])
        self.port = 0
        self.printed = ""
        self.process = None
        self._log = Path(folder) / "server.log"
        self._clients = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        """After a stop, it comes back on the same port with the same data."""
        command = ["serve", "--port", str(self.port), "--data", str(self.data)]
        with self._log.open("a") as log:
            if self.program:
                self.process = subprocess.Popen(
                    [*self.program, *command], env=self.env, stdout=subprocess.PIPE, stderr=log, text=True
                )
            else:
                self.process = nursery.fork(command, self.env, log)
        self.printed = ""
        while "Ctrl+C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, f"The server did not start.\n{self.log}"
            self.printed += line
        self.port = int(re.search(r"ready at http://[^:]+:(\d+)", self.printed)[1])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def sql(self, statement, *values):
        if url := self.env.get("DATABASE_URL"):
            return postgres.execute(url, statement, *values)
        with closing(sqlite3.connect(self.data / "moothall.sqlite3")) as database, database:
            return database.execute(statement, values).fetchall()

    def token(self, name):
        return self.run("token", name)

    def client(self, name):
        """An API client for the account of that name. Its paths are relative to /api/v1/."""
        return self.client_with(self.token(name))

    def twin(self, client):
        """Another with the same token."""
        return self.client_with(client.headers["Authorization"].removeprefix("Bearer "))

    def client_with(self, token):
        headers = {"Authorization": f"Bearer {token}"}
        client = httpx.Client(base_url=f"{self.url}/api/v1/", headers=headers, timeout=30, trust_env=False)
        self._clients.append(client)
        return client

    def session_cookie(self, name):
        key = self.run("manage", "shell", "--no-imports", "--command", _SIGN_IN.format(name))
        return {"name": "moothall_session", "value": key, "url": self.url}

    def run(self, *command):
        """What a `moothall` command prints, given this server's data."""
        with TemporaryFile("w+") as complaints:
            process = nursery.fork([*command, "--data", self.data], self.env, complaints)
            with process.stdout:
                printed, status = process.stdout.read(), process.wait()
            complaints.seek(0)
            assert status == 0, complaints.read()
        return printed.strip()


class ColdServer(Server):
    """Starts from nothing, as the operator's does, which takes some seconds longer."""

    program = (MOOTHALL,)
