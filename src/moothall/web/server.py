"""Runs the site under uvicorn, with the bots, the clocks and the notices beside it."""

import asyncio
import signal
import socket
from collections.abc import Callable

import uvicorn

from moothall.web.asgi import Application
from moothall.web.clocks.sweep import Sweeper
from moothall.web.notices.courier import Courier
from moothall.web.notices.services import check_settings
from moothall.web.tables.bots import BotRunner
from moothall.web.tables.changes import changes


class Server(uvicorn.Server):
    def __init__(self, ready: Callable[[], None]) -> None:
        check_settings()
        config = uvicorn.Config(
            Application(), lifespan="off", log_config=None, access_log=False, timeout_graceful_shutdown=3
        )
        super().__init__(config)
        self._ready = ready
        self._workers = (Sweeper(), BotRunner(), Courier())

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for worker in self._workers:
            worker.start()
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and a stream never would.
        changes.close()
        for worker in self._workers:
            worker.stop()
        await super().shutdown(sockets)
        await asyncio.gather(*(asyncio.to_thread(worker.join, 1) for worker in self._workers))

    def run_until_stopped(self, listener: socket.socket) -> None:
        # Once it has shut down, uvicorn raises the signal again. Being asked to stop is no failure.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, self.handle_exit)
        self.run([listener])
