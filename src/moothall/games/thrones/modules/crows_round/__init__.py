"""The Crows round: supply, mustering and bidding on a schedule, and objectives for any set of houses."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from msgspec import Meta, field

from moothall.engine import NAMES, SCENE, Data, Event, Module, face_down
from moothall.engine.scene import Note, Scene
from moothall.games.thrones.bidding import clash_of_kings
from moothall.games.thrones.common.objectives import Objectives, objectives
from moothall.games.thrones.common.objectives.cards import PRINTED, special_card
from moothall.games.thrones.common.objectives.rule import (
    COLUMNS,
    DECK,
    MOST_DRAWN,
    SPECIAL_TEXTS,
    TAKING_PART,
    Stage,
    cards_of,
)
from moothall.games.thrones.common.objectives.scoring import score_objectives
from moothall.games.thrones.muster import SCHEDULED_MUSTERING, muster_all
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import FACTS, Fact
from moothall.games.thrones.steps.westeros import DECK_CARDS, WESTEROS_CARDS, reveal_westeros_cards
from moothall.games.thrones.victory import AIM, AT_TARGET, SCORES, at_target

TARGARYEN = "targaryen"
SCHEDULED = ("Supply", "Mustering", "Clash of Kings")
# Each house's column, and the words of the special objective that it borrows.
BORROWED = {
    "greyjoy": ("baratheon", "Greyjoy holds both King's Landing and Pyke."),
    "martell": ("arryn", "Martell holds Sunspear and has the most available power."),
    "tyrell": ("lannister", "Tyrell holds both King's Landing and Highgarden."),
    TARGARYEN: ("stark", "Targaryen holds at least five castle areas, and Pentos."),
}

Round = Annotated[int, Meta(ge=1, le=10)]


class Options(Data, rename="kebab"):
    score_to_win: Annotated[int, Meta(ge=1, le=20, title="Winning score")] = 8
    clashes: Annotated[list[Round], Meta(title="Rounds that end in a Clash of Kings")] = field(
        default_factory=lambda: [3, 5, 7, 9]
    )
    targaryen_round: Annotated[int, Meta(ge=2, le=11, title="Targaryen scores objectives from round")] = 9


module = Module(
    "crows-round",
    "The Crows round",
    "Supply, mustering and bidding end each round on a schedule, and secret objectives decide the game.",
    state=Objectives,
    options=Options,
    conflicts=dict.fromkeys(
        ("diplomacy-module", "roberts-rebellion-roles", "darcy", "court-characters"),
        "each decides the winner in its own way",
    ),
    theme="Rounds and victory",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(objectives)
module.register(COLUMNS, {house: column for house, (column, _) in BORROWED.items()})
module.register(SPECIAL_TEXTS, {house: text for house, (_, text) in BORROWED.items()})
module.register(NAMES, {special_card(house): f"{house.title()} special objective" for house in BORROWED})


@module.event("{deck} has run out, and its discards are shuffled.", "crows-round.3")
class DeckRebuilt(Event, frozen=True):
    deck: str


@module.changes(FACTS)
def winning_score(game: Thrones, table: list[Fact]) -> list[Fact]:
    return [*table, Fact("setting", item="score-to-win", value=str(game.options(Options).score_to_win))]


@module.changes(DECK_CARDS)
def without_the_scheduled_cards(game: Thrones, cards: Counter[str], deck: str) -> Counter[str]:
    printed = game.rules[WESTEROS_CARDS]
    return Counter({card: copies for card, copies in cards.items() if printed[card].name not in SCHEDULED})


@module.step("Westeros phase", before=reveal_westeros_cards)
def rebuild_decks(game: Thrones) -> None:
    state = game.state
    for deck, discards in state.westeros_discards.items():
        if discards and not state.westeros_decks[deck]:
            state.westeros_decks[deck] = face_down(game.dice.shuffled(sorted(discards), "shuffle", deck))
            discards.clear()
            game.announce(DeckRebuilt(deck))


@module.step("Mustering", before=score_objectives, priority=1, gist="Every house musters in its castles.")
def scheduled_mustering(game: Thrones) -> None:
    SCHEDULED_MUSTERING.send(game)
    muster_all(game)


@module.step(
    "Clash of Kings", before=score_objectives, priority=2, gist="In its set rounds, bid for the tracks."
)
def scheduled_clash(game: Thrones) -> None:
    if game.state.round in game.options(Options).clashes:
        clash_of_kings(game)


@module.changes(DECK)
def only_areas_in_play(game: Thrones, cards: list[str]) -> list[str]:
    closed = [game.rules.words.name(area) for area in game.state.blocked]
    return [card for card in cards if not any(name in PRINTED[card]["effect"] for name in closed)]


@module.changes(MOST_DRAWN)
def up_to_a_full_hand(game: Thrones, most: int) -> int:
    return len(PRINTED)


@module.changes(TAKING_PART)
def targaryen_comes_late(game: Thrones, players: list[str], stage: Stage) -> list[str]:
    """It draws a round before it scores, or is dealt a hand if the game opens too late for that."""
    first = game.options(Options).targaryen_round - (stage == "draw")
    return [house for house in players if house != TARGARYEN or game.state.round >= first]


@module.changes(SCORES)
def loyalty_and_objectives(game: Thrones, points: dict[str, int]) -> dict[str, int] | None:
    if TARGARYEN not in points:
        return None
    both = points[TARGARYEN] + cards_of(game).points.get(TARGARYEN, 0)
    return points | {TARGARYEN: min(both, game.state.score_to_win)}


@module.changes(AIM, priority=1)
def targaryen_scores_both(game: Thrones, aim: str, house: str) -> str | None:
    return f"{aim} Objectives add to that." if house == TARGARYEN else None


@module.changes(AT_TARGET, "limit")
def loyalty_wins_at_once(game: Thrones, houses: list[str]) -> list[str]:
    return [house for house in at_target(game) if house == TARGARYEN]


@module.on(SCENE)
def what_is_coming(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    now, numbers = game.state.round, game.options(Options)
    clash = min((due for due in numbers.clashes if now <= due <= game.state.last_round), default=None)
    text = f"Supply, mustering, {'a Clash of Kings, ' * (clash == now)}then objectives."
    if clash != now:
        text += (
            f" The next Clash of Kings ends round {clash}." if clash else " No Clash of Kings is scheduled."
        )
    if TARGARYEN in game.players and now < numbers.targaryen_round <= game.state.last_round:
        text += f" Targaryen scores objectives from round {numbers.targaryen_round}."
    scene.panels.append(Note(text, id="crows-round", title="At the end of this round"))
