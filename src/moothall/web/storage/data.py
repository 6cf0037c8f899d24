"""Starts Django on a data folder, and upgrades its database."""

import logging
from contextlib import AbstractContextManager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from moothall.engine import MoothallError
from moothall.web.storage import postgres
from moothall.web.storage.backups import keep_copy
from moothall.web.storage.folder import data_folder, has_data, prepare, sole_use, start_django, whereabouts
from moothall.web.storage.transfer import refuse_newer

log = logging.getLogger(__name__)
_LEFT_BEHIND = (
    "The PostgreSQL database is new, and the games in %s are not in it. To bring them over, run "
    "`moothall backup` without DATABASE_URL, and then `moothall restore --force` with it."
)


def open_data(folder: Path | None) -> Path:
    """Makes the folder if need be, starts Django on it and brings the database up to date."""
    folder = data_folder(folder)
    try:
        prepare(folder)
        start_django(folder)
        if postgres.is_chosen():
            _open_shared(folder)
        else:
            _upgrade(folder, sole_use(folder))
    except FileExistsError:
        raise MoothallError(f"Cannot keep data in {folder}: it is a file, not a folder.") from None
    except OSError as error:
        raise MoothallError(f"Cannot keep data in {folder}: {error.strerror}.") from None
    except DatabaseError as error:
        raise MoothallError(f"Cannot open the database in {whereabouts(folder)}: {error}") from None
    connection.close()
    return folder


def _open_shared(folder: Path) -> None:
    with postgres.opening():
        if has_data(folder) and not connection.introspection.table_names():
            log.warning(_LEFT_BEHIND, folder)
        _upgrade(folder, postgres.sole_use())
        settings.SECRET_KEY = postgres.shared_key()


def _upgrade(folder: Path, alone: AbstractContextManager[None]) -> None:
    executor = MigrationExecutor(connection)
    refuse_newer(executor.loader.applied_migrations, f"The data in {whereabouts(folder)}")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with alone:
            if executor.loader.applied_migrations:
                log.warning("Upgrading the database. A backup is in %s", keep_copy(folder, "upgrade"))
            call_command("migrate", verbosity=0, skip_checks=True)
