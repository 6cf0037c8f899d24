"""Combat: support, house cards and their abilities, the Blade, and retreats."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from moothall.engine import Filter
from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import advises, as_usual, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.bot.forces import NEXT_CARD
from moothall.games.thrones.bot.orders import spoils
from moothall.games.thrones.cards.greyjoy import AERON_PRICE, aeron_card
from moothall.games.thrones.cards.lannister import cersei_order, replacement_card, tyrion_cancel
from moothall.games.thrones.cards.tyrell import thorns_order
from moothall.games.thrones.combat.casualties import spared
from moothall.games.thrones.combat.fight import blade, blade_side, tie_winner
from moothall.games.thrones.combat.playing import house_card
from moothall.games.thrones.combat.retreat import direct_retreat, retreat
from moothall.games.thrones.combat.strength import FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.combat.support import refuse_support, support
from moothall.games.thrones.hands import HOUSE_CARDS, likely_hand, strongest_first
from moothall.games.thrones.pieces import SUPPORT
from moothall.games.thrones.play import FAVOURED, Thrones
from moothall.games.thrones.state import Side

# What it costs to spend a card, for each point of its strength and for each icon.
CARD_POINT = 0.55
CARD_ICON = 0.15
VICTORY = 2.0
KILL = 1.0
CASUALTY = 1.6
# How much more one house must be feared than the other before their fight is worth taking sides in.
TAKING_SIDES = 1.5

CARD_COST: Filter[Thrones, float, [Council, str]] = Filter(
    "bot-card-cost", "What it costs the council's house to play a card, less what the card earns it."
)


class Result(NamedTuple):
    """`fallen` are the loser's casualties."""

    won: bool
    fallen: int


def sides(council: Council) -> tuple[Side, Side]:
    """The side that the council's seat decides for, and the opposing one."""
    own = next(side for side in council.game.combat.sides if council.friendly(side.house))
    return own, council.game.opponent(own)


def result(game: Thrones, own: Side, other: Side, boost: int = 0) -> Result:
    lead = STRENGTH.total(game, own).value + boost - STRENGTH.total(game, other).value
    won = lead > 0 or (lead == 0 and tie_winner(game).house == own.house)
    winner, loser = (own, other) if won else (other, own)
    if not (swords := SWORDS.total(game, winner).value):
        return Result(won, 0)
    swords -= FORTIFICATIONS.total(game, loser).value
    exposed = 0 if spared(game, loser) else len(game.standing(loser.house, loser.area))
    return Result(won, max(0, min(swords, exposed)))


def rehearse(council: Council, card: str | None, against: str | None, boost: int = 0) -> float:
    """What the combat is worth with these cards, by the rules' own count. None keeps a side as it is."""
    game, combat = council.game, council.game.combat
    own, other = (
        structs.replace(side, cards=[played], abilities=[played]) if played else side
        for side, played in zip(sides(council), (card, against), strict=True)
    )
    attacker, defender = (own, other) if own.attacking else (other, own)
    game.state.combat = structs.replace(combat, attacker=attacker, defender=defender)
    wielder = blade_side(game)
    won, fallen = result(game, own, other, boost + (wielder is own) - (wielder is other))
    game.state.combat = combat
    if not won:
        return -CASUALTY * fallen - council.defeat_cost
    return VICTORY + council.prize_worth(combat.area) + KILL * fallen


def boost_worth(council: Council, boost: int) -> float:
    """What more strength would gain, once the cards are face up."""
    return rehearse(council, None, None, boost) - rehearse(council, None, None)


def card_cost(council: Council, card: str) -> float:
    printed = council.game.rules[HOUSE_CARDS][card]
    cost = CARD_POINT * printed.strength + CARD_ICON * (printed.swords + printed.fortifications)
    return CARD_COST.apply(council.game, cost, council, card)


def card_worth(council: Council, card: str) -> float:
    game, other = council.game, sides(council)[1]
    hand: Sequence[str | None] = [] if other.cards else strongest_first(game, likely_hand(game, other.house))
    weights = {against: NEXT_CARD**place for place, against in enumerate(hand or [None])}
    expected = sum(weight * rehearse(council, card, against) for against, weight in weights.items())
    return expected / sum(weights.values()) - card_cost(council, card) * council.whim()


@advises(house_card, replacement_card)
def best_card(council: Council, form: Form[Any], *_: object) -> Json:
    return max(options(form), key=lambda card: card_worth(council, card))


@advises(aeron_card)
def pay_for_a_better_card(council: Council, form: Form[Any]) -> Json:
    price, kept = AERON_PRICE * council.power_worth, rehearse(council, None, None)
    return max(options(form), key=lambda card: card_worth(council, card) - price if card else kept)


@advises(tyrion_cancel)
def send_back_a_winning_card(council: Council, form: Form[Any], card: str) -> Json:
    others = [other for other in likely_hand(council.game, sides(council)[1].house) if other != card]
    return not others or min(rehearse(council, None, c) for c in others) > rehearse(council, None, card)


@advises(blade)
def draw_to_turn_the_result(council: Council, form: Form[Any]) -> Json:
    own, other = sides(council)
    return result(council.game, own, other, boost=1).won and not result(council.game, own, other).won


@advises(cersei_order, thorns_order)
def remove_the_worst_order(council: Council, form: Form[Any], *_: object) -> Json:
    backing = sides(council)[1].support if council.game.combat.winner is None else []
    return max(options(form), key=lambda area: (area in backing, spoils(council, area) if area else 0))


def side_to_take(council: Council, houses: Sequence[str]) -> str | None:
    if sworn := [house for house in FAVOURED.apply(council.game, [], council.house) if house in houses]:
        return sworn[0]
    least, most = min(houses, key=council.rivalry), max(houses, key=council.rivalry)
    if council.friendly(least):
        return least
    fought = council.game.state.combat
    foe = next((side.house for side in fought.sides if side.house != least), None) if fought else None
    margin = council.rivalry(most) - council.rivalry(least) - council.scruple(SUPPORT, foe)
    worth_it = council.about_to_win(most) or margin >= TAKING_SIDES
    return least if worth_it and not council.about_to_win(least) else None


@advises(support)
def take_sides(
    council: Council, form: Form[Any], embattled: str, offers: Mapping[str, Sequence[str]]
) -> Json:
    return {area: side_to_take(council, houses) for area, houses in offers.items()}


advises(refuse_support)(as_usual)


@advises(retreat)
def best_refuge(council: Council, form: Form[Any], area: str, refuges: list[str]) -> Json:
    army = tuple(unit.kind for unit in council.game.units_of(council.house, area))
    return max(refuges, key=lambda refuge: council.reinforcing(refuge, army))


@advises(direct_retreat)
def drive_them_off(council: Council, form: Form[Any], loser: str, area: str, refuges: list[str]) -> Json:
    return min(refuges, key=council.worth, default=None)
