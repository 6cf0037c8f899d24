"""What a pool is likely to do to its target, if nobody Endures."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from moothall.games.knights.characters import Character
from moothall.games.knights.company.harm import result
from moothall.games.knights.odds import chances
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import Pool
from moothall.games.knights.standing import armour
from moothall.games.knights.state import Attack


class Prospect(NamedTuple):
    """`damage` is the mean after Armour, and `fates` gives the chance of each way that the target is left."""

    damage: Fraction
    onslaught: Fraction
    fates: dict[str, Fraction]


def fate(game: Knights, target: Character, damage: int) -> str:
    after = result(game, target, damage)
    if target.kind == "structure":
        return "Destroyed" if after.dead else "Stands"
    if after.dead:
        return "Slain" if target.individual else "Wiped out"
    if after.mortal:
        return "Mortally Wounded" if target.individual else "Routed"
    return "Wounded" if after.vig < target.vig.now else "No VIG lost"


def prospect(game: Knights, target: Character, pools: list[tuple[Attack, Pool]]) -> Prospect:
    found = chances([die for _, pool in pools for die in pool.dice], game.table.onslaught_largest_die)
    mean, fates = Fraction(), defaultdict[str, Fraction](Fraction)
    for face, chance in found.kept.items():
        damage = max(0, face - armour(game, target))
        mean += damage * chance
        fates[fate(game, target, damage)] += chance
    return Prospect(mean, found.onslaught, dict(fates))
