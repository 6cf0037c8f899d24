"""What the standard bot thinks gold is worth, for every module that spends it."""

from moothall.games.thrones.bot.council import NEXT_POWER, POWER, Council
from moothall.games.thrones.common.purses import gold_of

# A coin bids like power, but holds no area.
BESIDE_POWER = 0.7


def coin_worth(council: Council) -> float:
    if not council.rounds_left:
        return 0.1
    return BESIDE_POWER * POWER * NEXT_POWER ** gold_of(council.game, council.house)
