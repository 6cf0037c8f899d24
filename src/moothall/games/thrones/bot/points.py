"""Which areas score for a house, as far as the bot's seat can tell."""

from moothall.engine import Filter
from moothall.games.thrones.play import Thrones

Points = dict[str, float]

HOLDINGS: Filter[Thrones, Points, [str]] = Filter(
    "bot-holdings", "The points that the bot expects a house to score by holding each area."
)
BOUNTIES: Filter[Thrones, Points, [str]] = Filter(
    "bot-bounties", "The points that the bot expects a house to score for good by taking each area."
)


def holdings(game: Thrones, house: str) -> Points:
    castles = dict.fromkeys(game.board.castles, 1.0) if house in game.players else {}
    return HOLDINGS.apply(game, castles, house)


def bounties(game: Thrones, house: str) -> Points:
    return BOUNTIES.apply(game, {}, house)


def points(game: Thrones, house: str) -> Points:
    held, taken = holdings(game, house), bounties(game, house)
    return {area: held.get(area, 0) + taken.get(area, 0) for area in held | taken}
