"""Who can bring what strength where, and the odds of a fight, from what lies open on the table."""

from __future__ import annotations

from functools import cached_property
from math import exp
from typing import NamedTuple

from moothall.bots.memory import remembered
from moothall.engine import Filter
from moothall.games.thrones.bot.points import Points, points
from moothall.games.thrones.combat.strength import fighters, order_bonus
from moothall.games.thrones.hands import likely_hand, printed_strength
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.pieces import BASE_UNITS, BLADE, DEFENSE, FIEFDOMS, MARCH, SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.marching import MARCH_REACH
from moothall.games.thrones.transport import carrying_seas, guards, one_move_from

# What is expected of an area whose order is not known yet.
LIKELY_SUPPORT = 0.45
LIKELY_DEFENSE = 0.5
# Houses tend to play their best cards, so each card down the hand counts this much less.
NEXT_CARD = 0.5
# How many points of strength the cards may swing either way.
DOUBT = 0.65

Army = tuple[str, ...]

LENT: Filter[Thrones, int, []] = Filter(
    "bot-lent", "What the bot expects a Support order to lend, given the strength of its units."
)


class Threat(NamedTuple):
    house: str
    strength: float


def chance(lead: float) -> float:
    """Of winning a combat in which a side expects to lead by this much."""
    return 1 / (1 + exp(-lead / DOUBT))


def unit_strengths(game: Thrones) -> dict[str, int]:
    """What each kind of unit counts just now, since a rule may change what is printed."""
    strengths = {kind: unit.strength for kind, unit in game.unit_types.items()}
    samples = {unit.kind: (area, unit) for area, units in game.state.units.items() for unit in units}
    for area, unit in samples.values():
        for fighter in fighters(game, Side(unit.house, area), [(area, unit)]):
            strengths[unit.kind] = fighter.usual
    return strengths


def _holders(game: Thrones) -> dict[str, str]:
    return {area: house for area in game.state.units if (house := game.occupant(area))}


