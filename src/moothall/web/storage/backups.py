"""A backup is a zip file that holds a consistent copy of the database, and the signing key.

The copy is always an SQLite file, so a backup of either database can be restored to either.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.db import DatabaseError, connection, transaction

from moothall.engine import MoothallError
from moothall.web.storage import postgres, transfer
from moothall.web.storage.folder import (
    DATABASE,
    SECRET_FILE,
    has_data,
    prepare,
    sole_use,
    start_django,
    whereabouts,
)


@contextmanager
def _explained(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MoothallError(f"Cannot {doing}: {error.strerror or error}.") from None
    except (sqlite3.Error, DatabaseError) as error:
        raise MoothallError(f"Cannot {doing}: {error}.") from None


def _holds_data(folder: Path) -> bool:
    if not postgres.is_chosen():
        return has_data(folder)
    start_django(folder)
    with _explained("open the database in PostgreSQL"):
        return "django_migrations" in connection.introspection.table_names()


def _copy(folder: Path, target: Path) -> str:
    """Copies the database as it stood at one moment, and gives its key."""
    if not postgres.is_chosen():
        # In one step: a copy made in several starts again whenever the server writes.
        with closing(sqlite3.connect(folder / DATABASE)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
        return (folder / SECRET_FILE).read_text()
    with transfer.sqlite_file(target) as file, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        transfer.copy(connection, file, "The data in PostgreSQL")
        return postgres.shared_key()


def back_up(folder: Path, file: Path) -> None:
    """Safe while the server runs. An earlier backup of that name is replaced only by a whole new one."""
    if not _holds_data(folder):
        advice = "Check DATABASE_URL." if postgres.is_chosen() else "Name the data folder with --data."
        raise MoothallError(f"There is nothing to back up in {whereabouts(folder)}. {advice}")
    if file.exists() and not _is_backup(file):
        raise MoothallError(f"{file} exists and is not a backup, so it is left alone. Choose another name.")
    with _explained(f"back up to {file}"), TemporaryDirectory(dir=file.parent) as scratch:
        database, packed = Path(scratch, DATABASE), Path(scratch, "backup")
        key = _copy(folder, database)
        packed.touch(mode=0o600)
        with packed.open("wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.write(database, DATABASE)
                archive.writestr(SECRET_FILE, key)
            stream.flush()
            os.fsync(stream.fileno())
        packed.replace(file)


def keep_copy(folder: Path, before: str) -> Path:
    file = folder / "backups" / f"before-{before}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.zip"
    file.parent.mkdir(mode=0o700, exist_ok=True)
    back_up(folder, file)
    return file


def _is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return {DATABASE, SECRET_FILE} <= set(archive.namelist())
    except (BadZipFile, OSError):
        return False


def restore(file: Path, folder: Path, force: bool = False) -> Path | str | None:
    """Gives the place where the data that it replaced has been put, if there was any."""
    if not _is_backup(file):
        why = "is not a whole Moothall backup" if file.exists() else "does not exist"
        raise MoothallError(f"{file} {why}.")
    if _holds_data(folder) and not force:
        raise MoothallError(f"{whereabouts(folder)} already holds data. Add --force to replace it.")
    with _explained(f"restore {file}"):
        prepare(folder)
        if not apps.ready:
            start_django(folder)
        with TemporaryDirectory(dir=folder) as scratch:
            _unpack(file, Path(scratch))
            return _load(file, Path(scratch)) if postgres.is_chosen() else _move_in(Path(scratch), folder)


def _move_in(scratch: Path, folder: Path) -> Path | None:
    with sole_use(folder):
        replaced = _set_aside(folder) if has_data(folder) else None
        for name in (SECRET_FILE, DATABASE):
            (scratch / name).replace(folder / name)
    return replaced


def _load(file: Path, scratch: Path) -> str | None:
    """One transaction, so a failure leaves PostgreSQL as it was."""
    with postgres.opening(), postgres.sole_use(), transaction.atomic():
        replaced = "django_migrations" in connection.introspection.table_names() and postgres.set_aside()
        with transfer.sqlite_file(scratch / DATABASE) as unpacked:
            transfer.copy(unpacked, connection, str(file))
        postgres.shared_key((scratch / SECRET_FILE).read_text().strip())
    return f"the schema {replaced}" if replaced else None


def _unpack(file: Path, scratch: Path) -> None:
    try:
        with ZipFile(file) as archive:
            for name in (DATABASE, SECRET_FILE):
                (scratch / name).touch(mode=0o600)
                with archive.open(name) as packed, (scratch / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                    unpacked.flush()
                    os.fsync(unpacked.fileno())
        with closing(sqlite3.connect(scratch / DATABASE)) as database:
            sound = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    except (BadZipFile, zlib.error, EOFError, RuntimeError, sqlite3.DatabaseError):
        sound = False
    if not (sound and applied):
        raise MoothallError(f"{file} is damaged, so nothing was restored.")
    transfer.refuse_newer(applied, str(file))


def _set_aside(folder: Path) -> Path:
    """The files are moved as they are, because a restore is often wanted when they no longer open."""
    aside = folder / "backups" / f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    aside.mkdir(mode=0o700, parents=True)
    for path in (*folder.glob(f"{DATABASE}*"), folder / SECRET_FILE):
        path.replace(aside / path.name)
    return aside
