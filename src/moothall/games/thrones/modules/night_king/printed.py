"""House cards as they count outside a combat: for their printed strength and icons alone."""

from moothall.engine import NAMES
from moothall.engine.forms import OneOf
from moothall.games.thrones.common.cards.decks import VASSAL_CARDS
from moothall.games.thrones.hands import HOUSE_CARDS, read_house_cards
from moothall.games.thrones.modules.night_king.module import module
from moothall.games.thrones.play import Thrones

DRAWN = 3
_VASSALS = read_house_cards(VASSAL_CARDS)


def draw_vassal_cards(game: Thrones) -> list[str]:
    """There is nobody to hide them from."""
    return game.dice.shuffled(list(_VASSALS), "shuffle", "vassal-cards")[:DRAWN]


def one_card(game: Thrones, cards: list[str]) -> OneOf[str]:
    def rank(card: str) -> tuple[int, int, str]:
        printed = game.rules[HOUSE_CARDS][card]
        return -printed.strength, -printed.fortifications - printed.swords, card

    return OneOf(sorted(cards, key=rank), "bare-card", "House card")


module.register(HOUSE_CARDS, _VASSALS)
module.register(NAMES, {name: card.name for name, card in _VASSALS.items()})
