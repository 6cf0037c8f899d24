"""The five seats, the houses on their boards, and the set-up."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from moothall.engine import (
    INVARIANTS,
    NAMES,
    OWNERS,
    SEATS,
    Data,
    Module,
    Private,
    Public,
    Secret,
)
from moothall.engine.corrections import KINDS, correctable, uncorrectable
from moothall.engine.forms import Form
from moothall.engine.instructions import Decide, Switch
from moothall.engine.questions import QuestionKind
from moothall.engine.scene import Faction
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.common.cards.thin_hands import thin_hands
from moothall.games.thrones.common.treaties.hostility import INVIOLATE, hostility
from moothall.games.thrones.hands import SET_ASIDE
from moothall.games.thrones.map.heraldry import DARK, LIGHT
from moothall.games.thrones.pieces import IRON_THRONE, RAVEN
from moothall.games.thrones.play import CLAIMANTS, Thrones
from moothall.games.thrones.steps.setup import FACTS, TABLE_SIZE, Fact

THRONE, HAND, KINGS = "the-throne", "hand-of-the-king", "kings"
COIN, WHISPER = "master-of-coin", "master-of-whisper"
COURT = {
    THRONE: Faction(THRONE, "The Throne", "#7a1f3d", LIGHT, THRONE),
    HAND: Faction(HAND, "Hand of the King", "#2f5d8c", LIGHT, HAND),
    # Every sentence about a seat takes it for one person, which "Kings" is not.
    KINGS: Faction(KINGS, "Kingmaker", "#5b4630", LIGHT, KINGS),
    COIN: Faction(COIN, "Master of Coin", "#d9b45b", DARK, COIN),
    WHISPER: Faction(WHISPER, "Master of Whisper", "#5d4a7e", LIGHT, WHISPER),
}

# Only the houses on the Hand's board and on Watching ever change places.
ROYAL_HOUSE, COIN_HOUSE = "lannister", "tyrell"
PRETENDERS = ("baratheon", "greyjoy")
SERVANTS = ("stark", "martell")

Tokens = Annotated[int, Meta(ge=0, le=5)]


class Options(Data, rename="kebab"):
    rounds: Annotated[int, Meta(ge=4, le=10, title="Rounds")] = 6
    tokens_to_end: Annotated[int, Meta(ge=1, le=20, title="Victory tokens that end the game")] = 7
    guards: Annotated[int, Meta(ge=1, le=2, title="Lannister footmen in King's Landing")] = 1
    throne_tokens: Annotated[Tokens, Meta(title="The Throne's tokens a round")] = 1
    hand_tokens: Annotated[Tokens, Meta(title="The Hand's tokens a round")] = 1
    castle_tokens: Annotated[Tokens, Meta(title="Tokens a round for the most castles")] = 1
    execution_price: Annotated[Tokens, Meta(title="Tokens that an execution costs")] = 1
    home_tokens: Annotated[Tokens, Meta(title="Kingmaker's tokens for a home area")] = 2
    kings_capital_tokens: Annotated[Tokens, Meta(title="Kingmaker's tokens for King's Landing")] = 3
    coin_capital_tokens: Annotated[Tokens, Meta(title="Master of Coin's tokens for King's Landing")] = 2
    gold: Annotated[int, Meta(ge=1, le=10, title="Power from Gold Wins Wars")] = 3
    lover: Annotated[int, Meta(ge=1, le=10, title="Power from Only Lover")] = 3
    length: Annotated[int, Meta(ge=1, le=2000, title="Most characters in a message")] = 280


class Court(Data):
    # The house on the Hand's board, and the card that it has laid there.
    hand: Public[str] = SERVANTS[0]
    pledge: Public[str | None] = None
    crowned: Public[str | None] = None
    tokens: Public[dict[str, int]] = {}
    # The activities passed over this round.
    unchosen: Public[list[str]] = []
    # The card on Master of Whisper's board, and the house for which it is being played.
    saved: Public[str | None] = None
    helped: Public[str | None] = None
    spent_machinations: Public[list[str]] = []
    # The areas that each house has scored by taking them, and those that a march is entering.
    scored: Public[dict[str, list[str]]] = {}
    entering: Public[dict[str, str]] = {}
    # This round's, by recipient.
    messages: Private[dict[str, Secret[str]]] = {}


module = Module(
    "court-characters",
    "Court characters",
    "Five figures at court steer the six houses between them, and each wins in a way of its own.",
    state=Court,
    options=Options,
    conflicts={
        **dict.fromkeys(
            ("diplomacy-module", "crows-round", "night-king", "roberts-rebellion-roles", "darcy"),
            "each decides the winner in its own way",
        ),
        **dict.fromkeys(
            ("messenger-ravens", "conspiracy-of-ravens"),
            "houses send the letters, and one of its players has none",
        ),
        "vassals": "the court steers every house, so none is a vassal",
        "alliances": "one needs vassal selection and the other has none",
        "dragon-house-rules": "each sets the starting position",
        "short-game": "each sets the starting position and the length of the game",
        "sellswords": "sellswords need Westeros decks I to III",
    },
    scenarios=["base-game"],
    players=[len(COURT)],
    theme="Rounds and victory",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(hostility, thin_hands)
module.register(NAMES, {seat: faction.name for seat, faction in COURT.items()})
module.register(KINDS, {"house of the Hand": lambda game: SERVANTS, "pretender": lambda game: PRETENDERS})
correctable(module, "hand", "House on the Hand's board", values="house of the Hand")
correctable(module, "crowned", "Crowned house", values="pretender")
correctable(module, "tokens", "Victory tokens", keys="house")
correctable(module, "scored", "Areas scored by taking them", keys="house", values="land")
uncorrectable(module, "pledge", "unchosen", "saved", "helped", "spent_machinations", "entering", "messages")

court = module.state


def rule(number: int) -> str:
    return f"{module.name}.{number}"


def habit(
    name: str,
    title: str,
    answers: Mapping[QuestionKind[Any, Any, Any], Decide],
    seat: str,
    number: int,
    usual: bool = False,
) -> None:
    """A standing instruction that one seat may switch on."""

    def form(game: Thrones, asker: str) -> Form[bool] | None:
        return Switch() if asker == seat else None

    module.instruction(name, title, answers, form=form, rule=rule(number), usual=usual, of_seat=True)


def watching(game: Thrones) -> str:
    return next(house for house in SERVANTS if house != court(game).hand)


def house_of(game: Thrones, seat: str) -> str | None:
    """The house through which a seat can win."""
    state = court(game)
    return {THRONE: ROYAL_HOUSE, HAND: state.hand, KINGS: state.crowned, COIN: COIN_HOUSE}.get(seat)


def home_of(game: Thrones, house: str) -> str:
    return game.homes_of(house)[0]


@module.changes(SEATS, "set")
def five_seats(game: Thrones, seats: list[Faction]) -> list[Faction]:
    return list(COURT.values())


@module.changes(OWNERS)
def boards(game: Thrones, owners: dict[str, str]) -> dict[str, str]:
    return {
        ROYAL_HOUSE: THRONE,
        COIN_HOUSE: COIN,
        **dict.fromkeys((*PRETENDERS, *SERVANTS), KINGS),
        court(game).hand: HAND,
    }


@module.changes(TABLE_SIZE)
def all_six_houses(game: Thrones, size: int) -> int:
    return 6


@module.changes(FACTS)
def lannister_holds_the_capital(game: Thrones, table: list[Fact]) -> list[Fact]:
    numbers, swapped = game.options(Options), {ROYAL_HOUSE: "baratheon", "baratheon": ROYAL_HOUSE}
    kept = [
        fact._replace(house=swapped.get(fact.house, fact.house)) if fact.item == IRON_THRONE else fact
        for fact in table
        if fact.item not in ("threat", "westeros-decks") and fact.area != CAPITAL
    ]
    return [
        *kept,
        Fact("unit", ROYAL_HOUSE, area=CAPITAL, item="footman", value=str(numbers.guards)),
        Fact("setting", item="last-round", value=str(numbers.rounds)),
        Fact("setting", item="score-to-win", value=str(numbers.tokens_to_end)),
    ]


@module.changes(INVIOLATE)
def houses_of_one_seat(game: Thrones, safe: list[str], house: str, kind: str) -> list[str]:
    return safe + [other for other in game.actors_of(game.owner(house)) if other != house]


@module.changes(CLAIMANTS, "limit")
def whisper_keeps_the_raven(game: Thrones, houses: list[str], token: str) -> list[str] | None:
    return [WHISPER] if token == RAVEN else None


@module.changes(SET_ASIDE)
def cards_on_boards(game: Thrones, cards: list[str]) -> list[str]:
    return [*cards, *filter(None, (court(game).pledge, court(game).saved))]


@module.on(INVARIANTS)
def impossibilities(game: Thrones, faults: list[str]) -> None:
    state = court(game)
    faults += [f"{house} has {count} victory tokens." for house, count in state.tokens.items() if count < 0]
    if state.helped and not game.state.combat:
        faults.append("Master of Whisper's card is still in play after its combat.")
