"""How the standard bot plays Targaryen, and plays against it."""

from functools import partial
from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, best_few, options
from moothall.games.thrones.bot.battles import CARD_COST, boost_worth, card_cost
from moothall.games.thrones.bot.council import AREA_WORTH, UNIT_WORTH, Council
from moothall.games.thrones.bot.points import BOUNTIES, HOLDINGS, Points
from moothall.games.thrones.common.cards import arryn_advisers  # noqa: F401
from moothall.games.thrones.expansions.mother import deck_four
from moothall.games.thrones.expansions.mother.cards import drogo, viserys_card
from moothall.games.thrones.expansions.mother.rules import PENTOS, TARGARYEN, essos
from moothall.games.thrones.expansions.mother.targaryen import DRAGON
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.play import Thrones

# Points for each loyalty token: more than 1, because unlike a castle it is never lost.
LOYALTY = 1.3
# The share of a point that it is worth to another house to stand guard over a token.
GUARDING = 0.7
# Added to a dragon for each round left, since it grows and cannot be mustered again.
DRAGON_A_ROUND = 0.8
# Added to the cost of a card that leaves the game.
ONCE_ONLY = 2.0
# How much harder a token must become to reach, for each power paid to undo its move.
WORTH_UNDOING = 1.5


@essos.changes(HOLDINGS, "set")
def only_pentos(game: Thrones, points: Points, house: str) -> Points | None:
    return {PENTOS: 1.0} if house == TARGARYEN else None


@essos.changes(BOUNTIES)
def loyalty_to_win(game: Thrones, points: Points, house: str) -> Points | None:
    tokens = essos.state(game).loyalty
    return points | {area: LOYALTY * count for area, count in tokens.items()} if house == TARGARYEN else None


@essos.changes(AREA_WORTH)
def loyalty_to_deny(game: Thrones, worth: float, council: Council, area: str) -> float | None:
    owner = game.controller(area)
    if council.friendly(TARGARYEN) or (owner and not council.friendly(owner)):
        return None
    return worth + GUARDING * council.point_worth * essos.state(game).loyalty.get(area, 0)


@essos.changes(UNIT_WORTH)
def dragons_are_precious(game: Thrones, worth: float, council: Council, kind: str) -> float | None:
    return worth + DRAGON_A_ROUND * council.rounds_left if kind == DRAGON else None


@essos.changes(CARD_COST)
def drogo_rides_once(game: Thrones, cost: float, council: Council, card: str) -> float | None:
    return cost + ONCE_ONLY if card == drogo.card and council.rounds_left else None


def difficulty(council: Council, area: str) -> float:
    """The strength that stands between Targaryen and a token in an area."""
    game, forces = council.game, council.later
    if game.controller(area) == TARGARYEN:
        return -council.point_worth
    defender = forces.defender(area)
    if defender is None:
        return game.state.neutral_forces.get(area, 0)
    return forces.defence(defender, area, forces.army(area)) + forces.cards(defender)


def suitability(council: Council, area: str) -> float:
    """How well a token in an area suits the council."""
    return difficulty(council, area) * (-1 if council.friendly(TARGARYEN) else 1)


def pay_for_loyalty(council: Council, form: Form[Any], *_: object) -> Json:
    return True in options(form)


def place_loyalty(council: Council, form: Form[Any], *_: object) -> Json:
    return best_few(form, partial(suitability, council))


def move_loyalty(council: Council, form: Form[Any], card: str) -> Json:
    moves = [(origin, to) for origin in options(form) for to in options(form, {"from": origin})]
    origin, to = max(moves, key=lambda move: suitability(council, move[1]) - suitability(council, move[0]))
    return {"from": origin, "to": to}


def undo_a_harmful_move(council: Council, form: Form[Any], origin: str, to: str, price: int) -> Json:
    harm = difficulty(council, to) - difficulty(council, origin)
    return True in options(form) and harm >= WORTH_UNDOING * price


def name_the_weakest(council: Council, form: Form[Any]) -> Json:
    return min(filter(None, options(form)), key=council.rivalry, default=None)


def strand_a_unit(council: Council, form: Form[Any], areas: list[str], houses: list[str]) -> Json:
    """The token goes where its guard will get least help."""
    forces = council.later

    def help_at_hand(area: str, house: str) -> float:
        return sum(forces.backing(house, area, False).values()) + forces.points(house).get(area, 0)

    pairs = [(area, house) for area in areas for house in houses]
    area, house = min(pairs, key=lambda pair: (help_at_hand(*pair), forces.cards(pair[1])))
    return {"area": area, "house": house}


def send_the_strongest(council: Council, form: Form[Any], area: str) -> Json:
    return max(options(form), key=council.later.strengths.__getitem__)


def discard_if_it_tells(council: Council, form: Form[Any]) -> Json:
    def gain(card: str) -> float:
        return boost_worth(council, printed_strength(council.game, card)) - card_cost(council, card)

    return max(options(form), key=lambda card: gain(card) if card else 0)


ADVICE: dict[str, Adviser] = {
    viserys_card.name: discard_if_it_tells,
    deck_four.pay.name: pay_for_loyalty,
    deck_four.loyalty_areas.name: place_loyalty,
    deck_four.move_loyalty.name: move_loyalty,
    deck_four.undo_move.name: undo_a_harmful_move,
    deck_four.long_plan.name: name_the_weakest,
    deck_four.fire_target.name: strand_a_unit,
    deck_four.fire_unit.name: send_the_strongest,
}
essos.register(ADVISERS, ADVICE)
