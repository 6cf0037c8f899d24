"""The standard bot: it grows its Limit, learns what wins battles, and attacks where the odds are good."""

from collections.abc import Iterator
from itertools import combinations
from statistics import mean
from typing import Any

import msgspec

from moothall.bots import Bot, Lookout
from moothall.bots.foresight import Foresight
from moothall.engine import Question
from moothall.engine.forms import Json
from moothall.engine.questions import Amended
from moothall.games.nations import effects, npc, strength
from moothall.games.nations.founding.deployment import deployment
from moothall.games.nations.founding.sheet import Sheet, SheetForm
from moothall.games.nations.lore import DEITY, GOVERNMENT, SIZE, TECHNOLOGY, TRAIT, Lore
from moothall.games.nations.odds import capture_chance
from moothall.games.nations.orders.form import OrdersForm
from moothall.games.nations.orders.legality import Plan, Scope
from moothall.games.nations.play import Nations
from moothall.games.nations.state import Build, Move, Orders
from moothall.games.nations.steps.victory import standing
from moothall.games.nations.tables import (
    ACADEMY,
    CAMP,
    CITY,
    FORT,
    IMPROVEMENTS,
    METROPOLIS,
    SETTLEMENT,
    TEMPLE,
)

# What each effect is worth, in points of Limit. The bot judges any lore by them.
WORTH = {
    effects.ATTACK: 5.0,
    effects.BUILDS: 4.0,
    effects.FORTS: 6.0,
    effects.ZEAL: 4.0,
    effects.SIEGE: 2.0,
    effects.DEFENCE: 2.0,
    effects.CRUSADES: 3.0,
    effects.PROVINCES: 1.6,
    effects.RP: 1.3,
    effects.LIMIT: 1.0,
    effects.BASICS: 1.0,
    IMPROVEMENTS[ACADEMY].needs: 4.0,
    IMPROVEMENTS[CITY].needs: 1.5,
}
LESSER = 0.4
# What +1 on plague rolls is worth besides, for each of its Provinces that is infected.
CURE = 0.5
# The least chance at which it attacks Unclaimed land, and another Nation's Armies.
TO_SETTLE, TO_INVADE = 0.3, 0.6


def _worth(lore: Lore, *keys: str, infected: int = 0) -> float:
    worths = WORTH | {effects.PLAGUE_ROLLS: LESSER + CURE * infected}
    given = (effect for key in keys for effect in lore[key].effects)
    return sum(worths.get(effect.what, LESSER) * effect.amount for effect in given)


def _fortune(game: Nations, seat: str) -> float:
    """Its Territories, Armies and Technologies, against the mean of all the Nations."""
    worths = {game.seat_of(nation): sum(standing(game, nation)) for nation in game.state.nations}
    return worths.get(seat, 0) - mean(worths.values() or [0])


class StandardBot(Bot):
    """Nations has no secrets but sealed orders, and a form holds none of those."""

    def answer(self, question: Question[Any], lookout: Lookout) -> Json:
        form: Any = question.form.fields["answer"] if isinstance(question.form, Amended) else question.form
        if isinstance(form, SheetForm):
            return msgspec.to_builtins(self._sheet(form))
        if isinstance(form, OrdersForm):
            return msgspec.to_builtins(self._orders(form.scope))
        if question.kind is deployment:
            return form.default()
        return Foresight(question, lookout, _fortune, self.random).best(lookout.form(question))

    def _sheet(self, form: SheetForm) -> Sheet:
        lore = form.lore

        def fancy(*keys: str) -> float:
            return _worth(lore, *keys) + self.random.uniform(0, 1.5)

        liked = sorted(lore.of[TRAIT], key=lambda key: fancy(key) - lore[key].cost * 0.8)[-10:]
        legal = (
            (size, *traits)
            for size in lore.of[SIZE]
            for count in range(4)
            for traits in combinations(liked, count)
            if lore.points_left(size, traits) >= 0 and lore.compatible(traits)
        )
        size, *traits = max(legal, key=lambda keys: fancy(*keys), default=(lore.npc_size, *lore.npc_traits))
        sheet = Sheet(max(lore.of[GOVERNMENT], key=fancy), size, max(lore.of[DEITY], key=fancy), traits)
        sheet.technologies = sorted(lore.basics, key=fancy, reverse=True)[
            : lore.basics_due(*form.gifts(sheet))
        ]
        land, claims = form.game.land, form.claims
        theirs = land.steps_from(claims.taken)

        def hinterland(key: str) -> int:
            return sum(steps <= 3 and steps < theirs.get(k, 9) for k, steps in land.steps_from([key]).items())

        sheet.capital = max(claims.capitals_for(form.size_of(sheet)), key=hinterland)
        return sheet

    def _orders(self, scope: Scope) -> Orders:
        crusade = npc.crusade_target(scope)
        moves = list(_attacks(scope, crusade))
        sites = sorted(scope.sites, key=_depths(scope).__getitem__)[: scope.room(bool(crusade))]
        return Orders(crusade, _project(scope), sites, list(_builds(scope)), [*moves, *npc.marches(scope)])


