"""Changing a house's deck of house cards in mid-game."""

from moothall.engine import Filter
from moothall.games.thrones.hands import HOUSE_CARDS, take_back
from moothall.games.thrones.play import Thrones

KEEPS_DECK: Filter[Thrones, bool, [str]] = Filter("keeps-deck", "Whether a house keeps its deck in a swap.")


def swap_deck(game: Thrones, house: str, deck: str, cause: str) -> None:
    """The old cards leave the game. A house that keeps its deck takes back its discards instead."""
    own = game.state.houses[house]
    if KEEPS_DECK.apply(game, False, house):
        take_back(game, house, own.discards, cause)
        return
    game.state.removed_cards += own.hand + own.discards
    printed = game.rules[HOUSE_CARDS].items()
    own.hand, own.discards = [name for name, card in printed if (card.deck, card.house) == (deck, house)], []
