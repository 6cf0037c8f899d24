"""Writes the pages of the docs that come from the code: `python -m tools.reference`."""

import ast
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import inspect

import moothall
from moothall.engine import Module, Offer, offer, set_up
from moothall.games import thrones
from moothall.games.thrones.pieces import DOMINANCE

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"
KINDS = ("Tally", "Filter", "Moment", "Signal", "Registry")
GENERATED = "<!-- Generated from the code by `.venv/bin/python -m tools.reference`. Do not edit. -->"

HOOKS = """# Hook reference

The places where a Thrones module can change the game. [Writing a module](writing-a-module.md)
shows them in use.

| Kind | Use | Your function |
|---|---|---|
| `Tally[arguments]` | `@module.adds_to(HOOK)` | `f(game, *arguments)` gives a `Term`, several, or None |
| `Filter[value, arguments]` | `@module.changes(HOOK)` | `f(game, value, *arguments)` gives a value or None |
| `Moment[arguments]` | `@module.at(HOOK)` | `f(game, *arguments)` may await questions, and give `CANCEL` |
| `Signal[arguments]` | `@module.on(HOOK)` | `f(game, *arguments)` may not ask |
| `Registry[entry]` | `module.register(HOOK, entries)` | |

Only the names in **bold** are [public](public-names.md), and will keep working in later releases. Import
them from `moothall` or `moothall.games.thrones`. Each of the rest is imported from the Python module beside
it, under the package in its heading, and may be renamed, changed or removed in any minor release.
To use a hook of another Thrones module, list that module in `requires`."""

MODULES = """# Thrones modules

A host ticks these on the new-table page, where each links to its rulebook and its author's credit.
The command line and the API take their ids. A module brings in those that it requires, and a conflict binds
both modules. [Writing a module](writing-a-module.md) shows how to add your own."""

# In the order of the page. A file belongs to the longest package that holds it.
SECTIONS = {
    "moothall.games.thrones": "The base game",
    "moothall.games.thrones.common": "What modules share",
    "moothall.games.thrones.modules": "Other modules",
    "moothall.games.thrones.bot": "The standard bot",
    "moothall.engine": "Every game",
    "moothall.atlas": "The map",
}


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def shown(name: str) -> str:
    return f"**`{name}`**" if name in (*moothall.__all__, *thrones.__all__) else f"`{name}`"


def sources() -> Iterator[tuple[str, str, ast.Module]]:
    """Each file's section, its name under that section's package, and its code."""
    for path in sorted(SOURCE.rglob("*.py")):
        name = ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
        packages = [package for package in SECTIONS if name.startswith(f"{package}.")]
        if packages and ".expansions." not in name:
            package = max(packages, key=len)
            yield package, name.removeprefix(f"{package}."), ast.parse(path.read_text(encoding="utf-8"))


def hooks_in(place: str, tree: ast.Module) -> Iterator[list[str]]:
    aliases = {ast.unparse(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)}
    for node in tree.body:
        match node:
            case ast.AnnAssign(ast.Name(name), kind, ast.Call(ast.Name(made), [_, purpose])) if made in KINDS:
                typed = ast.unparse(aliases.get(ast.unparse(kind), kind))
                for game in ("Thrones", "Play", "Any"):
                    typed = typed if made == "Registry" else typed.replace(f"{made}[{game}, ", f"{made}[")
                yield [shown(name), f"`{place}`", f"`{typed}`", ast.literal_eval(purpose)]


def questions_in(place: str, tree: ast.Module) -> Iterator[list[str]]:
    for node in tree.body:
        match node:
            case ast.FunctionDef(
                decorator_list=[
                    ast.Call(ast.Attribute(ast.Name("base"), "question"), [ast.Constant(prompt), *_])
                ]
            ):
                yield [f"`{node.name}`", f"`{place}`", str(prompt)]


def order_of_play() -> list[str]:
    rules = set_up("thrones")

    def listed(name: str, depth: int) -> Iterator[str]:
        short = name.partition(".")[2].replace("-", "_")
        if name in rules.schedules:
            short, home = {"round": "game_round"}.get(short, short), "steps.round"
        else:
            home = rules.steps[name].run.__module__.removeprefix("moothall.games.thrones.")
        yield f"{'  ' * depth}- {shown(short)}, from `{home}`"
        for step in rules.schedules.get(name, ()):
            yield from listed(step.name, depth + 1)

    return list(listed(rules.game.opening.name, 0))


