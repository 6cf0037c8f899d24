"""What every rule is handed as `game`, with the questions about the position that they all ask."""

from typing import Any

from moothall.engine import SEAT_OF, Play, RuleSet
from moothall.engine.dice import Script
from moothall.games.nations.base import base
from moothall.games.nations.effects import Powers
from moothall.games.nations.land import OWN_LAND, REFERENCE, Land, land_of
from moothall.games.nations.lore import lore_of
from moothall.games.nations.options import Options
from moothall.games.nations.tables import CUMULATIVE, IMPROVEMENTS


class Nations(Play):
    def __init__(self, rules: RuleSet, root: Any, key: bytes = b"", script: Script | None = None) -> None:
        super().__init__(rules, root, key, script)
        self.state = base.state(self)
        self.table = self.options(Options)
        self.lore = lore_of(rules)
        self.own_land = rules[OWN_LAND].get("map")
        self.improvements = CUMULATIVE if self.table.cumulative_towns else IMPROVEMENTS

    @property
    def land(self) -> Land:
        return self.own_land or land_of(self.state.layout or REFERENCE)

    @property
    def living(self) -> list[str]:
        return [name for name, nation in self.state.nations.items() if not nation.eliminated]

    @property
    def players(self) -> list[str]:
        """The living Nations that give their own orders."""
        return [name for name in self.living if not self.state.nations[name].npc]

    @property
    def initiative(self) -> list[str]:
        seats = list(self.state.nations)
        first = (max(1, self.state.turn) - 1) % max(1, len(seats))
        return [name for name in seats[first:] + seats[:first] if not self.state.nations[name].eliminated]

    def nation_at(self, seat: str) -> str | None:
        return next((name for name in self.players if self.state.nations[name].banner == seat), None)

    def lands_of(self, nation: str) -> list[str]:
        return [key for key, province in self.state.provinces.items() if province.owner == nation]

    def armies_of(self, nation: str) -> int:
        return sum(
            [province.armies for province in self.state.provinces.values() if province.owner == nation]
        )

    def powers(self, nation: str) -> Powers:
        its = self.state.nations[nation]
        return self.lore.powers(its.government, its.size, its.deity, *its.traits, *its.technologies)

    def is_capital(self, province: str) -> bool:
        """A captured Capital is an ordinary Province."""
        owner = self.state.provinces[province].owner
        return owner is not None and self.state.nations[owner].capital == province

    def is_heathen(self, nation: str, other: str | None) -> bool:
        return other is None or self.state.nations[nation].deity != self.state.nations[other].deity

    def rivals_beside(self, province: str) -> list[str]:
        provinces = self.state.provinces
        owners = (provinces[other].owner for other in self.land.borders[province])
        return [owner for owner in owners if owner and owner != provinces[province].owner]


@base.changes(SEAT_OF, "base")
def seat_of_nation(game: Nations, actor: str) -> str:
    """Until it has founded its Nation, a seat acts for itself."""
    nation = game.state.nations.get(actor)
    return nation.banner if nation else actor
