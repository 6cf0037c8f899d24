"""Hears what other server processes have changed, when they share PostgreSQL."""

from django.db import connection

from moothall.web.storage import postgres
from moothall.web.tables.changes import CHANNEL, changes
from moothall.web.workers import Rest, Worker


class Relay(Worker):
    """Its connection also tells upgrades and restores that a server is running."""

    def __init__(self) -> None:
        super().__init__("relay", eager=False)

    def work(self) -> Rest:
        postgres.mark_in_use()
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {CHANNEL}")
        # What was said while nobody listened is not said again.
        changes.wake_all()
        with connection.wrap_database_errors:
            while not self.stopping:
                for notice in connection.connection.notifies(timeout=0.5):
                    changes.relay(notice.payload)
        return Rest(0)
