"""How the standard bot weighs objectives: which to hold, and which areas and bids they call for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from moothall.engine.forms import Form, Json
from moothall.games.thrones.board import Area
from moothall.games.thrones.bot.advisers import ADVISERS, as_usual, best_few
from moothall.games.thrones.bot.council import AREA_WORTH, POWER_WORTH, UNIT_WORTH, Council
from moothall.games.thrones.bot.court import BID_WANTED
from moothall.games.thrones.bot.points import HOLDINGS, Points
from moothall.games.thrones.common.forces.distance import steps_from
from moothall.games.thrones.common.objectives.cards import CONDITIONS, meets_special, worth
from moothall.games.thrones.common.objectives.rule import COLUMNS, cards_of, objectives, taking_part
from moothall.games.thrones.common.objectives.scoring import keep_objectives, score_objective, score_special
from moothall.games.thrones.pieces import FIEFDOMS, IRON_THRONE, KINGS_COURT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.transport import defended, one_move_from

# The share of an objective's points that is left for each step, about a march, still to be taken.
A_STEP_OFF = 0.7
# The steps that it adds to be defended; that an unreachable area counts; and that an objective counts
# if no march brings it nearer.
DEFENDED = 2
OUT_OF_REACH = 10
LEFT_TO_CHANCE = 4
# A special objective scores every round, so it counts as this many points.
RECURRING = 2.0
# The share of a point that it is worth to take an area with which a rival scores every round.
SPOILING = 0.6
# The share of its power that a house bids for a token that it needs.
ALL_IN = 0.8
WANTED_UNIT = 1.5
# Arryn's column scores by being richest, so a token is worth at least this to it, and it bids only a share.
HOARDING = 2.0
MISERLY = 0.4


class Goal(NamedTuple):
    """An objective needs `missing` more of the `areas`."""

    areas: Sequence[str]
    missing: int


Aim = Callable[[Thrones, str], Goal]


def held(game: Thrones, house: str, areas: Sequence[str]) -> int:
    return sum(game.controller(area) == house for area in areas)


def all_of(*areas: str) -> Aim:
    return lambda game, house: Goal(areas, len(areas) - held(game, house, areas))


def some_of(wanted: Callable[[Area], object], number: int | None = None) -> Aim:
    """A number of the areas that are wanted; without one, more than any other house holds."""

    def aim(game: Thrones, house: str) -> Goal:
        areas = [area.land or area.id for area in game.board.areas.values() if wanted(area)]
        needed = number or 1 + max(held(game, other, areas) for other in game.state.houses if other != house)
        return Goal(areas, needed - held(game, house, areas))

    return aim


def a_bridge(game: Thrones, house: str) -> Goal:
    bridges = all_of("seagard", "the-twins"), all_of("crackclaw-point", "the-mountains-of-the-moon")
    return min((bridge(game, house) for bridge in bridges), key=partial(steps, game, house))


def a_home(game: Thrones, house: str) -> Goal:
    homes = [area for area, owner in game.state.homes.items() if owner != house]
    return Goal(homes, 1 - held(game, house, homes))


AIMS: dict[str, Aim] = {
    "a-firm-grip": all_of("kingswood", "crackclaw-point"),
    "a-mountainous-task": all_of("the-eyrie"),
    "a-riper-fruit": all_of("winterfell"),
    "a-stalwart-position": some_of(lambda area: area.castle == 2),
    "ample-harvest": some_of(lambda area: area.barrels, 4),
    "arbor-gold": all_of("the-arbor"),
    "crossing-guard": a_bridge,
    "extend-your-reach": some_of(lambda area: area.kind == "sea"),
    "friendly-confines": some_of(lambda area: area.castle == 1),
    "hold-court": all_of("kings-landing"),
    "home-invasion": a_home,
    "land-grab": some_of(lambda area: area.kind == "land"),
    "mercantile-ventures": some_of(lambda area: area.kind == "port"),
    "protect-the-neck": all_of("flints-finger", "greywater-watch", "seagard"),
    "pull-the-weeds": all_of("blackwater", "the-reach", "searoad-marches"),
    "stop-the-storm": all_of("storms-end"),
    "take-the-black": all_of("castle-black"),
    "the-peoples-chosen": some_of(lambda area: area.crowns, 4),
}


def special_aim(game: Thrones, house: str) -> Goal:
    column = game.rules[COLUMNS][house]
    if column == "stark":
        return some_of(lambda area: area.castle, 5)(game, house)
    return all_of(*game.homes_of(house), *["kings-landing"] * (column != "arryn"))(game, house)


def hoards(council: Council) -> bool:
    return council.game.rules[COLUMNS].get(council.house) == "arryn"


BIDDEN_FOR = {IRON_THRONE: "the-throne", FIEFDOMS: "the-blade", KINGS_COURT: "the-raven"}
MUSTERED_FOR = {"knight": "cavalry-charge", "ship": "naval-superiority"}


def known_hand(game: Thrones, house: str) -> list[str]:
    return [card.value for card in cards_of(game).hands.get(house, ()) if card.value]


def distances(game: Thrones, house: str) -> dict[str, int]:
    """How many marches the house's nearest units are from each area."""
    lands = game.board.lands
    return steps_from(game.occupied(house), lambda at: one_move_from(game, house, at, afloat=at not in lands))


