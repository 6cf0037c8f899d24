"""The five new kinds of unit, and what sets Direwolves, Archers and Warmachines apart."""

from collections.abc import Sequence
from typing import NamedTuple

from moothall.engine import RuleSet
from moothall.games.thrones.combat.strength import FIGHTERS, Fighter
from moothall.games.thrones.combat.support import SUPPORTERS, Offers
from moothall.games.thrones.levies import RECRUITS, Recruit
from moothall.games.thrones.modules.special_units.module import House, Options, favoured, module
from moothall.games.thrones.pieces import SUPPORT, UnitType, add_units
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.marching import MARCH_REACH
from moothall.games.thrones.transport import defended, one_move_from
from moothall.games.thrones.units import OWNED, all_units

LONGSHIP, DIREWOLF, ARCHER, WARMACHINE, RIDER = "longship", "direwolf", "archer", "warmachine", "rider"
ARCHERS_SUPPORT = 2
# No area musters more than this alone.
STRONGHOLD = 2

add_units(
    module,
    {
        LONGSHIP: UnitType("Longship", "Longships", strength=2, stock=0, afloat=True),
        DIREWOLF: UnitType("Direwolf", "Direwolves", strength=2, stock=0),
        ARCHER: UnitType("Archer", "Archers", strength=1, stock=0),
        WARMACHINE: UnitType("Warmachine", "Warmachines", strength=2, stock=0, docks=True),
        RIDER: UnitType("Dothraki Rider", "Dothraki Riders", strength=2, stock=0),
    },
)


class Troop(NamedTuple):
    house: House
    cost: int
    pieces: int


def troops(options: Options) -> dict[str, Troop]:
    return {
        LONGSHIP: Troop("greyjoy", options.longship_cost, options.longships),
        DIREWOLF: Troop("stark", options.direwolf_cost, options.direwolves),
        ARCHER: Troop("tyrell", options.archer_cost, options.archers),
        WARMACHINE: Troop("arryn", options.warmachine_cost, options.warmachines),
        RIDER: Troop("targaryen", options.rider_cost, options.riders),
    }


def recruits(rules: RuleSet) -> dict[str, Recruit]:
    return {
        kind: Recruit(kind, troop.cost, pooled=troop.cost - 1 if troop.cost > STRONGHOLD else 0)
        for kind, troop in troops(rules.options[Options]).items()
    }


module.register(RECRUITS, recruits)


@module.changes(OWNED)
def own_troops(game: Thrones, owned: dict[str, int], house: str) -> None:
    for kind, troop in troops(game.options(Options)).items():
        if troop.house == house:
            # A house that has lost its player keeps what it has, and musters no more.
            able = favoured(game, house, troop.house)
            owned[kind] = troop.pieces if able else len(all_units(game, house, kind))


def free_land(game: Thrones, house: str, area: str) -> bool:
    """No other house controls it, and it holds no neutral force."""
    return (
        game.controller(area) in (None, house)
        and not defended(game, area, house)
        and area not in game.state.blocked
    )


@module.changes(MARCH_REACH)
def second_step(game: Thrones, reach: dict[str, list[str]], house: str, origin: str) -> None:
    if DIREWOLF in reach:
        passed = [area for area in reach[DIREWOLF] if free_land(game, house, area)]
        further = [to for area in passed for to in one_move_from(game, house, area, afloat=False)]
        reach[DIREWOLF] = [area for area in dict.fromkeys(reach[DIREWOLF] + further) if area != origin]


@module.changes(MARCH_REACH, "limit")
def fixed_in_port(game: Thrones, reach: dict[str, list[str]], house: str, origin: str) -> None:
    if WARMACHINE in reach and origin not in game.board.lands:
        reach[WARMACHINE] = []


@module.changes(SUPPORTERS)
def from_the_shore(game: Thrones, offers: Offers, embattled: str, combatants: Sequence[str]) -> None:
    for area in () if embattled in game.board.lands else game.board.lands_by[embattled]:
        if game.has_order(area, SUPPORT):
            house = game.state.orders[area].house
            if any(unit.kind == ARCHER for unit in game.standing(house, area)):
                offers[area] = [house] if house in combatants else list(combatants)


@module.changes(FIGHTERS, "base")
def volleys(game: Thrones, fighters: list[Fighter], side: Side) -> list[Fighter]:
    lands, counted = game.board.lands, []
    for fighter in fighters:
        if fighter.area != side.area and fighter.unit.kind == ARCHER:
            fighter.usual = fighter.strength = ARCHERS_SUPPORT
        elif fighter.area in lands and side.area not in lands:
            continue
        counted.append(fighter)
    return counted
