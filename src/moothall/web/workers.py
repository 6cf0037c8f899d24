"""Threads that work beside the server. Each finds its work in the database, so a restart loses nothing."""

import logging
from abc import ABC, abstractmethod
from contextlib import nullcontext
from threading import Event, Thread

from django.db import connection

from moothall.web.tables.changes import ANY_TABLE, changes

log = logging.getLogger(__name__)
RETRY_SECONDS = 5


class Worker(Thread, ABC):
    """An `eager` one is also woken whenever a table changes."""

    def __init__(self, name: str, eager: bool = True) -> None:
        super().__init__(name=name, daemon=True)
        self.stopping = False
        self._eager = eager
        self._wake = Event()

    @abstractmethod
    def work(self) -> float:
        """Does what is due, and says for how many seconds to rest."""

    def run(self) -> None:
        with changes.watching(ANY_TABLE, self._wake.set) if self._eager else nullcontext():
            while not self.stopping:
                try:
                    rest = self.work()
                except Exception:
                    log.exception("The %s could not use the database.", self.name)
                    connection.close()
                    rest = RETRY_SECONDS
                self._wake.wait(rest)
                self._wake.clear()
        connection.close()

    def stop(self) -> None:
        self.stopping = True
        self._wake.set()