def steps(game: Thrones, house: str, goal: Goal) -> int:
    marches = distances(game, house)
    lacking = [area for area in goal.areas if game.controller(area) != house]
    each = sorted(
        marches.get(area, OUT_OF_REACH) + DEFENDED * defended(game, area, house) for area in lacking
    )
    return sum(each[: max(goal.missing, 0)])


def promise(game: Thrones, house: str, card: str) -> float:
    """The points to be expected of an objective."""
    if CONDITIONS[card](game, house):
        return worth(game, card, house)
    to_go = steps(game, house, AIMS[card](game, house)) if card in AIMS else LEFT_TO_CHANCE
    return worth(game, card, house) * A_STEP_OFF**to_go


@objectives.changes(HOLDINGS, "set", priority=-1)
def what_the_objectives_need(game: Thrones, castles: Points, house: str) -> Points:
    aims: list[tuple[Aim, float]] = [
        (AIMS[card], worth(game, card, house)) for card in known_hand(game, house) if card in AIMS
    ]
    if house in taking_part(game, "score"):
        aims.append((special_aim, RECURRING))
    points: Points = {}
    for aim, reward in aims:
        goal = aim(game, house)
        for area in goal.areas:
            # The reward is shared among the areas still needed, counting this one as if it were not held.
            needed = goal.missing + (game.controller(area) == house)
            if needed > 0:
                points[area] = points.get(area, 0) + reward / needed
    return points


@objectives.changes(AREA_WORTH)
def a_rivals_income(game: Thrones, usual: float, council: Council, area: str) -> float | None:
    owner = game.controller(area)
    if owner not in taking_part(game, "score") or council.friendly(owner) or not meets_special(game, owner):
        return None
    goal = special_aim(game, owner)
    return usual + SPOILING * council.point_worth if area in goal.areas and goal.missing == 0 else None


@objectives.changes(UNIT_WORTH)
def units_that_score(game: Thrones, usual: float, council: Council, kind: str) -> float | None:
    return usual + WANTED_UNIT if MUSTERED_FOR.get(kind) in known_hand(game, council.house) else None


@objectives.changes(POWER_WORTH)
def hoarding(game: Thrones, usual: float, council: Council) -> float | None:
    return max(usual, HOARDING) if hoards(council) else None


@objectives.changes(BID_WANTED)
def bids_that_score(game: Thrones, wanted: float, council: Council, stake: str) -> float | None:
    house, card = council.house, BIDDEN_FOR.get(stake)
    if card in known_hand(game, house) and worth(game, card, house):
        return max(wanted, ALL_IN * game.power(house))
    return MISERLY * wanted if card and hoards(council) else None


def keep_the_best(council: Council, form: Form[Any], count: int) -> Json:
    return best_few(form, partial(promise, council.game, council.house))


objectives.register(
    ADVISERS,
    {keep_objectives.name: keep_the_best, score_special.name: as_usual, score_objective.name: as_usual},
)
