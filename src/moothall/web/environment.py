"""The operator's environment variables. The settings import this, so it needs none of them."""

import os
from contextlib import suppress
from urllib.parse import urlsplit

from moothall.engine import MoothallError


def variable(name: str) -> str:
    """Without the space or the carriage return that a file of them may leave. Empty if it is not set."""
    return os.environ.get(name, "").strip()


def public_url() -> str:
    """The address that people type, when a reverse proxy stands in front."""
    url = variable("MOOTHALL_URL").rstrip("/").lower()
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.hostname and url in (f"http://{parts.netloc}", f"https://{parts.netloc}")):
            return url
    raise MoothallError(f'MOOTHALL_URL must be like https://games.example.org, with no path, not "{url}".')
