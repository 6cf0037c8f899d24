"""The command line. Django is imported only by the commands that need it."""

import sys

import typer

from moothall.cli import playing, serving
from moothall.engine import MoothallError

app = typer.Typer(
    help="A game master in software for games of feudal intrigue.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(serving.app)
app.add_typer(playing.app)


def main() -> None:
    try:
        app()
    except MoothallError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
