"""Mustering: each point buys whatever adds most where it would stand."""

from collections.abc import Iterator
from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import advises, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.cards.wildlings import horde_castle
from moothall.games.thrones.levies import RECRUITS, Mustering
from moothall.games.thrones.muster import muster, mustering_points

Levy = dict[str, str]

# The share of its worth that counts for a ship in port, and for a unit that cannot retreat.
IN_PORT = 0.35
SIEGE_TRAIN = 0.8
# An upgrade takes up no supply.
UPGRADE = 0.5
# Supply is scarcer than points, so a dear unit is only partly marked down for its cost.
THRIFT = 0.7


def _levies(form: Form[Any], draft: list[Levy]) -> Iterator[Levy]:
    for castle in options(form, draft):
        for recruit in options(form, [*draft, {"castle": castle}]):
            for to in options(form, [*draft, {"castle": castle, "recruit": recruit}]):
                yield {"castle": castle, "recruit": recruit, "to": to}


def _choose(council: Council, form: Form[Any]) -> tuple[list[Levy], float]:
    game, recruits = council.game, council.game.rules[RECRUITS]
    armies = {area: list(council.later.army(area)) for area in game.occupied(council.house)}

    def after(levy: Levy) -> list[str]:
        recruit, army = recruits[levy["recruit"]], list(armies.get(levy["to"], ()))
        if recruit.replaces in army:
            army.remove(recruit.replaces)
        return sorted([*army, recruit.unit])

    def worth(levy: Levy) -> float:
        recruit, to = recruits[levy["recruit"]], levy["to"]
        own = council.unit_worth(recruit.unit) * (
            1 if game.unit_types[recruit.unit].retreats else SIEGE_TRAIN
        )
        if recruit.replaces:
            own += UPGRADE - council.unit_worth(recruit.replaces)
        if game.board.areas[to].kind == "port":
            own *= IN_PORT
        return own + council.station(to, tuple(after(levy))) - council.station(to, tuple(armies.get(to, ())))

    draft: list[Levy] = []
    total = 0.0
    while levies := list(_levies(form, draft)):
        best = max(levies, key=lambda levy: worth(levy) / recruits[levy["recruit"]].cost ** THRIFT)
        if worth(best) <= 0:
            break
        total += worth(best)
        armies[best["to"]] = after(best)
        draft.append(best)
    return draft, total


def muster_worth(council: Council, castle: str) -> float:
    points = mustering_points(council.game, council.house).get(castle)
    if not points or not council.rounds_left:
        return 0.0
    return _choose(council, Mustering(council.game, council.house, {castle: points}))[1]


@advises(muster)
def raise_the_best(council: Council, form: Form[Any], *_: object) -> Json:
    return _choose(council, form)[0]


@advises(horde_castle)
def best_castle(council: Council, form: Form[Any]) -> Json:
    return max(options(form), key=lambda castle: muster_worth(council, castle) if castle else 0)
