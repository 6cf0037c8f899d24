"""House cards, and the doors through which they pass between hand and discard pile."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from moothall.engine import CAUSES, NAMES, Event, Filter, Registry, Rule
from moothall.games.thrones.base import base
from moothall.games.thrones.data import DATA, rows
from moothall.games.thrones.play import Thrones


class HouseCard(Struct, frozen=True):
    name: str
    deck: str
    house: str
    strength: int
    swords: int = 0
    fortifications: int = 0
    text: str = ""
    rule: str = ""

    @classmethod
    def of(cls, row: Mapping[str, str]) -> "HouseCard":
        numbers = int(row["strength"]), int(row["swords"]), int(row["forts"])
        return cls(row["name"], row["deck"], row["house"], *numbers, row["effect"], row["rule"])


HOUSE_CARDS: Registry[HouseCard] = Registry("house-cards", "Every house card, by an id of its own.")
LIKELY_HAND: Filter[Thrones, list[str], [str]] = Filter(
    "likely-hand", "The cards that a forecast or a bot expects a house to choose from."
)
SET_ASIDE: Filter[Thrones, list[str], []] = Filter(
    "set-aside", "The house cards that are still in the game, though in no hand or discard pile."
)


def read_house_cards(table: Path) -> dict[str, HouseCard]:
    return {row["id"]: HouseCard.of(row) for row in rows(table)}


def add_house_cards(rule: Rule, table: Path) -> None:
    rule.register(HOUSE_CARDS, read_house_cards(table))
    rule.register(NAMES, {row["id"]: row["name"] for row in rows(table)})
    rule.register(CAUSES, {row["id"]: row["rule"] for row in rows(table) if row["rule"]})


add_house_cards(base, DATA / "house-cards.csv")


@base.event("{house} discards {cards} ({cause}).", rule="T.timing.13")
class CardsDiscarded(Event, frozen=True):
    house: str
    cards: tuple[str, ...]
    cause: str


@base.event("{house} takes {cards} back into hand ({cause}).", rule="T.combat.18")
class CardsReturned(Event, frozen=True):
    house: str
    cards: tuple[str, ...]
    cause: str


@base.event("{house} loses {card} for the rest of the game ({cause}).")
class CardRemoved(Event, frozen=True):
    house: str
    card: str
    cause: str


base.register(NAMES, {"empty-hand": "its hand was empty"})


def likely_hand(game: Thrones, house: str) -> list[str]:
    return LIKELY_HAND.apply(game, list(game.piles(house).hand), house)


def printed_strength(game: Thrones, card: str) -> int:
    return game.rules[HOUSE_CARDS][card].strength


def strongest_first(game: Thrones, cards: Iterable[str]) -> list[str]:
    printed = game.rules[HOUSE_CARDS]
    return sorted(cards, key=lambda card: (-printed[card].strength, card))


def discard(game: Thrones, house: str, cards: list[str], cause: str) -> None:
    own = game.state.houses[house]
    for card in cards:
        own.hand.remove(card)
    own.discards += cards
    game.announce(CardsDiscarded(house, tuple(cards), cause))
    refill(game, house, cards[-1:])


def take_back(game: Thrones, house: str, cards: Iterable[str], cause: str) -> None:
    own, taken = game.state.houses[house], tuple(cards)
    for card in taken:
        own.discards.remove(card)
    own.hand += taken
    if taken:
        game.announce(CardsReturned(house, taken, cause))


def remove_from_game(game: Thrones, house: str, card: str, cause: str) -> None:
    own = game.state.houses[house]
    (own.hand if card in own.hand else own.discards).remove(card)
    game.state.removed_cards.append(card)
    game.announce(CardRemoved(house, card, cause))
    refill(game, house, [])


def refill(game: Thrones, house: str, last: list[str]) -> None:
    """An empty hand takes back every discard but the last to leave it."""
    own = game.state.houses[house]
    if not own.hand:
        take_back(game, house, [card for card in own.discards if card not in last], "empty-hand")
