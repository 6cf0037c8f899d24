"""The cards that are played in the Intrigue phase."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from moothall.engine import Event
from moothall.engine.forms import OneOf
from moothall.games.thrones.bidding import clash_of_kings
from moothall.games.thrones.control import settle
from moothall.games.thrones.hands import discard, printed_strength, strongest_first
from moothall.games.thrones.influence import can_swap, swap_places
from moothall.games.thrones.modules.darcy import cards
from moothall.games.thrones.modules.darcy.module import module
from moothall.games.thrones.modules.darcy.rally import DECK
from moothall.games.thrones.pieces import IRON_THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.state import Unit
from moothall.games.thrones.supply import set_supply
from moothall.games.thrones.units import Placed, all_units, lift_units, open_to_cards, place_units


class Plot(NamedTuple):
    """It can be played if it has `targets`. A card that needs none has the one target "" while it can."""

    resolve: Callable[[Thrones, str, str], Awaitable[None] | None]
    targets: Callable[[Thrones, str], list[str]] = lambda game, house: [""]
    subject: str = ""
    label: str = ""

    def form(self, game: Thrones, house: str) -> OneOf[str]:
        return OneOf(self.targets(game, house), self.subject, self.label)


@module.event("The Faceless Men rout a {unit} of {house} in {area}.", rule="darcy.33")
class UnitRouted(Event, frozen=True):
    house: str
    unit: str
    area: str


@module.event("The next Westeros card is {card}.", rule="darcy.37")
class Foreseen(Event, frozen=True):
    card: str


@module.event("The power token of {house} in {area} goes back to its pool.", rule="darcy.46")
class CloakTurned(Event, frozen=True):
    house: str
    area: str


@module.step("Intrigue")
async def lower_supply(game: Thrones, house: str) -> None:
    await set_supply(game, house, game.state.houses[house].supply - 1)


def _other_houses(game: Thrones, house: str) -> list[str]:
    return [other for other in game.turn_order if other != house]


def _standing_units(game: Thrones, house: str) -> list[str]:
    units = (placed for owner in [*_other_houses(game, house), house] for placed in all_units(game, owner))
    return list(dict.fromkeys(placed.id for placed in open_to_cards(game, units) if not placed.unit.routed))


def _rout(game: Thrones, house: str, target: str) -> None:
    area, unit = Placed.parse(target)
    place_units(game, area, [Unit(unit.house, unit.kind, routed=True)])
    lift_units(game, area, [unit])
    game.announce(UnitRouted(unit.house, unit.kind, area))


def _foresee(game: Thrones, house: str, _: str) -> None:
    seat = game.seat_of(house)
    game.confide(Foreseen(game.show(game.state.westeros_decks[DECK][0], seat)), seat)


def _send_birds(game: Thrones, house: str, _: str) -> None:
    module.state(game).spy = house


def _house_above(game: Thrones, house: str) -> list[str]:
    order = game.state.tracks[IRON_THRONE]
    return [other for other in order[: order.index(house)][-1:] if can_swap(game, house, other, IRON_THRONE)]


def _affordable_cards(game: Thrones, house: str) -> list[str]:
    hands = (game.state.houses[other].hand for other in game.other_players(house))
    listed = (card for own in hands for card in strongest_first(game, own))
    return [card for card in listed if 1 <= printed_strength(game, card) <= game.power(house)]


def _send_to_the_wall(game: Thrones, house: str, card: str) -> None:
    lose_power(game, house, printed_strength(game, card), cards.BLACK)
    owner = next(other for other, own in game.state.houses.items() if card in own.hand)
    discard(game, owner, [card], cards.BLACK)


async def _turn_cloak(game: Thrones, house: str, area: str) -> None:
    game.announce(CloakTurned(game.state.power_tokens.pop(area), area))
    await settle(game)


PLOTS = {
    cards.BROTHERHOOD: Plot(
        lambda game, house, victim: game.next(lower_supply(victim)), _other_houses, "house", "Against"
    ),
    cards.CHAOS: Plot(lambda game, house, _: clash_of_kings(game)),
    cards.FACELESS: Plot(_rout, _standing_units, "unit", "Rout"),
    cards.GREENSEER: Plot(_foresee, lambda game, house: [""] if game.state.westeros_decks[DECK] else []),
    cards.KING: Plot(lambda game, house, _: game.next(*map(lower_supply, game.turn_order))),
    cards.BIRDS: Plot(_send_birds),
    cards.STORM: Plot(
        lambda game, house, other: swap_places(game, house, other, IRON_THRONE),
        _house_above,
        "house",
        "Swap with",
    ),
    cards.BLACK: Plot(_send_to_the_wall, _affordable_cards, "card", "Send to the Wall"),
    cards.TURNCLOAKS: Plot(
        _turn_cloak, lambda game, house: list(game.state.power_tokens), "area", "Token in"
    ),
}
