"""The powers that change a march or a combat."""

from moothall.engine import Event, Term
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.board import PORT_BERTHS
from moothall.games.thrones.combat.casualties import FALLING
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES, BEFORE_VICTOR
from moothall.games.thrones.combat.retreat import refuges
from moothall.games.thrones.combat.strength import STRENGTH
from moothall.games.thrones.modules.house_powers.module import (
    MARCHING,
    Options,
    Power,
    add_powers,
    in_hand,
    module,
    spend,
)
from moothall.games.thrones.pieces import MARCH
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.marching import MARCH_REACH
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.transport import one_move_from
from moothall.games.thrones.units import Placed, move_units, ships_in, some_units

GREYJOY, BARATHEON, ARRYN = "greyjoy", "baratheon", "arryn"
HOMELAND = ("the-eyrie", "the-mountains-of-the-moon", "the-fingers", "the-vale-of-arryn")


def fleets(game: Thrones) -> list[str]:
    return [area for area in game.orders_of(GREYJOY, MARCH) if ships_in(game, GREYJOY, area)]


def two_seas_from(game: Thrones, origin: str) -> list[str]:
    seas = (sea for sea in game.board.seas_by[origin] if sea not in game.state.blocked)
    passed = [sea for sea in seas if game.occupant(sea) in (None, GREYJOY)]
    return [to for sea in passed for to in one_move_from(game, GREYJOY, sea, afloat=True) if to != origin]


@module.changes(MARCH_REACH)
def extra_wind(game: Thrones, reach: dict[str, list[str]], house: str, origin: str) -> None:
    if house == GREYJOY and "extra-wind" in module.state(game).in_force:
        for kind in [kind for kind in reach if game.unit_types[kind].afloat]:
            reach[kind] = list(dict.fromkeys(reach[kind] + two_seas_from(game, origin)))


def homeland(game: Thrones) -> list[str]:
    return [area for area in game.lands_of(ARRYN) if area in HOMELAND]


@module.adds_to(STRENGTH)
def high_as_honor(game: Thrones, side: Side) -> Term | None:
    at_home = side.house == ARRYN and not side.attacking and side.area in HOMELAND
    if not at_home or "high-as-honor" not in module.state(game).in_force:
        return None
    options = game.options(Options)
    return Term(
        options.honor_in_castles if side.area in game.board.castles else options.honor, "high-as-honor"
    )


@module.question(
    "Fury: does {house} double its {strength}, against {against}? It works only once.",
    "house-powers.16",
    "weighing its Fury",
)
def fury(game: Thrones, house: str, strength: int, against: int) -> Form[bool]:
    return yes_or_no()


@module.at(BEFORE_VICTOR, priority=1)
async def offer_fury(game: Thrones) -> None:
    for side in game.combat.sides:
        if in_hand(game, side.house, "fury"):
            own, other = (STRENGTH.total(game, each).value for each in (side, game.opponent(side)))
            if own and await fury(game, side.house, own, other):
                spend(game, "fury")
                module.state(game).furious = True


@module.adds_to(STRENGTH, "limit", priority=2)
def doubled(game: Thrones, side: Side) -> Term | None:
    return Term(2, "fury", op="multiply") if module.state(game).furious and side.house == BARATHEON else None


@module.at(AFTER_CASUALTIES)
def fury_is_spent(game: Thrones) -> None:
    module.state(game).furious = False


@module.event("{house} brings {units} safely out of {origin} to {to}, routed.", rule="house-powers.14")
class Escaped(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    origin: str
    to: str


@module.question(
    "Unbowed: does {house} save {units} by a retreat? It works only once.",
    "house-powers.14",
    "taking casualties",
)
def unbowed(game: Thrones, house: str, units: tuple[str, ...], areas: list[str]) -> Form[str | None]:
    return OneOf([None, *areas], "area", "Retreat to", "No: they fall")


@module.question("{to} has room for only {count}. Which are saved?", "house-powers.15", "taking casualties")
def survivors(game: Thrones, house: str, fallen: list[Placed], to: str, count: int) -> Form[list[Placed]]:
    return some_units(fallen, count)


@module.at(FALLING)
async def offer_unbowed(game: Thrones, side: Side, fallen: list[Placed]) -> None:
    house, origin = side.house, game.combat.attacker.origin
    if not in_hand(game, house, "unbowed"):
        return
    legal = [area for area in refuges(game, house, side.area) if area != origin]
    if side.attacking:
        legal = [origin] if origin and game.controller(origin) in (None, house) else []
    empty = [area for area in legal if area not in game.state.units]
    if empty and (to := await unbowed(game, house, tuple(p.unit.kind for p in fallen), empty)):
        spend(game, "unbowed")
        supply = Supply(game, house)
        most = min(len(fallen), PORT_BERTHS) if game.board.areas[to].kind == "port" else len(fallen)
        room = next((n for n in range(most, 1, -1) if supply.fits({side.area: -len(fallen), to: n})), 1)
        saved = list(fallen) if room == len(fallen) else await survivors(game, house, list(fallen), to, room)
        for placed in saved:
            fallen.remove(placed)
        move_units(game, [placed.unit for placed in saved], side.area, to, rout=True)
        game.announce(Escaped(house, tuple(placed.unit.kind for placed in saved), side.area, to))


add_powers(
    {
        "extra-wind": Power(
            GREYJOY,
            "Extra Wind",
            "Before the marches: your ships may move two areas this round.",
            MARCHING,
            fleets,
        ),
        "high-as-honor": Power(
            ARRYN,
            "High as Honor",
            "Before the marches: defend the Vale at +{honor} this round, or +{honor_in_castles} in a castle.",
            MARCHING,
            homeland,
        ),
        "fury": Power(BARATHEON, "Fury", "In one combat, after cards and the Blade: double your strength."),
        "unbowed": Power(
            "martell", "Unbowed", "In one combat: your casualties retreat to an empty area instead."
        ),
    }
)
