"""One house's reading of the position: what each area is worth to it, and how safe.

Every worth in the bot is on one scale, on which a plain land area is 1.
"""

from __future__ import annotations

from functools import cached_property
from random import Random

from moothall.bots.memory import remembered
from moothall.engine import Filter
from moothall.engine.forms import Json
from moothall.games.thrones.bot.forces import Army, Forces, chance
from moothall.games.thrones.bot.points import bounties, holdings
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import BARRELS, LEVELS
from moothall.games.thrones.victory import scores

LAND = 1.0
POINT = 5.0
MUSTERING_POINT = 1.5
BARREL = 1.6
SPARE_BARREL = 0.4
CROWN = 0.8
HOME = 3.0
SEA = 2.0
OWN_SHORE = 1.2
FOREIGN_SHORE = 0.6
# Added to a point of score by the last round; to one that would win the game, that a house about to win
# holds, or that such a house could take.
LATE_POINT = 5.0
WINNING_POINT = 10.0
LEADERS_POINT = 15.0
FATAL_POINT = 30.0
# How near a house is to winning, by the points that it lacks.
BRINK = {0: 1.0, 1: 1.0, 2: 0.75, 3: 0.45, 4: 0.15}

# A house's first power token, and the share of that worth left to each further one.
POWER = 1.9
NEXT_POWER = 0.89
UNIT = 1.0
STRENGTH = 0.8
# The share of a beaten army that is expected to fall.
LOST_IN_DEFEAT = 0.3

# How likely an enemy is to make an attack that it would win, this round and in a round to come.
ATTACK_NOW = 0.7
ATTACK_LATER = 0.35
# The same for an area that would score for the attacker.
COVETED_NOW = 0.9
COVETED_LATER = 0.55
# The share of a prize that is earned by being ready to take it, and by each unit near it.
READINESS = 0.3
NEARNESS = 0.03
STEP_AWAY = 0.55
HORIZON = 2
# What a shared border adds to a rivalry, beside 1 for each point of score.
SHARED_BORDER = 0.3
WHIM = 0.1
# What any betrayal costs a bot that has been told to keep faith.
UNTHINKABLE = 1000.0

AREA_WORTH: Filter[Thrones, float, [Council, str]] = Filter(
    "bot-area-worth", "What it is worth to the council's house to hold an area."
)
POST_WORTH: Filter[Thrones, float, [Council, str, Army]] = Filter(
    "bot-post-worth", "What it is worth to the council's house to have an army in an area."
)
UNIT_WORTH: Filter[Thrones, float, [Council, str]] = Filter(
    "bot-unit-worth", "What a unit of some kind is worth to the council's house."
)
POWER_WORTH: Filter[Thrones, float, [Council]] = Filter(
    "bot-power-worth", "What one more power token is worth to the council's house."
)
SCRUPLES: Filter[Thrones, float, [Council, str, str]] = Filter(
    "bot-scruples", "What it costs the council's house to use some kind of order against another house."
)
DEFEAT_COST: Filter[Thrones, float, [Council]] = Filter(
    "bot-defeat-cost", "What a lost combat costs the council's house, besides its units and the area."
)
RIVALRY: Filter[Thrones, float, [Council, str]] = Filter(
    "bot-rivalry", "How much the council's house fears another, at about 1 for each point of its score."
)
HELD_WHEN_EMPTY: Filter[Thrones, bool, [str, str]] = Filter(
    "bot-held-when-empty", "Whether the bot expects a house to keep an area for nothing when its units leave."
)


