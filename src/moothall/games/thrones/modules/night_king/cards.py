"""The card that opens each round, and who may read the later ones ahead."""

from typing import NamedTuple

from moothall.engine.play import WITHHELD
from moothall.games.thrones.common.lore import TAUGHT, THE_WALL, VEILED, learned_by
from moothall.games.thrones.common.terms import TERMS
from moothall.games.thrones.modules.faith_of_the_seven.module import Options as FaithOptions
from moothall.games.thrones.modules.night_king.module import (
    HEIR_ROUND,
    LAST_ROUND,
    TARGARYEN,
    WATCH_ROUND,
    Options,
    module,
)
from moothall.games.thrones.modules.night_king.wall import DETERRENT
from moothall.games.thrones.play import Thrones


class RoundCard(NamedTuple):
    title: str
    art: str
    changes: list[str]


DOOM = "If the dead enter Harrenhal or King's Landing, everyone loses."
_EARLY = {
    1: ("Storm of Swords", "sword"),
    2: ("Grand Battle and Tournament", "crossed-lances"),
    3: ("Walls", "fortification"),
    4: ("Sweet Revenge", "poisoned-cup"),
    5: ("Last Stand", "torn-banner"),
}


def _early(number: int) -> RoundCard:
    terms = [term for term in TERMS.values() if term.round == number]
    openings = [f"{term.name}, this round only" for term in terms] if terms[1:] else ["This round only"]
    changes = [
        f"{opening}: {term.text[0].lower()}{term.text[1:]}"
        for opening, term in zip(openings, terms, strict=True)
    ]
    return RoundCard(*_EARLY[number], ["Gold is in play from now on."] * (number == 2) + changes)


def _watch(game: Thrones) -> RoundCard:
    swap = ["Every player takes up its later deck of house cards."] * (game.state.first_round < WATCH_ROUND)
    price = game.options(Options).brother_price
    changes = [
        f"Each round, every player may add a brother to the Watch for {price} power, a footman or a knight.",
        "With 3 brothers, the Watch can fight the wildlings in place of the bids.",
        "Castle Black is haunted. Those who die in a haunted land leave skulls.",
    ]
    if TARGARYEN in game.state.houses:
        changes.append("A dragon that falls in battle rises to serve the Night King.")
    return RoundCard("The Night's Watch", "brother", swap + changes)


def _sight(game: Thrones) -> RoundCard:
    changes = [
        "The Watch needs as many brothers as the round's number. Each one short haunts another area.",
        "The last player on the King's Court gains green sight: a look at the top of one deck each round.",
        "Players bid for the neutral forces, if any are left, and muster them as their own.",
    ]
    return RoundCard("Stronger Together", "green-sight", changes)


def _host(game: Thrones) -> RoundCard:
    options = game.options(Options)
    walkers, brothers = options.first_host, DETERRENT[HEIR_ROUND]
    sold = "from the Grand Maester" if TAUGHT.apply(game, False) else f"for {options.glass_price} power"
    changes = [
        f"A Host of {walkers} walkers assaults the Wall, unless the Watch has {brothers} brothers.",
        "If the Wall is breached, every skull rises and marches south, and no house can win meanwhile.",
        DOOM,
        f"A beaten walker rises again, unless you have the Valyrian Steel Blade or dragonglass ({sold}).",
    ]
    if TARGARYEN not in game.state.houses:
        return RoundCard("The Host Beyond the Wall", "walker", changes)
    changes.append("Stark and Targaryen may unite, if either has added a brother.")
    return RoundCard("The True Heir", "walker", changes)


def _children(game: Thrones) -> RoundCard:
    walkers, brothers = game.options(Options).second_host, DETERRENT[HEIR_ROUND + 1]
    assault = f"A Host of {walkers} walkers assaults the Wall, unless the Watch has {brothers} brothers."
    changes = [
        "Two Children of the Forest appear, and strike at a footman, a knight or a walker each round.",
        "The Lord Commander lets the wildlings through to man the Wall, or leaves them to the dead.",
        DOOM if module.state(game).breached else assault,
        "Footmen and knights who lose in a haunted land cannot retreat. They die, and rise as walkers.",
    ]
    return RoundCard("Children of the Forest", "child-of-the-forest", changes)


def _night(game: Thrones) -> RoundCard:
    margin = game.options(Options).king_margin
    changes = [
        "The Wall falls. The Night King comes with a walker for every victory point at the table.",
        "The dead march once for each order of the player who places most. All who die rise to join them.",
        DOOM,
        f"Beat his horde by {margin} with dragonglass or the Blade, or destroy every walker, and all win.",
    ]
    return RoundCard("The Long Night", "night-king", changes)


_LATE = dict(enumerate((_watch, _sight, _host, _children, _night), WATCH_ROUND))


def card_of(game: Thrones, number: int) -> RoundCard:
    card = _early(number) if number in _EARLY else _LATE[min(number, LAST_ROUND)](game)
    if number == max(game.options(FaithOptions).first_round, game.state.first_round):
        card.changes.append("The Faith arises: the trailing player is Septon, and leads the Sparrows.")
    return card


def veiled_rounds(game: Thrones, seats: tuple[str, ...]) -> list[int]:
    if game.options(Options).schedule == "open" or game.flow.ending:
        return []
    reader = learned_by(game, THE_WALL)
    return [] if reader and game.seat_of(reader) in seats else [n for n in _LATE if n > game.state.round]


module.changes(VEILED)(lambda game, veiled: veiled or bool(veiled_rounds(game, ())))


@module.changes(WITHHELD)
def the_rounds_to_come(game: Thrones, headings: list[str], seats: tuple[str, ...]) -> list[str]:
    return headings + [f"Round {number}" for number in veiled_rounds(game, seats)]
