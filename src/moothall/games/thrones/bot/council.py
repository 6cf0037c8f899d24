"""One house's reading of the position: what each area is worth to it, and how safe.

Every worth in the bot is on one scale, on which a plain land area is 1.
"""

from functools import cache, cached_property
from random import Random

from moothall.games.thrones.bot.forces import Army, Forces, chance
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import BARRELS, LEVELS
from moothall.games.thrones.victory import scores

LAND = 1.0
CASTLE = 5.0
MUSTERING_POINT = 1.5
BARREL = 1.6
SPARE_BARREL = 0.4
CROWN = 0.8
SEA = 1.5
OWN_SHORE = 1.0
FOREIGN_SHORE = 0.6
# Added to a castle by the last round, and to one that would win or lose the game.
LATE_CASTLE = 5.0
DECIDING_CASTLE = 15.0

POWER = 0.9
SPARE_POWER = 0.3
FULL_COFFERS = 10
UNIT = 1.0
STRENGTH = 0.8

# How likely an enemy is to make an attack that it would win, this round and in a round to come.
ATTACK_NOW = 0.7
ATTACK_LATER = 0.35
# The share of a prize that is earned by being ready to take it, and by each point of strength near it.
READINESS = 0.3
NEARNESS = 0.04
STEP_AWAY = 0.55
WHIM = 0.1


class Council:
    """Lives for one decision. `game` is the seat's own masked copy, so advisers may try things on it."""

    def __init__(self, game: Thrones, house: str, random: Random) -> None:
        self.game = game
        self.house = house
        self.random = random
        self.later = Forces(game, revealed=False)
        self.now = Forces(game, revealed=True) if game.state.orders else self.later
        self.rounds_left = game.state.last_round - game.state.round
        self.worth = cache(self._worth)
        self.station = cache(self._station)
        self.friendly = cache(self._friendly)

    def whim(self) -> float:
        """A factor near 1, so that close choices do not always fall the same way."""
        return 1 + WHIM * (2 * self.random.random() - 1)

    def _friendly(self, house: str | None) -> bool:
        return house is not None and self.game.seat_of(house) == self.game.seat_of(self.house)

    @cached_property
    def scores(self) -> dict[str, int]:
        return scores(self.game)

    def about_to_win(self, house: str | None) -> bool:
        if house not in self.scores:
            return False
        score = self.scores[house]
        leads_at_the_end = self.rounds_left == 0 and score == max(self.scores.values())
        return leads_at_the_end or score >= self.game.state.score_to_win - 1

    def rivalry(self, house: str) -> float:
        """How much the house is to be feared: by its score first, and then by the borders shared."""
        if self.friendly(house):
            return -1.0
        neighbours, holders = self.game.board.neighbours, self.later.holders
        borders = [area for own in self.game.lands_of(self.house) for area in neighbours[own]]
        return self.scores.get(house, 0) + 0.3 * sum(holders.get(area) == house for area in borders)

    @cached_property
    def power_worth(self) -> float:
        if self.rounds_left == 0:
            return 0.0
        return POWER if self.game.power(self.house) < FULL_COFFERS else SPARE_POWER

    def unit_worth(self, kind: str) -> float:
        unit = self.game.unit_types[kind]
        return UNIT + STRENGTH * max(unit.strength, (unit.against_castles or 0) / 2)

    @cached_property
    def _barrel_worth(self) -> float:
        return BARREL if BARRELS.total(self.game, self.house).value < len(LEVELS) - 1 else SPARE_BARREL

    def _worth(self, name: str) -> float:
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
            worth += area.castle * MUSTERING_POINT + area.barrels * self._barrel_worth + area.crowns * CROWN
        if area.castle:
            worth += CASTLE + LATE_CASTLE * game.state.round / game.state.last_round
            if self.about_to_win(self.house) or self.about_to_win(game.controller(name)):
                worth += DECIDING_CASTLE
        return worth

    def risk(self, area: str, army: Army, forces: Forces, extra: float = 0) -> float:
        """The chance that the likeliest attacker would take the area from this army, if it tried."""
        threats = [threat for threat in forces.threats.get(area, ()) if not self.friendly(threat.house)]
        if not threats:
            return 0.0
        if not army and area not in self.game.state.garrisons:
            return 1.0
        defence = forces.defence(self.house, area, army) + extra
        return chance(max(t.strength + forces.edge(t.house, self.house) for t in threats) - defence)

    def safety(self, area: str, army: Army) -> float:
        """The chance of still holding the area after this round and the next."""
        safety = 1 - ATTACK_NOW * self.risk(area, army, self.now) if self.now.revealed else 1.0
        if self.rounds_left or not self.now.revealed:
            safety *= 1 - ATTACK_LATER * self.risk(area, army, self.later)
        return safety

    def is_prize(self, area: str) -> bool:
        return not self.friendly(self.game.controller(area)) and area not in self.game.state.blocked

    @cached_property
    def pull(self) -> dict[str, float]:
        """For each area, the worth of the best prize to be had from it, less for each march on the way."""
        board = self.game.board
        pull = {area: self.worth(area) if self.is_prize(area) else 0.0 for area in board.areas}
        for _ in range(3):
            pull = {
                area: max([own, *(STEP_AWAY * pull[other] for other in self.later.reach(self.house, area))])
                for area, own in pull.items()
            }
        return pull

    def prospects(self, area: str, army: Army) -> float:
        """What an army here could do in the rounds to come."""
        if not army or not self.rounds_left:
            return 0.0
        later, house = self.later, self.house
        reach = later.reach(house, area)
        best = max(
            (
                self.worth(prize) * chance(later.lead(house, later.attack(house, area, army, prize), prize))
                for prize in reach
                if self.is_prize(prize)
            ),
            default=0.0,
        )
        pull = max((self.pull[other] for other in reach), default=0.0)
        return READINESS * best + NEARNESS * pull * sum(map(self.unit_worth, army)) / 2

    def _station(self, area: str, army: Army) -> float:
        """What it is worth to have this army, and no other, in an area."""
        state = self.game.state
        if not army and state.power_tokens.get(area, state.homes.get(area)) != self.house:
            return 0.0
        return self.worth(area) * self.safety(area, army) + self.prospects(area, army)

    def reinforcing(self, area: str, arriving: Army) -> float:
        """What is gained by adding units to an area that nobody defends against the house."""
        present = self.later.army(area) if self.later.holders.get(area) == self.house else ()
        return self.station(area, tuple(sorted(present + arriving))) - self.station(area, present)
