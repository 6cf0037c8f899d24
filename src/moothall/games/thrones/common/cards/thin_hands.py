"""For modules that take house cards away, which the usual refill does not allow for."""

from moothall.engine import Filter, Rule
from moothall.games.thrones.combat.fight import COMBAT_BEGAN, COMBAT_ENDED
from moothall.games.thrones.hands import HOUSE_CARDS, refill
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

SKULLS: Filter[Thrones, list[str], []] = Filter(
    "skulls", "The houses that have drawn a skull in this combat."
)
DOOMED: Filter[Thrones, list[str], []] = Filter(
    "doomed", "The cards that leave the game when this combat ends."
)

thin_hands = Rule("thin-hands")


def own_cards(game: Thrones, side: Side) -> list[str]:
    """The cards that a side has played from its own house's deck, and that are still in the game."""
    printed, gone = game.rules[HOUSE_CARDS], game.state.removed_cards
    return [card for card in side.cards if printed[card].house == side.house and card not in gone]


@thin_hands.at(COMBAT_BEGAN)
@thin_hands.at(COMBAT_ENDED, priority=10)
def an_only_card_comes_back(game: Thrones) -> None:
    for side in game.combat.sides:
        refill(game, side.house, [])
