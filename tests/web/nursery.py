"""Runs `moothall` commands in forks of a process that has made their imports, which are most of a start.

A fork runs the whole command on its own data, and inherits no connection and no thread.
"""

import gc
import importlib.metadata
import json
import os
import select
import signal
import socket
import subprocess
import sys
import weakref
from contextlib import suppress
from functools import lru_cache
from pathlib import Path


def fork(arguments, env, stderr):
    """The arguments end in `--data DIR`."""
    # Settings and entry points are read as they are imported, so another environment needs another nursery.
    shared = {name: value for name, value in env.items() if name != "PYTEST_CURRENT_TEST"}
    if "DATABASE_URL" in shared:
        shared["DATABASE_URL"] = "postgresql://localhost/unused"
    return Fork(_nursery(frozenset(shared.items())), arguments, env, stderr)


class Fork:
    """As much of a `Popen` as the tests use."""

    def __init__(self, nursery, arguments, env, stderr):
        (stdout, their_stdout), (status, their_status) = os.pipe(), os.pipe()
        order = json.dumps([[str(each) for each in arguments], env.get("DATABASE_URL")]).encode()
        socket.send_fds(nursery.line, [order], [their_stdout, stderr.fileno(), their_status])
        os.close(their_stdout)
        os.close(their_status)
        self.stdout, self._status = os.fdopen(stdout), os.fdopen(status, "rb", buffering=0)
        self.pid, self.returncode = int(self._status.readline()), None

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._status], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired("moothall", timeout)
            with self._status:
                self.returncode = int(self._status.readline())
        return self.returncode

    def send_signal(self, how):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, how)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class _Nursery:
    """Its process ends when the line to it closes. Its forks run on."""

    def __init__(self, env):
        self.line, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen([sys.executable, "-P", __file__], env=dict(env), stdin=theirs)
        weakref.finalize(self, process.wait)
        weakref.finalize(self, self.line.close)


_nursery = lru_cache(maxsize=4)(_Nursery)


def _import_everything():
    from moothall.web.storage.folder import start_django

    start_django(Path(os.devnull))
    for name in ("moothall.cli", "moothall.web.storage.data", "moothall.web.server", "moothall.web.urls"):
        importlib.import_module(name)
    importlib.import_module("django.test")
    # Only ours: it is for the server to report a stranger's faulty package.
    for point in importlib.metadata.distribution("moothall").entry_points:
        importlib.import_module(point.module)


def _await_order():
    """Returns only in a fork, with its arguments and its database."""
    line = socket.socket(fileno=os.dup(0))
    while (received := socket.recv_fds(line, 65536, 3))[0]:
        order, (stdout, stderr, status), *_ = received
        if not (watcher := os.fork()):
            line.close()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            # By way of a parent that ends at once, so that the nursery need wait for nothing.
            if os.fork():
                os._exit(0)
            _fork_and_watch(stdout, stderr, status)
            return json.loads(order)
        for each in (stdout, stderr, status):
            os.close(each)
        os.waitpid(watcher, 0)
    os._exit(0)


def _fork_and_watch(stdout, stderr, status):
    if command := os.fork():
        try:
            os.close(stdout)
            os.write(status, b"%d\n" % command)
            os.write(status, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(command, 0)[1]))
        finally:
            os._exit(0)
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    for each in (stdout, stderr, status):
        os.close(each)


def _run(arguments, database_url):
    from django.conf import settings

    from moothall import cli
    from moothall.web import settings as source
    from moothall.web.storage import folder

    os.environ["MOOTHALL_DATA"] = arguments[-1]
    if database_url:
        os.environ["DATABASE_URL"] = database_url
    folder.prepare(Path(arguments[-1]))
    importlib.reload(source)
    settings.SECRET_KEY = source.SECRET_KEY
    settings.DATABASES["default"] |= source.DATABASES["default"]
    return cli.run(arguments)


if __name__ == "__main__":
    gc.disable()
    _import_everything()
    gc.freeze()
    gc.enable()
    sys.exit(_run(*_await_order()))
