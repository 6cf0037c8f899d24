"""What PostgreSQL needs beyond Django, for several processes to share it. The settings import this."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from moothall.engine import MoothallError
from moothall.web.environment import variable

KEY_TABLE = "moothall_key"
# A machine that vanishes says nothing, and by default libpq would wait hours for it.
_PATIENCE = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 2,
    "tcp_user_timeout": 20_000,
}
# A frozen process must not keep a table locked, nor hold up for ever the one that waits for it.
# Nor must a vanished one keep its advisory locks for the two hours that the database would wait.
_SESSION = {
    "lock_timeout": "20s",
    "idle_in_transaction_session_timeout": "60s",
    "tcp_keepalives_idle": "30",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
}


def is_chosen() -> bool:
    return bool(variable("DATABASE_URL"))


def database(url: str) -> dict[str, Any]:
    """Django's settings for it. No error quotes the URL, which may hold a password."""
    bad = MoothallError("DATABASE_URL must be like postgresql://USER:PASSWORD@HOST:PORT/NAME, or unset.")
    if not url.strip().startswith(("postgresql://", "postgres://")):
        raise bad
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise MoothallError("DATABASE_URL is set, so install Moothall with its `postgres` extra.") from None
    try:
        given = conninfo_to_dict(url.strip())
    except (ProgrammingError, UnicodeError):
        raise bad from None
    # An @ in a password, if not written %40, would leave half of it to be printed as the host.
    if not given.get("dbname") or "@" in f"{given.get('host', '')}"[1:] + f"{given['dbname']}":
        raise bad
    names = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    named = {setting: given.pop(name, "") for setting, name in names.items()}
    return {"ENGINE": "django.db.backends.postgresql", **named, "OPTIONS": _PATIENCE | given}


@receiver(connection_created)
def _set_session(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Not among libpq's `options`, which PgBouncer refuses. Whatever the operator has set is kept."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config(name, wanted, false) FROM unnest(%s::text[], %s::text[]) "
                "AS ours (name, wanted) JOIN pg_settings USING (name) WHERE source = 'default'",
                [list(_SESSION), list(_SESSION.values())],
            )


def _select(query: str, *values: str) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {query}", values)
        return cursor.fetchone()[0]


def _lock(function: str, name: str) -> Any:
    """An advisory lock, which the database lets go of if its holder is killed."""
    return _select(f"pg_{function}(hashtextextended(%s, 0))", f"moothall {name}")


@contextmanager
def if_free(name: str) -> Iterator[bool]:
    """Says whether this process got the lock. With SQLite there is no other process."""
    if connection.vendor != "postgresql":
        yield True
        return
    held = _lock("try_advisory_lock", name)
    try:
        yield held
    finally:
        if held:
            _unlock(name)


def _unlock(name: str) -> None:
    with suppress(DatabaseError):
        _lock("advisory_unlock", name)


@contextmanager
def opening() -> Iterator[None]:
    """Processes that start together take turns to look at the database, however long an upgrade takes."""
    _select("set_config('lock_timeout', '0', false)")
    _lock("advisory_lock", "opening")
    try:
        yield
    finally:
        _unlock("opening")


def mark_in_use() -> None:
    """For as long as this thread's connection lasts."""
    _lock("advisory_lock_shared", "in use")


@contextmanager
def sole_use() -> Iterator[None]:
    with if_free("in use") as free:
        if not free:
            raise MoothallError("A server is running on this database. Stop every one of them first.")
        yield


def shared_key(new: str = "") -> str:
    """The key that signs sessions and links is kept in the database, so that all processes agree on it."""
    with connection.cursor() as cursor:
        if KEY_TABLE not in connection.introspection.table_names(cursor):
            cursor.execute(
                f"CREATE TABLE {KEY_TABLE} AS SELECT %s::text AS key", [new or secrets.token_urlsafe(50)]
            )
    return str(_select(f"key FROM {KEY_TABLE}"))


def set_aside() -> str:
    """Moves Moothall's tables as they are, even a newer version's, to a schema of their own."""
    schema = f"replaced_{datetime.now(UTC):%Y%m%d_%H%M%S_%f}"
    with connection.cursor() as cursor:
        cursor.execute("SELECT DISTINCT app || '_' FROM django_migrations")
        ours = ("django_", KEY_TABLE, *(prefix for (prefix,) in cursor.fetchall()))
        cursor.execute(f"CREATE SCHEMA {schema}")
        for table in connection.introspection.table_names(cursor):
            if table.startswith(ours):
                cursor.execute(f"ALTER TABLE {connection.ops.quote_name(table)} SET SCHEMA {schema}")
    return schema
