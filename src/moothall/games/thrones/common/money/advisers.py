"""What the standard bot thinks gold is worth, for every module that spends it."""

from moothall.games.thrones.bot.council import NEXT_POWER, POWER, Council
from moothall.games.thrones.common.money.purses import gold_of

# A coin bids like power, but holds no area.
BESIDE_POWER = 0.7
# What serving another house costs, for each point of rivalry.
RELUCTANCE = 0.35


def coin_worth(council: Council) -> float:
    if not council.rounds_left:
        return 0.1
    return BESIDE_POWER * POWER * NEXT_POWER ** gold_of(council.game, council.house)


def sells(council: Council, buyer: str, gold: int) -> bool:
    """Whether this much gold makes it worth doing another house a service."""
    reluctance = RELUCTANCE * council.rivalry(buyer)
    return not council.about_to_win(buyer) and gold * coin_worth(council) > reluctance
