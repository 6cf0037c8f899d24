"""The one thread that writes to tables. Queueing here is fairer and quicker than waiting on SQLite's lock."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import connection, transaction
from django.http import Http404

from moothall.web.storage import quick
from moothall.web.tables.errors import HIDDEN, OUTAGES, Unavailable
from moothall.web.tables.models import Table

P = ParamSpec("P")
T = TypeVar("T")

_writer = ThreadPoolExecutor(1, "writer")


def writes(function: Callable[P, T]) -> Callable[P, T]:
    """Makes the function one transaction, which returns once it is on disk. One must not call another."""

    def transact(*args: P.args, **kwargs: P.kwargs) -> T:
        connection.close_if_unusable_or_obsolete()
        try:
            with transaction.atomic():
                return function(*args, **kwargs)
        except OUTAGES as error:
            connection.close()
            raise Unavailable.reported(error) from error

    @wraps(function)
    def submit(*args: P.args, **kwargs: P.kwargs) -> T:
        return _writer.submit(transact, *args, **kwargs).result()

    return submit


def locked(table_id: str) -> Table:
    """The table as it is now, kept from other writers until the transaction ends."""
    # SQLite has no such clause, and needs none: a transaction there locks everything.
    lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    if table := quick.first(Table, f"id = %s {lock}", table_id):
        return table
    raise Http404(HIDDEN)
