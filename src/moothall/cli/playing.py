"""The commands that need no server."""

import typer

app = typer.Typer()
