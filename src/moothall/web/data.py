"""Starts Django on a data folder, and upgrades what is in it."""

import logging
import os
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from moothall.engine import MoothallError
from moothall.web.backups import keep_copy
from moothall.web.folder import DATABASE, data_folder, prepare, sole_use

log = logging.getLogger(__name__)


def open_data(folder: Path | None) -> Path:
    """Makes the folder if need be, starts Django on it and brings its database up to date."""
    folder = data_folder(folder)
    try:
        prepare(folder)
        os.environ["MOOTHALL_DATA"] = str(folder)
        os.environ["DJANGO_SETTINGS_MODULE"] = "moothall.web.settings"
        django.setup()
        _upgrade(folder)
    except FileExistsError:
        raise MoothallError(f"Cannot keep data in {folder}: it is a file, not a folder.") from None
    except OSError as error:
        raise MoothallError(f"Cannot keep data in {folder}: {error.strerror}.") from None
    except DatabaseError as error:
        raise MoothallError(f"Cannot open the database {folder / DATABASE}: {error}.") from None
    connection.close()
    return folder


def _upgrade(folder: Path) -> None:
    executor = MigrationExecutor(connection)
    applied, known = executor.loader.applied_migrations, executor.loader.disk_migrations
    if applied.keys() - known.keys():
        raise MoothallError(
            f"The data in {folder} is from a newer version of Moothall, and has been left as it is. "
            "Upgrade Moothall, or restore a backup from before the newer version ran."
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with sole_use(folder):
            if applied:
                log.warning("Upgrading the database. A backup is in %s", keep_copy(folder, "upgrade"))
            call_command("migrate", verbosity=0, skip_checks=True)
