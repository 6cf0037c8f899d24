"""What a march may be: the form that offers its moves and checks them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, product
from typing import Any

from msgspec import field

from moothall.engine import Data, Filter, Refusal
from moothall.engine.forms import (
    Choice,
    Depends,
    Form,
    Group,
    Guided,
    Json,
    ListOf,
    OneOf,
    SomeOf,
    read,
    shown,
    yes_or_no,
)
from moothall.games.thrones.board import PORT_BERTHS
from moothall.games.thrones.combat.neutral import Moves, strength_against_neutral
from moothall.games.thrones.combat.support import supporters
from moothall.games.thrones.pieces import MARCH, SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import UNSUPPLIED, Supply
from moothall.games.thrones.transport import defended, one_move_from

Pledges = Mapping[str, Sequence[str]]

MARCH_REACH: Filter[Thrones, dict[str, list[str]], [str, str]] = Filter(
    "march-reach", "Where each kind of a house's units can march to from an area."
)
MARCH_OBSTACLE: Filter[Thrones, Refusal | None, [str, str, Moves]] = Filter(
    "march-obstacle", "What else forbids a house these moves from an area, whole or as the start of a march."
)
LEFT_TO_HOLD: Filter[Thrones, list[str], []] = Filter(
    "left-to-hold", "Of the kinds of unit that a march leaves in an area, those that will stay there."
)


class Move(Data):
    units: list[str]
    to: str


class March(Data):
    origin: str = field(name="from")
    moves: list[Move] = []
    leave_power: bool = False

    @property
    def by_destination(self) -> dict[str, list[str]]:
        moves: dict[str, list[str]] = {}
        for move in self.moves:
            moves.setdefault(move.to, []).extend(move.units)
        return moves


@cache
def parts_of(kinds: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Every distinct part of a sorted army, the whole first."""
    shares = ([(kind,) * n for n in range(count + 1)] for kind, count in Counter(kinds).items())
    parts = (tuple(chain(*part)) for part in product(*shares))
    return sorted(filter(None, parts), key=lambda part: (-len(part), part))


