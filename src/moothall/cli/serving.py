"""The commands that run and manage a server."""

import errno
import ipaddress
import os
import socket
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from moothall.engine import MoothallError, games, offer

app = typer.Typer()
LOOPBACK = "127.0.0.1"

Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where accounts and games are kept. By default, your own data folder."),
]


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(help=f"The address to listen on: {LOOPBACK}, or with --lan every one.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    data: Data = None,
    lan: Annotated[bool, typer.Option("--lan", help="Serve the local network, and show a QR code.")] = False,
) -> None:
    """Run the game server."""
    import ifaddr
    from django.conf import settings
    from django.db import connection

    from moothall.cli.lan import addresses, greeting
    from moothall.web import environment
    from moothall.web.storage import postgres
    from moothall.web.storage.data import open_data
    from moothall.web.storage.folder import sole_use, whereabouts

    public_url = environment.public_url()
    if host is None:
        host = "0.0.0.0" if lan else LOOPBACK
    nearby = [] if not lan else addresses(ifaddr.get_adapters()) if host == "0.0.0.0" else [host]
    listener = _listen(host, port)
    folder = open_data(data)
    # So that the operator hears of a faulty package now, and not from a player.
    for game in games().found:
        offer(game)

    from moothall.web.accounts.links import operator_path
    from moothall.web.server import Server
    from moothall.web.tables.missing import warn_of_missing_rules

    warn_of_missing_rules()
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
    # On a home network, people reach a machine by whatever name or number they know it by.
    settings.ALLOWED_HOSTS.append(name if address.is_loopback or public_url else "*")
    url = f"http://{name}:{port}"

    lines = [f"Moothall is ready at {url}/"]
    if public_url:
        lines.append(f"Its public address is {public_url}/")
    if nearby:
        settings.LAN_URL = f"http://{nearby[0]}:{port}"
        lines += greeting([f"http://{ip}:{port}/" for ip in nearby])
    lines.append(f"Its data is in {whereabouts(folder)}")
    if claim := operator_path():
        lines.append(f"Make the operator's account with this one-time link: {public_url or url}{claim}")
    lines.append("Press Ctrl+C to stop.")
    connection.close()
    with nullcontext() if postgres.is_chosen() else sole_use(folder):
        Server(ready=lambda: print(*lines, sep="\n", flush=True)).run_until_stopped(listener)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (socket.gaierror, UnicodeError):
        raise MoothallError(f'Cannot listen on "{host}": there is no such host.') from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise MoothallError(f"Port {port} is already in use. Choose another with --port.") from None
        reason = os.strerror(error.errno) if error.errno else error
        raise MoothallError(f"Cannot listen on {host}, port {port}: {reason}.") from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


@app.command()
def token(name: Annotated[str, typer.Argument(help="The account's name.")], data: Data = None) -> None:
    """Print a new API token, making the account if there is none."""
    from moothall.web.storage.data import open_data

    open_data(data)

    from moothall.web.accounts.models import Token, User

    print(Token.issue(User.objects.named(name), "Command line"))


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")], data: Data = None) -> None:
    """Copy every account and game, even while the server runs."""
    from moothall.web.storage import backups
    from moothall.web.storage.folder import data_folder, whereabouts

    backups.back_up(folder := data_folder(data), file)
    print(f"Backed up {whereabouts(folder)} to {file}. It holds every secret, so keep it private.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    data: Data = None,
    force: Annotated[bool, typer.Option("--force", help="Replace data that is already there.")] = False,
) -> None:
    """Put a backup's accounts and games in a data folder."""
    from moothall.web.storage import backups
    from moothall.web.storage.folder import data_folder, whereabouts

    replaced = backups.restore(file, folder := data_folder(data), force)
    print(f"Restored to {whereabouts(folder)}." + (f" What was there is in {replaced}." if replaced else ""))
