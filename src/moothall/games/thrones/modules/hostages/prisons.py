"""Taking a hostage, and what becomes of it when its prison falls."""

from moothall.engine import CANCEL, Event, by_default
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.combat.casualties import CASUALTIES_DUE
from moothall.games.thrones.combat.fight import COMBAT_ENDED, KEEPS_OUT
from moothall.games.thrones.common.cards.captives import owner_of, seize, send_home
from moothall.games.thrones.common.cards.thin_hands import DOOMED, own_cards
from moothall.games.thrones.common.forces.distance import borders_from
from moothall.games.thrones.control import CONTROL_CHANGED, SETTLED
from moothall.games.thrones.modules.hostages.module import module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

BY_ICONS = ("swords", "skull")


@module.event("{house} spares a unit of {loser}, and takes {card} hostage.", "hostages.1", "major")
class HostageTaken(Event, frozen=True):
    house: str
    loser: str
    card: str


@module.event("{house} now holds {card} in {prison}.", "hostages.5")
class Imprisoned(Event, frozen=True):
    house: str
    card: str
    prison: str


@module.question("Does {house} spare one unit and take {card} hostage?", "hostages.1", "weighing a hostage")
def take_hostage(game: Thrones, house: str, card: str) -> Form[bool]:
    return yes_or_no()


@module.question("Where does {house} hold {card}?", "hostages.5", "choosing a prison")
def choose_prison(game: Thrones, house: str, card: str, nearest: list[str]) -> Form[str]:
    return OneOf(nearest, "area", "Prison")


module.instruction("take-none", "Take no hostages", {take_hostage: by_default}, rule="hostages.1")
module.instruction(
    "any-prison",
    "Choose between equally near prisons for me",
    {choose_prison: by_default},
    rule="hostages.5",
    usual=True,
)


def will_have_a_castle(game: Thrones, winner: Side) -> bool:
    conquers = winner.attacking and not KEEPS_OUT.apply(game, False, game.opponent(winner))
    return bool(game.castles_of(winner.house)) or (conquers and winner.area in game.board.castles)


@module.at(CASUALTIES_DUE)
async def spare_one(game: Thrones, side: Side, cause: str) -> str | None:
    state, winner = module.state(game), game.opponent(side)
    if cause not in BY_ICONS or state.taken or not game.won(winner) or winner.house not in game.players:
        return None
    doomed = DOOMED.apply(game, [])
    for card in own_cards(game, side) if will_have_a_castle(game, winner) else ():
        if card not in doomed and await take_hostage(game, winner.house, card):
            state.taken = card
            game.announce(HostageTaken(winner.house, side.house, card))
            return CANCEL
    return None


async def imprison(game: Thrones, house: str, card: str, near: str) -> None:
    castles, far = game.castles_of(house), borders_from(game.board, [near])
    steps = {castle: far.get(castle, len(far)) for castle in castles}
    nearest = sorted(castle for castle in castles if steps[castle] == min(steps.values()))
    prison = nearest[0] if len(nearest) == 1 else await choose_prison(game, house, card, nearest)
    module.state(game).prisons[card] = prison
    game.announce(Imprisoned(house, card, prison))


@module.at(COMBAT_ENDED)
async def lead_it_away(game: Thrones) -> None:
    state, winner = module.state(game), game.combat.winner
    card, state.taken = state.taken, None
    if card and winner and card not in game.state.removed_cards and game.castles_of(winner):
        await imprison(game, winner, card, game.combat.area)
        seize(game, card)


def set_free(game: Thrones, card: str) -> None:
    del module.state(game).prisons[card]
    send_home(game, card)


@module.on(SETTLED)
def open_the_gates(game: Thrones) -> None:
    for card, prison in list(module.state(game).prisons.items()):
        if prison not in game.board.castles or game.state.control.get(prison) in (None, owner_of(game, card)):
            set_free(game, card)


@module.at(CONTROL_CHANGED)
def a_prison_changes_hands(game: Thrones, area: str, before: str | None, after: str | None) -> None:
    open_the_gates(game)
    for card, prison in module.state(game).prisons.items():
        if prison == area and after:
            game.announce(Imprisoned(after, card, prison))
