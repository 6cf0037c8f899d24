"""Copies a whole database between SQLite and PostgreSQL, in the shape that its own migrations gave it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from moothall.engine import MoothallError

BATCH = 500


@contextmanager
def sqlite_file(path: Path) -> Iterator[Database]:
    given = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections["file"] = file = DatabaseWrapper(ConnectionHandler(given).settings["default"], "file")
    try:
        yield file
    finally:
        file.close()
        del connections["file"]


def refuse_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    if set(applied) - MigrationLoader(None).disk_migrations.keys():
        raise MoothallError(
            f"{what} is from a newer version of Moothall, and has been left as it is. "
            "Upgrade Moothall, or restore a backup from before the newer version ran."
        )


def copy(source: Database, target: Database, what: str) -> None:
    """`target` has none of our tables. It gets its constraints last, so the order of rows does not matter."""
    loader = MigrationLoader(source)
    refuse_newer(loader.applied_migrations, what)
    apps = loader.graph.make_state(list(loader.applied_migrations)).apps
    models = [MigrationRecorder.Migration, *apps.get_models(include_auto_created=True)]
    with target.schema_editor() as editor:
        for model in models:
            if not model._meta.auto_created:
                editor.create_model(model)
        for model in models:
            _copy_rows(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            editor.execute(statement)


def _copy_rows(model: Any, source: Database, target: Database) -> None:
    """In plain SQL, because saving a model would stamp it with the time."""
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns, places = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    found = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [
            field.get_db_prep_save(_storable(value, field.max_length), target)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in found.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})", batch
            )


def _storable(value: Any, longest: int | None = None) -> Any:
    """SQLite lets text hold NUL and outgrow its column, and PostgreSQL does not."""
    match value:
        case str():
            return value.replace("\0", "\N{REPLACEMENT CHARACTER}")[:longest]
        case list():
            return [_storable(part) for part in value]
        case dict():
            return {_storable(key): _storable(part) for key, part in value.items()}
    return value