class Forces:
    """It looks to a round whose orders are still to be placed, or given that `later` one, to this round."""

    def __init__(self, game: Thrones, later: Forces | None = None) -> None:
        self.game = game
        self.revealed = later is not None
        self._later = later
        self.holders: dict[str, str] = later.holders if later else _holders(game)
        self.guards = guards(game)
        self.strengths: dict[str, int] = later.strengths if later else unit_strengths(game)

    @remembered
    def points(self, house: str) -> Points:
        return self._later.points(house) if self._later else points(self.game, house)

    @remembered
    def master(self, house: str) -> str:
        return self.game.master(house)

    @remembered
    def _carriers(self, house: str) -> list[str]:
        return carrying_seas(self.game, house)

    @remembered
    def reach(self, house: str, origin: str) -> list[str]:
        if self._later:
            return self._later.reach(house, origin)
        afloat = origin not in self.game.board.lands
        return one_move_from(self.game, house, origin, afloat, self._carriers(house))

    @remembered
    def army(self, area: str) -> Army:
        units = self.game.state.units.get(area, ())
        fit = (unit for unit in units if not (unit.routed and self.revealed))
        return tuple(sorted(unit.kind for unit in fit if unit.house == self.holders.get(area)))

    @remembered
    def strength(self, army: Army, attacking: str | None = None) -> int:
        types = self.game.unit_types
        if attacking in self.game.board.castles:
            return sum([types[kind].against_castles or self.strengths[kind] for kind in army])
        return sum([self.strengths[kind] for kind in army])

    @remembered
    def lent(self, army: Army, attacking: str | None = None) -> int:
        return LENT.apply(self.game, self.strength(army, attacking)) if army else 0

    def bonus(self, area: str, kind: str) -> int:
        game = self.game
        ordered = self.revealed and game.has_order(area, kind)
        return order_bonus(game, area) if ordered else 0

    def flanks(self, area: str) -> list[str]:
        """The areas from which a combat in this one can be supported."""
        board = self.game.board
        return board.seas_by[area] + (board.lands_by if area in board.lands else board.ports_by)[area]

    @remembered
    def backing(self, house: str, area: str, attacking: bool) -> dict[str, float]:
        """The support that a house can count on in an area, by where it comes from."""
        backing: dict[str, float] = {}
        for flank in self.flanks(area):
            if flank in self.holders and self.master(self.holders[flank]) == self.master(house):
                strength = self.lent(self.army(flank), area if attacking else None)
                if not self.revealed:
                    backing[flank] = LIKELY_SUPPORT * strength
                elif self.game.has_order(flank, SUPPORT):
                    backing[flank] = strength + self.bonus(flank, SUPPORT)
        return backing

    def defender(self, area: str) -> str | None:
        garrison = self.guards.get(area)
        return self.holders.get(area) or (garrison.house if garrison else None)

    def defence(self, house: str, area: str, army: Army) -> float:
        total = self.strength(army) + sum(self.backing(house, area, False).values())
        if garrison := self.guards.get(area):
            total += garrison.strength
        if army:
            total += self.bonus(area, DEFENSE) if self.revealed else LIKELY_DEFENSE
        return total

    def attack(self, house: str, origin: str, army: Army, area: str) -> float:
        """Without the March order's own bonus."""
        backing = self.backing(house, area, True)
        return self.strength(army, area) + sum(backing.values()) - backing.get(origin, 0)

    def odds(self, house: str, strength: float, area: str) -> float:
        """The chance that an attack of this strength takes the area."""
        if force := self.game.state.neutral_forces.get(area):
            # No cards are played, so the only doubt is the support still to be ordered.
            return float(strength >= force) if self.revealed else chance(2 * (strength - force) + 1)
        resistance = self.resistance(house, area)
        return 1.0 if resistance is None else chance(strength - resistance)

    @remembered
    def resistance(self, house: str, area: str) -> float | None:
        """The strength at which an attack would be an even match."""
        defender = self.defender(area)
        if defender is None:
            return None
        if defender not in self.game.state.houses:
            return self.guards[area].strength - self.cards(house)
        return self.defence(defender, area, self.army(area)) - self.edge(house, defender)

    @remembered
    def cards(self, house: str) -> float:
        game = self.game
        hand = sorted((printed_strength(game, card) for card in likely_hand(game, house)), reverse=True)
        weights = [NEXT_CARD**place for place in range(len(hand))]
        card = sum(s * weight for s, weight in zip(hand, weights, strict=True)) / (sum(weights) or 1)
        wielder = ready_holder(game, BLADE) if self.revealed else game.holder(BLADE)
        return card + (wielder == self.master(house))

    @remembered
    def edge(self, house: str, other: str) -> float:
        """What cards, the Blade and the winning of ties are worth to one house against another."""
        return (
            self.cards(house) - self.cards(other) + (0.5 if self.game.ahead(house, other, FIEFDOMS) else -0.5)
        )

    @remembered
    def threats(self, area: str) -> list[Threat]:
        """The armies that can march into an area."""
        return [
            Threat(house, self.attack(house, origin, army, area) + self.bonus(origin, MARCH))
            for house, origin, army in self._approaches.get(area, ())
        ]

    @cached_property
    def _approaches(self) -> dict[str, list[tuple[str, str, Army]]]:
        approaches: dict[str, list[tuple[str, str, Army]]] = {}
        for origin, house in self.holders.items():
            if self.army(origin) and (not self.revealed or self.game.has_order(origin, MARCH)):
                for area, army in self._sorties(house, origin):
                    approaches.setdefault(area, []).append((house, origin, army))
        return approaches

    @cached_property
    def ranging(self) -> set[str]:
        """The kinds of unit that a rule lets march further than others. Only new kinds are looked into."""
        kinds: set[str] = set()
        for origin, house in self.holders.items():
            for kind in set(self.army(origin)).difference(BASE_UNITS, kinds):
                near = self.reach(house, origin)
                if set(MARCH_REACH.apply(self.game, {kind: list(near)}, house, origin)[kind]).difference(
                    near
                ):
                    kinds.add(kind)
        return kinds

    def _sorties(self, house: str, origin: str) -> list[tuple[str, Army]]:
        """Units with a longer reach cannot be everywhere, so they are expected only where they score."""
        army, near = self.army(origin), self.reach(house, origin)
        if self.ranging.isdisjoint(army):
            return [(area, army) for area in near]
        reach = MARCH_REACH.apply(self.game, {kind: list(near) for kind in army}, house, origin)
        return [
            (area, tuple(kind for kind in army if area in reach[kind]))
            for area in dict.fromkeys(area for areas in reach.values() for area in areas)
            if area in near or area in self.points(house)
        ]
