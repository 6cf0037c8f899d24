"""The map as plain data, and all that follows from it: the titles, and how much land wins."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from math import ceil
from typing import Literal, NamedTuple

from moothall.engine import NAMES, Registry, Rule, RuleSet
from moothall.games.houses.tables import ASPECTS, RESOURCES
from moothall.post.maps import LONGEST_NAME, read_map
from moothall.post.text import slug

ARCH_TITLES = ("arch-marshal", "arch-treasurer", "arch-chamberlain", "arch-cupbearer")
_SEATED = ("Margrave", "Prince")
_NOWHERE = frozenset[str]()


class Territory(NamedTuple):
    """`title` is "margrave" or "prince" if one goes with it. `neighbours` are ids."""

    id: str
    name: str
    x: float
    y: float
    resource: str
    region: str
    title: str
    neighbours: tuple[str, ...]


class Title(NamedTuple):
    """A Special Rank. Its holder `needs` so many of its `lands`, and a Landgrave adds as much to rolls."""

    id: str
    name: str
    kind: Literal["arch", "landgrave", "margrave", "prince"]
    lands: tuple[str, ...] = ()
    needs: int = 0
    aspect: str | None = None


class Realm:
    """Territories are numbered in the order given."""

    def __init__(self, name: str, territories: Iterable[Territory]) -> None:
        self.name = name
        self.territories = {territory.id: territory for territory in territories}
        self.number = {land: number for number, land in enumerate(self.territories, 1)}
        self.neighbours = {land.id: frozenset(land.neighbours) for land in self.territories.values()}
        self.titles = {title.id: title for title in self._titles()}
        self.majority = len(self.territories) // 2 + 1
        self.bonuses = {aspect: self._bonuses(aspect, None) for aspect in ASPECTS}
        self.printed_maxima = {aspect: sum(self._bonuses(aspect).values()) for aspect in ASPECTS}

    def in_order(self, lands: Iterable[str]) -> list[str]:
        return sorted(lands, key=self.number.__getitem__)

    def around(self, lands: list[str]) -> list[str]:
        """The other Territories that border these."""
        return self.in_order(_NOWHERE.union(*map(self.neighbours.__getitem__, lands)).difference(lands))

    def _bonuses(self, *aspects: str | None) -> dict[str, int]:
        found = {land.id: RESOURCES[land.resource] for land in self.territories.values()}
        return {land: resource.bonus * (resource.aspect in aspects) for land, resource in found.items()}

    def _titles(self) -> Iterable[Title]:
        for title, aspect in zip(ARCH_TITLES, ASPECTS, strict=True):
            yield Title(title, title.title(), "arch", aspect=aspect)
        lands = sorted(self.territories.values(), key=lambda land: land.name)
        sizes = Counter(land.region for land in lands if land.region)
        for region in sorted(sizes, key=lambda region: (sizes[region], region)):
            name, within = f"Landgrave of {region}", tuple(land.id for land in lands if land.region == region)
            yield Title(slug(name), name, "landgrave", within, ceil(2 * len(within) / 3))
        for kind in ("margrave", "prince"):
            for land in lands:
                if land.title == kind:
                    name = f"{kind.title()} of {land.name}"
                    yield Title(slug(name), name, kind, (land.id,), 1)


def read_realm(name: str, text: str) -> Realm:
    resources = {resource.name: key for key, resource in RESOURCES.items()}
    regions: dict[str, str] = {}
    territories = []
    for place in read_map(text, {"resource": ("resources",), "region": (), "title": ("special rank",)}):
        row = place.row
        titles = {f"{kind}{of}": kind.lower() for kind in _SEATED for of in ("", f" of {place.name}")}
        resource, title = row.one_of("resource", resources), row.one_of("title", titles, needed=False)
        region = regions.setdefault(slug(row.text("region")), row.text("region"))
        if len(region) > LONGEST_NAME:
            row.refuse(f"a region's name is at most {LONGEST_NAME} characters.")
        territories.append(
            Territory(
                place.id, place.name, place.x, place.y, resource or "", region, title or "", place.neighbours
            )
        )
    return Realm(name, territories)


@cache
def empire() -> Realm:
    """The 29 Territories of the rulebook."""
    return read_realm("The Empire", (files(__package__) / "data" / "empire.csv").read_text(encoding="utf-8"))


_REALM: Registry[Realm] = Registry("realm", "The map that is played on.")


def play_on(rule: Rule, realm: Realm) -> None:
    """Makes this the map of every table that has the rule. A module's map replaces the base game's."""
    named: list[Territory | Title] = [*realm.territories.values(), *realm.titles.values()]
    rule.register(_REALM, {"map": realm}, replace=True)
    rule.register(NAMES, {thing.id: thing.name for thing in named}, replace=True)


def realm_of(rules: RuleSet) -> Realm:
    return rules[_REALM]["map"]
