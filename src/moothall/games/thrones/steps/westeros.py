"""The Westeros phase. The cards are in `cards/westeros.py`."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping

from msgspec import Struct

from moothall.engine import Event, Filter, Registry, Signal, Words, face_down
from moothall.games.thrones.base import base
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.wildlings import MOST_THREAT, THREAT_SPACE, set_threat, wildling_attack


class WesterosCard(Struct, frozen=True):
    name: str
    rule: str
    text: str
    resolve: Callable[[Thrones], Awaitable[None] | None] | None = None
    wildling: bool = False
    reshuffles: bool = False


WESTEROS_CARDS: Registry[WesterosCard] = Registry("westeros-cards", "Every kind of Westeros card.")
WESTEROS_DECKS: Registry[Mapping[str, int]] = Registry("westeros-decks", "The copies of each card in a deck.")
DECK_CARDS: Filter[Thrones, Counter[str], [str]] = Filter(
    "deck-cards", "The cards that a Westeros deck and its discards hold between them just now."
)
RESHUFFLED: Signal[Thrones, [str]] = Signal(
    "reshuffled", "A card drawn from this Westeros deck has reshuffled it."
)


@base.event(rule="T.round.3", weight="major")
class WesterosRevealed(Event, frozen=True):
    cards: tuple[str, ...]

    def sentence(self, words: Words) -> str:
        one = len(self.cards) == 1
        return self.say(words, "The Westeros card is {cards}." if one else "The Westeros cards are {cards}.")


@base.event("{card}: {deck} is shuffled with its discards.", rule="T.westeros.4")
class DeckReshuffled(Event, frozen=True):
    card: str
    deck: str


@base.event("{card}: {text:raw}", rule="T.round.3")
class WesterosResolved(Event, frozen=True):
    card: str
    text: str


def deck_cards(game: Thrones, deck: str) -> Counter[str]:
    return DECK_CARDS.apply(game, Counter(game.rules[WESTEROS_DECKS][deck]), deck)


def westeros_cards_left(game: Thrones, deck: str) -> list[str]:
    """What a deck holds, in no order. Anyone can work it out from the discards."""
    left = deck_cards(game, deck) - Counter(game.state.westeros_discards[deck])
    return sorted(left.elements())


def draw_westeros_card(game: Thrones, deck: str) -> str | None:
    state = game.state
    while state.westeros_decks[deck]:
        card = game.reveal(state.westeros_decks[deck].pop(0))
        state.westeros_discards[deck].append(card)
        if not game.rules[WESTEROS_CARDS][card].reshuffles:
            return card
        cards = sorted([secret.face for secret in state.westeros_decks[deck]] + state.westeros_discards[deck])
        state.westeros_decks[deck] = face_down(game.dice.shuffled(cards, "shuffle", deck))
        state.westeros_discards[deck] = []
        game.announce(DeckReshuffled(card, deck))
        RESHUFFLED.send(game, deck)
    return None


@base.step(
    "Westeros phase",
    gist="Except in the first round, turn the top card of each Westeros deck and resolve it.",
)
def reveal_westeros_cards(game: Thrones) -> None:
    state = game.state
    state.westeros_cards = {d: card for d in state.westeros_decks if (card := draw_westeros_card(game, d))}
    game.announce(WesterosRevealed(tuple(state.westeros_cards.values())))
    icons = sum(game.rules[WESTEROS_CARDS][card].wildling for card in state.westeros_cards.values())
    set_threat(game, (state.threat or 0) + icons * THREAT_SPACE)


@base.step("Westeros phase")
def attack_at_full_threat(game: Thrones) -> None:
    if game.state.threat == MOST_THREAT:
        game.next(wildling_attack(MOST_THREAT, None))


@base.step("Westeros phase")
def resolve_westeros_cards(game: Thrones) -> None:
    game.next(*map(westeros_card, game.state.westeros_cards.values()))


@base.step("Westeros phase")
async def westeros_card(game: Thrones, name: str) -> None:
    card = game.rules[WESTEROS_CARDS][name]
    game.announce(WesterosResolved(name, card.text))
    if card.resolve and (waiting := card.resolve(game)):
        await waiting
