"""Threads that work beside the server. Each finds its work in the database, so a restart loses nothing."""

import logging
import time
from abc import ABC, abstractmethod
from contextlib import nullcontext
from threading import Event, Thread
from typing import NamedTuple

from django.db import connection

from moothall.web.tables.changes import ANY_TABLE, changes
from moothall.web.tables.errors import OUTAGES, Unavailable

log = logging.getLogger(__name__)
RETRY_SECONDS = 2
IDLE_SECONDS = 0.15


class Rest(NamedTuple):
    """A worker that was `idle` ignores changes at first, or a busy server would wake it for every move."""

    seconds: float
    idle: bool = False


class Worker(Thread, ABC):
    """An `eager` one is also woken whenever a table changes."""

    def __init__(self, name: str, eager: bool = True) -> None:
        super().__init__(name=name, daemon=True)
        self.stopping = False
        self._eager = eager
        self._wake = Event()

    @abstractmethod
    def work(self) -> Rest:
        """Does what is due, and says how long to rest."""

    def run(self) -> None:
        with changes.watching(ANY_TABLE, self._wake.set) if self._eager else nullcontext():
            while not self.stopping:
                seconds, idle = self._try_to_work()
                if idle:
                    time.sleep(pause := max(0, min(seconds, IDLE_SECONDS)))
                    seconds -= pause
                self._wake.wait(seconds)
                self._wake.clear()
        connection.close()

    def _try_to_work(self) -> Rest:
        try:
            connection.close_if_unusable_or_obsolete()
            return self.work()
        except Unavailable:
            pass
        except OUTAGES as error:
            Unavailable.reported(error)
        except Exception:
            log.exception("The %s thread hit a fault, and will try again.", self.name)
        connection.close()
        return Rest(RETRY_SECONDS, idle=True)

    def stop(self) -> None:
        self.stopping = True
        self._wake.set()
