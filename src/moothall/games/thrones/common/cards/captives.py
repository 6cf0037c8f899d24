"""House cards held hostage, and the doors through which they are seized, freed and executed.

A module keeps its hostages in its own state, names them at `KEEPERS` and includes `captivity`. It
gives its rules for `HOMECOMING` and `EXECUTION` in `CAUSES`.
"""

from msgspec import structs

from moothall.engine import SCENE, Event, Filter, Rule, Signal
from moothall.engine.scene import Cards, Scene
from moothall.games.thrones.common.cards.thin_hands import thin_hands
from moothall.games.thrones.hands import HOUSE_CARDS, SET_ASIDE, refill
from moothall.games.thrones.interface import faces
from moothall.games.thrones.play import Thrones

KEEPERS: Filter[Thrones, dict[str, str], []] = Filter("keepers", "The house that keeps each hostage.")
RECALLED: Signal[Thrones, [str]] = Signal(
    "recalled", "A change of decks has taken a card. Strike it from any record that could bring it back."
)
WHEREABOUTS: Filter[Thrones, str, [str]] = Filter("whereabouts", "A sentence on how a hostage is held.")

HOMECOMING, EXECUTION = "homecoming", "execution"

captivity = Rule("captivity")
captivity.include(thin_hands)


@captivity.event("{card} goes home to {house}.", weight="major")
class WentHome(Event, frozen=True):
    house: str
    card: str
    cause: str = HOMECOMING


@captivity.event("{house} executes {card}.", weight="major")
class Executed(Event, frozen=True):
    house: str
    card: str
    cause: str = EXECUTION


def owner_of(game: Thrones, card: str) -> str:
    return game.rules[HOUSE_CARDS][card].house


def seize(game: Thrones, card: str) -> None:
    """Takes a card from its owner's hand or discards. The caller logs it."""
    house = owner_of(game, card)
    own = game.state.houses[house]
    (own.hand if card in own.hand else own.discards).remove(card)
    refill(game, house, [])


def send_home(game: Thrones, card: str) -> None:
    """A house that has become a vassal has no hand, so its card leaves the game."""
    house = owner_of(game, card)
    (game.state.houses[house].hand if house in game.players else game.state.removed_cards).append(card)
    game.announce(WentHome(house, card))


def execute(game: Thrones, keeper: str, card: str) -> None:
    game.state.removed_cards.append(card)
    game.announce(Executed(keeper, card))


@captivity.changes(SET_ASIDE)
def in_no_pile(game: Thrones, cards: list[str]) -> list[str]:
    return [*cards, *KEEPERS.apply(game, {})]


@captivity.on(SCENE)
def hostages(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    cards = []
    for card, keeper in KEEPERS.apply(game, {}).items():
        face = faces.house_card(game.rules, card)
        where = WHEREABOUTS.apply(game, f"Held by {game.rules.words.name(keeper)}.", card)
        cards.append(structs.replace(face, text=f"{where} {face.text}".strip()))
    if cards:
        scene.panels.append(Cards(cards, id="hostages", title="Hostages"))
