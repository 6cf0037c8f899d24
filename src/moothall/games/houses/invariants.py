"""What can never be true of a position."""

from collections.abc import Iterator
from itertools import combinations

from moothall.atlas.colours import too_like
from moothall.engine import INVARIANTS
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.steps.pacts import LONGEST_PEACE


@base.on(INVARIANTS)
def impossibilities(game: Houses, faults: list[str]) -> None:
    faults += [*_houses(game), *_holdings(game), *_pacts(game)]


def _houses(game: Houses) -> Iterator[str]:
    state = game.state
    for name, house in state.houses.items():
        if house.eliminated == bool(game.lands_of(name)):
            yield f"{name} must be alive exactly while it holds land."
        if house.prestige < 0 and game.table.prestige_floor:
            yield f"{name} has fallen through the floor under Prestige."
    for one, other in combinations(state.houses.values(), 2):
        if one.seat == other.seat or too_like(one.colour, [other.colour]):
            yield f"The Houses of {one.seat} and {other.seat} share a seat or a colour."
    if state.motions and not state.court_called:
        yield "There are motions, but no Court."
    if state.offers and not state.taking_orders:
        yield "An offer has outlived the orders."


def _holdings(game: Houses) -> Iterator[str]:
    for land, house in game.state.holders.items():
        if land not in game.realm.territories or house not in game.living:
            yield f"{house} cannot hold {land}."
    for title, house in game.state.titles.items():
        may_linger = game.table.titles_lapse_at_court and not game.state.motions
        if house not in game.living or not (may_linger or game.qualifies(house, game.realm.titles[title])):
            yield f"{house} cannot be {title}."


def _pacts(game: Houses) -> Iterator[str]:
    state = game.state
    for kind, pairs in (("Marriage", state.marriages), ("Blood Peace", [p.houses for p in state.peaces])):
        if len(set(map(frozenset, pairs))) < len(pairs):
            yield f"Two Houses have more than one {kind}."
        for pair in pairs:
            if len(set(pair).intersection(game.living)) != 2:
                yield f"A {kind} must join two living Houses, not {pair}."
    for peace in state.peaces:
        if not state.turn < peace.ends <= state.turn + LONGEST_PEACE:
            yield f"In Turn {state.turn} a Blood Peace cannot end at Turn {peace.ends}."
