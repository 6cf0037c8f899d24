"""Marches: every way to split an army is priced by where it leaves the units."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from moothall.engine import Refusal
from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import advises
from moothall.games.thrones.bot.council import SCRUPLES, Council
from moothall.games.thrones.bot.forces import Army
from moothall.games.thrones.pieces import MARCH
from moothall.games.thrones.steps.march import march
from moothall.games.thrones.steps.marching import LEFT_TO_HOLD, Marching, parts_of
from moothall.games.thrones.transport import defended

# The share of an area's worth that is added for taking it from a rival, and from one about to win.
SPITE = 0.6
ENVY = 0.6
ROUTING_A_UNIT = 0.5
HOUSE_CARD = 0.3
LEAST_CHANCE = 0.3
# The worth of an attack at longer odds: less than that of staying put.
RASH = -1.0
# What each move must gain to be worth making.
FOOTSORE = 0.15
# How many peaceful destinations are weighed, and how many beside an attack.
DESTINATIONS = 5
DETOURS = 2
# Only units that need no supply make a larger one, and there are too many ways to split it.
LARGEST_ARMY = 4
# Attacks are weighed that would be sound with this much more from orders.
HOPED_FOR = 1


class Attack(NamedTuple):
    """`strength` leaves out the March order, and `stake` is what a win is worth over a defeat."""

    area: str
    strength: float
    stake: float


class Plan(NamedTuple):
    """`gain` is what the march brings even if its attack fails."""

    origin: str
    moves: dict[str, Army]
    gain: float
    attack: Attack | None = None
    leave_power: bool = False

    def worth(self, council: Council, bonus: float) -> float:
        if self.attack is None:
            return self.gain
        odds = council.now.odds(council.house, self.attack.strength + bonus, self.attack.area)
        return self.gain + odds * self.attack.stake if odds >= LEAST_CHANCE else RASH

    def answer(self) -> Json:
        moves = [{"units": list(army), "to": area} for area, army in self.moves.items()]
        return {"from": self.origin, "moves": moves, "leave_power": self.leave_power}


@cache
def splits(army: Army) -> list[tuple[Army, Army]]:
    """Each distinct part of an army, with the rest. A host moves as one, but for a unit sent off or left."""
    parts = sorted(parts_of(army), key=len)
    if len(army) > LARGEST_ARMY:
        parts = [part for part in parts if len(part) == 1 or len(part) >= len(army) - 1]
    return [(part, tuple((Counter(army) - Counter(part)).elements())) for part in parts]


class Campaign:
    """The marches open to the army in one area."""

    def __init__(self, council: Council, origin: str) -> None:
        self.council = council
        self.origin = origin
        self.army = council.now.army(origin)
        rules = Marching(council.game, council.house, {})
        self.reach, self.supply = rules.reach(origin), rules.supply
        self.arriving = cache(self._arriving)
        self.leaving = cache(self._leaving)

    def plans(self) -> list[Plan]:
        council, game = self.council, self.council.game
        reach = dict.fromkeys(area for areas in self.reach.values() for area in areas)
        held = [area for area in reach if defended(game, area, council.house)]
        free = sorted((area for area in reach if area not in held), key=self._appeal, reverse=True)
        host = len(self.army) > LARGEST_ARMY
        spreads = self._spreads(self.army, self._shortlist(free, DETOURS if host else DESTINATIONS))
        plans = [self._peaceful(moves, rest) for moves, rest in spreads]
        detours = self._shortlist(free, DETOURS)
        for area in filter(council.is_prize, held):
            for attackers, others in self._parties(self.army, area):
                strength = council.now.attack(council.house, self.origin, attackers, area)
                if council.now.odds(council.house, strength + HOPED_FOR, area) >= LEAST_CHANCE:
                    spreads = self._spreads(others, detours)
                    plans += [self._warlike(area, attackers, strength, *spread) for spread in spreads]
        return [plan for plan in plans if self._supplied(plan)]

    def _shortlist(self, areas: list[str], count: int) -> list[str]:
        """The first few that each kind of unit can reach."""
        firsts = ([area for area in areas if area in reach][:count] for reach in self.reach.values())
        return list(dict.fromkeys(area for first in firsts for area in first))

    def _parties(self, army: Army, area: str) -> list[tuple[Army, Army]]:
        """Each part of an army that can reach an area, with the rest."""
        barred = {kind for kind, reach in self.reach.items() if area not in reach}
        return [split for split in splits(army) if barred.isdisjoint(split[0])] if barred else splits(army)

    def _appeal(self, area: str) -> float:
        return max(self.arriving(area, self.army), self.arriving(area, self.army[:1]))

    def _spreads(self, army: Army, areas: list[str]) -> Iterator[tuple[dict[str, Army], Army]]:
        """Each way to send parts of the army to the areas, with who stays."""
        yield {}, army
        for place, area in enumerate(areas):
            for part, others in self._parties(army, area):
                for moves, rest in self._spreads(others, areas[place + 1 :]):
                    yield {area: part, **moves}, rest

    def _supplied(self, plan: Plan) -> bool:
        types = self.council.game.unit_types
        changes = {area: sum(types[kind].needs_supply for kind in army) for area, army in plan.moves.items()}
        return self.supply.fits({**changes, self.origin: -sum(changes.values())})

    def _arriving(self, area: str, army: Army) -> float:
        council = self.council
        gain = council.reinforcing(area, army) + council.bounty(area) - FOOTSORE
        owner = council.game.controller(area)
        if owner and owner != council.house:
            spite = -1 if council.friendly(owner) else SPITE + ENVY * council.brink(owner)
            gain += council.worth(area) * spite
        return gain

    def _leaving(self, rest: Army) -> tuple[float, bool]:
        """What is lost by leaving only these behind, and whether a power token should stay."""
        council, game, origin = self.council, self.council.game, self.origin
        before = council.station(origin, self.army)
        staying = tuple(LEFT_TO_HOLD.apply(game, list(rest)))
        before += sum(map(council.unit_worth, rest)) - sum(map(council.unit_worth, staying))
        after = council.station(origin, staying)
        emptied = not staying and len(self.army) == len(game.units_of(council.house, origin))
        if emptied and not after and origin in game.board.lands and game.power(council.house):
            kept = council.worth(origin) * council.safety(origin, ()) - council.power_worth
            if kept > 0:
                return kept - before, True
        return after - before, False

    def _scruples(self, areas: Iterable[str]) -> float:
        council = self.council
        if not council.game.hooks[SCRUPLES]:
            return 0.0
        return sum(
            council.scruple(MARCH, owner) for owner in dict.fromkeys(map(council.game.controller, areas))
        )

    def _peaceful(self, moves: dict[str, Army], rest: Army) -> Plan:
        loss, token = self.leaving(rest)
        gain = loss + sum([self.arriving(area, army) for area, army in moves.items()])
        return Plan(self.origin, moves, gain - self._scruples(moves), leave_power=token)

    def _warlike(self, area: str, army: Army, strength: float, moves: dict[str, Army], rest: Army) -> Plan:
        council = self.council
        plan = self._peaceful(moves, rest)
        victory = self.arriving(area, army) + ROUTING_A_UNIT * len(council.later.army(area))
        # Beaten attackers come home, though routed and so of little use until next round.
        defeat = (self.leaving(tuple(sorted(rest + army)))[0] - self.leaving(rest)[0]) / 2
        defeat -= council.lost_in_defeat(army)
        scruples = self._scruples([*moves, area]) - self._scruples(moves)
        return plan._replace(
            moves={**moves, area: army},
            gain=plan.gain + defeat - HOUSE_CARD - scruples,
            attack=Attack(area, strength, victory - defeat),
        )


@advises(march)
def best_march(council: Council, form: Form[Any], *_: object) -> Json:
    priced = [
        (plan.worth(council, council.now.bonus(origin, MARCH)) * council.whim(), plan)
        for origin in council.game.orders_of(council.house, MARCH)
        for plan in Campaign(council, origin).plans()
    ]
    for _worth, plan in sorted(priced, key=lambda pair: -pair[0]):
        try:
            form.check(plan.answer())
        except Refusal:
            continue
        return plan.answer()
    return form.default()
