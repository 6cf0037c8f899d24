"""How fast random games are played, beside catanatron; what a copy costs; and how play scales.

.tools/bin/uv run --with catanatron==3.2.1 python -m benchmarks.speed [rates|copies|memory|processes]
"""

import gc
import resource
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator

import typer

from moothall import Match, set_up
from moothall.bots import RandomBot, next_answer
from moothall.engine import RuleSet
from moothall.lab import Plan, luck_of, simulate
from moothall.lab.simulation import Summary
from moothall.lab.workers import workers
from tools.soak import TWENTY_ONE, together

BATCH = 10
REPEATS = 20

app = typer.Typer(help=__doc__)


def played(rules: RuleSet, seeds: range, jobs: int = 1) -> Summary:
    summary = simulate(rules, Plan(), seeds, jobs)
    if summary.failed:
        raise SystemExit(summary.failed[0].traceback)
    return summary


def yardstick_seconds(seeds: range) -> float:
    from catanatron import Color, Game, RandomPlayer

    # The same settings of the garbage collector as our own games have.
    with workers():
        started = time.process_time()
        for seed in seeds:
            Game([RandomPlayer(colour) for colour in Color], seed=seed + 1).play()
        return time.process_time() - started


@app.command()
def rates(batches: int = 10) -> None:
    """Short batches of each in turn, so that a change in the machine's speed touches all alike."""
    tables = {name: set_up(name, players=6) for name in ("thrones", "houses", "nations")}
    stacked = together(TWENTY_ONE)
    seconds, decisions = Counter[str](), Counter[str]()
    for batch in range(batches):
        seeds = range(batch * BATCH, (batch + 1) * BATCH)
        seconds["catanatron"] += yardstick_seconds(seeds)
        for name, rules in (*tables.items(), ("stacked", stacked)):
            summary = played(rules, seeds[:1] if rules is stacked else seeds)
            seconds[name] += summary.cpu_seconds
            decisions[name] += summary.decisions
    for name in ("catanatron", *tables):
        rate, ratio = batches * BATCH / seconds[name], seconds["catanatron"] / seconds[name]
        print(f"{name}: {rate:.1f} games a CPU second, {ratio:.2f} times the yardstick")
    base, full = (seconds[name] / decisions[name] for name in ("thrones", "stacked"))
    print(f"A decision: {base * 1e6:.0f} µs, and {full / base:.2f} times that with 21 modules")


def mid_game(rules: RuleSet) -> Iterator[Match]:
    """Every position in the middle third of one game, since a copy costs more the longer its step is."""
    match, bot, positions = Match.start(rules, luck_of(0)), RandomBot(0), []
    while questions := match.questions:
        positions.append(match.save())
        match.answer(questions[0].id, next_answer(bot, match, questions[0]))
    third = len(positions) // 3
    return (Match.load(saved, rules) for saved in positions[third : 2 * third])


def microseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    for _ in range(REPEATS):
        work(*arguments)
    return (time.process_time() - started) / REPEATS * 1e6


@app.command()
def copies(game: str = "thrones") -> None:
    rules = set_up(game, players=6)
    matches = list(mid_game(rules))
    # Or one copy is charged for a full collection of every match that is held here.
    gc.freeze()
    measures = {
        "Copy (µs)": [microseconds(match.copy) for match in matches],
        "Load (µs)": [microseconds(Match.load, match.save(), rules) for match in matches],
        "Saved size (bytes)": [float(len(match.save())) for match in matches],
    }
    for name, values in measures.items():
        mean, median = statistics.mean(values), statistics.median(values)
        print(f"{name}: mean {mean:,.0f}, median {median:,.0f}, most {max(values):,.0f}")


@app.command()
def memory(games: int = 10_000) -> None:
    """The most that the process has held, after each tenth of one run."""

    def note(game: object) -> None:
        nonlocal count
        if (count := count + 1) % max(games // 10, 1) == 0:
            print(f"{count:,} games: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.1f} MB")

    count = 0
    simulate(set_up("thrones", players=6), Plan(), range(games), each=note)


@app.command()
def processes(games: int = 200) -> None:
    """By the clock, so the machine must be otherwise idle."""
    rules, seconds = set_up("thrones", players=6), []
    for jobs in (1, 2):
        started = time.perf_counter()
        played(rules, range(games), jobs)
        seconds.append(time.perf_counter() - started)
    print(f"Two processes play {seconds[0] / seconds[1]:.2f} times as fast as one.")


if __name__ == "__main__":
    app()
