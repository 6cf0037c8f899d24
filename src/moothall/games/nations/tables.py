"""The rulebook's fixed facts: terrain, borders and Improvements."""

from typing import NamedTuple

PLAINS, FOREST, DESERT, MOUNTAINS = TERRAINS = ("plains", "forest", "desert", "mountains")
OPEN, CROSSING, PASS, WATER, RANGE = "open", "crossing", "pass", "water", "range"
POPULOUS = "populous"

CAMP, TEMPLE, FORT, ACADEMY = "camp", "temple", "fort", "academy"
SETTLEMENT, CITY, METROPOLIS = TOWNS = ("settlement", "city", "metropolis")
SLOTS = 3


class Improvement(NamedTuple):
    """`needs` is the effect that allows it. A town `replaces` the level below."""

    name: str
    limit: int = 0
    research: int = 0
    defence: int = 0
    needs: str = ""
    replaces: str = ""


# In the order in which a Province lists them.
IMPROVEMENTS = {
    CAMP: Improvement("Rally Camp"),
    SETTLEMENT: Improvement("Settlement", limit=1),
    CITY: Improvement("City", limit=2, defence=1, needs="allows Cities", replaces=SETTLEMENT),
    METROPOLIS: Improvement("Metropolis", 3, 2, 1, needs="allows Metropolises", replaces=CITY),
    TEMPLE: Improvement("Temple", defence=1),
    FORT: Improvement("Fort", defence=2, needs="allows Forts"),
    ACADEMY: Improvement("Academy", research=2, needs="allows Academies"),
}
CUMULATIVE = IMPROVEMENTS | {
    CITY: IMPROVEMENTS[CITY]._replace(limit=3),
    METROPOLIS: IMPROVEMENTS[METROPOLIS]._replace(limit=6, defence=2),
}
_PLACE = {kind: place for place, kind in enumerate(IMPROVEMENTS)}


def with_built(standing: list[str], kind: str) -> list[str]:
    replaced = IMPROVEMENTS[kind].replaces
    return sorted([*(other for other in standing if other != replaced), kind], key=_PLACE.__getitem__)


def with_damaged(standing: list[str], kind: str) -> list[str]:
    """A City or Metropolis drops a level, and anything else is gone."""
    left = (IMPROVEMENTS[other].replaces if other == kind else other for other in standing)
    return [other for other in left if other]


def town_in(standing: list[str]) -> str | None:
    for kind in standing:
        if kind in TOWNS:
            return kind
    return None


def counted(armies: int) -> str:
    return "1 Army" if armies == 1 else f"{armies} Armies"
