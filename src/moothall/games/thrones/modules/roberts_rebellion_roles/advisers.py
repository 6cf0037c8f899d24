"""How the standard bot plays its role, and these cards."""

from functools import lru_cache
from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.board import CAPITAL, Board
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, options
from moothall.games.thrones.bot.battles import CARD_COST, boost_worth, result, sides
from moothall.games.thrones.bot.council import AREA_WORTH, DEFEAT_COST, RIVALRY, SCRUPLES, Council
from moothall.games.thrones.bot.court import advantage
from moothall.games.thrones.bot.losses import lose_the_cheapest
from moothall.games.thrones.bot.points import BOUNTIES, HOLDINGS, Points
from moothall.games.thrones.common.forces.distance import borders_from
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.modules.roberts_rebellion_roles import cards
from moothall.games.thrones.modules.roberts_rebellion_roles.module import (
    DYNASTY,
    LOYALIST,
    REBEL,
    WAVERER,
    module,
)
from moothall.games.thrones.modules.roberts_rebellion_roles.points import force, points
from moothall.games.thrones.modules.roberts_rebellion_roles.suspicion import enmities
from moothall.games.thrones.modules.roberts_rebellion_roles.westeros import (
    BANNERS,
    SPRING,
    TOURNEY,
    pick_card,
)
from moothall.games.thrones.play import Thrones

# In the bot's points: a castle, which only breaks ties, and one of its own victory points, by role.
CASTLE = 0.3
OWN_POINT = {DYNASTY: 2.0, LOYALIST: 0.5, REBEL: 0.5, WAVERER: 0.7}
# The share of its enmity that is left for a house with no points to lose.
SPENT_FOE = 0.25
# What it costs to act against a friend, for each point of friendship.
BETRAYAL = 6.0
# Rivalry runs from 0, for a sure friend, through this, for a house that is neither.
INDIFFERENT = 3.0
# What an area gains, for Rebels and Loyalists, by each border that it is nearer to the capital.
APPROACH = 0.6
HORIZON = 6
# The cost of playing Howland Reed while he guards the last point.
LAST_GUARD = 20.0
RULINGS = {BANNERS: ("mustering",), SPRING: ("collect-power", "supply"), TOURNEY: ("clash-of-kings",)}


def enmity(council: Council, other: str) -> float:
    return enmities(module.state(council.game), council.house).get(other, 0.0)


def own_point(game: Thrones, house: str) -> float:
    role = module.state(game).roles[house].value or REBEL
    return OWN_POINT[role] if points(game, house) else 0.0


@module.changes(DEFEAT_COST)
def a_point_for_each_defeat(game: Thrones, cost: float, council: Council) -> float:
    return cost + council.point_worth * own_point(game, council.house)


@module.changes(HOLDINGS, "limit")
def garrisons_count(game: Thrones, castles: Points, house: str) -> Points:
    own = (area for area, garrison in game.state.garrisons.items() if garrison.house == house)
    return dict.fromkeys(castles, CASTLE) | dict.fromkeys(own, CASTLE + own_point(game, house))


@module.changes(BOUNTIES)
def a_point_for_each_victory(game: Thrones, bounties: Points, house: str) -> Points:
    state, garrisons = module.state(game), game.state.garrisons
    foes = {
        other: wish if state.points[other] > 0 else SPENT_FOE * wish
        for other, wish in enmities(state, house).items()
        if wish > 0
    }
    defenders = {area: garrison.house for area, garrison in garrisons.items()}
    defenders |= {area: owner for area in game.state.units if (owner := game.occupant(area))}
    return bounties | {
        area: foes[owner] * (1 + (area in garrisons)) for area, owner in defenders.items() if owner in foes
    }


@module.changes(SCRUPLES)
def spare_a_friend(game: Thrones, cost: float, council: Council, kind: str, victim: str) -> float:
    return cost + BETRAYAL * max(-enmity(council, victim), 0)


@module.changes(RIVALRY, "set")
def fear_a_foe(game: Thrones, rivalry: float, council: Council, house: str) -> float:
    return INDIFFERENT * max(1 + enmity(council, house), 0)


@lru_cache(maxsize=32)
def _from_the_capital(board: Board) -> dict[str, int]:
    return borders_from(board, [CAPITAL])


@module.changes(AREA_WORTH)
def the_road_to_the_capital(game: Thrones, worth: float, council: Council, area: str) -> float | None:
    if module.state(game).roles[council.house].value not in (REBEL, LOYALIST):
        return None
    if game.board.areas[area].kind == "port":
        return None
    return worth + APPROACH * max(HORIZON - _from_the_capital(game.board).get(area, HORIZON), 0)


@module.changes(CARD_COST)
def keep_howland(game: Thrones, cost: float, council: Council, card: str) -> float | None:
    return cost + LAST_GUARD if card == cards.howland.card and points(game, council.house) == 1 else None


def force_a_foe(council: Council, form: Form[Any], loser: str) -> Json:
    return enmity(council, loser) > 0


def best_for_the_picker(council: Council, form: Form[Any]) -> Json:
    return max(options(form), key=lambda card: sum(advantage(council, ruling) for ruling in RULINGS[card]))


def where_most_needed(council: Council, form: Form[Any], *_: object) -> Json:
    areas = filter(None, options(form))
    return max(areas, key=lambda area: council.reinforcing(area, ("footman",)), default=None)


def discard_for_icons(council: Council, form: Form[Any]) -> Json:
    """Only a weak card, which brings the strong ones back sooner."""
    printed, winning = council.game.rules[HOUSE_CARDS], result(council.game, *sides(council)).won
    weak = (card for card in options(form) if card and printed[card].strength <= 1)
    return max(
        weak, key=lambda card: printed[card].swords if winning else printed[card].fortifications, default=None
    )


def stand_if_it_tells(council: Council, form: Form[Any], strength: int) -> Json:
    return boost_worth(council, strength) > 0


ADVICE: dict[str, Adviser] = {
    force.name: force_a_foe,
    pick_card.name: best_for_the_picker,
    cards.burn.name: lose_the_cheapest,
    cards.footman_area.name: where_most_needed,
    cards.mace_discard.name: discard_for_icons,
    cards.eddard_stand.name: stand_if_it_tells,
}
module.register(ADVISERS, ADVICE)
