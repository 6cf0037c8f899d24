"""`moothall odds GAME …`, whose arguments are those of the game's own function."""

import inspect
from typing import Annotated, Any

import typer

from moothall.cli import reports, setups
from moothall.engine import MoothallError, games
from moothall.engine.words import capitalised, joined

app = typer.Typer()


@app.command(context_settings={"allow_extra_args": True, "allow_interspersed_args": False})
def odds(context: typer.Context, game: setups.Game) -> None:
    """Give the exact chances of a contest. "moothall odds GAME --help" shows how to describe one."""
    if (reckon := games()[game].odds) is None:
        others = [other.id for other in games().found.values() if other.odds]
        raise MoothallError(f"{games()[game].name} has no odds to give. Choose {joined(others, 'or')}.")

    def command(as_json: bool, **contest: Any) -> None:
        figures = reckon(**contest)
        if as_json:
            reports.print_json({name: str(figure) for name, figure in figures.items()})
        else:
            for name, figure in figures.items():
                print(f"{capitalised(name.replace('_', ' '))}: {figure} ({float(figure):.4f})")

    parameters = [*map(_described, inspect.signature(reckon, eval_str=True).parameters.values())]
    parameters.append(
        inspect.Parameter("as_json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=reports.AsJson)
    )
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    own = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    own.command(help=reckon.__doc__)(command)
    own(context.args, prog_name=f"moothall odds {game}", standalone_mode=False)


def _described(parameter: inspect.Parameter) -> inspect.Parameter:
    kind = getattr(parameter.annotation, "__origin__", parameter.annotation)
    about = " ".join(getattr(parameter.annotation, "__metadata__", ()))
    given = typer.Option if parameter.kind is parameter.KEYWORD_ONLY else typer.Argument
    return parameter.replace(annotation=Annotated[kind, given(help=about)])
