"""A deck whose cards are held in secret and discarded face down."""

from collections.abc import Callable, Iterable
from typing import Protocol

from moothall.engine import Event, Secret, Words, face_down
from moothall.engine.scene import Cards, Place
from moothall.games.thrones.modules.diplomacy_module.module import module
from moothall.games.thrones.play import Thrones


class Piles(Protocol):
    deck: list[Secret[str]]
    discards: list[Secret[str]]
    hands: dict[str, list[Secret[str]]]


@module.event(weight="minor")
class CardsDrawn(Event, frozen=True):
    house: str
    count: int
    cause: str

    def sentence(self, words: Words) -> str:
        return self.say(words, "{house} draws {count} {cause}" + "s" * (self.count > 1) + ".")


@module.event("{house} now holds {cards}.", weight="minor")
class CardsSeen(Event, frozen=True):
    house: str
    cards: tuple[str, ...]
    cause: str


class Deck:
    """`name` is also the cause that its events give."""

    def __init__(self, name: str, piles: Callable[[Thrones], Piles]) -> None:
        self.name = name
        self.piles = piles

    def shuffle(self, game: Thrones, cards: Iterable[str]) -> None:
        self.piles(game).deck = face_down(game.dice.shuffled(sorted(cards), "shuffle", self.name))

    def size(self, game: Thrones, house: str) -> int:
        return len(self.piles(game).hands.get(house, ()))

    def hand(self, game: Thrones, house: str) -> list[str]:
        """In a view, only the cards that the viewer has seen."""
        return sorted(card.value for card in self.piles(game).hands.get(house, ()) if card.value)

    def give(self, game: Thrones, house: str, card: str) -> None:
        hand = self.piles(game).hands.setdefault(house, [])
        hand.append(Secret(card))
        game.show(hand[-1], game.seat_of(house))

    def draw(self, game: Thrones, house: str, wanted: int) -> int:
        """Gives the number that there were to draw."""
        piles, drawn = self.piles(game), list[str]()
        while len(drawn) < wanted and (piles.deck or piles.discards):
            if not piles.deck:
                self.shuffle(game, (card.face for card in piles.discards))
                piles.discards = []
            drawn.append(piles.deck.pop(0).face)
            self.give(game, house, drawn[-1])
        if drawn:
            game.announce(CardsDrawn(house, len(drawn), self.name))
            game.confide(CardsSeen(house, tuple(self.hand(game, house)), self.name), game.seat_of(house))
        return len(drawn)

    def take(self, game: Thrones, house: str, card: str) -> Secret[str]:
        hand = self.piles(game).hands[house]
        return hand.pop([held.face for held in hand].index(card))

    def take_at_random(self, game: Thrones, house: str) -> str:
        card = game.by_lot(self.hand(game, house), "blind-pick", house)
        return self.take(game, house, card).face

    def discard(self, game: Thrones, *cards: str) -> None:
        self.piles(game).discards += face_down(cards)

    def show_and_discard(self, game: Thrones, house: str, card: str) -> None:
        self.discard(game, game.reveal(self.take(game, house, card)))

    def discard_hand(self, game: Thrones, house: str) -> None:
        self.discard(game, *(card.face for card in self.piles(game).hands.pop(house, ())))

    def panels(self, game: Thrones, place: Place) -> list[Cards]:
        """The hands that a view shows."""
        words = game.rules.words
        return [
            Cards(
                faces,
                house,
                id=f"{self.name}s-{house}",
                title=f"{words.name(house)}’s {words.name(self.name)}s",
                place=place,
            )
            for house in game.players
            if (faces := [words.face(self.name, card) for card in self.hand(game, house)])
        ]
