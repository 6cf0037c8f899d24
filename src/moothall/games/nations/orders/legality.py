"""What a Nation may order, from the position at Orders."""

from collections.abc import Iterable, Iterator

from moothall.engine import Refusal
from moothall.engine.forms import shown
from moothall.games.nations import effects, strength
from moothall.games.nations.play import Nations
from moothall.games.nations.state import Move, Orders
from moothall.games.nations.tables import (
    CAMP,
    FORT,
    IMPROVEMENTS,
    SETTLEMENT,
    SLOTS,
    TOWNS,
    counted,
    town_in,
    with_built,
)

DISMANTLE = {f"dismantle-{kind}": kind for kind in IMPROVEMENTS}
WORKS = (*IMPROVEMENTS, *DISMANTLE)
# A reason to be filled in, and its rule.
Objection = tuple[str, str]


class Scope:
    def __init__(self, game: Nations, nation: str) -> None:
        self.game = game
        self.nation = nation
        self.its = game.state.nations[nation]
        self.powers = game.powers(nation)
        self.owned = {key: its for key, its in game.state.provinces.items() if its.owner == nation}
        self.armies = {key: province.armies for key, province in self.owned.items() if province.armies}
        self.projects = game.lore.open_to(*self.its.technologies)
        self.builds = strength.builds(self.powers, len(self.owned))
        self.works = [kind for kind, its in IMPROVEMENTS.items() if not its.needs or its.needs in self.powers]
        self.heathens = self._heathens()
        self.sites = self._sites()
        self._room: dict[bool, int] = {}

    def _heathens(self) -> list[str]:
        """Those against whom it can call a Crusade."""
        if self.its.crusade or effects.CRUSADES not in self.powers:
            return []
        return [other for other in self.game.living if self.game.is_heathen(self.nation, other)]

    def _sites(self) -> list[str]:
        """A Province for each Army that could be placed: the Capital, the Camp, then Forts."""
        capital, owned = self.its.capital, self.owned
        sites = [capital] if capital in owned else []
        for kind in (CAMP, FORT) if effects.FORTS in self.powers else (CAMP,):
            built = [key for key, province in owned.items() if kind in province.improvements]
            sites += [key for key in built if key == capital or not owned[key].infected]
        return list(dict.fromkeys(sites)) if self.game.table.one_placement_per_province else sites

    def room(self, crusading: bool) -> int:
        """How many more Armies its Limit allows."""
        if crusading not in self._room:
            limit = strength.limit(self.game, self.nation, crusading)
            self._room[crusading] = max(0, limit - sum(self.armies.values()))
        return self._room[crusading]

    def check(self, orders: Orders) -> None:
        if orders.crusade is not None:
            self._check_crusade(orders.crusade)
        if orders.research is not None and orders.research not in self.projects:
            raise self._unready(orders.research)
        self._check_placements(orders)
        plan = Plan(self)
        for build in orders.build:
            plan.check(build.what, build.province)
            plan.add(build.what, build.province)
        self._check_moves(orders.move)

    def check_owned(self, province: str, rule: str) -> None:
        if province not in self.owned:
            problem = "is not yours" if province in self.game.state.provinces else "is not on the map"
            raise Refusal("{province} {problem:raw}.", rule, province=shown(province), problem=problem)

    def _check_crusade(self, target: str) -> None:
        if effects.CRUSADES not in self.powers:
            raise Refusal("You have not learned to call a Crusade.", "N.crusade.1")
        if self.its.crusade:
            raise Refusal(
                "You already lead a Crusade against {other}.", "N.crusade.5", other=self.its.crusade
            )
        if target not in self.game.living:
            raise Refusal("{target} is not a living Nation.", "N.crusade.5", target=shown(target))
        if target not in self.heathens:
            raise Refusal("{target} shares your deity.", "N.crusade.2", target=target)

    def _unready(self, project: str) -> Refusal:
        lore, known = self.game.lore, self.its.technologies
        if project in known:
            return Refusal("You already know {project}.", "N.research.3", project=project)
        if project not in lore.of["technology"]:
            return Refusal("{project} is not a technology.", "N.research.3", project=shown(project))
        needs = [need for need in lore[project].needs if need not in known]
        return Refusal("{project} needs {needs}.", "N.research.3", project=project, needs=needs)

    def _check_placements(self, orders: Orders) -> None:
        for key in orders.place:
            self.check_owned(key, "N.army.4")
            if orders.place.count(key) <= (most := self.sites.count(key)):
                continue
            if most:
                raise Refusal("{key} can place only {most:raw}.", "N.army.5", key=key, most=counted(most))
            if self.owned[key].infected:
                raise Refusal("No Army can be placed in {key}, which has the plague.", "N.plague.2", key=key)
            if FORT in self.owned[key].improvements:
                raise Refusal("You have not learned to place Armies at a Fort.", "N.army.6")
            raise Refusal("{key} is not your Capital, and has no Rally Camp or Fort.", "N.army.4", key=key)
        if orders.place and len(orders.place) > (room := self.room(bool(orders.crusade))):
            raise Refusal("Your Limit leaves room for {room:raw}.", "N.army.7", room=counted(room))

    def _check_moves(self, moves: list[Move]) -> None:
        free, borders = dict(self.armies), self.game.land.borders
        for move in moves:
            key = move.origin
            self.check_owned(key, "N.move.1")
            if move.target not in borders[key]:
                raise Refusal("{key} is not adjacent to {to}.", "N.map.10", key=key, to=shown(move.target))
            if move.armies < 1:
                raise Refusal("A move takes at least 1 Army.", "N.move.1")
            free[key] = free.get(key, 0) - move.armies
            if free[key] < 0:
                reason = "{key} has {there:raw} to move. Each moves once, and not in the Turn it is placed."
                raise Refusal(reason, "N.move.2", key=key, there=counted(self.armies.get(key, 0)))


