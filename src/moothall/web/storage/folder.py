"""The data folder: a database and the key that signs sessions and links, unless PostgreSQL has both."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from moothall.engine import MoothallError
from moothall.web.environment import variable
from moothall.web.storage import postgres

DATABASE = "moothall.sqlite3"
SECRET_FILE = "secret-key"


def data_folder(named: Path | None = None) -> Path:
    given = str(named).strip() if named else variable("MOOTHALL_DATA")
    return Path(given or user_data_path("moothall", appauthor=False)).expanduser().absolute()


def whereabouts(folder: Path) -> str:
    return "PostgreSQL" if postgres.is_chosen() else str(folder)


def start_django(folder: Path) -> None:
    os.environ["MOOTHALL_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "moothall.web.settings"
    django.setup()


def has_data(folder: Path) -> bool:
    return (folder / DATABASE).is_file() and (folder / DATABASE).stat().st_size > 0


def prepare(folder: Path) -> None:
    """Both files hold secrets, so only their owner may read them."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if postgres.is_chosen():
        return
    for name in (DATABASE, SECRET_FILE):
        (folder / name).touch(mode=0o600)
    if not (folder / SECRET_FILE).read_text().strip():
        (folder / SECRET_FILE).write_text(secrets.token_urlsafe(50))


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Held while serving, upgrading or restoring. The system lets go of it if the process is killed."""
    lock = FileLock(folder / "in-use.lock", timeout=0, mode=0o600, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise MoothallError(f"A server is running on {folder}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()
