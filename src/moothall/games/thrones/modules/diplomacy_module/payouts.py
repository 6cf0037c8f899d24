"""What a pair of diplomacy cards does when it is due."""

from dataclasses import dataclass, field
from typing import Any

from moothall.engine import FACES, Event, RuleSet, Signal, Term
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.combat.neutral import AGAINST_NEUTRAL
from moothall.games.thrones.combat.strength import STRENGTH
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gain_gold
from moothall.games.thrones.modules.diplomacy_module.cards import (
    ALLIES,
    MUSTER,
    NUMBERS,
    POWERPLAY,
    SUPPORT,
    TOKEN,
    TRADE,
    discard_pair,
    kind_of,
)
from moothall.games.thrones.modules.diplomacy_module.module import PHASE, TRUCE, Pair, level_between, module
from moothall.games.thrones.modules.diplomacy_module.quarrels import shift, tracks_open
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.state import Side

WAYS = {"down": 1, "up": -1}


@dataclass
class Payout:
    """`value` is what each partner gets, and `sharers` what other houses get besides."""

    pair: Pair
    value: int
    sharers: list[tuple[str, int]] = field(default_factory=list)


COMING_DUE: Signal[Thrones, [Payout]] = Signal(
    "coming-due", "A pair of diplomacy cards is face up and about to pay. Its payout may still be changed."
)

add_causes(module, {"powerplay-stake": ("its stake on a Powerplay", "diplomacy-module.83")})


def move_face(rules: RuleSet, move: str) -> Face:
    track, way = move.split("/")
    return Face(f"track-move:{move}", f"{way.capitalize()} the {rules.words.name(track)} track")


module.register(FACES, {"track-move": move_face})


@module.event("{partner} answered the {lead} of {leader} with {answer}{verdict:raw}.", "diplomacy-module.76")
class TurnedUp(Event, frozen=True):
    leader: str
    partner: str
    lead: str
    answer: str
    verdict: str


def turn_up(game: Thrones, pair: Pair) -> bool:
    """Gives whether it is a true pair."""
    answer = game.reveal(module.state(game).answers[pair.id])
    true = kind_of(answer) == kind_of(pair.lead)
    if not pair.face_up:
        pair.face_up = True
        game.announce(TurnedUp(pair.leader, pair.partner, pair.lead, answer, "" if true else ": a bluff"))
    return true


def _value(game: Thrones, pair: Pair) -> int:
    level = pair.level if pair.breaker else level_between(game, *pair.houses)
    if pair.lead in NUMBERS:
        return (NUMBERS[pair.lead] + NUMBERS[module.state(game).answers[pair.id].face]) // 2
    return {POWERPLAY: 1, MUSTER: level - 1}.get(pair.lead, level)


def _pay(game: Thrones, pair: Pair, house: str, amount: int) -> None:
    if kind_of(pair.lead) in (TOKEN, ALLIES):
        gain_power(game, house, amount, pair.lead)
    elif pair.lead == TRADE:
        gain_gold(game, house, amount, pair.lead)
    elif amount:
        pair.shares[house] = pair.shares.get(house, 0) + amount


def _turn_up_and_pay(game: Thrones, pair: Pair) -> None:
    true = turn_up(game, pair)
    payout = Payout(pair, _value(game, pair) if true else 0)
    COMING_DUE.send(game, payout)
    if true:
        pair.stake = 0
        partners = [pair.breaker] if pair.breaker else pair.houses
        for house, amount in [*((house, payout.value) for house in partners), *payout.sharers]:
            _pay(game, pair, house, amount)
    if not true or kind_of(pair.lead) in (TOKEN, POWERPLAY):
        discard_pair(game, pair)


def come_due(game: Thrones, *kinds: str) -> list[Pair]:
    due = [pair for pair in module.state(game).pairs if kind_of(pair.lead) in kinds]
    for pair in due:
        # A partner may have become a vassal.
        if pair.breaker or level_between(game, *pair.houses) >= TRUCE:
            _turn_up_and_pay(game, pair)
        else:
            discard_pair(game, pair)
    return due


def shares_of(game: Thrones, house: str, kind: str) -> list[int]:
    """What a house has this round from each pair of a kind."""
    return [p.shares[house] for p in module.state(game).pairs if p.lead == kind and house in p.shares]


def enhanced_support(game: Thrones, side: Side, *_: object) -> list[Term]:
    bonuses = {a: sum(shares_of(game, game.state.orders[a].house, SUPPORT)) for a in support_of(game, side)}
    return [Term(bonus, SUPPORT, (area,), "support") for area, bonus in bonuses.items() if bonus]


module.adds_to(STRENGTH)(enhanced_support)
module.adds_to(AGAINST_NEUTRAL)(enhanced_support)


def _moves_open(game: Thrones, house: str, partner: str) -> dict[str, list[str]]:
    moves = {
        other: [
            f"{track}/{way}" for way, places in WAYS.items() for track in tracks_open(game, other, places)
        ]
        for other in game.players
        if other not in (house, partner)
    }
    return {other: own for other, own in moves.items() if own}


@module.question(
    "Powerplay: which house does {house} move one place?", "diplomacy-module.84", "making a Powerplay"
)
def powerplay(game: Thrones, house: str, partner: str) -> Form[dict[str, Any]]:
    cases = {h: OneOf(moves, "track-move", "Move") for h, moves in _moves_open(game, house, partner).items()}
    return Group({"house": OneOf(list(cases), "house", "House"), "move": Depends("house", cases)})


@module.step(PHASE)
async def make_powerplay(game: Thrones, house: str, partner: str) -> None:
    if _moves_open(game, house, partner):
        chosen = await powerplay(game, house, partner)
        track, way = chosen["move"].split("/")
        shift(game, house, chosen["house"], track, WAYS[way], POWERPLAY)


@module.step(PHASE)
def powerplays(game: Thrones) -> None:
    game.next(*(make_powerplay(*pair.houses) for pair in come_due(game, POWERPLAY) if pair.shares))


@module.step("Raids")
def support_comes_due(game: Thrones) -> None:
    come_due(game, SUPPORT)


@module.step("Clean-up")
def clear_pairs(game: Thrones) -> None:
    for pair in list(module.state(game).pairs):
        pair.shares = {}
        if pair.doomed:
            discard_pair(game, pair)
