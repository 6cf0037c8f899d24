"""What every rule is handed as `game`, with the questions about the position that they all ask."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from moothall.engine import Filter, Play, Registry, RuleSet
from moothall.engine.dice import Script
from moothall.games.thrones.base import base
from moothall.games.thrones.board import Board, printed_board
from moothall.games.thrones.pieces import DOMINANCE, IRON_THRONE, ORDERS, UNITS
from moothall.games.thrones.state import Combat, House, Side, Unit

BOARD: Filter[Thrones, Board, []] = Filter(
    "board", "The map. Call `game.redraw()` after changing it in play."
)
STAND_INS: Registry[str] = Registry("stand-ins", "For a track that the game lacks, the one that is meant.")
PLAYERS: Filter[Thrones, list[str], []] = Filter("players", "Of the houses given, those that have a player.")
MASTER: Filter[Thrones, str, []] = Filter("master", "The house whose player decides for a house.")
PILES: Filter[Thrones, House, [str]] = Filter("piles", "Where a house's hand and discards are kept.")
CLAIMANTS: Filter[Thrones, list[str], [str]] = Filter(
    "claimants", "Who may hold a dominance token, best claim first."
)
FAVOURED: Filter[Thrones, list[str], [str]] = Filter(
    "favoured", "The houses that a house's Support backs, unless it says otherwise."
)
LEFT_ALONE: Filter[Thrones, list[str], [str, str]] = Filter(
    "left-alone", "The houses against which a house uses a Raid, or a Support order, only if it says so."
)


class Thrones(Play):
    def __init__(self, rules: RuleSet, root: Any, key: bytes = b"", script: Script | None = None) -> None:
        super().__init__(rules, root, key, script)
        self.state = base.state(self)
        self.unit_types = rules[UNITS]
        self.order_types = rules[ORDERS]

    @cached_property
    def board(self) -> Board:
        return BOARD.apply(self, printed_board(self.state.map))

    def redraw(self) -> None:
        self.__dict__.pop("board", None)

    @property
    def turn_order(self) -> list[str]:
        return list(self.state.tracks.get(IRON_THRONE, self.state.houses))

    @property
    def players(self) -> list[str]:
        return PLAYERS.apply(self, self.turn_order)

    def other_players(self, house: str) -> list[str]:
        return [other for other in self.players if other != house]

    def players_on(self, track: str) -> list[str]:
        """In a game without that track, turn order stands in."""
        players = self.players
        return [house for house in self.state.tracks.get(track, players) if house in players]

    def is_player(self, house: str) -> bool:
        return house in self.state.houses and house in PLAYERS.apply(self, [house])

    def master(self, house: str) -> str:
        return MASTER.apply(self, house)

    def seat_of(self, actor: str) -> str:
        return super().seat_of(self.master(actor))

    def one_family(self, house: str, other: str) -> bool:
        """Whether one seat decides for both."""
        return house == other or self.seat_of(house) == self.seat_of(other)

    def strangers(self, house: str) -> list[str]:
        """The players with which a house can come to terms, since another seat decides for them."""
        return [other for other in self.players if not self.one_family(house, other)]

    def piles(self, house: str) -> House:
        return PILES.apply(self, self.state.houses[house], house)

    def meant(self, track: str) -> str:
        """The track that a rule means when it names this one."""
        return self.rules[STAND_INS].get(track, track)

    def track(self, name: str) -> list[str]:
        return self.state.tracks.get(self.meant(name), [])

    def ahead(self, house: str, other: str, track: str) -> bool:
        order = self.track(track)
        return house in order and other in order and order.index(house) < order.index(other)

    def claimants(self, token: str) -> list[str]:
        track = self.state.tracks.get(self.rules[DOMINANCE].get(token, ""), [])
        return CLAIMANTS.apply(self, PLAYERS.apply(self, list(track)), token)

    def holder(self, token: str) -> str | None:
        return next(iter(self.claimants(token)), None)

    def power(self, house: str) -> int:
        return self.state.houses[house].power

    def units_of(self, house: str, area: str) -> list[Unit]:
        return [unit for unit in self.state.units.get(area, ()) if unit.house == house]

    def standing(self, house: str, area: str) -> list[Unit]:
        return [unit for unit in self.state.units.get(area, ()) if unit.house == house and not unit.routed]

    def is_a(self, unit: Unit, kind: str) -> bool:
        """As card text reads it."""
        return kind in (unit.kind, self.unit_types[unit.kind].like)

    def occupant(self, area: str) -> str | None:
        for unit in self.state.units.get(area, ()):
            if self.unit_types[unit.kind].holds:
                return unit.house
        return None

    def occupied(self, house: str) -> list[str]:
        """The areas that the house's units hold, in the order of the map."""
        present = {area for area, units in self.state.units.items() for unit in units if unit.house == house}
        return [area for area in self.board.areas if area in present and self.occupant(area) == house]

    def controller(self, area: str) -> str | None:
        details = self.board.areas[area]
        return self.occupant(area) if details.kind == "sea" else self.state.control.get(details.land or area)

    def lands_of(self, house: str) -> list[str]:
        return [area for area, owner in self.state.control.items() if owner == house]

    def homes_of(self, house: str) -> list[str]:
        return [area for area, owner in self.state.homes.items() if owner == house]

    def castles_of(self, house: str) -> list[str]:
        return [area for area in self.board.castles if self.state.control.get(area) == house]

    def has_order(self, area: str, kind: str) -> bool:
        order = self.state.orders.get(area)
        return order is not None and kind in self.order_types[order.token].kinds and kind not in order.spent

    def orders_due(self, kind: str) -> dict[str, str]:
        """The house whose order in each area has a turn in this kind's rotation."""
        types = self.order_types
        return {
            area: order.house
            for area, order in self.state.orders.items()
            if (kind in types[order.token].kinds and kind not in order.spent)
            or kind == types[order.token].resolved_with
        }

    def orders_of(self, house: str, kind: str) -> list[str]:
        return [area for area, owner in self.orders_due(kind).items() if owner == house]

    @property
    def combat(self) -> Combat:
        if self.state.combat is None:
            raise LookupError("No combat is being fought.")
        return self.state.combat

    def opponent(self, side: Side) -> Side:
        return self.combat.defender if side.attacking else self.combat.attacker

    def won(self, side: Side) -> bool:
        return self.combat.winner == side.house
