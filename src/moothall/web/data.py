"""The data folder: a database and the key that signs sessions and links."""

import os
import secrets
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError, connection
from platformdirs import user_data_path

from moothall.engine import MoothallError

DATABASE = "moothall.sqlite3"
SECRET_FILE = "secret-key"


def default_folder() -> Path:
    return user_data_path("moothall", appauthor=False)


def open_data(folder: Path | None) -> Path:
    """Makes the folder if need be, starts Django on it and brings its database up to date."""
    folder = (folder or Path(os.environ.get("MOOTHALL_DATA") or default_folder())).expanduser().absolute()
    try:
        _prepare(folder)
        os.environ["MOOTHALL_DATA"] = str(folder)
        os.environ["DJANGO_SETTINGS_MODULE"] = "moothall.web.settings"
        django.setup()
        call_command("migrate", verbosity=0, skip_checks=True)
    except FileExistsError:
        raise MoothallError(f"Cannot keep data in {folder}: it is a file, not a folder.") from None
    except OSError as error:
        raise MoothallError(f"Cannot keep data in {folder}: {error.strerror}.") from None
    except DatabaseError as error:
        raise MoothallError(f"Cannot open the database {folder / DATABASE}: {error}.") from None
    connection.close()
    return folder


def _prepare(folder: Path) -> None:
    """Both files hold secrets, so only their owner may read them."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in (DATABASE, SECRET_FILE):
        (folder / name).touch(mode=0o600)
    if not (folder / SECRET_FILE).read_text().strip():
        (folder / SECRET_FILE).write_text(secrets.token_urlsafe(50))
