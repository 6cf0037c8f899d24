"""The operator's mail server, read from one URL. The settings import this, so it needs none of them."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from moothall.engine import MoothallError

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


class MailServer(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    starts_tls: bool = False
    speaks_tls: bool = False


def mail_server(url: str) -> MailServer:
    """The error does not quote the URL, which may hold a password."""
    if not url.strip():
        return MailServer()
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in _PORTS and parts.hostname and not parts.path.strip("/"):
            login = unquote(parts.username or ""), unquote(parts.password or "")
            port = parts.port or _PORTS[parts.scheme]
            return MailServer(
                parts.hostname, port, *login, parts.scheme == "smtp+tls", parts.scheme == "smtps"
            )
    except ValueError:
        pass
    raise MoothallError(
        "MOOTHALL_MAIL must be smtp://, smtp+tls:// or smtps://, and then [USER:PASSWORD@]HOST[:PORT]."
    )
