"""A combat as the encounter tracker shows it."""

from typing import NamedTuple

from moothall.games.knights.characters import Character
from moothall.games.knights.combat import clash, endure, formations, onslaughts, turns
from moothall.games.knights.combat.attacks import manner
from moothall.games.knights.combat.forecast import fate
from moothall.games.knights.pages.sheets import Sheet
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import kept
from moothall.games.knights.standing import wall_of
from moothall.games.knights.state import REFEREE, Blow, Fighter, Rolled

OUT = {"tended": "Tended", "broken": "Morale broken", "fled": "Fled", "surrendered": "Surrendered"}


class Standing(NamedTuple):
    """One fighter. `aimed` words the attacks that have been declared against it."""

    sheet: Sheet
    able: bool
    ready: bool
    open_to_attack: bool
    marks: list[str]
    aimed: list[str]


class Rank(NamedTuple):
    side: str
    name: str
    on_turn: bool
    upper_hand: str
    fighters: list[Standing]


class Stroke(NamedTuple):
    """A blow in the air: each die with its option in Endure's form, and the viewer's Knights who may."""

    target: Character
    dice: list[tuple[str, Rolled, bool]]
    effect: str
    endurers: list[Character]


class Tracker:
    def __init__(self, game: Knights, sheets: dict[str, Sheet], seats: tuple[str, ...]) -> None:
        self._game, self._sheets, self._seats = game, sheets, seats

    @property
    def likely(self) -> list[str]:
        return [who.id for who in turns.likely_fighters(self._game)]

    @property
    def sides(self) -> list[Rank]:
        """In the order of their turns."""
        game, fight = self._game, self._game.fight
        ready = [who.id for who in turns.ready(game, REFEREE)]
        return [
            Rank(
                side,
                name.capitalize(),
                side == fight.side,
                turns.UPPER_HANDS[level] if (level := fight.upper_hand.get(side)) else "",
                [self._standing(who, who.id in ready) for who in game.fighters if who.side == side],
            )
            for side, name in sorted(turns.SIDE_NAMES.items(), key=lambda pair: pair[0] != fight.first)
        ]

    def _standing(self, who: Character, ready: bool) -> Standing:
        game, fight = self._game, self._game.fight
        aimed = [f"{game.cast[a.who].name}{manner(a)}" for a in fight.declared if who.id in a.targets]
        is_open = who.side != fight.side and who.id not in fight.struck
        marks = self._marks(who, fight.fighters[who.id])
        return Standing(self._sheets[who.id], game.able(who), ready, is_open, marks, aimed)

    def _marks(self, who: Character, part: Fighter) -> list[str]:
        game, fight = self._game, self._game.fight
        marks = {
            OUT.get(part.out, ""): part.out,
            "Restricted": part.restricted >= fight.turn,
            "Vulnerable": part.vulnerable >= fight.turn,
            "Upper Hand 1": part.edge,
            "Apart": part.apart,
            "Disarmed": not who.arm and any(item.place == "dropped" for item in who.gear),
            "Shieldwall": wall_of(game, who, "shieldwall"),
            "Spearwall": wall_of(game, who, "spearwall"),
            "Behind the wall": any(who.id in wall.behind for wall in fight.walls),
            "Struck this turn": who.id in fight.struck,
        }
        found = [mark for mark, holds in marks.items() if holds and not who.dead]
        found += [f"Leads {game.cast[part.leads].name}"] if part.leads else []
        for slow in part.slow:
            found.append(" at ".join([f"Slow: {slow.what}", *(aim.name for aim in game.named(slow.targets))]))
        return found

    @property
    def strokes(self) -> list[Stroke]:
        fight = self._game.state.fight
        return [self._stroke(blow) for blow in fight.clash.blows] if fight and fight.clash else []

    def _stroke(self, blow: Blow) -> Stroke:
        game, best = self._game, kept(blow.dice)
        target, damage = game.cast[blow.target], clash.damage_of(game, blow)
        dice = [
            (endure.die_id(game, blow, place), each, each.face == best and not each.endured)
            for place, each in enumerate(blow.dice)
        ]
        effect = f"{damage} damage. {fate(game, target, damage)}."
        effect += " An Onslaught follows." * bool(clash.overwhelming(game, blow))
        return Stroke(
            target, dice, effect, [w for w in clash.endurers(game, blow) if self._sheets[w.id].mine]
        )

    @property
    def onslaught(self) -> tuple[Character, list[Character], dict[str, str]] | None:
        """Its target, who may deliver it, and the effects to choose from."""
        if not (due := onslaughts.open_onslaught(self._game)):
            return None
        target = self._game.cast[due.target]
        return target, self._game.named(due.attackers), onslaughts.effects_on(target)

    @property
    def challenge(self) -> str:
        if not (attack := self._game.state.fight and self._game.fight.challenge):
            return ""
        who, foe = self._game.named([attack.who, attack.targets[0]])
        return f"{who.name} challenges {foe.name}{manner(attack)}"

    @property
    def wavering(self) -> list[str]:
        return [who.name for who in formations.wavering(self._game)]

    @property
    def dying(self) -> list[Character]:
        """Once the combat is over, they are easily forgotten."""
        fallen = (who for who in self._game.living if who.mortal and who.individual and who.side == "company")
        return [] if self._game.state.fight else list(fallen)

    @property
    def spent(self) -> bool:
        """The viewer has nobody left to move."""
        return not any(turns.ready(self._game, seat) for seat in self._seats)
