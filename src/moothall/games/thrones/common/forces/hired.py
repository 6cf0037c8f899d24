"""Hired units, which are no company for each other: some must stay with a unit of the house's own."""

from collections.abc import Iterable, Mapping

from moothall.engine import Registry, Rule
from moothall.games.thrones.levies import RECRUITS, Levy
from moothall.games.thrones.map.artwork import art
from moothall.games.thrones.map.drawing import placed
from moothall.games.thrones.pieces import UnitType, add_units
from moothall.games.thrones.play import Thrones

HIRED: Registry[str] = Registry("hired", "The module through which each kind of hired unit comes.")


def add_hired_units(rule: Rule, units: dict[str, UnitType]) -> None:
    add_units(rule, units)
    rule.register(HIRED, dict.fromkeys(units, rule.name))


def badged(kind: str, badge: str) -> str:
    """One of the base game's units, wearing the mark of those who hired it out."""
    return art()[kind] + placed(badge, 76, 74, 0.5)


def kinds_in(game: Thrones, house: str, area: str) -> list[str]:
    return [unit.kind for unit in game.units_of(house, area)]


def has_escort(game: Thrones, kinds: Iterable[str]) -> bool:
    hired = game.rules[HIRED]
    return any(kind not in hired and game.unit_types[kind].holds for kind in kinds)


def after_levies(game: Thrones, house: str, area: str, levies: list[Levy]) -> list[str]:
    recruits = (game.rules[RECRUITS][levy.recruit] for levy in levies if levy.to == area)
    return kinds_in(game, house, area) + [recruit.unit for recruit in recruits if not recruit.replaces]


def after_moves(
    game: Thrones, house: str, origin: str, moves: Mapping[str, Iterable[str]]
) -> dict[str, list[str]]:
    """What the house would have in each area that a march touches."""
    armies = {origin: kinds_in(game, house, origin)}
    for area, kinds in moves.items():
        armies[area] = [*kinds_in(game, house, area), *kinds]
        for kind in kinds:
            armies[origin].remove(kind)
    return armies
