"""Marching on a neutral force, which is no combat."""

from collections.abc import Mapping, Sequence

from moothall.engine import Event, Tally, Terms, Total
from moothall.games.thrones.base import base
from moothall.games.thrones.combat.strength import force, units_for
from moothall.games.thrones.combat.support import ask_for_support, supporters
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit

Moves = Mapping[str, Sequence[str]]

AGAINST_NEUTRAL: Tally[Thrones, [Side, Moves]] = Tally(
    "against-neutral", "The strength that a march, not yet made, would bring against a neutral force."
)


@base.event(
    "{house} overcomes the neutral force in {area}, {strength} against {force}.", "T.neutral.5", "major"
)
class NeutralOvercome(Event, frozen=True):
    house: str
    area: str
    strength: int
    force: int


@base.event("{house} is offered too little support to enter {area}.", rule="T.neutral.4")
class SupportFellShort(Event, frozen=True):
    house: str
    area: str


@base.adds_to(AGAINST_NEUTRAL, "base")
def marchers_and_support(game: Thrones, side: Side, moves: Moves) -> Terms:
    # Units that the same march brings to a Support order add to it (T.march.8).
    counted = (side.area, *side.support)
    arriving = [(area, Unit(side.house, kind)) for area in counted for kind in moves.get(area, ())]
    return force(game, side, units_for(game, side) + arriving)


def strength_against_neutral(
    game: Thrones, house: str, origin: str, moves: Moves, area: str, pledged: Sequence[str]
) -> Total:
    """The house's own Support orders always count, and other houses' only if `pledged`."""
    orders = game.state.orders
    backing = [
        other
        for other in supporters(game, area, [house])
        if other in pledged or game.one_family(orders[other].house, house)
    ]
    return AGAINST_NEUTRAL.total(game, Side(house, area, origin, orders[origin].token, backing), moves)


async def gather_pledges(
    game: Thrones, house: str, origin: str, moves: Moves, area: str
) -> tuple[list[str], bool]:
    """Asks the other houses in turn until there is enough. Gives the pledges, and whether there was."""
    offers, pledged = supporters(game, area, [house]), list[str]()

    def enough() -> bool:
        strength = strength_against_neutral(game, house, origin, moves, area, pledged)
        return strength.value >= game.state.neutral_forces[area]

    for other in game.turn_order:
        if not game.one_family(other, house) and not enough():
            declared = await ask_for_support(game, other, area, offers)
            pledged += [supporter for supporter, backed in declared.items() if backed]
    if not enough():
        game.announce(SupportFellShort(house, area))
    return pledged, enough()


def overcome(game: Thrones, house: str, origin: str, moves: Moves, area: str, pledged: Sequence[str]) -> None:
    strength = strength_against_neutral(game, house, origin, moves, area, pledged).value
    game.announce(NeutralOvercome(house, area, strength, game.state.neutral_forces.pop(area)))