def ids() -> Iterator[list[str]]:
    """Those of the base game for six."""
    game = thrones.Table().game
    state = game.state
    kinds: dict[str, Iterable[str]] = {
        "Houses": sorted(state.houses),
        "Units": game.unit_types,
        "Orders": game.order_types,
        "Tracks": state.tracks,
        "Dominance tokens": game.rules[DOMINANCE],
    }
    for kind, title in {"land": "Land", "sea": "Seas", "port": "Ports"}.items():
        kinds[title] = sorted(area.id for area in game.board.areas.values() if area.kind == kind)
    for house, own in sorted(state.houses.items()):
        kinds[f"Cards of `{house}`"] = own.hand
    for deck, cards in (state.westeros_decks | {"wildlings": state.wildling_deck}).items():
        kinds[f"The deck `{deck}`"] = sorted({card.face for card in cards})
    return ([title, code(names)] for title, names in kinds.items())


def hooks_page() -> str:
    hooks, questions = defaultdict[str, list[list[str]]](list), list[list[str]]()
    for package, place, tree in sources():
        hooks[package] += hooks_in(place, tree)
        questions += questions_in(place, tree)
    parts = [
        HOOKS,
        "## The order of play: `moothall.games.thrones`",
        "Give one of these to `@module.step` as `before`, `after` or `instead_of`.",
        "\n".join(order_of_play()),
    ]
    for package, title in SECTIONS.items():
        parts += [f"## {title}: `{package}`", table(("Hook", "From", "Kind", "Purpose"), hooks[package])]
    parts += [
        "## Questions: `moothall.games.thrones`",
        "Give one of these to `@module.adds_field`, `asks_first`, `warns` or `forecasts`.",
        table(("Question", "From", "Prompt"), questions),
        "## Ids",
        "Those of the base game, as a rule or a test names them. Scenarios and modules add their own.",
        table(("Of", "Ids"), ids()),
    ]
    return "\n\n".join(parts)


def options_of(module: Module[Any], offered: Offer) -> Iterator[list[str]]:
    declared = inspect.type_info(module.options_type) if module.options_type else None
    values = set_up(offered, modules=[module.name]).setup.options
    for field in declared.fields if isinstance(declared, inspect.StructType) else ():
        key, kind, notes = f"{module.name}.{field.encode_name}", field.type, {}
        if isinstance(kind, inspect.Metadata):
            notes, kind = kind.extra_json_schema or {}, kind.type
        said = [notes[part].rstrip(".") for part in ("title", "description") if part in notes]
        if isinstance(kind, inspect.LiteralType):
            said.append(f"One of {code(kind.values)}")
        yield [f"`{key}`", f"`{json.dumps(values[key])}`", "".join(f"{each}. " for each in said).strip()]


def about(module: Module[Any], offered: Offer) -> Iterator[str]:
    limits = {
        "Requires": module.requires,
        "Conflicts with": offered.conflicts(module),
        "Scenarios:": module.scenarios,
        "Players:": module.players,
    }
    yield f"### {module.title}: `{module.name}`"
    rules = [f"[Rules](../{module.rulebook.relative_to(ROOT).as_posix()})."] if module.rulebook else []
    yield " ".join([module.summary, *(f"{what} {code(ids)}." for what, ids in limits.items() if ids), *rules])
    if options := list(options_of(module, offered)):
        yield table(("Option", "Default", "Meaning"), options)


def modules_page() -> str:
    offered = offer("thrones")
    ours = [
        offered.modules[name] for name, home in offered.modules.homes.items() if home.startswith("moothall.")
    ]
    presets = [[p.name, code(p.modules), p.summary] for p in offered.presets().values()]
    parts = [MODULES, "## Presets", table(("Preset", "Modules", "What it is"), presets)]
    for theme in sorted({module.theme for module in ours}, key=lambda theme: (not theme, theme)):
        parts.append(f"## {theme or 'Other modules'}")
        parts += [part for module in ours if module.theme == theme for part in about(module, offered)]
    return "\n\n".join(parts)


def pages() -> dict[Path, str]:
    written = {"hooks.md": hooks_page(), "modules.md": modules_page()}
    return {ROOT / "docs" / name: f"{GENERATED}\n\n{text}\n" for name, text in written.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
