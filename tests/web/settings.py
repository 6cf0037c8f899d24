"""The server's own settings, on a database that is thrown away."""

import os
import tempfile
from pathlib import Path

from moothall.web.settings import *  # noqa: F403
from moothall.web.settings import DATABASES

SECRET_KEY = "for tests only"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# A file, because the writer thread has a connection of its own.
_file = str(Path(tempfile.gettempdir(), f"moothall-test-{os.getpid()}.sqlite3"))
DATABASES["default"] |= {"NAME": _file, "TEST": {"NAME": _file}}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
