"""The fixed tables of the rules: Aspects, Traits, Resources and the ladder of Noble Ranks."""

from typing import NamedTuple

ASPECTS = ("military", "economy", "diplomacy", "espionage")
BASE_DICE = 3

PRESTIGIOUS = "prestigious"
# The Aspect in which each Trait gives a die.
TRAITS: dict[str, str | None] = {
    "martial": "military",
    "industrious": "economy",
    "honorable": "diplomacy",
    "shadowy": "espionage",
    PRESTIGIOUS: None,
}


class Resource(NamedTuple):
    """One with no Aspect serves them all."""

    name: str
    aspect: str | None
    bonus: int


RESOURCES = {
    "copper": Resource("Copper", "military", 1),
    "steel": Resource("Steel", "military", 2),
    "gunpowder": Resource("Gunpowder", "military", 3),
    "grain": Resource("Grain", "economy", 1),
    "salt": Resource("Salt", "economy", 2),
    "cloth": Resource("Cloth", "economy", 3),
    "fine-art": Resource("Fine Art", "diplomacy", 1),
    "glass": Resource("Glass", "diplomacy", 3),
    "smokeleaf": Resource("Smokeleaf", "espionage", 1),
    "moonsugar": Resource("Moonsugar", "espionage", 3),
    "gold": Resource("Gold", None, 1),
}


class Rank(NamedTuple):
    step: int
    territories: int
    cost: int
    attacks: int
    votes: int
    cumulative_votes: int


RANKS = {
    "baron": Rank(step=0, territories=0, cost=0, attacks=1, votes=1, cumulative_votes=1),
    "viscount": Rank(step=1, territories=2, cost=3, attacks=1, votes=2, cumulative_votes=2),
    "count": Rank(step=2, territories=3, cost=7, attacks=2, votes=2, cumulative_votes=3),
    "duke": Rank(step=3, territories=5, cost=15, attacks=2, votes=3, cumulative_votes=5),
}
LADDER = tuple(RANKS)


def climb(rank: str, goal: str) -> tuple[str, ...]:
    """The ranks to buy on the way from one to another."""
    return LADDER[RANKS[rank].step + 1 : RANKS[goal].step + 1]


STRENGTHEN_TIES, DENOUNCE, CONTEST = COURT_ACTIONS = ("strengthen-ties", "denounce", "contest")
