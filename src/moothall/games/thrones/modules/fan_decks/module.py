"""Which house uses which deck, and what the cards remember."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, structs

from moothall.engine import CAUSES, NAMES, Data, Module, Public, RuleSet
from moothall.engine.corrections import uncorrectable
from moothall.games.thrones.cards.ability import Ability
from moothall.games.thrones.combat.fight import CALLED_OFF, COMBAT_ENDED
from moothall.games.thrones.common.cards.captives import RECALLED
from moothall.games.thrones.common.cards.decks import FEMALE, KEEPS_DECK
from moothall.games.thrones.common.cards.foresight import foresight
from moothall.games.thrones.common.cards.thin_hands import thin_hands
from moothall.games.thrones.data import rows
from moothall.games.thrones.hands import HOUSE_CARDS, HouseCard
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Order, Side
from moothall.games.thrones.steps.round import begin_round
from moothall.games.thrones.steps.setup import FACTS, Fact

HERE = Path(__file__).parent
PRINTED = {row["id"]: row for row in rows(HERE / "house-cards.csv")}
OFFICIAL = "official"

Foreign = Literal["official", "tully", "braavos", "volantis", "slavers-bay"]


class Options(Data, rename=lambda name: name.replace("deck_", "deck.").replace("_", "-")):
    deck_stark: Annotated[Literal["stark", Foreign], Meta(title="Stark's deck")] = "stark"
    deck_greyjoy: Annotated[Literal["greyjoy", Foreign], Meta(title="Greyjoy's deck")] = "greyjoy"
    deck_lannister: Annotated[Literal["lannister", Foreign], Meta(title="Lannister's deck")] = "lannister"
    deck_baratheon: Annotated[Literal["baratheon", Foreign], Meta(title="Baratheon's deck")] = "baratheon"
    deck_tyrell: Annotated[Literal["tyrell", Foreign], Meta(title="Tyrell's deck")] = "tyrell"
    deck_martell: Annotated[Literal["martell", Foreign], Meta(title="Martell's deck")] = "martell"
    deck_arryn: Annotated[Foreign, Meta(title="Arryn's deck")] = "official"
    deck_targaryen: Annotated[Foreign, Meta(title="Targaryen's deck")] = "official"
    jaqen_buyoff: Annotated[
        bool,
        Meta(title="Jaqen can be bought off", description="His house may pay its margin of defeat instead."),
    ] = False
    fewest_cards: Annotated[int, Meta(ge=1, le=7, title="Cards that these decks always leave a house")] = 3

    def __post_init__(self) -> None:
        decks = list(self.decks.values())
        if shared := next((deck for deck in decks if decks.count(deck) > 1), None):
            raise ValueError(f'Only one house can use the deck "{shared}".')

    @property
    def decks(self) -> dict[str, str]:
        """By house, for those that do not keep their official one."""
        chosen = ((name.partition("deck_")[2], deck) for name, deck in structs.asdict(self).items())
        return {house: deck for house, deck in chosen if house and deck != OFFICIAL}


class Memory(Data):
    # Of the combat in progress: the ships that each side had at the reveal, the order that Randyll Tarly
    # may keep, and the card whose icons Qyburn has.
    ships: Public[dict[str, int]] = {}
    spoils: Public[str | None] = None
    copied: Public[str | None] = None
    # Of this round.
    beaten: Public[list[str]] = []
    kept: Public[list[Order]] = []
    # Whether Melisandre has burned Shireen, and the cards that Arya has removed, the latest last.
    pyre: Public[bool] = False
    slain: Public[list[str]] = []


module = Module(
    "fan-decks",
    "Fan-made decks",
    "Ten more decks of house cards: one for each of the six great houses, and four that any house may use.",
    state=Memory,
    options=Options,
    theme="Houses and armies",
    rulebook=HERE / "rulebook.md",
)
module.include(thin_hands, foresight)
uncorrectable(module, "ships", "spoils", "copied", "beaten", "kept", "pyre", "slain")


def fan(name: str) -> str:
    """The id of a card or a deck, which must differ from that of its official namesake."""
    return f"{name}-fan"


def ability(name: str) -> Ability:
    return Ability(fan(name), module)


def chosen_cards(rules: RuleSet) -> dict[str, HouseCard]:
    users = {deck: house for house, deck in rules.options[Options].decks.items()}
    return {
        name: HouseCard.of(row | {"deck": fan(row["deck"]), "house": users[row["deck"]]})
        for name, row in PRINTED.items()
        if row["deck"] in users
    }


_WOMEN = (
    *("arya-stark", "brienne-of-tarth", "cersei-lannister", "ellaria-sand", "faeya-uros", "malazza"),
    *("margaery-tyrell", "melisandre", "nymeria-sand", "obara-sand", "roslin-frey", "sansa-stark"),
    *("shireen-baratheon", "tyene-sand"),
)
module.register(FEMALE, dict.fromkeys(map(fan, _WOMEN), True))
module.register(HOUSE_CARDS, chosen_cards)
module.register(NAMES, {name: row["name"] for name, row in PRINTED.items()})
module.register(CAUSES, {name: row["rule"] for name, row in PRINTED.items()})


# After every other choice of deck, and before a house is made a vassal.
@module.changes(FACTS, "limit", priority=-1)
def chosen_decks(game: Thrones, table: list[Fact]) -> list[Fact]:
    decks = game.options(Options).decks
    return [
        fact._replace(value=fan(decks[fact.house])) if fact.kind == "house" and fact.house in decks else fact
        for fact in table
    ]


@module.changes(KEEPS_DECK)
def a_chosen_deck_stays(game: Thrones, keeps: bool, house: str) -> bool:
    return keeps or house in game.options(Options).decks


@module.on(RECALLED)
def beyond_even_jaqen(game: Thrones, card: str) -> None:
    memory = module.state(game)
    memory.slain = [slain for slain in memory.slain if slain != card]


def discarded(game: Thrones, side: Side, *names: str) -> int:
    return sum(fan(name) in game.piles(side.house).discards for name in names)


def can_spare_a_card(game: Thrones, card: str) -> bool:
    """Whether the card's owner would still have enough without it. Hostages are still in the game."""
    printed, gone = game.rules[HOUSE_CARDS], game.state.removed_cards
    deck = printed[card].deck, printed[card].house
    left = [name for name, each in printed.items() if (each.deck, each.house) == deck and name not in gone]
    return len(left) > game.options(Options).fewest_cards


@module.at(COMBAT_ENDED, priority=20)
@module.on(CALLED_OFF)
def close_the_combat(game: Thrones) -> None:
    memory = module.state(game)
    memory.ships, memory.spoils, memory.copied = {}, None, None
    memory.beaten += [game.opponent(side).house for side in game.combat.sides if game.won(side)]


@module.step(after=begin_round)
def new_round(game: Thrones) -> None:
    memory = module.state(game)
    memory.beaten, memory.kept = [], []