class Council:
    """Lives for one decision. `game` is the seat's own masked copy, so advisers may try things on it."""

    def __init__(self, game: Thrones, house: str, random: Random, faithful: bool = False) -> None:
        self.game = game
        self.faithful = faithful
        self.house = house
        self.master = game.master(house)
        self.random = random
        # The answer to the question itself, for the advisers of the fields that modules add to it.
        self.decided: Json = None
        self.later = Forces(game)
        self.now = Forces(game, self.later) if game.state.orders else self.later
        self.rounds_left = game.state.last_round - game.state.round
        self.holdings = holdings(game, house)
        self.bounties = bounties(game, house)

    @remembered
    def of(self, house: str) -> Council:
        """The position through another house's eyes, though with only this seat's knowledge."""
        return self if house == self.house else Council(self.game, house, self.random)

    def whim(self) -> float:
        """A factor near 1, so that close choices do not always fall the same way."""
        return 1 + WHIM * (2 * self.random.random() - 1)

    @remembered
    def friendly(self, house: str | None) -> bool:
        return house is not None and self.game.seat_of(house) == self.game.seat_of(self.house)

    @remembered
    def scruple(self, kind: str, victim: str | None) -> float:
        cost = SCRUPLES.apply(self.game, 0.0, self, kind, victim) if victim else 0.0
        return UNTHINKABLE if self.faithful and cost > 0 else cost

    @cached_property
    def scores(self) -> dict[str, int]:
        return scores(self.game)

    def brink(self, house: str | None) -> float:
        """How near a house is to winning, from 0 to 1."""
        if house not in self.scores:
            return 0.0
        target = self.game.state.score_to_win if self.rounds_left else max(self.scores.values()) + 1
        return BRINK.get(max(target - self.scores[house], 0), 0.0)

    def about_to_win(self, house: str) -> bool:
        return self.brink(house) == 1

    def rivalry(self, house: str) -> float:
        """How much the house is to be feared: by its score first, and then by the borders shared."""
        if self.friendly(house):
            return -1.0
        neighbours, holders = self.game.board.neighbours, self.later.holders
        borders = [area for own in self.game.lands_of(self.master) for area in neighbours[own]]
        shared = SHARED_BORDER * sum(holders.get(area) == house for area in borders)
        return RIVALRY.apply(self.game, float(self.scores.get(house, 0)), self, house) + shared

    @cached_property
    def power_worth(self) -> float:
        if self.rounds_left == 0:
            return 0.0
        return POWER_WORTH.apply(self.game, POWER * NEXT_POWER ** self.game.power(self.house), self)

    def purse_change(self, amount: int) -> float:
        """What it is worth to gain this much power, or to pay it if it is negative."""
        return self.power_worth * (1 - NEXT_POWER**amount) / (1 - NEXT_POWER)

    @cached_property
    def point_worth(self) -> float:
        state = self.game.state
        return POINT + LATE_POINT * state.round / state.last_round + WINNING_POINT * self.brink(self.house)

    @remembered
    def unit_worth(self, kind: str) -> float:
        unit = self.game.unit_types[kind]
        strength = max(self.later.strengths[kind], (unit.against_castles or 0) / 2)
        return UNIT_WORTH.apply(self.game, UNIT + STRENGTH * strength, self, kind)

    @cached_property
    def defeat_cost(self) -> float:
        return DEFEAT_COST.apply(self.game, 0.0, self)

    def lost_in_defeat(self, army: Army) -> float:
        types = self.game.unit_types
        lost = sum([self.unit_worth(kind) * (LOST_IN_DEFEAT if types[kind].retreats else 1) for kind in army])
        return lost + self.defeat_cost if army else lost

    @cached_property
    def barrel_worth(self) -> float:
        return BARREL if BARRELS.total(self.game, self.house).value < len(LEVELS) - 1 else SPARE_BARREL

    @remembered
    def worth(self, area: str) -> float:
        scored = self.point_worth * self.holdings.get(area, 0)
        return AREA_WORTH.apply(self.game, self._usefulness(area) + scored + self._denial(area), self, area)

    def bounty(self, area: str) -> float:
        """What taking an area brings, even if it is lost again."""
        return self.point_worth * self.bounties.get(area, 0)

    def _usefulness(self, name: str) -> float:
        game, area = self.game, self.game.board.areas[name]
        if area.kind == "port":
            return 0.0
        if area.kind == "sea":
            shores = [
                game.controller(land) for land in game.board.lands_by[name] if land in game.board.castles
            ]
            return SEA + sum(OWN_SHORE if owner == self.house else FOREIGN_SHORE for owner in shores)
        worth = LAND
        if self.rounds_left:
            worth += area.castle * MUSTERING_POINT + area.barrels * self.barrel_worth + area.crowns * CROWN
            worth += HOME * (game.state.homes.get(name) == self.house)
        return worth

    def _denial(self, area: str) -> float:
        """What an area is worth because another house's victory may turn on it."""

        def danger(house: str) -> float:
            return self.brink(house) * min(self.now.points(house).get(area, 0), 1)

        owner = self.game.controller(area)
        if owner and not self.friendly(owner):
            return LEADERS_POINT * danger(owner)
        besiegers = [threat.house for threat in self.now.threats(area) if not self.friendly(threat.house)]
        return FATAL_POINT * max(map(danger, besiegers), default=0.0)

    def risk(self, area: str, army: Army, forces: Forces, extra: float = 0) -> float:
        """The chance that the likeliest attacker would take the area from this army, if it tried."""
        house, worst = self._siege(area, forces)
        if worst is None:
            return 0.0
        if not army and area not in forces.guards:
            return 1.0
        return chance(worst - (forces.defence(house, area, army) + extra))

    @remembered
    def _siege(self, area: str, forces: Forces) -> tuple[str, float | None]:
        """Who would defend an area for the seat, and the most that a rival can bring against it."""
        holder = forces.defender(area)
        house = holder if holder and self.friendly(holder) else self.house
        threats = (threat for threat in forces.threats(area) if not self.friendly(threat.house))
        return house, max((t.strength + forces.edge(t.house, house) for t in threats), default=None)

    @remembered
    def coveted(self, area: str) -> bool:
        rivals = (threat.house for threat in self.later.threats(area) if not self.friendly(threat.house))
        return any(area in self.later.points(rival) for rival in rivals)

    def safety(self, area: str, army: Army) -> float:
        """The chance of still holding the area after this round and the next."""
        now, later = (COVETED_NOW, COVETED_LATER) if self.coveted(area) else (ATTACK_NOW, ATTACK_LATER)
        safety = 1 - now * self.risk(area, army, self.now) if self.now.revealed else 1.0
        if self.rounds_left or not self.now.revealed:
            safety *= 1 - later * self.risk(area, army, self.later)
        return safety

    @remembered
    def is_prize(self, area: str) -> bool:
        return not self.friendly(self.game.controller(area)) and area not in self.game.state.blocked

    @remembered
    def prize_worth(self, area: str) -> float:
        return self.worth(area) + self.bounty(area)

    @remembered
    def prizes(self, origin: str) -> list[str]:
        return list(filter(self.is_prize, self.later.reach(self.house, origin)))

    @remembered
    def pull(self, origin: str, marches: int = HORIZON) -> float:
        """The worth of the best prize to be had from an area, less for each further march on the way."""
        board = self.game.board
        # Ships cannot take the shore, but they carry and support those who do.
        shore = filter(self.is_prize, board.lands_by[origin]) if board.areas[origin].kind == "sea" else ()
        pulls = [
            *map(self.prize_worth, self.prizes(origin)),
            *(STEP_AWAY * self.worth(land) for land in shore),
        ]
        if marches:
            pulls += [
                STEP_AWAY * self.pull(area, marches - 1) for area in self.later.reach(self.house, origin)
            ]
        return max(pulls, default=0.0)

    def prospects(self, area: str, army: Army) -> float:
        """What an army here could do in the rounds to come, but for units that could do it from anywhere."""
        later, house = self.later, self.house
        if later.ranging:
            army = tuple(kind for kind in army if kind not in later.ranging)
        if not army or not self.rounds_left:
            return 0.0
        hopes = [
            self.prize_worth(prize) * later.odds(house, later.attack(house, area, army, prize), prize)
            for prize in self.prizes(area)
        ]
        weight = sum(map(self.unit_worth, army))
        return READINESS * max(hopes, default=0.0) + NEARNESS * self.pull(area) * weight

    def _held_when_empty(self, area: str) -> bool:
        state = self.game.state
        if state.control.get(area) != self.house:
            return False
        held = state.power_tokens.get(area, state.homes.get(area)) == self.house
        return HELD_WHEN_EMPTY.apply(self.game, held, self.house, area)

    @remembered
    def station(self, area: str, army: Army) -> float:
        """What it is worth to have this army, and no other, in an area."""
        if not army and not self._held_when_empty(area):
            return 0.0
        safety = self.safety(area, army)
        kept = self.worth(area) * safety - self.lost_in_defeat(army) * (1 - safety)
        return POST_WORTH.apply(self.game, kept + self.prospects(area, army), self, area, army)

    def reinforcing(self, area: str, arriving: Army) -> float:
        """What is gained by adding units to an area that nobody defends against the house."""
        present = self.later.army(area) if self.later.holders.get(area) == self.house else ()
        return self.station(area, tuple(sorted(present + arriving))) - self.station(area, present)
