"""Last Stand: a side gives up its retreat to play two house cards.

The second card is kept apart from the side's own, so whatever touches "its house card" finds the leader.
"""

from typing import Any

from moothall.engine import SCENE, Event, Term
from moothall.engine.forms import Depends, Form, Group, OneOf, yes_or_no
from moothall.engine.scene import Contest, Scene
from moothall.games.thrones.combat.casualties import in_combat
from moothall.games.thrones.combat.fight import CALLED_OFF, COMBAT_BEGAN
from moothall.games.thrones.combat.playing import (
    AFTER_COMBAT,
    CARD_CHOICE,
    CHOOSING_CARDS,
    KEPT_IN,
    OUTCOME,
    CardChoice,
    play_card,
    playable,
)
from moothall.games.thrones.combat.strength import FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.common.terms.rule import LAST_STAND, annals, in_force, terms
from moothall.games.thrones.hands import HOUSE_CARDS, SET_ASIDE, HouseCard
from moothall.games.thrones.interface import faces
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side
from moothall.games.thrones.units import destroy

last_stand = terms.rule("last-stand", when=lambda game: in_force(game, LAST_STAND))


@terms.event("{house} makes a last stand in {area}: two cards, and no retreat.", "night-king.20", "major")
class StandMade(Event, frozen=True):
    house: str
    area: str


@terms.event("{house} plays {card} beside its leader, for strength and icons only.", "night-king.21")
class Seconded(Event, frozen=True):
    house: str
    card: str


@terms.question(
    "Last Stand: does {house} give up its retreat from {area} to play two cards? "
    "If it then loses, all its units there are destroyed.",
    "night-king.20",
    "weighing a last stand",
)
def make_a_stand(game: Thrones, house: str, area: str) -> Form[bool]:
    return yes_or_no()


@terms.question(
    "Which two house cards does {house} play in {area}?", "night-king.21", "choosing a house card"
)
def two_cards(game: Thrones, house: str, area: str) -> Form[dict[str, Any]]:
    cards, label = playable(game, house), "Second: strength and icons only"
    seconds = {card: OneOf([other for other in cards if other != card], "card", label) for card in cards}
    leader = OneOf(cards, "card", "Leader: its text applies")
    return Group({"leader": leader, "second": Depends("leader", seconds)})


@terms.at(COMBAT_BEGAN, priority=-100)
def forget_the_last_one(game: Thrones) -> None:
    annals(game).stands = {}


def _holds_two(game: Thrones, house: str) -> bool:
    """Cards that are drawn for one combat are no hand."""
    own = house in game.players and game.piles(house) is game.state.houses[house]
    return own and len(playable(game, house)) > 1


@last_stand.at(CHOOSING_CARDS)
async def offer_a_stand(game: Thrones) -> None:
    for side in game.combat.sides:
        if _holds_two(game, side.house) and await make_a_stand(game, side.house, side.area):
            annals(game).stands[side.house] = None
            game.announce(StandMade(side.house, side.area))


def _play_both(game: Thrones, side: Side, chosen: dict[str, str]) -> None:
    play_card(game, side, chosen["leader"])
    second = annals(game).stands[side.house] = chosen["second"]
    KEPT_IN.apply(game, game.piles(side.house), second).hand.remove(second)
    annals(game).seconds.append(second)
    game.announce(Seconded(side.house, second))


@last_stand.changes(CARD_CHOICE)
def two_at_once(game: Thrones, choice: CardChoice, side: Side) -> CardChoice | None:
    if side.house in annals(game).stands and _holds_two(game, side.house):
        return CardChoice(two_cards(game, side.house, side.area), _play_both)
    return None


def second_of(game: Thrones, side: Side) -> str | None:
    """The card that a side has in play beside its leader."""
    record = annals(game)
    card = record.stands.get(side.house)
    return card if card in record.seconds else None


def _printed(game: Thrones, side: Side) -> list[tuple[str, HouseCard]]:
    return [(name, game.rules[HOUSE_CARDS][name])] if (name := second_of(game, side)) else []


@last_stand.adds_to(STRENGTH)
def its_strength(game: Thrones, side: Side) -> list[Term]:
    return [Term(card.strength, name, part="card") for name, card in _printed(game, side)]


@last_stand.adds_to(SWORDS)
def its_swords(game: Thrones, side: Side) -> list[Term]:
    return [Term(card.swords, name) for name, card in _printed(game, side)]


@last_stand.adds_to(FORTIFICATIONS)
def its_fortifications(game: Thrones, side: Side) -> list[Term]:
    return [Term(card.fortifications, name) for name, card in _printed(game, side)]


@last_stand.changes(SET_ASIDE)
def seconds_in_play(game: Thrones, cards: list[str]) -> list[str]:
    return cards + annals(game).seconds


# Before casualties are picked, since none can be spared.
@last_stand.at(OUTCOME, priority=100)
async def no_retreat(game: Thrones, side: Side) -> None:
    if side.house in annals(game).stands and not game.won(side):
        await destroy(game, in_combat(game, side), LAST_STAND)


@last_stand.at(AFTER_COMBAT, priority=-100)
def discard_the_second(game: Thrones, side: Side) -> None:
    """An empty hand has been refilled by now, so this card stays out of it."""
    if card := second_of(game, side):
        annals(game).seconds.remove(card)
        KEPT_IN.apply(game, game.piles(side.house), card).discards.append(card)


@last_stand.on(CALLED_OFF)
def spent_for_nothing(game: Thrones) -> None:
    for side in game.combat.sides:
        discard_the_second(game, side)
    annals(game).stands = {}


@terms.on(SCENE, priority=1)
def show_the_stand(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    stands = annals(game).stands
    panels = (panel for panel in scene.panels if isinstance(panel, Contest) and panel.id == "combat")
    for side in (side for panel in panels for side in panel.sides if side.faction in stands):
        side.role += ", at a last stand"
        if card := stands[side.faction]:
            side.cards.insert(1, faces.house_card(game.rules, card))
