"""Random six-player games of Thrones per CPU second, and what it costs to copy or load one in mid-game."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator

from moothall import Match, set_up
from moothall.bots import RandomBot, next_answer
from moothall.engine import RuleSet
from moothall.lab import Plan, luck_of, simulate

REPEATS = 20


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    rules = set_up("thrones", players=6)

    summary = simulate(rules, Plan(), range(games))
    if summary.failed:
        raise SystemExit(summary.failed[0].traceback)
    print(f"Games per CPU second: {games / summary.cpu_seconds:.1f}")
    print(f"Decisions per game: {summary.decisions / games:.0f}")

    matches = list(mid_game(rules))
    measures = {
        "Copy (µs)": [microseconds(match.copy) for match in matches],
        "Load (µs)": [microseconds(Match.load, match.save(), rules) for match in matches],
        "Saved size (bytes)": [float(len(match.save())) for match in matches],
    }
    for name, values in measures.items():
        print(f"{name}: median {statistics.median(values):,.0f}, most {max(values):,.0f}")


if __name__ == "__main__":
    main()
