"""The exact chances of a Save and of a damage roll."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, NamedTuple

from moothall.engine import MoothallError
from moothall.games.knights.characters import SIZES
from moothall.games.knights.pools import may_overwhelm
from moothall.games.knights.state import Die

MOST_DICE = 40


class Chances(NamedTuple):
    """`kept` gives the chance of each highest result."""

    kept: dict[int, Fraction]
    onslaught: Fraction

    @property
    def mean(self) -> Fraction:
        return sum((face * chance for face, chance in self.kept.items()), Fraction())


def chances(dice: Sequence[Die], largest_only: bool = False) -> Chances:
    ways, total = {(0, False): 1}, 1
    for die in dice:
        fierce = may_overwhelm(die, dice, largest_only)
        after: dict[tuple[int, bool], int] = defaultdict(int)
        for face in range(1, die.size + 1):
            share = 2 * (die.size - face) + 1 if die.twice else 1
            for best, count in ways.items():
                after[max(best, (face, fierce and face == die.size))] += count * share
        ways, total = after, total * die.size ** (1 + die.twice)
    kept: dict[int, Fraction] = defaultdict(Fraction)
    for (face, _), count in sorted(ways.items()):
        kept[face] += Fraction(count, total)
    return Chances(dict(kept), Fraction(sum(count for (_, fierce), count in ways.items() if fierce), total))


def save_chance(dice: Iterable[Die], score: int) -> Fraction:
    return 1 - prod((1 - Fraction(score, 20) ** (1 + die.twice) for die in dice), start=Fraction(1))


def read_pool(words: Iterable[str]) -> list[Die]:
    """The dice of a melee attack, written as `d8 2d10`."""
    dice: list[Die] = []
    for text in " ".join(words).lower().replace("+", " ").replace(",", " ").split():
        found = re.fullmatch(r"([1-9][0-9]?)?d([0-9]{1,2})", text)
        size = next((size for size in SIZES if found and size == int(found[2])), None)
        if not found or not size:
            raise MoothallError(
                f'"{text[:40]}" is not a die. Write d4, d6, d8, d10, d12 or d20, or several as 3d8.'
            )
        dice += [Die(size, fierce=True)] * int(found[1] or 1)
    if not 1 <= len(dice) <= MOST_DICE:
        raise MoothallError(f"A pool has from 1 to {MOST_DICE} dice.")
    return dice


def pool_odds(dice: Annotated[list[str], "The dice, such as d8 d10, or 3d8."]) -> dict[str, Fraction]:
    """The mean of the die that a melee attack keeps, and its chance of an Onslaught."""
    found = chances(read_pool(dice))
    return {"mean": found.mean, "onslaught": found.onslaught}