def _depths(scope: Scope) -> dict[str, int]:
    """How far each of its Provinces lies from land that it does not own."""
    land = scope.game.land
    return dict.fromkeys(scope.owned, 0) | land.steps_from(land.around(scope.owned), scope.owned)


def _project(scope: Scope) -> str | None:
    """The first step towards whatever gives most for its price, the price of its prerequisites included."""
    lore, known = scope.game.lore, scope.its.technologies
    if scope.its.project or not scope.projects:
        return None
    roads: dict[str, list[str]] = {}
    for goal in (key for key in lore.of[TECHNOLOGY] if key not in known):
        road = roads[goal] = [goal]
        for key in road:
            road += [need for need in lore[key].needs if need not in known and need not in road]
    infected = sum(scope.game.state.provinces[key].infected for key in scope.owned)

    def value(road: list[str]) -> float:
        return _worth(lore, *road, infected=infected) / sum(lore[key].cost for key in road)

    return next(key for key in max(roads.values(), key=value) if key in scope.projects)


def _builds(scope: Scope) -> Iterator[Build]:
    plan, depths = Plan(scope), _depths(scope)
    cramped = scope.room(False) < 2 * len(scope.sites)
    wishes = (
        [SETTLEMENT, CITY, METROPOLIS, FORT] if cramped else [FORT, ACADEMY, SETTLEMENT, CITY, METROPOLIS]
    )
    camp = next((key for key, kinds in plan.standing.items() if CAMP in kinds), None)
    if camp is None or (depths[camp] > 2 and not cramped):
        wishes.insert(0, CAMP)
    for what in (*wishes, ACADEMY, TEMPLE):
        nearest = min if what in (CAMP, FORT, TEMPLE) else max
        while key := nearest(plan.places_for(what), key=depths.__getitem__, default=None):
            plan.add(what, key)
            yield Build(what, key)
            if what in (CAMP, FORT, ACADEMY):
                break


def _attacks(scope: Scope, calling: str | None) -> Iterator[Move]:
    """Each target, the softest first, gets the fewest Armies that make it likely. The rest then join in."""
    game, free = scope.game, dict(scope.armies)
    provinces, borders = game.state.provinces, game.land.borders
    if scope.its.capital in free and game.rivals_beside(scope.its.capital):
        free[scope.its.capital] -= 1
    fronts = {
        target: {
            key: strength.lead(game, scope.nation, key, target, calling)
            for key in borders[target]
            if key in free
        }
        for target in game.land.around(free)
        if target not in scope.owned
    }
    sent: dict[tuple[str, str], int] = {}

    def softness(target: str) -> tuple[int, bool]:
        need = min(npc.need(scope, key, target, calling) for key in fronts[target])
        return need, not provinces[target].populous

    for target in sorted(fronts, key=softness):
        leads, wanted = fronts[target], TO_INVADE if provinces[target].owner else TO_SETTLE
        host = [key for key in sorted(leads, key=leads.__getitem__, reverse=True) for _ in range(free[key])]
        for size in range(1, len(host) + 1):
            force = tuple(leads[key] for key in host[:size])
            if capture_chance(force, strength.defenders(game, target), game.table.draw_ends_battle) >= wanted:
                for key in host[:size]:
                    free[key] -= 1
                    sent[key, target] = sent.get((key, target), 0) + 1
                break
    for target in dict.fromkeys(target for _, target in reversed(sent)):
        for key in fronts[target]:
            sent[key, target], free[key] = sent.get((key, target), 0) + free[key], 0
    yield from (Move(key, target, armies) for (key, target), armies in sent.items() if armies)
