"""What alliances and unions share: their ships, and the reward for holding the Wall."""

from moothall.engine import Refusal
from moothall.games.thrones.combat.neutral import Moves
from moothall.games.thrones.common.treaties.hostility import of_march
from moothall.games.thrones.modules.diplomacy_module.breaches import breached_by
from moothall.games.thrones.modules.diplomacy_module.module import ALLIANCE, module, partners_of
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.marching import MARCH_OBSTACLE, MARCH_REACH
from moothall.games.thrones.transport import CARRIERS, lands_by_ship, seas_held_by
from moothall.games.thrones.wildlings import REWARDED

allied = module.rule(
    "allied", when=lambda game: any(each.level >= ALLIANCE for each in module.state(game).relations)
)


@allied.changes(CARRIERS)
def partners_ships(game: Thrones, seas: list[str], house: str) -> list[str] | None:
    allies = partners_of(game, house, ALLIANCE)
    return seas + seas_held_by(game, allies) if allies else None


@allied.changes(MARCH_OBSTACLE)
def the_war_comes_first(
    game: Thrones, refusal: Refusal | None, house: str, origin: str, moves: Moves
) -> Refusal | None:
    board = game.board
    if refusal or origin not in board.lands or all(area in board.lands_by[origin] for area in moves):
        return None
    broken = breached_by(game, house, of_march(game, house, moves))
    if not (betrayed := [ally for ally, level in broken.items() if level >= ALLIANCE]):
        return None
    lands = board.lands_by[origin] + lands_by_ship(game, house, origin, seas_held_by(game, betrayed))
    reach = MARCH_REACH.apply(
        game, {u.kind: list(lands) for u in game.standing(house, origin)}, house, origin
    )
    if all(area in reach[kind] for area, kinds in moves.items() for kind in kinds):
        return None
    reason = "A march that betrays {allies} cannot use their ships."
    return Refusal(reason, "diplomacy-module.49", allies=betrayed)


@allied.changes(REWARDED)
def partners_share_the_reward(game: Thrones, houses: list[str]) -> list[str]:
    return houses + partners_of(game, houses[0], ALLIANCE)
