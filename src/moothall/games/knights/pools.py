"""Building a pool of dice, in the order of K.save.4, with the reason for every change."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from moothall.games.knights.characters import Character
from moothall.games.knights.play import Knights
from moothall.games.knights.standing import exposure
from moothall.games.knights.state import Die, Rolled


class Pool(NamedTuple):
    dice: list[Die]
    notes: list[str]


def reduced(game: Knights, who: Character, dice: list[Die], penalties: Iterable[str] = ()) -> Pool:
    """What is left of the base dice and bonuses after a Squire's reduction and each penalty."""
    dice, notes = list(dice), []

    def drop(why: str) -> None:
        # The last of the smallest, so that a bonus goes before the weapon that it copies.
        smallest = min(reversed(range(len(dice))), key=lambda place: dice[place].size)
        notes.append(f"{why}: loses a d{dice.pop(smallest).size}")

    if who.kind == "squire" and not game.table.squire_creation_only and len(dice) > 1:
        drop("Squire")
    causes = exposure(who)
    for penalty in (*penalties, *([f"Exposed ({', '.join(causes)})"] if causes else ())):
        if len(dice) > 1:
            drop(penalty)
        elif not dice[0].twice:
            dice[0] = replace(dice[0], twice=True)
            notes.append(f"{penalty}: rolls twice and keeps the worse")
    return Pool(dice, notes)


def roll(game: Knights, dice: Iterable[Die], kind: str, subject: str) -> list[Rolled]:
    return [
        Rolled(die, tuple(game.dice.roll(die.size, kind, subject) for _ in range(1 + die.twice)))
        for die in dice
    ]


def shown(rolled: Iterable[Rolled]) -> str:
    """Such as "d8 = 3, d10 = 7"."""
    return ", ".join(
        f"d{each.die.size} = {'the worse of ' * each.die.twice}{' and '.join(map(str, each.faces))}"
        for each in rolled
    )


def kept(rolled: Iterable[Rolled]) -> int:
    return max((each.face for each in rolled if not each.endured), default=0)


def may_overwhelm(die: Die, pool: Iterable[Die], largest_only: bool) -> bool:
    """Whether the die causes an Onslaught if it is kept showing its greatest face."""
    return die.fierce and not (largest_only and any(other.size > die.size for other in pool))
