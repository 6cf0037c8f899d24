"""The commands that need no server."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from moothall import lab
from moothall.bots import bots
from moothall.cli import reports, setups
from moothall.engine import Match, MoothallError, catalogue, records

app = typer.Typer()

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


@app.command()
def games(as_json: AsJson = False) -> None:
    """List the games, with their scenarios and modules."""
    offers = [catalogue.offer(game) for game in catalogue.games().found]
    if as_json:
        reports.print_json(reports.games_json(offers))
    else:
        reports.print_games(offers)


@app.command()
def simulate(
    game: setups.Game,
    scenario: setups.Scenario = None,
    players: setups.Players = None,
    modules: setups.Modules = None,
    option: setups.Options = None,
    own_map: setups.Map = None,
    files: setups.Files = None,
    count: Annotated[int, typer.Option("--games", metavar="N", min=1, max=10**9, help="How many.")] = 10,
    seed: Annotated[int, typer.Option(metavar="S", help="The first game's seed; the next has S+1.")] = 1,
    bot: Annotated[str, typer.Option(metavar="NAME", help="The bot that plays every seat.")] = "random",
    challenger: Annotated[
        str | None, typer.Option(metavar="BOT", help="Plays one seat instead, a different one each game.")
    ] = None,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, help="How many processes play.")] = 1,
    check: Annotated[
        bool, typer.Option("--check", help="Test invariants, defaults, saving and secrecy at every decision.")
    ] = False,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play whole games with bots."""
    rules = setups.chosen_rules(game, scenario, players, modules, option, own_map, files)
    plan = lab.Plan(bots(game)[bot], None if challenger is None else bots(game)[challenger], check, save)
    if save:
        with _using(save, "make the folder"):
            save.mkdir(parents=True, exist_ok=True)
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("Playing", total=count)
        summary = lab.simulate(rules, plan, range(seed, seed + count), jobs, lambda _: progress.advance(task))
    if as_json:
        reports.print_json(reports.summary_json(summary, plan))
    else:
        reports.print_summary(summary, plan, rules)
    if summary.failed:
        print(summary.failed[0].traceback, file=sys.stderr)
        for played in summary.failed:
            print(f"The game with seed {played.seed} did not finish. {played.fault}", file=sys.stderr)
        print(f"To play it alone, use --games 1 --seed {summary.failed[0].seed}.", file=sys.stderr)
        raise typer.Exit(1)


@app.command()
def verify(file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")]) -> None:
    """Check a record's dice against its commitment, and replay it."""
    with _using(file, "read"):
        record = records.read_record(file.read_bytes())
    verdict = records.verify(record)
    if verdict.difference:
        print(f"The record was altered. {verdict.difference}")
        raise typer.Exit(1)
    if verdict.unreplayed:
        print(f"{verdict.unreplayed} Only the dice and the stored history were checked, and they are sound.")
    else:
        print("The record is sound: its dice match the commitment, and its moves replay as stored.")
    if entered := sum(draw.entered for entry in record.entries for draw in entry.draws):
        print(f"Real dice entered by the table, which cannot be checked: {entered}.")
    print(f"Commitment: {record.commitment}")


@app.command("map")
def draw_map(
    game: setups.Game,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The picture to write, as .svg or .png.")],
    scenario: setups.Scenario = None,
    players: setups.Players = None,
    modules: setups.Modules = None,
    option: setups.Options = None,
    own_map: setups.Map = None,
    files: setups.Files = None,
    seed: Annotated[int, typer.Option(metavar="S", help="Decides whatever the set-up leaves to chance.")] = 1,
) -> None:
    """Draw the starting board."""
    from moothall import atlas
    from moothall.atlas.hooks import art_of, chart_of

    suffix = out.suffix.lower()
    if suffix not in (".svg", ".png"):
        raise MoothallError(f'The picture\'s name must end in .svg or .png, and "{out}" does not.')
    rules = setups.chosen_rules(game, scenario, players, modules, option, own_map, files)
    view = Match.start(rules, lab.luck_of(seed)).view()
    if (chart := chart_of(view)) is None:
        raise MoothallError(f"{rules.game.name} has no map.")
    svg = atlas.draw(chart, view.scene(), art_of(rules))
    picture = atlas.png(svg) if suffix == ".png" else svg.encode()
    with _using(out, "write"):
        out.write_bytes(picture)


@contextmanager
def _using(path: Path, action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MoothallError(f"Cannot {action} {path}: {error.strerror}.") from None
