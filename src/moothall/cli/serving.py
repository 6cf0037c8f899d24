"""The commands that run and manage a server."""

import typer

app = typer.Typer()
