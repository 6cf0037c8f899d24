"""The cards, and where they lie."""

from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta

from moothall.engine import FACES, INVARIANTS, Data, Hidden, Module, Preset, Public, RuleSet, Secret
from moothall.engine.corrections import uncorrectable
from moothall.engine.scene import Face
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.forces.lawless import lawless
from moothall.games.thrones.modules.diplomacy_module.decks import Deck
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import shuffle_decks

PHASE = "Conspiracy"
WHISPERS, HUNTER, TRAP, REBELLION = "master-of-whispers-card", "raven-hunter", "raven-trap", "rebellion-card"
RAIDERS, SCANDAL, BACKSTABBING, THIEF = "raiders-party", "scandal-card", "backstabbing", "thieving-sabotage"
SABOTAGE = {f"sabotage-{number}": number for number in range(4)}

_POOL = Hidden(pool="conspiracy-cards")


class Conspiracies(Data):
    deck: Annotated[list[Secret[str]], _POOL] = []
    discards: Annotated[list[Secret[str]], _POOL] = []
    hands: Annotated[dict[str, list[Secret[str]]], _POOL] = {}
    # The cards on each pair in the order placed, and who placed each.
    plots: Annotated[dict[str, list[Secret[str]]], _POOL] = {}
    plotters: Public[dict[str, list[str]]] = {}
    passed: Public[list[str]] = []
    # Who has played Backstabbing on whom, until the decision that it came with is carried out.
    stabs: Public[list[tuple[str, str]]] = []


class Options(Data, rename="kebab"):
    laps: Annotated[int, Meta(ge=1, le=3, title="Turns for each house in a Conspiracy phase")] = 3
    first_price: Annotated[int, Meta(ge=0, le=10, title="Power for the first card bought")] = 1
    further_price: Annotated[int, Meta(ge=0, le=10, title="Power for each further card")] = 2
    most_bought: Annotated[int, Meta(ge=1, le=6, title="Most cards bought in a round")] = 3
    scandal_price: Annotated[int, Meta(ge=0, le=10, title="Power for a Scandal, besides the strength")] = 2
    rebellion_price: Annotated[int, Meta(ge=0, le=20, title="Power for a Rebellion")] = 4


module = Module(
    "conspiracy-deck",
    "Conspiracy deck",
    "Houses buy secret cards that spoil pairs, steal, discredit house cards and raise rebellions.",
    state=Conspiracies,
    options=Options,
    requires=["diplomacy-module"],
    theme="Diplomacy",
    presets=[
        Preset(
            "treaties-and-treachery",
            "Treaties and treachery",
            "Truces, alliances and marriages that can win together, and a deck of plots to undo them.",
            ("diplomacy-module", "conspiracy-deck"),
        )
    ],
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(lawless)
uncorrectable(module, "plotters", "passed", "stabs")


class Card(NamedTuple):
    """`row` is its rule's number, and `text` may name the options."""

    name: str
    copies: int
    row: int
    text: str


CARDS = {
    **{
        card: Card(
            f"Sabotage {number}",
            2 if number == 3 else 4,
            11,
            f"Place on a pair: its value falls by {number}, and it is discarded after this round.",
        )
        for card, number in SABOTAGE.items()
    },
    THIEF: Card(
        "Thieving Sabotage", 4, 12, "Place on a pair: it is ruined, and you take any power that it yields."
    ),
    RAIDERS: Card("Raiders Party", 3, 13, "Place on a pair: this round you get half its value too."),
    WHISPERS: Card("Master of Whispers", 3, 14, "Turn the answer of a pair face up. A bluff is discarded."),
    TRAP: Card("Raven Trap", 3, 15, "Take a random conspiracy card from another house."),
    HUNTER: Card("Raven Hunter", 3, 16, "Both houses of a coalition discard a random diplomacy card."),
    BACKSTABBING: Card(
        "Backstabbing",
        4,
        17,
        "With a raid, march or support of yours: go to war with a house, at no penalty.",
    ),
    SCANDAL: Card(
        "Scandal",
        3,
        20,
        "Pay {0.scandal_price} power plus a strength. A house discards a card of that strength.",
    ),
    REBELLION: Card(
        "Rebellion", 3, 21, "Pay {0.rebellion_price} power. Rebels take an area if a die beats its defence."
    ),
}

deck = Deck("conspiracy-card", module.state)


def card_face(rules: RuleSet, card: str) -> Face:
    return Face(f"{deck.name}:{card}", CARDS[card].name, CARDS[card].text.format(rules.options[Options]))


module.register(FACES, {deck.name: card_face})
add_causes(
    module, {card: (printed.name, f"conspiracy-deck.{printed.row}") for card, printed in CARDS.items()}
)
add_causes(module, {deck.name: ("conspiracy card", "conspiracy-deck.5")})


@module.step("Set-up", after=shuffle_decks)
def shuffle_conspiracy_cards(game: Thrones) -> None:
    deck.shuffle(game, (card for card, printed in CARDS.items() for _ in range(printed.copies)))


@module.on(INVARIANTS)
def no_card_is_lost(game: Thrones, faults: list[str]) -> None:
    state = module.state(game)
    piles = state.deck, state.discards, *state.hands.values(), *state.plots.values()
    if sum(map(len, piles)) not in (0, sum(card.copies for card in CARDS.values())):
        faults.append("The conspiracy deck has lost or gained a card.")
