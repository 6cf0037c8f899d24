"""Many games, shared among processes and summed up."""

import gc
import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from moothall.engine import RuleSet, Setup, rules_for
from moothall.lab.games import Plan, Played, play_game


@dataclass
class Summary:
    """`digest` chains the final positions in game order, and `failed` holds the unfinished games."""

    wins: dict[str, int]
    games: int = 0
    decisions: int = 0
    cpu_seconds: float = 0.0
    challenger_wins: int = 0
    questions: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    digest: str = ""
    failed: list[Played] = field(default_factory=list)

    @property
    def finished(self) -> int:
        return self.games - len(self.failed)

    def add(self, played: Played) -> None:
        self.games += 1
        self.decisions += played.decisions
        self.cpu_seconds += played.cpu_seconds
        self.challenger_wins += played.challenger in played.winners
        self.questions += played.questions
        self.events += played.events
        self.digest = hashlib.sha256(f"{self.digest} {played.digest}".encode()).hexdigest()
        for seat in played.winners:
            self.wins[seat] += 1
        if played.fault:
            self.failed.append(played)


def simulate(
    rules: RuleSet, plan: Plan, seeds: range, jobs: int = 1, each: Callable[[Played], object] | None = None
) -> Summary:
    """Plays a game for each seed, and shows it to `each`. Several jobs need a game that is installed."""
    summary = Summary(dict.fromkeys(rules.seat_ids, 0))
    with _collecting_seldom():
        for played in _games(rules, plan, seeds, min(jobs, len(seeds))):
            summary.add(played)
            if each:
                each(played)
    return summary


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Games make many short-lived objects, and the collector's usual pace costs a tenth of their time."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _games(rules: RuleSet, plan: Plan, seeds: range, jobs: int) -> Iterator[Played]:
    if jobs <= 1:
        yield from (play_game(rules, plan, seed) for seed in seeds)
        return
    with ProcessPoolExecutor(jobs) as pool:
        # In rounds, because the pool queues all that it is given before playing any.
        for start in range(0, len(seeds), 500 * jobs):
            yield from pool.map(partial(_in_worker, rules.setup, plan), seeds[start : start + 500 * jobs])


def _in_worker(setup: Setup, plan: Plan, seed: int) -> Played:
    return play_game(rules_for(setup), plan, seed)
