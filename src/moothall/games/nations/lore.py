"""Governments, sizes, deities, traits and technologies, read from a file that a game master may replace."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from itertools import combinations
from typing import NamedTuple

from moothall.engine import NAMES, BadSetup, Registry, Rule, RuleSet
from moothall.engine.words import capitalised
from moothall.games.nations.effects import BASICS, PROVINCES, STARTS_WITH, Effect, Powers, read_effect
from moothall.post.sheets import Row, read_rows
from moothall.post.text import slug

POINTS = 6
MOST_FLAWS = 2
MOST_ENTRIES = 200
LONGEST_NAME = 24
GOVERNMENT, SIZE, DEITY, TRAIT, TECHNOLOGY = KINDS = ("government", "size", "deity", "trait", "technology")
_COSTS = {GOVERNMENT: (0, 0), DEITY: (0, 0), SIZE: (-99, 99), TRAIT: (-99, 99), TECHNOLOGY: (1, 9999)}
_COLUMNS = {
    "kind": ("type",),
    "name": (),
    "cost": ("points",),
    "category": (),
    "needs": ("prerequisites", "requires"),
    "opposite": (),
    "npc": (),
    "effects": ("effect",),
}


class Entry(NamedTuple):
    """`cost` is in trait points, or for a technology in RP. `text` gives the effects as they were written."""

    id: str
    kind: str
    name: str
    cost: int
    category: str
    needs: tuple[str, ...]
    opposite: str
    npc: bool
    effects: tuple[Effect, ...]
    text: str


class Lore:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.id: entry for entry in entries}
        self.of = {kind: [key for key, entry in self.entries.items() if entry.kind == kind] for kind in KINDS}
        self.basics = [key for key in self.of[TECHNOLOGY] if not self[key].needs]
        self.flaws = [key for key in self.of[TRAIT] if self[key].cost < 0]
        self.npc_size = next((key for key in self.of[SIZE] if self[key].npc), "")
        self.npc_traits = [key for key in self.of[TRAIT] if self[key].npc]
        self._bars = {
            key: {
                key,
                self[key].opposite,
                *(other for other in self.of[TRAIT] if self[other].opposite == key),
            }
            for key in self.of[TRAIT]
        }
        self.sizes = [size for size in self.of[SIZE] if self[size].cost <= POINTS or self.further(size, [])]
        self.powers = lru_cache(1024)(self._powers)
        self.open_to = lru_cache(1024)(self._open_to)

    def __getitem__(self, key: str) -> Entry:
        return self.entries[key]

    def _powers(self, *keys: str) -> Powers:
        return Powers((key, effect) for key in keys for effect in self[key].effects)

    def _open_to(self, *known: str) -> tuple[str, ...]:
        """The technologies that can be researched next."""
        return tuple(
            key for key in self.of[TECHNOLOGY] if key not in known and {*self[key].needs} <= {*known}
        )

    def points_left(self, size: str, traits: Sequence[str]) -> int:
        return POINTS - sum(self[key].cost for key in (size, *traits))

    def clash(self, traits: Sequence[str]) -> tuple[str, str] | None:
        """Two traits that cannot go together: opposites, or the same one twice."""
        for one, other in combinations(traits, 2):
            if other in self._bars[one]:
                return one, other
        return None

    def compatible(self, traits: Sequence[str]) -> bool:
        return sum(trait in self.flaws for trait in traits) <= MOST_FLAWS and not self.clash(traits)

    def further(self, size: str, traits: Sequence[str]) -> list[str]:
        """The traits that can be added. One may be taken on credit, as long as flaws can still pay for it."""
        left, barred = self.points_left(size, traits), {key for each in traits for key in self._bars[each]}
        room = MOST_FLAWS - sum(key in self.flaws for key in traits)
        return [key for key in self.of[TRAIT] if key not in barred and self._pays(key, left, barred, room)]

    def _pays(self, trait: str, left: int, barred: set[str], room: int) -> bool:
        cost = self.entries[trait].cost
        left, room = left - cost, room - (cost < 0)
        if left >= 0 or room <= 0:
            return left >= 0 and room >= 0
        barred = barred | self._bars[trait]
        return any(self._pays(flaw, left, barred, room) for flaw in self.flaws if flaw not in barred)

    def basics_due(self, *keys: str) -> int:
        return max(0, min(len(self.basics), 1 + self.powers(*keys).total(BASICS)))


def read_lore(text: str) -> Lore:
    rows = read_rows(text, _COLUMNS)
    if len(rows) > MOST_ENTRIES:
        raise BadSetup(f"It may have at most {MOST_ENTRIES} rows, and has {len(rows)}.")
    entries, row_of = [], dict[str, Row]()
    for row in rows:
        entries.append(entry := _entry(row))
        if row_of.setdefault(entry.id, row) is not row:
            row.refuse(f"{entry.name} is already in row {row_of[entry.id].number}.")
    lore = Lore(entries)
    for entry in entries:
        _check_links(lore, entry, row_of[entry.id])
    try:
        TopologicalSorter({entry.id: entry.needs for entry in entries}).prepare()
    except CycleError as error:
        row_of[error.args[1][0]].refuse(f"{lore[error.args[1][0]].name} needs itself, by way of its needs.")
    _check_playable(lore)
    return lore


def _parts(row: Row, column: str) -> list[str]:
    return [part.strip(" .") for part in re.split("[;,/|]", row.text(column)) if part.strip(" .")]


def _entry(row: Row) -> Entry:
    kind, name = row.one_of("kind", {kind: kind for kind in KINDS}) or "", row.cells.get("name", "")
    if not slug(name) or slug(name).isdigit() or len(name) > LONGEST_NAME or not name.isprintable():
        row.refuse(f"a name is 1 to {LONGEST_NAME} printable characters, and not a number.")
    least, most = _COSTS[kind]
    cost = row.figure("cost") if most or row.text("cost") else 0
    if cost != int(cost) or not least <= cost <= most:
        row.refuse(f"a {kind} costs " + (f"a whole number from {least} to {most}." if most else "nothing."))
    written = [part.lstrip("'") for part in _parts(row, "effects")]
    return Entry(
        slug(name),
        kind,
        name,
        int(cost),
        row.text("category")[:LONGEST_NAME],
        tuple(map(slug, _parts(row, "needs"))),
        slug(row.text("opposite")),
        bool(row.one_of("npc", {"yes": True, "true": True, "x": True, "no": False, "false": False}, False)),
        _effects(row, kind, written),
        capitalised("; ".join(written)).replace("-", "−"),
    )


def _effects(row: Row, kind: str, written: list[str]) -> tuple[Effect, ...]:
    effects = []
    for text in written:
        if not (effect := read_effect(text)):
            row.refuse(f'"{text[:60]}" is not an effect. The rulebook lists them, under "Your own lore".')
        if kind == TECHNOLOGY and effect.what in (PROVINCES, BASICS, *STARTS_WITH.values()):
            row.refuse(f'"{text[:60]}" works only at set-up, so a technology cannot give it.')
        effects.append(effect)
    if kind == SIZE and not any(effect.what == PROVINCES and effect.amount > 0 for effect in effects):
        row.refuse('a size needs an effect such as "3 Provinces".')
    return tuple(effects)


def _check_links(lore: Lore, entry: Entry, row: Row) -> None:
    for column, kind, keys in (("needs", TECHNOLOGY, entry.needs), ("opposite", TRAIT, [entry.opposite])):
        for key in filter(None, keys):
            if entry.kind != kind:
                row.refuse(f'only a {kind} can have anything under "{column}".')
            if key not in lore.of[kind]:
                row.refuse(f'"{key[:40]}", under "{column}", is not a {kind} in this file.')


def _check_playable(lore: Lore) -> None:
    for kind in KINDS:
        if kind != TRAIT and not lore.of[kind]:
            raise BadSetup(f"It has no {kind}.")
    if not lore.npc_size:
        raise BadSetup('Write "yes" in the npc column beside the size that non-player nations take.')
    if not lore.compatible(lore.npc_traits) or lore.points_left(lore.npc_size, lore.npc_traits) < 0:
        raise BadSetup(
            f"The size and traits marked in the npc column make no legal sheet of {POINTS} points."
        )


def lore_text() -> str:
    return (files(__package__) / "data" / "lore.csv").read_text(encoding="utf-8")


@cache
def usual_lore() -> Lore:
    return read_lore(lore_text())


_LORE: Registry[Lore] = Registry("lore", "The traits, deities and technologies in play.")


def play_with(rule: Rule, lore: Lore) -> None:
    rule.register(_LORE, {"lore": lore}, replace=True)
    rule.register(NAMES, {key: entry.name for key, entry in lore.entries.items()}, replace=True)


def lore_of(rules: RuleSet) -> Lore:
    return rules[_LORE]["lore"]
