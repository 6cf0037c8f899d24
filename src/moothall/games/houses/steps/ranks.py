"""Rising and falling on the ladder of Noble Ranks."""

from moothall.engine import Event
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import lose, pay, purse
from moothall.games.houses.tables import LADDER, RANKS, climb

DEGRADATION = 5


@base.event("{house} pays {cost} Prestige and rises to {rank}.", rule="H.rank.1", weight="major")
class Promoted(Event, frozen=True):
    house: str
    rank: str
    cost: int


@base.event("You cannot rise to {rank}, which takes {lands} Territories and {cost} Prestige.", "H.rank.5")
class PromotionFailed(Event, frozen=True):
    rank: str
    lands: int
    cost: int


@base.event("{house} has too little land, falls to {rank} and loses {loss} Prestige.", "H.rank.7", "major")
class Degraded(Event, frozen=True):
    house: str
    rank: str
    loss: int


def within_reach(game: Houses, house: str, goal: str, prestige: int) -> list[str]:
    """The ranks on the way to `goal` that the House could buy with so much Prestige."""
    lands, reached = len(game.lands_of(house)), []
    for rank in climb(game.state.houses[house].rank, goal):
        prestige -= RANKS[rank].cost
        if prestige < 0 or lands < RANKS[rank].territories:
            break
        reached.append(rank)
    return reached


@base.step("Promotions", gist="Ranks are bought with Prestige, and work at once.")
def promotions(game: Houses) -> None:
    for name, orders in game.orders.items():
        if orders.rank is None:
            continue
        house = game.state.houses[name]
        for rank in within_reach(game, name, orders.rank, purse(game, name)):
            house.rank = rank
            game.announce(Promoted(name, rank, pay(game, name, RANKS[rank].cost)))
        if missed := climb(house.rank, orders.rank):
            needs = RANKS[missed[0]]
            game.confide(PromotionFailed(missed[0], needs.territories, needs.cost), house.seat)


def degrade(game: Houses) -> None:
    for name in game.living:
        house, lands = game.state.houses[name], len(game.lands_of(name))
        if lands < RANKS[house.rank].territories:
            rank = next(rank for rank in reversed(LADDER) if lands >= RANKS[rank].territories)
            penalties = len(climb(rank, house.rank)) if game.table.degrade_per_step else 1
            house.rank = rank
            game.announce(Degraded(name, rank, lose(game, name, DEGRADATION * penalties)))
