"""What can be proposed or declared, what it costs, and what stands in its way."""

from typing import NamedTuple

from moothall.engine import FACES, RuleSet
from moothall.engine.scene import Face
from moothall.games.thrones.common.forces.distance import borders_from
from moothall.games.thrones.modules.diplomacy_module.module import (
    ALLIANCE,
    NEUTRAL,
    TRUCE,
    UNION,
    WAR,
    Options,
    frozen,
    level_between,
    module,
    partners_of,
    pays_iron_price,
)
from moothall.games.thrones.modules.diplomacy_module.victory import scoring_castles
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones

LARGE_TABLE = 6


class Overture(NamedTuple):
    """It leads to a `level` from any of the `starts`."""

    level: int
    starts: tuple[int, ...]
    title: str
    noun: str = ""
    text: str = ""


PROPOSALS = {
    "peace": Overture(NEUTRAL, (WAR,), "Propose peace", "peace"),
    "truce": Overture(TRUCE, (WAR, NEUTRAL), "Propose a truce", "a truce"),
    "alliance": Overture(ALLIANCE, (TRUCE,), "Propose an alliance", "an alliance"),
    "union": Overture(UNION, (ALLIANCE,), "Propose a union", "a union"),
    "marriage": Overture(UNION, (TRUCE,), "Propose marriage", "marriage", "A union, for your card."),
}
DECLARATIONS = {
    "neutrality": Overture(NEUTRAL, (TRUCE, ALLIANCE), "Declare neutrality"),
    "war": Overture(WAR, (NEUTRAL, TRUCE, ALLIANCE, UNION), "Declare war"),
}
OVERTURES = PROPOSALS | DECLARATIONS
TIES = {WAR: "tie-war", NEUTRAL: "tie-none", TRUCE: "tie-ring", ALLIANCE: "tie-rings", UNION: "tie-wedding"}


def overture_face(rules: RuleSet, name: str) -> Face:
    overture = OVERTURES[name]
    return Face(f"overture:{name}", overture.title, overture.text, TIES[overture.level])


module.register(FACES, {"overture": overture_face})


def _camps(game: Thrones, house: str) -> list[str]:
    manned = [
        area
        for area, units in game.state.units.items()
        if any(unit.house == house and not game.unit_types[unit.kind].afloat for unit in units)
    ]
    return manned or game.homes_of(house)


def surcharge(game: Thrones, one: str, other: str) -> int:
    numbers, far = game.options(Options), borders_from(game.board, _camps(game, one))
    reach = numbers.raven_reach if game.holder(RAVEN) in (one, other) else numbers.reach
    return max(0, min((far[area] for area in _camps(game, other) if area in far), default=0) - reach)


def _from_war_to_truce(game: Thrones, house: str, other: str, overture: str) -> bool:
    return overture == "truce" and level_between(game, house, other) == WAR


def prices(game: Thrones, house: str, other: str, overture: str) -> dict[str, int]:
    """What the proposer and the other house each pay."""
    numbers, far = game.options(Options), surcharge(game, house, other)
    if overture == "marriage" or _from_war_to_truce(game, house, other, overture):
        return {house: numbers.shortcut_price + far, other: far}
    return dict.fromkeys((house, other), numbers.treaty_price + far)


def _ruled_out(game: Thrones, house: str, other: str, overture: str) -> bool:
    """By something that the talks cannot change."""
    state, both, scoring = module.state(game), (house, other), scoring_castles(game)
    if overture in DECLARATIONS:
        return frozen(game) and overture != "war"
    feud = any(each.feud and set(each.houses) == set(both) for each in state.relations)
    if frozen(game) or feud or any(pays_iron_price(game, h) for h in both):
        return True
    if PROPOSALS[overture].level == UNION:
        return any(h in state.dowries or (scoring and h not in scoring) for h in both)
    return _from_war_to_truce(game, house, other, overture) and surcharge(game, house, other) > 0


def obstacle(game: Thrones, house: str, other: str, overture: str) -> str:
    """Why a proposal could not be applied just now, as a clause."""
    name, level = game.rules.words.name, PROPOSALS[overture].level
    most = max(1, game.options(Options).coalitions - (game.rules.setup.players < LARGE_TABLE))
    new_coalition = level_between(game, house, other) < TRUCE <= level
    for each, price in prices(game, house, other, overture).items():
        if level == UNION and each in module.state(game).dowries:
            return f"{name(each)} has already entered a union"
        if new_coalition and len(partners_of(game, each)) >= most:
            return f"{name(each)} is in as many coalitions as it may be"
        if game.power(each) < price:
            return f"{name(each)} cannot pay {price} power"
    return ""


def overtures_open(game: Thrones, house: str, other: str) -> list[str]:
    level = level_between(game, house, other)
    return [
        name
        for name, overture in OVERTURES.items()
        if level in overture.starts and not _ruled_out(game, house, other, name)
    ]
