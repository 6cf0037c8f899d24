"""Runs the site under uvicorn, with the bots beside it."""

import asyncio
import signal
import socket
from collections.abc import Callable

import uvicorn

from moothall.web.asgi import Application
from moothall.web.tables.bots import BotRunner
from moothall.web.tables.changes import changes


class Server(uvicorn.Server):
    def __init__(self, ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            Application(), lifespan="off", log_config=None, access_log=False, timeout_graceful_shutdown=3
        )
        super().__init__(config)
        self._ready = ready
        self._bots = BotRunner()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._bots.start()
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and a stream never would.
        changes.close()
        self._bots.stop()
        await super().shutdown(sockets)
        await asyncio.to_thread(self._bots.join, 1)

    def run_until_stopped(self, listener: socket.socket) -> None:
        # Once it has shut down, uvicorn raises the signal again. Being asked to stop is no failure.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, self.handle_exit)
        self.run([listener])
