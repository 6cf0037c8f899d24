"""Measures what each Thrones module does to the houses' win rates, and writes docs/balance.md.

    python -m tools.balance --jobs 2

Each game is kept as it finishes, so a run that is stopped goes on from there when it is started again.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Annotated

import msgspec
import typer

from moothall.bots import bots
from moothall.cli.progress import INTERRUPTED, running
from moothall.engine import BadSetup, MoothallError, RuleSet, offer, set_up
from moothall.engine.words import joined
from moothall.lab import Plan, Played
from moothall.lab.comparison import BOTS_ARE_NOT_PEOPLE, Both, Comparison, both_rules
from moothall.lab.files import using, write_whole
from moothall.lab.intervals import Estimate, rate, signed
from moothall.lab.studies import Study
from moothall.lab.workers import Fixture, versions, workers

ROOT = Path(__file__).parent.parent
GAME = "thrones"
# At a full table no house is left over to be a vassal.
PLAYERS = {"vassals": 4}
COMMON = 0.1


class Kept(msgspec.Struct):
    seed: int
    winners: tuple[str, ...]
    study: Study


class Series:
    """The games of one set-up, as a file with a line for each."""

    def __init__(self, folder: Path, rules: RuleSet, bot: str) -> None:
        self.rules = rules
        stamp = hashlib.sha256(msgspec.json.encode([rules.setup, versions(rules), bot])).hexdigest()[:12]
        self.path = folder / f"{'+'.join(rules.setup.modules) or 'baseline'}.{stamp}.jsonl"
        self.games: dict[int, Played] = {}
        for line in self.path.read_bytes().splitlines() if self.path.exists() else ():
            # A run that was killed may have left part of a line. That game is played again.
            with suppress(msgspec.DecodeError):
                kept = msgspec.json.decode(line, type=Kept)
                self.games[kept.seed] = Played(kept.seed, winners=kept.winners, study=kept.study)

    def add(self, played: Played) -> None:
        """A game that failed is not kept, so the next run tries it again."""
        self.games[played.seed] = played
        if played.study and not played.fault:
            with using(self.path, "write"), self.path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode(Kept(played.seed, played.winners, played.study)))


def rules_of(module: str) -> Both[RuleSet]:
    try:
        return both_rules(GAME, [module], players=PLAYERS.get(module))
    except BadSetup:
        # Its own scenario always brings it, so it is set against the game as it comes.
        after = set_up(GAME, modules=[module])
        return Both(set_up(GAME), after)


def trials(modules: list[str], folder: Path, bot: str) -> dict[str, Both[Series]]:
    """Modules that suit the same table share one baseline."""
    shared: dict[Path, Series] = {}

    def series(rules: RuleSet) -> Series:
        found = Series(folder, rules, bot)
        return shared.setdefault(found.path, found)

    return {module: Both(*map(series, rules_of(module))) for module in modules}


def measured(tried: dict[str, Both[Series]], seeds: range) -> dict[str, Comparison]:
    found = {}
    for module, (before, after) in tried.items():
        if all(seed in before.games and seed in after.games for seed in seeds):
            comparison = Comparison(Both(before.rules, after.rules))
            for seed in seeds:
                comparison.add(before.games[seed], after.games[seed])
            if comparison.pairs:
                found[module] = comparison
    return found


def page(tried: dict[str, Both[Series]], seeds: range, bot: str) -> str:
    done = measured(tried, seeds)
    tables: dict[Series, dict[str, Comparison]] = defaultdict(dict)
    reseated = []
    for module, comparison in done.items():
        if {*comparison.rules.before.seat_ids} == {*comparison.rules.after.seat_ids}:
            tables[tried[module].before][module] = comparison
        else:
            reseated.append(_own_seats(module, comparison))
    lines = [
        "# Balance",
        "",
        "What each Thrones module does to the houses' win rates. This command writes the page:",
        "",
        "```",
        f".venv/bin/python -m tools.balance --games {len(seeds)} --bot {bot} --jobs 2",
        "```",
        "",
        "It keeps each game in `.balance/`, so it can be stopped and started again. Delete that folder after",
        "changing a rule or the bot. For one module in full, use [`moothall compare`](lab.md#compare).",
        "",
        f"The `{bot}` bot plays seeds 1 to {len(seeds)} with each module alone, at its default options,",
        "and the same seeds with no module. A baseline gives win rates with 95% intervals.",
        "A module's row gives the change from it, in percentage points and in rounds. Only **bold** changes",
        "are beyond noise, and about one row in twenty has a bold house by luck alone.",
        "A shared win counts for each winner. A row of zeros is a module that changed nothing for bots,",
        "such as one for letters. It may still matter to people.",
        "",
        BOTS_ARE_NOT_PEOPLE,
    ]
    for baseline, compared in sorted(tables.items(), key=lambda table: -len(table[1])):
        lines += ["", *_table(baseline, compared, seeds)]
    if reseated:
        lines += ["", "## Modules that change the seats", "", "| Module | Wins | Rounds |", "|---|---|--:|"]
        lines += reseated
    if endings := [row for module, comparison in done.items() for row in _new_endings(module, comparison)]:
        lines += ["", "## New endings, in a tenth of the games or more", ""]
        lines += ["| Module | Ending | Games |", "|---|---|--:|", *endings]
    if missing := [f"`{module}`" for module in tried if module not in done]:
        lines += ["", "## Not measured", "", f"{joined(missing)}."]
    return "\n".join(lines) + "\n"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _share(wins: Estimate) -> str:
    return f"{wins.value:.0%} ({100 * wins.low:.0f}–{100 * wins.high:.0f})"


def _table(baseline: Series, compared: dict[str, Comparison], seeds: range) -> Iterator[str]:
    setup, seats = baseline.rules.setup, baseline.rules.seats
    games = [baseline.games[seed] for seed in seeds if not baseline.games[seed].fault]
    shares = (_share(rate([seat.id in played.winners for played in games])) for seat in seats)
    rounds = fmean(played.study.turns for played in games if played.study)
    yield from (f"## {offer(GAME).scenarios[setup.scenario].name}, {setup.players} players", "")
    yield _row("Module", *(seat.name for seat in seats), "Rounds")
    yield "|---|" + "--:|" * (len(seats) + 1)
    yield _row("Baseline", *shares, f"{rounds:.1f}")
    reaches = []
    for module, comparison in compared.items():
        shifts = [(each.change, each.beyond_noise) for each in comparison.seats() if each.change]
        cells = (_bold(signed(100 * change.value), beyond) for change, beyond in shifts)
        length = comparison.length()
        longer = _bold(signed(length.change.value, 1), length.beyond_noise)
        yield _row(_label(module, comparison), *cells, longer)
        reaches += [(change.high - change.low) / 2 for change, _ in shifts]
    yield from ("", f"Noise in a house's change is about ±{100 * fmean(reaches):.0f} points.")


def _own_seats(module: str, comparison: Comparison) -> str:
    wins = (f"{each.seat.name} {_share(each.rates.after)}" for each in comparison.seats() if each.rates.after)
    return _row(_label(module, comparison), ", ".join(wins), f"{comparison.length().means.after.value:.1f}")


def _label(module: str, comparison: Comparison) -> str:
    brought = [f"`{other.name}`" for other in comparison.added if other.name != module]
    notes = [f"with {joined(brought)}"] if brought else []
    if failed := comparison.failed_seeds:
        notes.append(f"leaving out {len(failed)} unfinished")
    return ", ".join([f"`{module}`", *notes])


def _bold(text: str, beyond_noise: bool) -> str:
    return f"**{text}**" if beyond_noise else text


def _new_endings(module: str, comparison: Comparison) -> Iterator[str]:
    """A baseline may lack a rare tie-break by luck, so new endings are listed only if they are common."""
    for ending, games in comparison.endings().items():
        if not games.before and (share := games.after / len(comparison.pairs)) >= COMMON:
            yield _row(f"`{module}`", ending, f"{share:.0%}")


def main(
    modules: Annotated[list[str] | None, typer.Argument(help="By default, every installed module.")] = None,
    games: Annotated[int, typer.Option(min=1, help="For each module, and for each baseline.")] = 100,
    bot: str = "standard",
    jobs: Annotated[int, typer.Option(min=1)] = 1,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask cluster.")] = None,
    keep: Annotated[Path, typer.Option(help="The folder of finished games.")] = ROOT / ".balance",
    out: Path = ROOT / "docs" / "balance.md",
) -> None:
    seeds, plan, failures = range(1, games + 1), Plan(bots(GAME)[bot], study=True), 0
    with using(keep, "make the folder"):
        keep.mkdir(parents=True, exist_ok=True)
    tried = trials(modules or list(offer(GAME).modules.found), keep, bot)
    every = dict.fromkeys(series for both in tried.values() for series in both)
    due = [(series, seed) for series in every for seed in seeds if seed not in series.games]
    last = dict(due)
    print(f"{len(due):,} games to play, of {len(every) * games:,}.", flush=True)
    with running(len(due)) as run, workers(jobs, scheduler) as play:
        results = play(Fixture(series.rules, plan, seed) for series, seed in due)
        for (series, seed), played in zip(due, results, strict=True):
            series.add(played)
            run.advance()
            if played.fault:
                failures += 1
                print(f"Seed {seed} of {series.path.stem} did not finish. {played.fault}", flush=True)
            if seed == last[series]:
                print(f"Finished {series.path.stem}.", flush=True)
                _write(out, tried, seeds, bot)
    _write(out, tried, seeds, bot)
    raise typer.Exit(1 if failures else INTERRUPTED if run.interrupted else 0)


def _write(out: Path, tried: dict[str, Both[Series]], seeds: range, bot: str) -> None:
    if measured(tried, seeds):
        write_whole(out, page(tried, seeds, bot).encode())


if __name__ == "__main__":
    try:
        typer.run(main)
    except MoothallError as error:
        typer.echo(error, err=True)
        raise SystemExit(2) from None
