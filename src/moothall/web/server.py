"""Runs the site under uvicorn, with the bots, the clocks and the notices beside it."""

import asyncio
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Timer

import uvicorn

from moothall.web.asgi import Application
from moothall.web.clocks.sweep import Sweeper
from moothall.web.notices.courier import Courier
from moothall.web.notices.services import check_settings
from moothall.web.storage import postgres
from moothall.web.tables.bots import BotRunner
from moothall.web.tables.changes import changes
from moothall.web.tables.relay import Relay
from moothall.web.tables.thinker import thinker

SECONDS_TO_STOP = 4
OPEN_FILES = 65_536
# A move makes several thousand, and nearly all are freed without the collector.
YOUNG_OBJECTS = 20_000


def _allow_many_streams() -> None:
    """Each is an open file, and most systems start a program with room for about a thousand."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


class Server(uvicorn.Server):
    def __init__(self, ready: Callable[[], None]) -> None:
        check_settings()
        config = uvicorn.Config(
            Application(), lifespan="off", log_config=None, access_log=False, timeout_graceful_shutdown=3
        )
        super().__init__(config)
        self._ready = ready
        self._workers = (Sweeper(), BotRunner(), Courier(), *([Relay()] if postgres.is_chosen() else []))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for worker in self._workers:
            worker.start()
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Python would wait for a thread that hangs on a service or a lock. Leaving it loses nothing.
        last_resort = Timer(SECONDS_TO_STOP, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
        # uvicorn waits for every response to end, and a stream never would.
        changes.close()
        for worker in self._workers:
            worker.stop()
        await super().shutdown(sockets)
        await asyncio.gather(*(asyncio.to_thread(worker.join, 1) for worker in self._workers))
        thinker.dismiss()

    def run_until_stopped(self, listener: socket.socket) -> None:
        _allow_many_streams()
        thinker.apart = True
        # What has been imported never becomes garbage, and looking through it would stall every request.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        # Once it has shut down, uvicorn raises the signal again. Being asked to stop is no failure.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, self.handle_exit)
        self.run([listener])
