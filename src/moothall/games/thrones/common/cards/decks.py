"""The decks of house cards that several modules use, and changing a house's deck in mid-game."""

from pathlib import Path

from moothall.engine import Filter, Registry
from moothall.games.thrones.common.cards.captives import KEEPERS, RECALLED, owner_of
from moothall.games.thrones.hands import HOUSE_CARDS, take_back
from moothall.games.thrones.play import Thrones

VASSAL_CARDS = Path(__file__).with_name("vassal-cards.csv")

FEMALE: Registry[bool] = Registry("female-cards", "The house cards that show a woman, each marked True.")
KEEPS_DECK: Filter[Thrones, bool, [str]] = Filter("keeps-deck", "Whether a house keeps its deck in a swap.")


def swap_deck(game: Thrones, house: str, deck: str, cause: str) -> bool:
    """The old cards leave the game, wherever they are.

    Gives False for a house that keeps its deck, or has this one already. That takes its own cards back.
    """
    own, printed = game.state.houses[house], game.rules[HOUSE_CARDS]
    hostages = [card for card in KEEPERS.apply(game, {}) if owner_of(game, card) == house]
    old = own.hand + own.discards + hostages
    new = [name for name, card in printed.items() if (card.deck, card.house) == (deck, house)]
    if not new or KEEPS_DECK.apply(game, False, house) or not set(old).isdisjoint(new):
        for card in hostages:
            RECALLED.send(game, card)
        own.discards += hostages
        take_back(game, house, own.discards, cause)
        return False
    game.state.removed_cards += old
    for card in game.state.removed_cards:
        if owner_of(game, card) == house:
            RECALLED.send(game, card)
    own.hand, own.discards = new, []
    return True
