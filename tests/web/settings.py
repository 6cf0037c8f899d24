"""The server's own settings, on a database that is thrown away."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from moothall.web.storage import postgres

# No test, and no server that a test starts, may touch a real database.
os.environ.pop("DATABASE_URL", None)

from moothall.web.settings import *  # noqa: F403
from moothall.web.settings import DATABASES

SECRET_KEY = "for tests only"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client would begin by listing every static file.
SERVESTATIC_AUTOREFRESH = True

if _url := os.environ.get("TEST_DATABASE_URL"):
    DATABASES["default"] |= postgres.database(_url) | {"TEST": {"NAME": f"test_{os.getpid()}"}}
else:
    # A file, because the writer thread has a connection of its own.
    _folder = tempfile.mkdtemp(prefix="moothall-test-")
    atexit.register(shutil.rmtree, _folder, ignore_errors=True)
    _file = str(Path(_folder, "test.sqlite3"))
    DATABASES["default"] |= {"NAME": _file, "TEST": {"NAME": _file}}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
