"""What the commands print: one JSON object for programs, or tables for people."""

from collections.abc import Iterable
from typing import Any

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table

from moothall.engine import Module, Offer, RuleSet
from moothall.engine.words import joined
from moothall.lab import Plan, Summary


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
            "conflicts": _conflicts(module, offered),
            "scenarios": module.scenarios,
            "players": module.players,
        }
        for name, module in offered.modules.found.items()
    ]
    return {"id": offered.game.id, "name": offered.game.name, "scenarios": scenarios, "modules": modules}


def _conflicts(module: Module[Any], offered: Offer) -> list[str]:
    """A conflict that either module declares binds both."""
    declared_by = (name for name, other in offered.modules.found.items() if module.name in other.conflicts)
    return sorted({*module.conflicts, *declared_by})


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
        "Conflicts with {}.": joined(_conflicts(module, offered)),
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
    checked = ", each one checked," if plan.check else ""
    console.print(f"{summary.decisions:,} decisions{checked} took {summary.cpu_seconds:.2f} CPU seconds.")
    wins = [(seat.name, summary.wins[seat.id]) for seat in rules.seats]
    if plan.challenger:
        wins.append(("The challenger", summary.challenger_wins))
    rows = [(name, f"{count:,}", f"{count / summary.games:.0%}") for name, count in wins]
    table = _table(("Seat", "Wins", "Share"), rows)
    for column in table.columns[1:]:
        column.justify = "right"
    console.print(table)
    console.print(f"Digest {summary.digest}", style="dim", soft_wrap=True)


def _console() -> Console:
    # Names and summaries come from modules, so brackets in them are not markup.
    return Console(markup=False, highlight=False, emoji=False)


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    table = Table(*headings, box=box.SIMPLE_HEAD)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*row)
    return table
