"""The diplomacy cards, and the doors through which they are discarded."""

from collections.abc import Collection
from typing import NamedTuple

from moothall.engine import FACES, INVARIANTS, NAMES, Event, RuleSet, Signal
from moothall.engine.scene import Face
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.diplomacy_module.decks import Deck
from moothall.games.thrones.modules.diplomacy_module.module import Pair, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_LIMIT, gain_power
from moothall.games.thrones.steps.setup import shuffle_decks

POWERPLAY, ALLIES, TRADE = "powerplay", "powerful-allies", "joint-trade"
SUPPORT, MUSTER, MARRIAGE, TOKEN = "enhanced-support", "enhanced-muster", "marriage-proposal", "power-token"
NUMBERS = {f"{TOKEN}-{number}": number for number in (1, 2, 3)}
COPIES = 4


class Card(NamedTuple):
    name: str
    rule: str
    text: str


CARDS = {
    POWERPLAY: Card(
        "Powerplay",
        "diplomacy-module.84",
        "Each partner stakes 2 power. The leader moves another house one place on a track.",
    ),
    ALLIES: Card(
        "Powerful Allies", "diplomacy-module.79", "Every round, each partner gains power equal to the level."
    ),
    TRADE: Card(
        "Joint Trade", "diplomacy-module.80", "Every round, each partner gains gold equal to the level."
    ),
    SUPPORT: Card("Enhanced Support", "diplomacy-module.81", "The partners' Support orders add the level."),
    MUSTER: Card(
        "Enhanced Muster",
        "diplomacy-module.82",
        "Every round, each partner has extra mustering points: 1 in an alliance, 2 in a union.",
    ),
    MARRIAGE: Card("Marriage Proposal", "diplomacy-module.28", "Propose a union to a partner in a truce."),
    **{
        card: Card(
            f"Power Token {number}",
            "diplomacy-module.78",
            "Once, each partner gains half the sum of the two Power Tokens.",
        )
        for card, number in NUMBERS.items()
    },
}

PAIR_DISCARDED: Signal[Thrones, [Pair]] = Signal("pair-discarded", "A pair of diplomacy cards has left play.")

deck = Deck("diplomacy-card", module.state)
add_causes(module, {card: (printed.name, printed.rule) for card, printed in CARDS.items()})
add_causes(module, {deck.name: ("diplomacy card", "diplomacy-module.71")})
module.register(NAMES, {"stake-returned": "its stake on a Powerplay"})


@module.event("The {lead} pair of {houses} is discarded.", "diplomacy-module.48", "minor")
class PairDiscarded(Event, frozen=True):
    houses: tuple[str, str]
    lead: str


@module.event("{house} discards all its diplomacy cards.")
class HandDiscarded(Event, frozen=True):
    house: str
    cause: str


def card_face(rules: RuleSet, card: str) -> Face:
    return Face(f"{deck.name}:{card}", CARDS[card].name, CARDS[card].text)


def pair_face(rules: RuleSet, pair: str) -> Face:
    leader, partner, lead, _ = pair.split("/")
    title = rules.words.say("{lead} of {houses}", {"lead": lead, "houses": (leader, partner)})
    return Face(f"card-pair:{pair}", title, CARDS[lead].text, owner=leader)


module.register(FACES, {deck.name: card_face, "card-pair": pair_face})


@module.step("Set-up", after=shuffle_decks)
def shuffle_diplomacy_cards(game: Thrones) -> None:
    deck.shuffle(game, list(CARDS) * COPIES)


def kind_of(card: str) -> str:
    return TOKEN if card in NUMBERS else card


def pairs_of(game: Thrones, houses: Collection[str]) -> list[Pair]:
    """Those that all these houses are part of."""
    return [pair for pair in module.state(game).pairs if all(house in pair.houses for house in houses)]


def pair_named(game: Thrones, name: str | None) -> Pair | None:
    return next((pair for pair in module.state(game).pairs if pair.id == name), None)


def discard_pair(game: Thrones, pair: Pair) -> None:
    """Any power still on it goes back."""
    state = module.state(game)
    state.pairs.remove(pair)
    deck.discard(game, pair.lead, state.answers.pop(pair.id).face)
    game.announce(PairDiscarded(pair.houses, pair.lead))
    for house in pair.houses if pair.stake else ():
        gain_power(game, house, pair.stake, "stake-returned", earned=False)
    PAIR_DISCARDED.send(game, pair)


def forfeit_hand(game: Thrones, house: str, cause: str) -> None:
    if deck.size(game, house):
        deck.discard_hand(game, house)
        game.announce(HandDiscarded(house, cause))


@module.changes(POWER_LIMIT)
def stakes_lie_on_their_pairs(game: Thrones, limit: int, house: str) -> int:
    return limit - sum(pair.stake for pair in module.state(game).pairs if house in pair.houses)


@module.on(INVARIANTS)
def no_card_is_lost(game: Thrones, faults: list[str]) -> None:
    state = module.state(game)
    piles = state.deck, state.discards, *state.hands.values()
    count = sum(map(len, piles)) + len(state.leads) + len(state.pairs) + len(state.answers)
    if count not in (0, len(CARDS) * COPIES):
        faults.append("The diplomacy deck has lost or gained a card.")
