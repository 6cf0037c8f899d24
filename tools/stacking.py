"""Plays modules alone, in pairs and all together, with every check of `moothall simulate --check`.

    python -m tools.stacking pacts gold --scenario mother-of-dragons-essos --players 6

It prints the command that repeats each failure, and then each kind of question and event that the modules
declare and that no game reached.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import typer

from moothall.bots import bots
from moothall.engine import BadSetup, Offer, RuleSet, offer, set_up
from moothall.lab import Plan, simulate


class Trial(NamedTuple):
    rules: RuleSet
    games: int


def pairs(offered: Offer, names: Sequence[str], partners: Sequence[str]) -> Iterator[RuleSet]:
    """Only a BadSetup makes a pair incompatible. Any other failure to stack is a fault."""
    for pair in sorted({tuple(sorted((one, other))) for one in names for other in partners if one != other}):
        try:
            yield set_up(offered, modules=pair)
        except BadSetup as refusal:
            print(f"skipped  {', '.join(pair)}: {refusal}")


def command(rules: RuleSet, bot: str, seed: int) -> str:
    setup = rules.setup
    table = f"--scenario {setup.scenario} --players {setup.players} --modules {','.join(setup.modules)}"
    return f"moothall simulate {setup.game} {table} --bot {bot} --check --games 1 --seed {seed}"


def play(trials: Sequence[Trial], bot: str, seed: int, jobs: int) -> tuple[set[str], int]:
    """The kinds that occurred, and how many games failed."""
    met, failures = set[str](), 0
    for rules, games in trials:
        plan = Plan(bots(rules.game.id)[bot], check=True)
        summary = simulate(rules, plan, range(seed, seed + games), jobs)
        print(f"{summary.finished:>3}/{games:<3}  {', '.join(rules.setup.modules)}", flush=True)
        for played in summary.failed:
            print(f"    {played.fault}\n    {command(rules, bot, played.seed)}", flush=True)
        met |= {f"question {kind}" for kind in summary.questions}
        met |= {f"event {kind}" for kind in summary.events}
        failures += len(summary.failed)
    return met, failures


def declared(trials: Sequence[Trial], names: Sequence[str]) -> set[str]:
    prefixes = tuple(f"{what} {name}." for what in ("question", "event") for name in names)
    return {kind for trial in trials for kind in trial.rules.kinds if kind.startswith(prefixes)}


def main(
    modules: list[str],
    game: str = "thrones",
    alone: Annotated[int, typer.Option(help="Games with each module alone.")] = 30,
    paired: Annotated[int, typer.Option(help="Games with each compatible pair.")] = 1,
    together: Annotated[int, typer.Option(help="Games with all of them.")] = 50,
    strangers: Annotated[bool, typer.Option(help="Pair them with every installed module too.")] = False,
    scenario: Annotated[str | None, typer.Option(help="For the games with all of them.")] = None,
    players: Annotated[int | None, typer.Option(help="For the games with all of them.")] = None,
    bot: str = "random",
    seed: int = 1,
    jobs: int = 1,
) -> None:
    offered = offer(game)
    partners = list(offered.modules.found) if strangers else modules
    try:
        trials = [Trial(set_up(offered, modules=[name]), alone) for name in modules]
        trials += [Trial(rules, paired) for rules in pairs(offered, modules, partners if paired else ())]
        trials += [Trial(set_up(offered, scenario, players, modules), together)] if together else []
    except BadSetup as refusal:
        raise typer.BadParameter(str(refusal)) from None
    met, failures = play([trial for trial in trials if trial.games], bot, seed, jobs)
    for kind in sorted(declared(trials, modules) - met):
        print(f"never occurred: {kind}")
    print(f"{failures} of {sum(trial.games for trial in trials)} games failed.")
    raise typer.Exit(1 if failures else 0)


if __name__ == "__main__":
    typer.run(main)
