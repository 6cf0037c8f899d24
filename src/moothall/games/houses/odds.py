"""The exact chance of an attack."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple

from moothall.engine import MoothallError

MOST_DICE = 20


class Roll(NamedTuple):
    dice: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Roll":
        found = re.fullmatch(r"([0-9]{1,2})d6([+-][0-9]{1,6})?", "".join(text.lower().split()))
        if not found or not 1 <= int(found[1]) <= MOST_DICE:
            raise MoothallError(
                f'"{text[:40]}" is not a roll. Write it as 4d6+2, with 1 to {MOST_DICE} dice.'
            )
        return cls(int(found[1]), int(found[2] or 0))

    def __str__(self) -> str:
        return f"{self.dice}d6{self.bonus:+}" if self.bonus else f"{self.dice}d6"


def attacker_wins(attack: Roll, defence: Roll) -> Fraction:
    """A tie goes to the defender."""
    return _beats(attack.dice, defence.dice, attack.bonus - defence.bonus)


def contest_odds(
    attack: Annotated[str, "The attacker's roll, such as 4d6+2."],
    defence: Annotated[str, "The defender's roll, such as 3d6+1."],
) -> dict[str, Fraction]:
    """The chance that an attack succeeds. A tie goes to the defender."""
    return {"attacker_wins": attacker_wins(Roll.parse(attack), Roll.parse(defence))}


@lru_cache(maxsize=4096)
def _beats(attacking: int, defending: int, lead: int) -> Fraction:
    # It is slow to import, and most commands never ask.
    from icepool import d6  # type: ignore[import-untyped]

    return Fraction((attacking @ d6 - defending @ d6).probability(">", -lead))