class Marching(Guided[March]):
    """Each move on offer leaves a legal march, or an attack on a neutral force that more moves make legal.

    `pledges` are the Support orders promised against each neutral force. Until the other houses have been
    asked, all of theirs are counted on.
    """

    def __init__(self, game: Thrones, house: str, pledges: Pledges) -> None:
        self.game = game
        self.house = house
        self.pledges = pledges
        self.origins = game.orders_of(house, MARCH)
        # A draft is looked at again after each pick, and the position stands still meanwhile.
        self._reach: dict[str, dict[str, list[str]]] = {}
        self._groups: dict[tuple[Any, ...], list[tuple[str, ...]]] = {}
        self._defended: dict[str, bool] = {}

    @cached_property
    def supply(self) -> Supply:
        return Supply(self.game, self.house)

    def army(self, origin: str) -> list[str]:
        return sorted([unit.kind for unit in self.game.standing(self.house, origin)])

    def reach(self, origin: str) -> dict[str, list[str]]:
        if origin not in self._reach:
            game = self.game
            afloat = {kind: game.unit_types[kind].afloat for kind in self.army(origin)}
            areas = {way: one_move_from(game, self.house, origin, way) for way in set(afloat.values())}
            reach = {kind: areas[way] for kind, way in afloat.items()}
            self._reach[origin] = MARCH_REACH.apply(game, reach, self.house, origin)
        return self._reach[origin]

    def destinations(
        self, origin: str, moves: Moves, units: Sequence[str], last: bool = True
    ) -> Iterator[str]:
        """Where these units can go, besides the moves already made. Unless `last`, more moves may follow."""
        reach = self.reach(origin)
        areas = reach[units[0]]
        for kind in units:
            if reach[kind] is not areas:
                areas = [area for area in areas if area in reach[kind]]
        for area in areas:
            trial = {**moves, area: [*moves[area], *units] if area in moves else units}
            refusal = self._obstacle(origin, trial)
            if refusal is None or (not last and self._can_finish(origin, trial, refusal)):
                yield area

    def _can_finish(self, origin: str, moves: Moves, refusal: Refusal) -> bool:
        """Other marches can be built from legal parts, but a neutral force cannot be attacked by halves.

        The attack may need the units left over to join a Support order, or to regroup for supply.
        """
        game, reach = self.game, self.reach(origin)
        if moves.keys().isdisjoint(game.state.neutral_forces):
            return False
        left = list((Counter(self.army(origin)) - Counter(chain(*moves.values()))).elements())
        friends = [[area for area in reach[kind] if game.occupant(area) == self.house] for kind in left]
        if refusal.rule == "T.neutral.4" and not any(game.has_order(a, SUPPORT) for a in chain(*friends)):
            return False
        for way in product(*([None, *areas] for areas in friends)):
            more = dict(moves)
            for kind, area in zip(left, way, strict=True):
                if area:
                    more[area] = [*more.get(area, ()), kind]
            if not self._obstacle(origin, more):
                return True
        return False

    def may_leave_power(self, origin: str, moves: Moves) -> bool:
        game, state = self.game, self.game.state
        held = origin in state.power_tokens or state.homes.get(origin) == self.house
        if held or origin not in game.board.lands or game.power(self.house) <= 0:
            return False
        left = [unit.kind for unit in game.units_of(self.house, origin)]
        for kind in chain(*moves.values()):
            if kind in left:
                left.remove(kind)
        return not LEFT_TO_HOLD.apply(game, list(dict.fromkeys(left)))

    def _obstacle(self, origin: str, moves: Moves) -> Refusal | None:
        """What forbids these moves, given that each unit can reach its destination."""
        game, types = self.game, self.game.unit_types
        attack, changes = None, {origin: 0}
        for area, kinds in moves.items():
            if area not in self._defended:
                self._defended[area] = defended(game, area, self.house)
            if self._defended[area]:
                if attack:
                    reason = "A march makes one attack, but both {one} and {other} are defended."
                    return Refusal(reason, "T.march.4", one=attack, other=area)
                attack = area
            elif (
                game.board.areas[area].land and len(kinds) + len(game.state.units.get(area, ())) > PORT_BERTHS
            ):
                return Refusal("{area} holds at most {most} ships.", "T.port.2", area=area, most=PORT_BERTHS)
            count = 0
            for kind in kinds:
                count += types[kind].needs_supply
            changes[area] = count
            changes[origin] -= count
        if moves and not self.supply.fits(changes) and not self._fits_without(attack, changes):
            return self.supply.refusal(changes, "T.march.6")
        if refusal := MARCH_OBSTACLE.apply(game, None, self.house, origin, moves):
            return refusal
        if attack in game.state.neutral_forces:
            return self._too_weak(origin, moves, attack)
        return None

    def _fits_without(self, attack: str | None, changes: dict[str, int]) -> bool:
        if attack is None or not UNSUPPLIED.apply(self.game, False, self.house, attack):
            return False
        return self.supply.fits(changes | {attack: 0})

    def _too_weak(self, origin: str, moves: Moves, area: str) -> Refusal | None:
        game = self.game
        force = game.state.neutral_forces[area]
        pledged = self.pledges[area] if area in self.pledges else list(supporters(game, area, [self.house]))
        strength = strength_against_neutral(game, self.house, origin, moves, area, pledged).value
        if strength >= force:
            return None
        reason = "The neutral force in {area} is {force}, and this march can bring only {strength}."
        return Refusal(reason, "T.neutral.4", area=area, force=force, strength=strength)

    def blank(self) -> Json:
        return {}

    def choices(self, draft: Json) -> Iterator[Choice]:
        if "from" not in draft:
            yield Choice(("from",), self.origins, "area", "March from")
            return
        origin, rows = draft["from"], draft.get("moves", ())
        left, moves = self.army(origin), dict[str, list[str]]()
        for number, row in enumerate(rows):
            if "to" not in row:
                areas = list(self.destinations(origin, moves, row["units"], last=False))
                yield Choice(("moves", number, "to"), areas, "area", "March to")
                return
            moves.setdefault(row["to"], []).extend(row["units"])
            for kind in row["units"]:
                left.remove(kind)
        if left and (groups := [list(group) for group in self._movable(origin, moves, tuple(left))]):
            neutral = not moves.keys().isdisjoint(self.game.state.neutral_forces)
            needed = neutral and self._obstacle(origin, moves) is not None
            path = "moves", len(rows), "units"
            yield Choice(path, groups, "unit-type", "Units", needed, f"area:{origin}", "No march")
        if "leave_power" not in draft and self.may_leave_power(origin, moves):
            yield Choice(("leave_power",), (True, False), label="Leave a power token to keep the area?")

    def _movable(self, origin: str, moves: Moves, left: tuple[str, ...]) -> list[tuple[str, ...]]:
        """The parts of what is left that have somewhere to go."""
        key = (origin, *[(area, *kinds) for area, kinds in moves.items()])
        if key not in self._groups:
            parts = parts_of(left)
            self._groups[key] = [part for part in parts if any(self.destinations(origin, moves, part, False))]
        return self._groups[key]

    def check(self, answer: Json) -> March:
        march = read(answer, March)
        origin, moves = march.origin, march.by_destination
        if origin not in self.origins:
            reason = "{house} has no March order in {area}."
            raise Refusal(reason, "T.march.1", house=self.house, area=shown(origin))
        left = self.army(origin)
        for area, kinds in moves.items():
            if not kinds:
                raise Refusal("The move to {area} names no units.", "T.march.2", area=shown(area))
            for kind in kinds:
                if kind not in left:
                    reason = "{area} has no further {kind} that can march."
                    raise Refusal(reason, "T.march.2", area=origin, kind=shown(kind))
                left.remove(kind)
                if area not in self.reach(origin)[kind]:
                    raise self._out_of_reach(origin, kind, area)
        if refusal := self._obstacle(origin, moves):
            raise refusal
        if march.leave_power and not self.may_leave_power(origin, moves):
            raise Refusal(
                "A power token can be left only from available power, in a land area that the march "
                "empties and that is not already held by a token or as a home.",
                "T.control.3",
            )
        return march

    def _out_of_reach(self, origin: str, kind: str, area: str) -> Refusal:
        game = self.game
        if area in game.state.blocked:
            return Refusal("{area} is out of play.", "T.setup.10", area=area)
        docking = area in game.board.ports_by[origin] and game.unit_types[kind].afloat
        if docking and game.controller(area) != self.house:
            return Refusal("{house} does not own {area}.", "T.port.3", house=self.house, area=area)
        reason = "A {kind} cannot reach {area} from {origin}."
        return Refusal(reason, "T.march.3", kind=kind, area=shown(area), origin=origin)

    def shape(self) -> Form[Any]:
        def moves(origin: str) -> Form[Any]:
            army = self.army(origin)
            areas = list(dict.fromkeys(area for areas in self.reach(origin).values() for area in areas))
            move: dict[str, Form[Any]] = {
                "units": SomeOf(army, 1, len(army), "unit-type"),
                "to": OneOf(areas, "area", "To"),
            }
            return ListOf(Group(move), len(army), "Moves")

        return Group(
            {
                "from": OneOf(self.origins, "area", "From"),
                "moves": Depends("from", {origin: moves(origin) for origin in self.origins}),
                "leave_power": yes_or_no(label="Leave a power token"),
            }
        )
