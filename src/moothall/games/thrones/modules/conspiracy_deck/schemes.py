"""The cards that are shown and resolved at once: what each can be aimed at, and what it does."""

from collections.abc import Awaitable, Callable
from itertools import combinations
from typing import Any, NamedTuple

from moothall.engine import FACES, Event, RuleSet, by_default
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.common.forces.lawless import defence_of, overrun
from moothall.games.thrones.control import settle
from moothall.games.thrones.hands import discard, printed_strength
from moothall.games.thrones.modules.conspiracy_deck.module import (
    HUNTER,
    REBELLION,
    SCANDAL,
    TRAP,
    WHISPERS,
    Options,
    deck,
    module,
)
from moothall.games.thrones.modules.diplomacy_module import cards
from moothall.games.thrones.modules.diplomacy_module import module as diplomacy
from moothall.games.thrones.modules.diplomacy_module.module import partners_of
from moothall.games.thrones.modules.diplomacy_module.payouts import turn_up
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power

DIE = 6


def coalition_face(rules: RuleSet, coalition: str) -> Face:
    return Face(f"coalition:{coalition}", rules.words.name(coalition.split("/")))


module.register(FACES, {"coalition": coalition_face})


@module.event("{house} takes a conspiracy card from {victim}.", "conspiracy-deck.15")
class CardTrapped(Event, frozen=True):
    house: str
    victim: str


@module.event("{house} loses a diplomacy card.", "conspiracy-deck.16")
class CardHunted(Event, frozen=True):
    house: str


@module.event("The card that {house} lost was {card}.", weight="minor")
class LossSeen(Event, frozen=True):
    house: str
    card: str
    cause: str


@module.event(
    "{area} stays loyal: the die shows {roll} against a defence of {defence}.", "conspiracy-deck.22"
)
class RebellionFailed(Event, frozen=True):
    area: str
    roll: int
    defence: int


@module.event(
    "The die shows {roll}, and rebels take {area} with a force of {force}.", "conspiracy-deck.23", "major"
)
class RebellionRose(Event, frozen=True):
    area: str
    roll: int
    force: int


def _one_of(options: list[str], subject: str, label: str) -> Form[str] | None:
    return OneOf(options, subject, label) if options else None


def hidden_answers(game: Thrones, house: str) -> Form[str] | None:
    return _one_of(
        [pair.id for pair in diplomacy.state(game).pairs if not pair.face_up], "card-pair", "Turn up"
    )


def whisper(game: Thrones, house: str, name: str) -> None:
    if (pair := cards.pair_named(game, name)) and not turn_up(game, pair):
        cards.discard_pair(game, pair)


def plotters(game: Thrones, house: str) -> Form[str] | None:
    return _one_of(
        [other for other in game.other_players(house) if deck.size(game, other)], "house", "Take from"
    )


def trap(game: Thrones, house: str, victim: str) -> None:
    card = deck.take_at_random(game, victim)
    deck.give(game, house, card)
    game.announce(CardTrapped(house, victim))
    game.confide(LossSeen(victim, card, TRAP), game.seat_of(house), game.seat_of(victim))


def coalitions(game: Thrones, house: str) -> Form[str] | None:
    found = [
        f"{one}/{other}" for one, other in combinations(game.players, 2) if other in partners_of(game, one)
    ]
    return _one_of(found, "coalition", "Coalition")


def hunt(game: Thrones, house: str, coalition: str) -> None:
    for victim in coalition.split("/"):
        if cards.deck.size(game, victim):
            card = cards.deck.take_at_random(game, victim)
            cards.deck.discard(game, card)
            game.announce(CardHunted(victim))
            game.confide(LossSeen(victim, card, HUNTER), game.seat_of(victim))


def strengths_open(game: Thrones, house: str) -> dict[str, list[int]]:
    """In each other hand, those that the house can pay for, the strongest first."""
    most = game.power(house) - game.options(Options).scandal_price
    held = {
        h: {printed_strength(game, c) for c in game.state.houses[h].hand} for h in game.other_players(house)
    }
    found = {other: sorted((n for n in own if n <= most), reverse=True) for other, own in held.items()}
    return {other: strengths for other, strengths in found.items() if strengths}


def reputations(game: Thrones, house: str) -> Form[dict[str, Any]] | None:
    label = f"Strength, which costs {game.options(Options).scandal_price} power more than itself"
    cases = {other: OneOf(strengths, label=label) for other, strengths in strengths_open(game, house).items()}
    if not cases:
        return None
    return Group({"house": OneOf(list(cases), "house", "Against"), "strength": Depends("house", cases)})


@module.question(
    "Scandal: which card of strength {strength} does {house} discard?",
    "conspiracy-deck.20",
    "facing a scandal",
)
def disgrace(game: Thrones, house: str, strength: int) -> Form[str]:
    return OneOf([c for c in game.state.houses[house].hand if printed_strength(game, c) == strength], "card")


module.instruction(
    "any-disgrace",
    "In a Scandal, choose between equal cards for me",
    {disgrace: by_default},
    rule="conspiracy-deck.20",
)


async def scandalise(game: Thrones, house: str, aim: dict[str, Any]) -> None:
    lose_power(game, house, game.options(Options).scandal_price + aim["strength"], SCANDAL)
    discard(game, aim["house"], [await disgrace(game, aim["house"], aim["strength"])], SCANDAL)


def defence(game: Thrones, area: str) -> int:
    return defence_of(game, area, game.state.units.get(area, []))


def restless_lands(game: Thrones, house: str) -> Form[str] | None:
    if game.power(house) < game.options(Options).rebellion_price:
        return None
    provinces, others = diplomacy.state(game).provinces, game.other_players(house)
    held = ((area, game.state.control.get(area)) for area in game.board.areas)
    areas = [area for area, owner in held if owner in others and area not in provinces.get(owner or "", ())]
    return _one_of([area for area in areas if defence(game, area) < DIE], "area", "Raise rebels in")


async def rebel(game: Thrones, house: str, area: str) -> None:
    lose_power(game, house, game.options(Options).rebellion_price, REBELLION)
    if (roll := game.dice.roll(DIE, "rebellion", area)) <= defence(game, area):
        game.announce(RebellionFailed(area, roll, defence(game, area)))
        return
    force = roll + game.board.castles.get(area, 0)
    game.announce(RebellionRose(area, roll, force))
    await overrun(game, area, force)
    await settle(game)


class Scheme(NamedTuple):
    """`aims` gives None while the card cannot be played."""

    aims: Callable[[Thrones, str], Form[Any] | None]
    resolve: Callable[[Thrones, str, Any], Awaitable[None] | None]


SCHEMES = {
    WHISPERS: Scheme(hidden_answers, whisper),
    TRAP: Scheme(plotters, trap),
    HUNTER: Scheme(coalitions, hunt),
    SCANDAL: Scheme(reputations, scandalise),
    REBELLION: Scheme(restless_lands, rebel),
}
