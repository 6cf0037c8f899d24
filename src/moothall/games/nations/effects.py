"""What a government, deity, trait or technology can do. The lore file writes each effect in these words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from moothall.games.nations.tables import (
    ACADEMY,
    CITY,
    CROSSING,
    DESERT,
    FOREST,
    FORT,
    IMPROVEMENTS,
    METROPOLIS,
    MOUNTAINS,
    PASS,
    PLAINS,
    POPULOUS,
    SETTLEMENT,
    TEMPLE,
)
from moothall.post.text import folded

LIMIT, RP, ATTACK, DEFENCE = "Limit", "RP", "Attack", "Defence"
BUILDS, PLAGUE_ROLLS = "build a Turn", "on plague rolls"
PROVINCES, BASICS = "Province", "basic technology"
QUAKE_LOSSES = "Improvement lost to an Earthquake"
ZEAL, SIEGE = "Attack against heathens", "Attack into a Fort or City"
HOME_DEFENCE, SANCTUARY = "Defence in the Capital", "Defence at a Temple against heathens"
CRUSADES, FORTS = "allows Crusades", IMPROVEMENTS[FORT].needs
RESISTS, DESERT_BORN = "resists a Plague Outbreak", "no Desert penalty"
UNHINDERED = {CROSSING: "no Crossing penalty", PASS: "no Pass penalty"}
STARTS_WITH = {kind: f"starts with a {IMPROVEMENTS[kind].name}" for kind in (SETTLEMENT, TEMPLE, FORT)}

_GROUND = {PLAINS: "Plains", FOREST: "a Forest", DESERT: "a Desert", MOUNTAINS: "Mountains"}
ATTACK_INTO = {terrain: f"Attack into {name}" for terrain, name in _GROUND.items()}
DEFENCE_IN = {terrain: f"Defence in {name}" for terrain, name in _GROUND.items()}

AMOUNTS = (
    *(LIMIT, RP, ATTACK, DEFENCE, BUILDS, PLAGUE_ROLLS, PROVINCES, BASICS, QUAKE_LOSSES),
    *(ZEAL, SIEGE, HOME_DEFENCE, SANCTUARY, *ATTACK_INTO.values(), *DEFENCE_IN.values()),
)
SWITCHES = (
    *(CRUSADES, RESISTS, DESERT_BORN, *UNHINDERED.values(), *STARTS_WITH.values()),
    *(kind.needs for kind in IMPROVEMENTS.values() if kind.needs),
)
COUNTED = (*_GROUND, POPULOUS, SETTLEMENT, CITY, METROPOLIS, TEMPLE, FORT, ACADEMY)


class Effect(NamedTuple):
    """It gives its `amount` for `every` so many `of` a thing owned, or just once for any if that is 0."""

    what: str
    amount: int = 1
    of: str = ""
    every: int = 1


def _gist(text: str) -> tuple[str, ...]:
    """Articles, plurals and spelling are the writer's own."""
    words = (word.replace("defense", "defence") for word in folded(text) if word not in ("a", "an", "the"))
    return tuple(re.sub("(ies|y|ises|is|s)$", "", word) for word in words)


_AMOUNTS = {_gist(what): what for what in AMOUNTS}
_SWITCHES = {_gist(what): what for what in SWITCHES}
_COUNTED = {_gist(thing + noun): thing for thing in COUNTED for noun in ("", " Province")}


def read_effect(text: str) -> Effect | None:
    if switch := _SWITCHES.get(_gist(text)):
        return Effect(switch)
    plain = re.sub("[−–]", "-", text).lower()
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,2}) ?(.+?)(?: (per|with) (?:([1-9][0-9]?) )?(.+))?", plain)
    if not found or not (what := _AMOUNTS.get(_gist(found[3]))):
        return None
    amount = int(found[1] + found[2])
    if not found[4]:
        return Effect(what, amount)
    thing = _COUNTED.get(_gist(found[6]))
    if not thing or what not in (LIMIT, RP) or (found[4] == "with" and found[5]):
        return None
    return Effect(what, amount, thing, 0 if found[4] == "with" else int(found[5] or 1))


Terms = tuple[tuple[str, int], ...]


class Powers:
    """All the effects that a Nation has, each with the id of its source."""

    def __init__(self, effects: Iterable[tuple[str, Effect]]) -> None:
        self._terms: dict[str, Terms] = {}
        self.scaling: list[tuple[str, Effect]] = []
        for source, effect in effects:
            if effect.of:
                self.scaling.append((source, effect))
            else:
                self._terms[effect.what] = (*self.terms(effect.what), (source, effect.amount))

    def __contains__(self, what: str) -> bool:
        return what in self._terms

    def terms(self, what: str) -> Terms:
        return self._terms.get(what, ())

    def total(self, what: str) -> int:
        return total(self._terms.get(what, ()))


def total(terms: Terms) -> int:
    return sum([amount for _, amount in terms])
