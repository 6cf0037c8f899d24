"""Django's own commands, on a Moothall data folder."""

import typer

from moothall.cli.serving import Data
from moothall.engine import MoothallError

app = typer.Typer()


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def manage(context: typer.Context, data: Data = None) -> None:
    """Run one of Django's commands, such as `check --deploy` or `changepassword NAME`."""
    from django.core.management import execute_from_command_line, get_commands

    from moothall.web.storage.data import open_data

    if not context.args:
        raise MoothallError("Name a command, as in: moothall manage check --deploy")
    open_data(data)
    if context.args[0] not in (*get_commands(), "help"):
        raise MoothallError(f'There is no command "{context.args[0]}". `moothall manage help` lists them.')
    execute_from_command_line(["moothall manage", *context.args])
