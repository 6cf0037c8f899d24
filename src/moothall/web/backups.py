"""A backup is a zip file that holds a consistent copy of the database, and the signing key."""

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

from moothall.engine import MoothallError
from moothall.web.folder import DATABASE, SECRET_FILE, has_data, prepare, sole_use


@contextmanager
def _explained(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MoothallError(f"Cannot {doing}: {error.strerror or error}.") from None
    except sqlite3.Error as error:
        raise MoothallError(f"Cannot {doing}: {error}.") from None


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def back_up(folder: Path, file: Path) -> None:
    """Safe while the server runs. An earlier backup of that name is replaced only by a whole new one."""
    if not has_data(folder):
        raise MoothallError(f"There is nothing to back up in {folder}. Name the data folder with --data.")
    if file.exists() and not _is_backup(file):
        raise MoothallError(f"{file} exists and is not a backup, so it is left alone. Choose another name.")
    with _explained(f"back up to {file}"), TemporaryDirectory(dir=file.parent) as scratch:
        database, packed = Path(scratch, DATABASE), Path(scratch, "backup")
        _copy(folder / DATABASE, database)
        packed.touch(mode=0o600)
        with packed.open("wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.write(database, DATABASE)
                archive.write(folder / SECRET_FILE, SECRET_FILE)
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


def restore(file: Path, folder: Path, force: bool = False) -> Path | None:
    """Gives the place where the data that it replaced has been put, if there was any."""
    if not _is_backup(file):
        why = "is not a whole Moothall backup" if file.exists() else "does not exist"
        raise MoothallError(f"{file} {why}.")
    if has_data(folder) and not force:
        raise MoothallError(f"{folder} already holds data. Add --force to replace it.")
    with _explained(f"restore {file}"):
        prepare(folder)
        with sole_use(folder), TemporaryDirectory(dir=folder) as scratch:
            _unpack(file, Path(scratch))
            replaced = _set_aside(folder) if has_data(folder) else None
            for name in (SECRET_FILE, DATABASE):
                Path(scratch, name).replace(folder / name)
    return replaced


def _unpack(file: Path, scratch: Path) -> None:
    try:
        with ZipFile(file) as archive:
            for name in (DATABASE, SECRET_FILE):
                (scratch / name).touch(mode=0o600)
                with archive.open(name) as packed, (scratch / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        with closing(sqlite3.connect(scratch / DATABASE)) as database:
            sound = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            sound = sound and bool(database.execute("SELECT 1 FROM django_migrations").fetchone())
    except (BadZipFile, zlib.error, EOFError, RuntimeError, sqlite3.DatabaseError):
        sound = False
    if not sound:
        raise MoothallError(f"{file} is damaged, so nothing was restored.")


def _set_aside(folder: Path) -> Path:
    """The files are moved as they are, because a restore is often wanted when they no longer open."""
    aside = folder / "backups" / f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    aside.mkdir(mode=0o700, parents=True)
    for path in (*folder.glob(f"{DATABASE}*"), folder / SECRET_FILE):
        path.replace(aside / path.name)
    return aside
