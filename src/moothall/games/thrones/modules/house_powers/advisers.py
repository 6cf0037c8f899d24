"""When the standard bot spends its power: for much while rounds remain, and for anything at the end."""

from collections.abc import Callable
from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, best_few, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.bot.losses import destroy_the_most_missed, harm
from moothall.games.thrones.modules.house_powers import hosts, scourge, war, wealth
from moothall.games.thrones.modules.house_powers.module import Options, module, use_power
from moothall.games.thrones.units import Placed

# What a power is worth for each round in which a better chance may come.
PATIENCE = 1.0
LEAST_CHANCE = 0.6
# The share of a point that it is worth to burn a rival's castle.
ARSON = 0.4


def kept(council: Council) -> float:
    return PATIENCE * council.rounds_left


def landing_worth(council: Council, area: str) -> float:
    footmen = ("footman",) * hosts.landings(council.game)[area]
    return council.reinforcing(area, footmen) + len(footmen) * council.unit_worth("footman")


def wind_worth(council: Council) -> float:
    game = council.game
    further = [
        to
        for at in war.fleets(game)
        for to in war.two_seas_from(game, at)
        if to not in game.board.neighbours[at]
    ]
    return max((council.worth(to) for to in further if not game.occupant(to)), default=0.0)


def honor_worth(council: Council) -> float:
    now = council.now
    return sum(council.worth(a) * council.risk(a, now.army(a), now) / 2 for a in war.homeland(council.game))


def strike_worth(council: Council, area: str) -> float:
    owner, now = council.game.controller(area), council.now
    if owner is None or council.friendly(owner):
        return -1.0
    odds = now.odds(council.house, now.attack(council.house, "", (scourge.DRAGON,), area), area)
    return odds * council.point_worth * (ARSON + council.brink(owner)) if odds >= LEAST_CHANCE else -1.0


def scourge_worth(council: Council) -> float:
    roosts = scourge.roosts(council.game)
    best = sorted((strike_worth(council, a) for a in scourge.targets(council.game, roosts[0])), reverse=True)
    return sum(max(worth, 0) for worth in best[: len(roosts)])


def debt_worth(council: Council) -> float:
    saved = len(wealth.debts(council.game)) + council.rounds_left
    return 2 * council.purse_change(saved - council.game.options(Options).debt_price)


WORTH: dict[str, Callable[[Council], float]] = {
    "drowned-god": lambda c: max(landing_worth(c, area) for area in hosts.landings(c.game)) / 2,
    "old-faith": lambda c: hosts.levied(c.game, c.house, "knight") * c.unit_worth("knight"),
    "viper": lambda c: max(harm(c, placed.id, []) for placed in hosts.prey(c.game)),
    "growing-strong": lambda c: 2 * c.purse_change(wealth.harvest(c.game)),
    "debt-paid": debt_worth,
    "windfall": lambda c: 2 * c.purse_change(c.game.options(Options).windfall),
    "extra-wind": wind_worth,
    "high-as-honor": honor_worth,
    "scourge": scourge_worth,
}


def use_if_it_beats_waiting(council: Council, form: Form[Any], window: str) -> Json:
    return max(options(form), key=lambda p: kept(council) if p not in WORTH else WORTH[p](council))


def fury_if_it_turns_the_day(council: Council, form: Form[Any], strength: int, against: int) -> Json:
    turns = strength < against < 2 * strength
    return turns and council.prize_worth(council.game.combat.area) >= kept(council)


def save_if_dear(council: Council, form: Form[Any], units: tuple[str, ...], areas: list[str]) -> Json:
    dear = 2 * sum(map(council.unit_worth, units)) >= kept(council)
    return max(areas, key=lambda area: council.reinforcing(area, units)) if dear else None


def flee_if_outmatched(council: Council, form: Form[Any], area: str) -> Json:
    now, areas = council.now, [to for to in options(form) if to]
    beaten = now.odds(scourge.TARGARYEN, now.strength((scourge.DRAGON,)), area) > 1 - (1 - LEAST_CHANCE) / 4
    return max(areas, key=lambda to: council.reinforcing(to, now.army(area))) if beaten and areas else None


def best_area(worth: Callable[[Council, str], float]) -> Adviser:
    return lambda council, form, *_: max(options(form), key=lambda area: worth(council, area) if area else 0)


ADVICE: dict[str, Adviser] = {
    use_power.name: use_if_it_beats_waiting,
    hosts.landing.name: best_area(landing_worth),
    hosts.knighting.name: best_area(lambda council, area: council.reinforcing(area, ("knight",))),
    hosts.poisoning.name: destroy_the_most_missed,
    war.fury.name: fury_if_it_turns_the_day,
    war.unbowed.name: save_if_dear,
    war.survivors.name: lambda council, form, *_: best_few(
        form, lambda unit: council.unit_worth(Placed.parse(unit).unit.kind)
    ),
    scourge.strike_at.name: best_area(strike_worth),
    scourge.flee.name: flee_if_outmatched,
}
module.register(ADVISERS, ADVICE)
