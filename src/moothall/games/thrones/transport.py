"""Where a unit can go in one move, on foot or by ship."""

from collections.abc import Container

from moothall.engine import Filter
from moothall.games.thrones.board import Board
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Garrison

CARRIERS: Filter[Thrones, list[str], [str]] = Filter(
    "carriers", "The seas whose ships carry a house's units."
)
GUARDS: Filter[Thrones, dict[str, Garrison], []] = Filter(
    "guards", "What must be fought for an area even when it holds no unit. Add its term to the strength too."
)


def carrying_seas(game: Thrones, house: str) -> list[str]:
    return CARRIERS.apply(game, seas_held_by(game, (house,)), house)


def lands_by_ship(game: Thrones, house: str, origin: str, avoiding: Container[str] = ()) -> list[str]:
    if not game.board.seas_by[origin]:
        return []
    return _shores(game.board, origin, [sea for sea in carrying_seas(game, house) if sea not in avoiding])


def _shores(board: Board, origin: str, carriers: Container[str]) -> list[str]:
    chain = [sea for sea in board.seas_by[origin] if sea in carriers]
    for sea in chain:
        chain += [other for other in board.seas_by[sea] if other in carriers and other not in chain]
    return [land for sea in chain for land in board.lands_by[sea] if land != origin]


def seas_held_by(game: Thrones, houses: Container[str]) -> list[str]:
    areas = game.board.areas
    return [sea for sea in game.state.units if areas[sea].kind == "sea" and game.occupant(sea) in houses]


def one_move_from(
    game: Thrones, house: str, origin: str, afloat: bool, carriers: Container[str] | None = None
) -> list[str]:
    """Whoever holds them, except that a port must be the house's own. Give `carriers` if they are known."""
    board = game.board
    if afloat:
        areas = board.seas_by[origin] + [p for p in board.ports_by[origin] if game.controller(p) == house]
    elif carriers is None:
        areas = board.lands_by[origin] + lands_by_ship(game, house, origin)
    else:
        areas = board.lands_by[origin] + _shores(board, origin, carriers)
    return [area for area in dict.fromkeys(areas) if area not in game.state.blocked]


def guards(game: Thrones) -> dict[str, Garrison]:
    garrisons = game.state.garrisons
    return GUARDS.apply(game, dict(garrisons)) if game.hooks[GUARDS] else garrisons


def held_by_strangers(game: Thrones, area: str) -> bool:
    """Whether the area's guard belongs to no house, so that there can be no combat with it."""
    guard = guards(game).get(area)
    return guard is not None and guard.house not in game.state.houses


def defended(game: Thrones, area: str, against: str) -> bool:
    """Whether entering the area is an attack (T.march.4)."""
    state = game.state
    if area in state.units and game.occupant(area) not in (None, against):
        return True
    guard = guards(game).get(area)
    return area in state.neutral_forces or (guard is not None and guard.house != against)
