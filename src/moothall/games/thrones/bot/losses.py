"""Picking units: the least missed to lose, and the best placed to promote."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import advises, best_few, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.cards.baratheon import renly_upgrade
from moothall.games.thrones.cards.wildlings import destroy_units, downgrade_units, horde_losses, upgrade_units
from moothall.games.thrones.combat.casualties import casualties
from moothall.games.thrones.combat.retreat import retreat_losses
from moothall.games.thrones.supply import disband
from moothall.games.thrones.units import Placed

# How much each point of rivalry adds to the pleasure of another house's loss.
GRUDGE = 0.15


def missed(council: Council, unit: str, gone: list[str]) -> float:
    """What it costs to lose a unit, on top of those already `gone`."""
    area, kind = Placed.parse(unit).area, Placed.parse(unit).unit.kind
    army = sorted(own.kind for own in council.game.units_of(council.house, area))
    for lost in map(Placed.parse, gone):
        if lost.area == area:
            army.remove(lost.unit.kind)
    before = council.station(area, tuple(army))
    army.remove(kind)
    return council.unit_worth(kind) + before - council.station(area, tuple(army))


def harm(council: Council, unit: str, gone: list[str]) -> float:
    """What it is worth to the council that a unit of any house is destroyed."""
    owner = Placed.parse(unit).unit.house
    loss = missed(council.of(owner), unit, [lost for lost in gone if Placed.parse(lost).unit.house == owner])
    return -loss if council.friendly(owner) else loss * (1 + GRUDGE * council.rivalry(owner))


def destroy_the_most_missed(council: Council, form: Form[Any], *_: object) -> Json:
    gone: list[str] = []
    while choice := next(form.choices(gone), None):
        harms = {unit: harm(council, unit, gone) for unit in choice.options or ()}
        if not choice.needed and max(harms.values(), default=0) <= 0:
            break
        gone.append(max(harms, key=harms.__getitem__))
    return gone


@advises(casualties, retreat_losses)
def lose_the_cheapest(council: Council, form: Form[Any], *_: object) -> Json:
    return best_few(form, lambda unit: -council.unit_worth(Placed.parse(unit).unit.kind))


@advises(destroy_units, downgrade_units, disband)
def lose_the_least_missed(council: Council, form: Form[Any], *_: object) -> Json:
    gone: list[str] = []
    while units := options(form, gone):
        gone.append(min(units, key=lambda unit: missed(council, unit, gone)))
    return gone


@advises(horde_losses)
def thin_the_safest_castle(council: Council, form: Form[Any], castles: list[str]) -> Json:
    def cost(area: str) -> float:
        army = council.later.army(area)
        return council.station(area, army) - council.station(area, army[2:])

    return form.complete({"area": min(castles, key=cost)})


@advises(upgrade_units, renly_upgrade)
def promote_the_most_needed(council: Council, form: Form[Any], *_: object) -> Json:
    return best_few(form, lambda unit: council.pull(Placed.parse(unit).area))
