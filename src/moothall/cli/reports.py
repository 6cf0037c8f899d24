"""What the commands print: one JSON object for programs, or tables for people."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
import typer
from rich import box
from rich.console import Console
from rich.table import Table

from moothall.engine import Module, Offer, RuleSet
from moothall.engine.words import joined
from moothall.lab import Plan, Played, Summary
from moothall.lab.comparison import BOTS_ARE_NOT_PEOPLE, Comparison, holdings
from moothall.lab.intervals import Estimate, signed

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def print_json(report: dict[str, Any]) -> None:
    print(msgspec.json.encode(report).decode())


def games_json(offers: list[Offer]) -> dict[str, Any]:
    return {"games": [_game_json(offered) for offered in offers]}


def _game_json(offered: Offer) -> dict[str, Any]:
    scenarios = [{"id": s.id, "name": s.name, "players": s.players} for s in offered.scenarios.found.values()]
    modules = [
        {
            "id": name,
            "name": module.title,
            "summary": module.summary,
            "requires": module.requires,
            "conflicts": offered.conflicts(module),
            "scenarios": module.scenarios,
            "players": module.players,
        }
        for name, module in offered.modules.found.items()
    ]
    return {"id": offered.game.id, "name": offered.game.name, "scenarios": scenarios, "modules": modules}


def print_games(offers: list[Offer]) -> None:
    console = _console()
    for offered in offers:
        game, scenarios = offered.game, offered.scenarios.found.values()
        console.print(f"{game.name} ({game.id})", style="bold")
        console.print(game.summary)
        rows = [(s.id, _either(s.players), s.summary or s.name) for s in scenarios]
        console.print(_table(("Scenario", "Players", "About"), rows))
        if modules := offered.modules.found:
            about = [(name, _about(module, offered)) for name, module in modules.items()]
            console.print(_table(("Module", "About"), about))


def _about(module: Module[Any], offered: Offer) -> str:
    limits = {
        "Requires {}.": joined(list(module.requires)),
        "Conflicts with {}.": joined(offered.conflicts(module)),
        "For the scenario {}.": _either(module.scenarios),
        "For {} players.": _either(module.players),
    }
    said = (sentence.format(limit) for sentence, limit in limits.items() if limit)
    return " ".join([module.summary or f"{module.title}.", *said])


def _either(values: Iterable[object]) -> str:
    return joined([str(value) for value in values], "or")


def summary_json(summary: Summary, plan: Plan) -> dict[str, Any]:
    report = {
        "games": summary.games,
        "finished": summary.finished,
        "decisions": summary.decisions,
        "cpu_seconds": round(summary.cpu_seconds, 6),
        "wins": summary.wins,
        "digest": summary.digest,
        "failed_seeds": [played.seed for played in summary.failed],
    }
    if plan.challenger:
        report["challenger_wins"] = summary.challenger_wins
    if plan.check:
        report["questions"] = dict(sorted(summary.questions.items()))
        report["events"] = dict(sorted(summary.events.items()))
    return report


def print_summary(summary: Summary, plan: Plan, rules: RuleSet) -> None:
    console = _console()
    console.print(f"{summary.finished:,} of {summary.games:,} games finished.", style="bold")
    if not summary.finished:
        return
    checked = ", each one checked," if plan.check else ""
    console.print(f"{summary.decisions:,} decisions{checked} took {summary.cpu_seconds:.2f} CPU seconds.")
    wins = [(seat.name, summary.wins[seat.id]) for seat in rules.seats]
    if plan.challenger:
        wins.append(("The challenger", summary.challenger_wins))
    rows = [(name, f"{count:,}", f"{count / summary.games:.0%}") for name, count in wins]
    console.print(_figures(("Seat", "Wins", "Share"), rows))
    console.print(f"Digest {summary.digest}", style="dim", soft_wrap=True)


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    report: dict[str, Any] = {
        "games": len(comparison.pairs),
        "failed_seeds": comparison.failed_seeds,
        "setups": _both(rules.setup for rules in comparison.rules),
        "digests": _both(map(_digest, comparison.rules, comparison.games)),
    }
    if not comparison.pairs:
        return report
    length = comparison.length()
    return report | {
        "findings": [*comparison.findings(), BOTS_ARE_NOT_PEOPLE],
        "win_rates": {
            each.seat.id: _shift_json(each.rates, each.change, each.beyond_noise)
            for each in comparison.seats()
        },
        "length": {"unit": length.unit, **_shift_json(length.means, length.change, length.beyond_noise)},
        "endings": {ending: _both(games) for ending, games in comparison.endings().items()},
        "rules": {
            use.id: {"games": _both(use.games), "times": _both(use.times)}
            for uses in comparison.rule_uses().values()
            for use in uses
        },
        "holdings": _both(map(holdings, comparison.studies)),
    }


def _digest(rules: RuleSet, games: list[Played]) -> str:
    summary = Summary.of(rules)
    for played in games:
        summary.add(played)
    return summary.digest


def _both(values: Iterable[Any]) -> dict[str, Any]:
    return dict(zip(("without", "with"), values, strict=True))


def _shift_json(both: Iterable[Estimate | None], change: Estimate | None, beyond: bool) -> dict[str, Any]:
    def plain(estimate: Estimate | None) -> dict[str, float] | None:
        return {key: round(value, 4) for key, value in estimate._asdict().items()} if estimate else None

    return {**_both(map(plain, both)), "change": plain(change), "within_noise": not beyond}


def print_comparison(comparison: Comparison) -> None:
    def share(rate: Estimate | None) -> str:
        return f"{rate.value:.0%} ({100 * rate.low:.0f}–{rate.high:.0%})" if rate else "not seated"

    def points(change: Estimate | None) -> str:
        return "{} ({} to {})".format(*(signed(100 * part) for part in change)) if change else ""

    console = _console()
    console.print(
        f"Games each way, without and with {comparison.change}: {len(comparison.pairs):,}.", style="bold"
    )
    if comparison.pairs:
        rows = [(each.seat.name, *map(share, each.rates), points(each.change)) for each in comparison.seats()]
        console.print(_figures(("Seat", "Wins without", "Wins with", "Change, in points"), rows))
        console.print("\n".join(comparison.findings()))
        console.print(BOTS_ARE_NOT_PEOPLE, style="dim")


def _figures(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    table = _table(headings, rows)
    for column in table.columns[1:]:
        column.justify = "right"
    return table


def _console() -> Console:
    # Names and summaries come from modules, so brackets in them are not markup.
    return Console(markup=False, highlight=False, emoji=False)


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    table = Table(*headings, box=box.SIMPLE_HEAD)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*row)
    return table
