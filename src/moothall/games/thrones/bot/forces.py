"""Who can bring what strength where, and the odds of a fight, from what lies open on the table."""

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

Army = tuple[str, ...]


class Threat(NamedTuple):
    house: str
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
        self.strength = cache(self._strength)
        self.backing = cache(self._backing)
        self.resistance = cache(self._resistance)
        self.cards = cache(self._cards)
        self.edge = cache(self._edge)
        self.threats = cache(self._threats)

    def _reach(self, house: str, origin: str) -> list[str]:
        return one_move_from(self.game, house, origin, afloat=origin not in self.game.board.lands)

    def _army(self, area: str) -> Army:
        units = self.game.state.units.get(area, ())
        fit = (unit for unit in units if not (unit.routed and self.revealed))
        return tuple(sorted(unit.kind for unit in fit if unit.house == self.holders.get(area)))

    def _strength(self, army: Army, attacking: str | None = None) -> int:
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

    def _backing(self, house: str, area: str, attacking: bool) -> dict[str, float]:
        """The support that a house can count on in an area, by where it comes from."""
        backing: dict[str, float] = {}
        for flank in self.flanks(area):
            if self.holders.get(flank) == house:
                strength = self.strength(self.army(flank), area if attacking else None)
                if not self.revealed:
                    backing[flank] = LIKELY_SUPPORT * strength
                elif self.game.has_order(flank, SUPPORT):
                    backing[flank] = strength + self.bonus(flank, SUPPORT)
        return backing

    def defender(self, area: str) -> str | None:
        garrison = self.game.state.garrisons.get(area)
        return self.holders.get(area) or (garrison.house if garrison else None)

    def defence(self, house: str, area: str, army: Army) -> float:
        total = self.strength(army) + sum(self.backing(house, area, False).values())
        if garrison := self.game.state.garrisons.get(area):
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

    def _resistance(self, house: str, area: str) -> float | None:
        """The strength at which an attack would be an even match."""
        defender = self.defender(area)
        if defender is None:
            return None
        return self.defence(defender, area, self.army(area)) - self.edge(house, defender)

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

    def _threats(self, area: str) -> list[Threat]:
        """The armies that can march into an area."""
        return [
            Threat(house, self.attack(house, origin, self.army(origin), area) + self.bonus(origin, MARCH))
            for house, origin in self._approaches.get(area, ())
        ]

    @cached_property
    def _approaches(self) -> dict[str, list[tuple[str, str]]]:
        approaches: dict[str, list[tuple[str, str]]] = {}
        for origin, house in self.holders.items():
            if self.army(origin) and (not self.revealed or self.game.has_order(origin, MARCH)):
                for area in self.reach(house, origin):
                    approaches.setdefault(area, []).append((house, origin))
        return approaches
