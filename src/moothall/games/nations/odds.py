"""The exact chance of an attack."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from moothall.engine import MoothallError

MOST_ARMIES = 200
_THROWS = [attack - defence for attack in range(1, 7) for defence in range(1, 7)]


@lru_cache(maxsize=16384)
def capture_chance(leads: tuple[int, ...], defenders: int, draw_ends_battle: bool = False) -> Fraction:
    """`leads` has, for each attacker in fighting order, by how much its Attack exceeds the Defence."""
    # chances[n] is that of beating n defenders with the attackers reckoned so far, the last one first.
    chances = [Fraction(1)] + [Fraction(0)] * defenders
    for lead in reversed(leads):
        wins = sum(throw + lead > 0 for throw in _THROWS)
        gives_way = 36 - wins - draw_ends_battle * _THROWS.count(-lead)
        for left in range(1, defenders + 1):
            chances[left] = (wins * chances[left - 1] + gives_way * chances[left]) / 36
    return chances[defenders]


def battle_odds(
    *,
    attackers: Annotated[int, "How many Armies attack."],
    defenders: Annotated[int, "How many defend. Unclaimed land defends as 1."],
    attack: Annotated[int, "The sum of the attacker's modifiers."] = 0,
    defence: Annotated[int, "The sum of the defender's modifiers."] = 0,
    draw_ends_battle: Annotated[bool, "Equal totals send all the attackers home."] = False,
) -> dict[str, Fraction]:
    """The chance that an attack captures the Province."""
    for side, count, least in (("attackers", attackers, 1), ("defenders", defenders, 0)):
        if not least <= count <= MOST_ARMIES:
            raise MoothallError(f"There must be from {least} to {MOST_ARMIES} {side}, not {count}.")
    return {"attacker_wins": capture_chance((attack - defence,) * attackers, defenders, draw_ends_battle)}
