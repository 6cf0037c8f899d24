"""Taking hostages, and how long they may be kept."""

from moothall.engine import Event
from moothall.games.thrones.combat.fight import COMBAT_BEGAN
from moothall.games.thrones.combat.playing import AFTER_COMBAT
from moothall.games.thrones.combat.retreat import RETREATED
from moothall.games.thrones.common.cards.captives import (
    KEEPERS,
    RECALLED,
    WHEREABOUTS,
    seize,
    send_home,
)
from moothall.games.thrones.common.cards.thin_hands import DOOMED, own_cards
from moothall.games.thrones.modules.diplomacy_module.module import (
    Hostage,
    Options,
    module,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit

FEWEST_CARDS = 3


@module.event("{house} takes {card} hostage.", "diplomacy-module.59", "major")
class HostageTaken(Event, frozen=True):
    house: str
    card: str


@module.changes(KEEPERS)
def keepers(game: Thrones, others: dict[str, str]) -> dict[str, str]:
    return others | {card: hostage.keeper for card, hostage in module.state(game).hostages.items()}


@module.on(RECALLED)
def no_longer_held(game: Thrones, card: str) -> None:
    module.state(game).hostages.pop(card, None)


def kept_by(game: Thrones, house: str) -> list[str]:
    return [card for card, hostage in module.state(game).hostages.items() if hostage.keeper == house]


def last_round_of(game: Thrones, card: str) -> int:
    return module.state(game).hostages[card].taken_in_round + game.options(Options).hostage_term


def term_is_up(game: Thrones, card: str) -> bool:
    return game.state.round >= last_round_of(game, card)


@module.changes(WHEREABOUTS)
def with_its_term(game: Thrones, said: str, card: str) -> str | None:
    held = card in module.state(game).hostages
    return f"{said.rstrip('.')}, until round {last_round_of(game, card)} at the latest." if held else None


@module.at(COMBAT_BEGAN)
def note_who_has_units(game: Thrones) -> None:
    module.state(game).fielded = [s.house for s in game.combat.sides if game.units_of(s.house, s.area)]


@module.on(RETREATED)
def note_who_escapes(game: Thrones, units: list[Unit], area: str) -> None:
    state = module.state(game)
    state.fielded = [house for house in state.fielded if house != units[0].house]


# Before the text of either card, which might move the loser's.
@module.at(AFTER_COMBAT, priority=-100)
def take_hostage(game: Thrones, _: Side) -> None:
    state, loser = module.state(game), game.combat.loser
    fielded, state.fielded = state.fielded, []
    house, winner = loser.house, game.opponent(loser).house
    if house not in fielded or not {house, winner} <= set(game.players):
        return
    own, doomed = game.state.houses[house], DOOMED.apply(game, [])
    cards = [card for card in own_cards(game, loser) if card in own.discards and card not in doomed]
    if cards and len(own.hand) + len(own.discards) > FEWEST_CARDS:
        game.announce(HostageTaken(winner, cards[0]))
        state.hostages[cards[0]] = Hostage(winner, game.state.round)
        seize(game, cards[0])


def release(game: Thrones, card: str) -> None:
    del module.state(game).hostages[card]
    send_home(game, card)
