"""The options that describe a table, which several commands share."""

from typing import Annotated

import typer

from moothall.engine import BadSetup, RuleSet, set_up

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


def chosen_rules(
    game: str, scenario: str | None, players: int | None, modules: list[str] | None, options: list[str] | None
) -> RuleSet:
    names = [name.strip() for listed in modules or () for name in listed.split(",") if name.strip()]
    values: dict[str, str] = {}
    for option in options or ():
        key, equals, value = (part.strip() for part in option.partition("="))
        if not equals:
            raise BadSetup(f'An option is written KEY=VALUE, not "{option}".')
        if values.setdefault(key, value) != value:
            raise BadSetup(f"The option {key} is given two values.")
    return set_up(game, scenario, players, names, values)
