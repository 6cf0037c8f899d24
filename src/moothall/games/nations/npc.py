"""The orders of a non-player nation, which follow from the public position alone."""

from collections.abc import Iterator

from moothall.games.nations import strength
from moothall.games.nations.orders.legality import Plan, Scope
from moothall.games.nations.play import Nations
from moothall.games.nations.state import Build, Move, Orders
from moothall.games.nations.tables import ACADEMY, CAMP, CITY, FORT, METROPOLIS, SETTLEMENT, TEMPLE


def npc_orders(game: Nations, nation: str) -> Orders:
    scope = Scope(game, nation)
    project = (
        None if scope.its.project else min(scope.projects, key=lambda p: game.lore[p].cost, default=None)
    )
    target = crusade_target(scope)
    moves = [*_attacks(scope, target), *marches(scope)]
    return Orders(target, project, scope.sites[: scope.room(bool(target))], list(_builds(scope)), moves)


def crusade_target(scope: Scope) -> str | None:
    game = scope.game
    near = {rival for key in scope.owned for rival in game.rivals_beside(key)} if scope.heathens else ()
    foes = [other for other in scope.heathens if other in near]
    return max(foes, key=lambda other: len(game.lands_of(other)), default=None)


def _builds(scope: Scope) -> Iterator[Build]:
    plan = Plan(scope)
    while build := next(_wishes(plan), None):
        plan.add(build.what, build.province)
        yield build


def _wishes(plan: Plan) -> Iterator[Build]:
    """Every legal build, the most wanted first."""
    game, built = plan.scope.game, [kind for kinds in plan.standing.values() for kind in kinds]

    def anywhere(what: str) -> Iterator[Build]:
        return (Build(what, key) for key in plan.places_for(what))

    if CAMP not in built:
        yield from anywhere(CAMP)
    if built.count(ACADEMY) < 1 + len(plan.standing) // 3:
        yield from anywhere(ACADEMY)
    yield from sorted([*anywhere(CITY), *anywhere(METROPOLIS)], key=lambda up: game.land.number[up.province])
    yield from anywhere(SETTLEMENT)
    for what in (FORT, TEMPLE):
        yield from (build for build in anywhere(what) if game.rivals_beside(build.province))


def need(scope: Scope, origin: str, target: str, calling: str | None = None) -> int:
    game = scope.game
    if not (defenders := strength.defenders(game, target)):
        return 0
    shortfall = max(0, -strength.lead(game, scope.nation, origin, target, calling))
    return defenders + shortfall + bool(game.state.provinces[target].owner)


def _attacks(scope: Scope, calling: str | None) -> Iterator[Move]:
    game = scope.game
    for key, armies in scope.armies.items():
        free = armies - (key == scope.its.capital and bool(game.rivals_beside(key)))
        needs = {to: need(scope, key, to, calling) for to in game.land.borders[key] if to not in scope.owned}
        if free and needs and free >= needs[target := min(needs, key=needs.__getitem__)]:
            yield Move(key, target, free)


def marches(scope: Scope) -> Iterator[Move]:
    """From the interior, towards the nearest land that it does not own."""
    land = scope.game.land
    if interior := [key for key in scope.armies if land.borders[key].keys() <= scope.owned.keys()]:
        steps = land.steps_from(land.around(scope.owned), scope.owned)
        for key in interior:
            if key in steps:
                yield Move(key, min(land.borders[key], key=steps.__getitem__), scope.armies[key])