class Plan:
    """A Nation's Improvements as its builds so far would leave them."""

    def __init__(self, scope: Scope, builds: Iterable[tuple[str, str]] = ()) -> None:
        self.scope = scope
        self.table = scope.game.table
        self.standing = {key: province.improvements for key, province in scope.owned.items()}
        self.left = scope.builds
        self.raised: list[str] = []
        for what, key in builds:
            self.add(what, key)

    def cost(self, what: str) -> int:
        return 0 if self.table.free_upgrades and what in TOWNS and what != SETTLEMENT else 1

    def add(self, what: str, key: str) -> None:
        self.left -= self.cost(what)
        self.standing |= changes(self.standing, what, key)
        if what in TOWNS:
            self.raised.append(key)

    def places_for(self, what: str) -> Iterator[str]:
        if self.cost(what) <= self.left and (what in DISMANTLE or what in self.scope.works):
            yield from (key for key in self.standing if not self._objection(what, key))

    def possible(self) -> list[str]:
        if self.left < 1 and not self.table.free_upgrades:
            return []
        works = [what for what in self.scope.works if next(self.places_for(what), None)]
        built = {kind for standing in self.standing.values() for kind in standing} if self.left > 0 else ()
        return works + [what for what, kind in DISMANTLE.items() if kind in built]

    def check(self, what: str, key: str) -> None:
        if what not in WORKS:
            raise Refusal("{what} cannot be built.", "N.build.2", what=shown(what))
        self.scope.check_owned(key, "N.build.2")
        if what in IMPROVEMENTS and what not in self.scope.works:
            raise Refusal("You lack the technology for any {what}.", "N.research.6", what=what)
        if objection := self._objection(what, key):
            needed = DISMANTLE.get(what) or IMPROVEMENTS[what].replaces
            raise Refusal(*objection, key=key, what=what, needed=needed)
        if self.cost(what) > self.left:
            builds = f"{self.scope.builds} build{'s' * (self.scope.builds != 1)}"
            raise Refusal("You have only {builds:raw} this Turn.", "N.build.1", builds=builds)

    def _objection(self, what: str, key: str) -> Objection | None:
        standing = self.standing[key]
        if what in DISMANTLE:
            return None if DISMANTLE[what] in standing else ("{key} has no {needed}.", "N.build.6")
        if lower := IMPROVEMENTS[what].replaces:
            if lower not in standing:
                return "{key} has no {needed} to upgrade.", "N.build.4"
            if key in self.raised:
                return "The town in {key} cannot rise again this Turn.", "N.build.5"
            return ("{key} has the plague.", "N.plague.4") if self.scope.owned[key].infected else None
        if what in standing:
            return "{key} already has its {what}.", "N.build.3"
        if what == SETTLEMENT and town_in(standing):
            return "{key} already has a town.", "N.build.3"
        if what == CAMP and key == self.scope.its.capital:
            return "The Rally Camp cannot be put in the Capital.", "N.capital.3"
        exempt = self.table.camp_takes_no_slot and (what == CAMP or CAMP in standing)
        return (
            ("{key} has no room for another Improvement.", "N.build.3")
            if len(standing) >= SLOTS + exempt
            else None
        )


def changes(standing: dict[str, list[str]], what: str, key: str) -> dict[str, list[str]]:
    """The Provinces that a build changes, with their Improvements after it."""
    if what in DISMANTLE:
        return {key: [kind for kind in standing[key] if kind != DISMANTLE[what]]}
    camps = [old for old, kinds in standing.items() if CAMP in kinds] if what == CAMP else ()
    return {old: standing[old][1:] for old in camps} | {key: with_built(standing[key], what)}
