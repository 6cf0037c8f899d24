"""The options that describe a table, which several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from moothall.engine import BadSetup, RuleSet, set_up
from moothall.engine.setups import LONGEST_FILE
from moothall.post.text import decoded

Game = Annotated[str, typer.Argument(metavar="GAME", help='A game\'s id, as "moothall games" lists it.')]
Scenario = Annotated[str | None, typer.Option(metavar="ID", help="By default, one that suits the modules.")]
Players = Annotated[int | None, typer.Option(metavar="N", help="By default, as many as the scenario seats.")]
Modules = Annotated[
    list[str] | None, typer.Option(metavar="A,B", help="Modules to add. Each brings those it requires.")
]
Options = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUE", help="Sets an option; a module's is MODULE.KEY. May be repeated."),
]
Map = Annotated[Path | None, typer.Option("--map", metavar="FILE", help="Your own map, as CSV.")]
Files = Annotated[
    list[str] | None,
    typer.Option("--file", metavar="ID=FILE", help="Another file that the game takes. May be repeated."),
]


def chosen_rules(
    game: str,
    scenario: str | None,
    players: int | None,
    modules: list[str] | None,
    options: list[str] | None,
    own_map: Path | None = None,
    files: list[str] | None = None,
) -> RuleSet:
    names = [name.strip() for listed in modules or () for name in listed.split(",") if name.strip()]
    paths = _pairs(
        [*(files or ()), *([f"map={own_map}"] if own_map else ())], "file", "A file is written ID=FILE"
    )
    values = _pairs(options or [], "option", "An option is written KEY=VALUE")
    return set_up(game, scenario, players, names, values, {key: _text(path) for key, path in paths.items()})


def _pairs(given: list[str], noun: str, usage: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in given:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise BadSetup(f'{usage}, not "{pair}".')
        if values.setdefault(key, value) != value:
            raise BadSetup(f"The {noun} {key} is given two values.")
    return values


def _text(path: str) -> str:
    try:
        with Path(path).open("rb") as file:
            # Enough to be too long in any encoding.
            return decoded(file.read(4 * LONGEST_FILE + 8))
    except OSError as error:
        raise BadSetup(f"Cannot read {path}: {error.strerror}.") from None
