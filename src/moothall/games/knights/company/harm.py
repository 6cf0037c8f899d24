"""Damage, death, Burdens and Glory: the one door for each."""

from typing import NamedTuple

from moothall.games.knights.characters import Character
from moothall.games.knights.company.cast import release
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.standing import RANKS, TOO_MANY_BURDENS, exposure, rank

hurt = Saying("Hurt", "{who} takes {damage} damage{how}, and has {left}.", "K.harm.1")
felled = Saying("Felled", "{who} is Mortally Wounded.", "K.harm.3", "major")
routed = Saying("Routed", "{who}: routed from the battle.", "K.warband.2", "major")
died = Saying("Died", "{who}{fate}.", "K.harm.4", "major")
burdened = Saying("Burdened", "{who} gains {burden}{exposed}.", "K.burden.7")
ranked = Saying("Ranked", "{who} is now a {rank}, worthy of {honour}.", "K.glory.4", "major")


class Result(NamedTuple):
    guard: int
    vig: int
    mortal: bool
    dead: bool


def result(game: Knights, who: Character, damage: int) -> Result:
    """What the damage would leave, after Armour."""
    bypassed = game.table.exposed_no_guard and exposure(who)
    guarded = 0 if bypassed else min(damage, who.guard.now)
    guard, lost = who.guard.now - guarded, min(damage - guarded, who.vig.now)
    if who.kind == "structure":
        return Result(guard, 0, False, not guard)
    vig = who.vig.now - lost
    return Result(guard, vig, vig > 0 and 2 * lost >= who.vig.now, not vig)


def wound(game: Knights, who: Character, damage: int, how: str = "") -> Character | None:
    """Gives the rider who is thrown by it, and has yet to take the fall."""
    after, rider = result(game, who, damage), game.rider(who)
    who.guard.now, who.vig.now = after.guard, after.vig
    left = f"{after.guard} GD" + ("" if who.kind == "structure" else f" and VIG {after.vig}")
    hurt(game, who=who, damage=damage, how=aside(how), left=left)
    if after.dead:
        kill(game, who)
    elif after.mortal and not who.mortal:
        who.mortal = True
        (routed if who.kind == "warband" else felled)(game, who=who)
    if rider and not who.standing:
        rider.rides = ""
        return rider
    return None


def kill(game: Knights, who: Character, how: str = "") -> None:
    who.dead, who.vig.now = True, 0
    release(game, who)
    fates = {"warband": ": wiped out", "structure": " is destroyed"}
    died(game, who=who, fate=fates.get(who.kind, f" dies {how}" if how else " is dead"))


def add_burden(game: Knights, who: Character, burden: str) -> None:
    who.burdens.append(burden)
    third = len(who.burdens) == TOO_MANY_BURDENS
    burdened(game, who=who, burden=burden, exposed=", and with a third Burden is Exposed" * third)


def set_glory(game: Knights, who: Character, glory: int) -> None:
    before, who.glory = rank(who.glory), max(0, glory)
    if rank(who.glory) != before:
        title, honour = RANKS[rank(who.glory)]
        ranked(game, who=who, rank=title, honour=honour)


def restore(who: Character) -> None:
    """Full recovery, which does nothing for a ship or a structure."""
    if who.kind != "structure":
        for score in (who.vig, who.fin, who.cha, who.guard):
            score.now = score.most
