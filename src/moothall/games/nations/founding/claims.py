"""Who sits at the table, and which land is left for the next Nation to start in."""

import re
from collections.abc import Sequence

from moothall.atlas.heraldry import BANNERS
from moothall.engine import SEATS, BadSetup
from moothall.engine.scene import Faction
from moothall.games.nations.base import base
from moothall.games.nations.play import Nations
from moothall.post.text import slug

FEWEST_NATIONS, USUAL_NATIONS, MOST_NATIONS = 2, 6, 8
# On a small map, non-player nations are added only while each Nation has this many Provinces to grow into.
ELBOW_ROOM = 5


def npc_banners(game: Nations) -> list[str]:
    players, count = game.rules.setup.players, game.table.npc_count
    if count is None:
        count = max(
            0, max(FEWEST_NATIONS, min(USUAL_NATIONS, len(game.land.terrain) // ELBOW_ROOM)) - players
        )
    return list(BANNERS)[players : players + count]


def is_generated(game: Nations) -> bool:
    return not game.own_land and game.rules.setup.scenario != "reference"


def _asked_for(game: Nations) -> list[str]:
    names = (slug(name) for name in re.split("[,;]", game.table.npc_capitals))
    return [key if key in game.land.terrain else key.removeprefix("province-") for key in names if key]


def kept_capitals(game: Nations) -> dict[str, str]:
    """The host's choices, by banner. One that a drawn map puts beside an earlier one is passed over."""
    kept: dict[str, str] = {}
    for banner, key in zip(npc_banners(game), _asked_for(game), strict=False):
        if key not in [*kept.values(), *game.land.around(kept.values())]:
            kept[banner] = key
    return kept


@base.changes(SEATS, "base")
def banners(game: Nations, _: list[Faction]) -> list[Faction]:
    players, npcs, room = game.rules.setup.players, len(npc_banners(game)), len(game.land.terrain)
    if not FEWEST_NATIONS <= (nations := players + (game.table.npc_count or npcs)) <= MOST_NATIONS:
        raise BadSetup(f"Players and non-player nations must number 2 to 8 together, not {nations}.")
    if nations > room:
        raise BadSetup(f"A map of {room} Provinces has no room for {nations} Nations.")
    for key in (asked := _asked_for(game)):
        if key not in game.land.terrain:
            raise BadSetup(f'"{key[:40]}", among the non-player Capitals, is not on the map.')
    if len(asked) > npcs:
        raise BadSetup(f"There are more non-player Capitals ({len(asked)}) than non-player nations ({npcs}).")
    if not is_generated(game) and len(kept_capitals(game)) < len(asked):
        raise BadSetup("The non-player Capitals must differ, and no two may be adjacent.")
    return list(BANNERS.values())[:players]


class Claims:
    """`reach` gives, for each legal Capital, how large a group it allows."""

    def __init__(self, game: Nations, banner: str) -> None:
        self.land = land = game.land
        founded = [nation.banner for nation in game.state.nations.values()]
        kept = {npc: key for npc, key in kept_capitals(game).items() if npc not in founded}
        self.kept = kept.pop(banner, None)
        self.taken = [*(nation.capital for nation in game.state.nations.values()), *kept.values()]
        self.free = [k for k, its in game.state.provinces.items() if not its.owner and k not in self.taken]
        crowded = land.around(self.taken)
        self.capitals = [key for key in self.free if key not in crowded]
        if not self.capitals and not is_generated(game):
            self.capitals = self.free
        later = game.rules.setup.players + len(npc_banners(game)) - len(founded) - len(kept) - 1
        self.reach: dict[str, int] = {}
        for key in self.capitals:
            if key not in self.reach:
                tract = land.steps_from([key], set(self.free))
                self.reach |= dict.fromkeys(tract, max(1, min(len(tract), len(self.free) - later)))

    def largest(self, size: int) -> int:
        return max(1, min(size, max(self.reach[key] for key in self.capitals)))

    def capitals_for(self, size: int) -> list[str]:
        largest = self.largest(size)
        return [key for key in self.capitals if self.reach[key] >= largest]

    def beside(self, group: Sequence[str]) -> list[str]:
        return [key for key in self.land.around(group) if key in self.free]

    def remotest(self, size: int) -> str:
        """Where a non-player nation puts its Capital."""
        if self.kept in self.capitals:
            return self.kept
        steps = self.land.steps_from(self.taken)
        return max(self.capitals_for(size), key=lambda key: steps.get(key, 0))

    def filled_out(self, group: Sequence[str], size: int) -> list[str]:
        group = list(group)
        while len(group) < min(size, self.reach[group[0]]):
            group.append(self.beside(group)[0])
        return group
