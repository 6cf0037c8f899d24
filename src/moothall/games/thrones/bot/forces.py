"""Who can bring what strength where, and the odds of a fight, from what lies open on the table."""

from collections.abc import Iterable
from functools import cache, cached_property
from math import exp
from typing import NamedTuple

from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.pieces import BLADE, DEFENSE, FIEFDOMS, MARCH, SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.transport import one_move_from

# What is expected of an area whose order is not known yet.
LIKELY_SUPPORT = 0.45
LIKELY_DEFENSE = 0.5
# Houses tend to play their best cards, so each card down the hand counts this much less.
NEXT_CARD = 0.5
# How many points of strength the cards may swing either way.
DOUBT = 0.65
# Leads that leave nothing to the cards: none are played against a neutral force.
CERTAIN = 10.0
NEUTRAL_CERTAINTY = 2.0

Army = tuple[str, ...]


class Threat(NamedTuple):
    house: str
    origin: str
    strength: float


def chance(lead: float) -> float:
    """Of winning a combat in which a side expects to lead by this much."""
    return 1 / (1 + exp(-lead / DOUBT))


class Forces:
    """With `revealed` false, it looks to a round whose orders are still to be placed."""

    def __init__(self, game: Thrones, revealed: bool) -> None:
        self.game = game
        self.revealed = revealed
        self.holders = {area: house for area in game.state.units if (house := game.occupant(area))}
        self.reach = cache(self._reach)
        self.army = cache(self._army)
        self.edge = cache(self._edge)
        self.cards = cache(self._cards)

    def _reach(self, house: str, origin: str) -> list[str]:
        return one_move_from(self.game, house, origin, afloat=origin not in self.game.board.lands)

    def _army(self, area: str) -> Army:
        units = self.game.state.units.get(area, ())
        fit = (unit for unit in units if not (unit.routed and self.revealed))
        return tuple(sorted(unit.kind for unit in fit if unit.house == self.holders.get(area)))

    def strength(self, army: Iterable[str], attacking: str | None = None) -> int:
        types = self.game.unit_types
        if attacking in self.game.board.castles:
            return sum([types[kind].against_castles or types[kind].strength for kind in army])
        return sum([types[kind].strength for kind in army])

    def bonus(self, area: str, kind: str) -> int:
        game = self.game
        ordered = self.revealed and game.has_order(area, kind)
        return game.order_types[game.state.orders[area].token].bonus if ordered else 0

    def flanks(self, area: str) -> list[str]:
        """The areas from which a combat in this one can be supported."""
        board = self.game.board
        return board.seas_by[area] + (board.lands_by if area in board.lands else board.ports_by)[area]

    def support(self, house: str, area: str, marching_from: str | None = None) -> float:
        total = 0.0
        for flank in self.flanks(area):
            if self.holders.get(flank) == house and flank != marching_from:
                strength = self.strength(self.army(flank), area if marching_from else None)
                if not self.revealed:
                    total += LIKELY_SUPPORT * strength
                elif self.game.has_order(flank, SUPPORT):
                    total += strength + self.bonus(flank, SUPPORT)
        return total

    def defender(self, area: str) -> str | None:
        garrison = self.game.state.garrisons.get(area)
        return self.holders.get(area) or (garrison.house if garrison else None)

    def defence(self, house: str, area: str, army: Army) -> float:
        garrison = self.game.state.garrisons.get(area)
        total = self.strength(army) + self.support(house, area) + (garrison.strength if garrison else 0)
        if army:
            total += self.bonus(area, DEFENSE) if self.revealed else LIKELY_DEFENSE
        return total

    def attack(self, house: str, origin: str, army: Army, area: str) -> float:
        """Without the March order's own bonus."""
        return self.strength(army, area) + self.support(house, area, origin)

    def lead(self, house: str, strength: float, area: str) -> float:
        """By how much an attack of this strength is expected to beat whoever defends the area."""
        if area in self.game.state.neutral_forces:
            spare = strength - self.game.state.neutral_forces[area]
            if self.revealed:
                return CERTAIN if spare >= 0 else -CERTAIN
            return NEUTRAL_CERTAINTY * (spare + 0.5)
        defender = self.defender(area)
        if defender is None:
            return CERTAIN
        return strength - self.defence(defender, area, self.army(area)) + self.edge(house, defender)

    def _cards(self, house: str) -> float:
        game = self.game
        hand = sorted((printed_strength(game, card) for card in game.state.houses[house].hand), reverse=True)
        weights = [NEXT_CARD**place for place in range(len(hand))]
        card = sum(s * weight for s, weight in zip(hand, weights, strict=True)) / (sum(weights) or 1)
        wielder = ready_holder(game, BLADE) if self.revealed else game.holder(BLADE)
        return card + (wielder == house)

    def _edge(self, house: str, other: str) -> float:
        """What cards, the Blade and the winning of ties are worth to one house against another."""
        return (
            self.cards(house) - self.cards(other) + (0.5 if self.game.ahead(house, other, FIEFDOMS) else -0.5)
        )

    @cached_property
    def threats(self) -> dict[str, list[Threat]]:
        """For each area, the armies that can march into it."""
        threats: dict[str, list[Threat]] = {}
        for origin, house in self.holders.items():
            army = self.army(origin)
            if army and (not self.revealed or self.game.has_order(origin, MARCH)):
                for area in self.reach(house, origin):
                    if self.holders.get(area) != house:
                        strength = self.attack(house, origin, army, area) + self.bonus(origin, MARCH)
                        threats.setdefault(area, []).append(Threat(house, origin, strength))
        return threats
