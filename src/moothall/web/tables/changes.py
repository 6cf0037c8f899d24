"""Tells streams and bots that a table has changed. It carries no data: they read the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import transaction

ANY_TABLE = "*"


class Changes:
    def __init__(self) -> None:
        self.closed = False
        self._lock = Lock()
        self._watchers: dict[str, list[Callable[[], object]]] = {}

    @contextmanager
    def watching(self, table_id: str, wake: Callable[[], object]) -> Iterator[None]:
        """`wake` is called on the writer's thread, so it must return at once."""
        with self._lock:
            self._watchers.setdefault(table_id, []).append(wake)
        try:
            yield
        finally:
            with self._lock:
                self._watchers[table_id].remove(wake)
                if not self._watchers[table_id]:
                    del self._watchers[table_id]

    def announce(self, table_id: str) -> None:
        """Wakes the table's watchers once the current transaction has been committed."""
        transaction.on_commit(lambda: self._wake(table_id, ANY_TABLE), robust=True)

    def close(self) -> None:
        """Ends every stream, for a shutdown."""
        self.closed = True
        self._wake(*self._watchers.copy())

    def _wake(self, *table_ids: str) -> None:
        with self._lock:
            for table_id in table_ids:
                for wake in self._watchers.get(table_id, ()):
                    wake()


changes = Changes()
