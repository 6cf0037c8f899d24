"""Declaring support."""

from collections.abc import Mapping, Sequence

from moothall.engine import Event, Filter, Moment, Refusal, Signal, Words
from moothall.engine.forms import Assignment, Form, OneOf, SomeOf
from moothall.games.thrones.base import base
from moothall.games.thrones.pieces import SUPPORT
from moothall.games.thrones.play import FAVOURED, LEFT_ALONE, Thrones
from moothall.games.thrones.state import Side

Offers = dict[str, list[str]]

SUPPORTERS: Filter[Thrones, Offers, [str, Sequence[str]]] = Filter(
    "supporters", "Given an embattled area and its combatants: whom the order in each area may back."
)
BOUND_TO_SUPPORT: Filter[Thrones, dict[str, str], [Offers]] = Filter(
    "bound-to-support", "Of the orders that may back a side in a combat: the side that each must back."
)
SUPPORT_DECLARED: Signal[Thrones, [str, Mapping[str, str | None]]] = Signal(
    "support-declared", "A house has said whom its order in each area backs."
)
SUPPORT_CALLED: Moment[Thrones, []] = Moment(
    "support-called", "Every Support order has spoken, and none is refused yet. A side may be given `aid`."
)


@base.event(rule="T.support.3")
class SupportDeclared(Event, frozen=True):
    house: str
    area: str
    backs: str | None

    def sentence(self, words: Words) -> str:
        if self.backs is None:
            return self.say(words, "{house} gives no support from {area}.")
        whom = "itself" if self.backs == self.house else "{backs}"
        return self.say(words, f"{{house}} supports {whom} from {{area}}.")


@base.event("{house} refuses the support of {others}.", rule="T.support.10")
class SupportRefused(Event, frozen=True):
    house: str
    others: tuple[str, ...]


def supporters(game: Thrones, embattled: str, combatants: Sequence[str]) -> Offers:
    board, offers = game.board, {}
    on_land = embattled in board.lands
    for area in board.seas_by[embattled] + (board.lands_by if on_land else board.ports_by)[embattled]:
        if game.has_order(area, SUPPORT):
            house = game.state.orders[area].house
            offers[area] = [house] if house in combatants else list(combatants)
    return SUPPORTERS.apply(game, offers, embattled, combatants)


def support_of(game: Thrones, side: Side) -> list[str]:
    """The areas that still back a side: support ends with its order (T.support.11)."""
    return [area for area in side.support if game.has_order(area, SUPPORT)]


def backers(game: Thrones, side: Side) -> list[str]:
    """The houses that support a side, with an order or without."""
    orders = game.state.orders
    return list(dict.fromkeys([*(orders[area].house for area in support_of(game, side)), *side.aid]))


@base.question("Whom does {house} support in {embattled}?", "T.support.3", "declaring support")
def support(
    game: Thrones, house: str, embattled: str, offers: Mapping[str, Sequence[str]]
) -> Form[dict[str, str | None]]:
    def why_not(backed: str) -> None:
        if game.state.combat and {house, backed} == {side.house for side in game.combat.sides}:
            raise Refusal("{house} cannot support its own enemy.", "T.support.5", house=house)

    def whom(sides: Sequence[str]) -> OneOf[str | None]:
        options = [*sides, None] if any(game.one_family(house, side) for side in sides) else [None, *sides]
        if game.state.combat and (spared := LEFT_ALONE.apply(game, [], house, SUPPORT)):
            hostile = [game.opponent(side).house for side in game.combat.sides if side.house in spared]
            options.sort(key=lambda side: side != house and side in hostile)
        if favoured := FAVOURED.apply(game, [], house):
            options.sort(key=lambda side: side not in favoured)
        return OneOf(options, "house", "Support", "Nobody", why_not)

    return Assignment({area: whom(sides) for area, sides in offers.items()}, "area", "Support")


@base.question("Does {house} refuse anyone's support?", "T.support.10", "accepting support")
def refuse_support(game: Thrones, house: str, others: list[str]) -> Form[list[str]]:
    return SomeOf(others, 0, len(others), "house", "Refuse the support of")


async def ask_for_support(game: Thrones, house: str, embattled: str, offers: Offers) -> dict[str, str | None]:
    """Whom each of one house's orders backs."""
    own = {area: sides for area, sides in offers.items() if game.state.orders[area].house == house}
    bound = BOUND_TO_SUPPORT.apply(game, {}, own) if own and game.state.combat else {}
    free = {area: sides for area, sides in own.items() if area not in bound}
    declared = (await support(game, house, embattled, free) if free else {}) | bound
    for area, backed in declared.items():
        game.announce(SupportDeclared(house, area, backed))
    if declared:
        SUPPORT_DECLARED.send(game, house, declared)
    return declared


async def call_for_support(game: Thrones) -> None:
    combat, orders = game.combat, game.state.orders
    offers = supporters(game, combat.area, [side.house for side in combat.sides])
    for house in game.turn_order if offers else ():
        declared = await ask_for_support(game, house, combat.area, offers)
        for side in combat.sides:
            side.support += [area for area, backed in declared.items() if backed == side.house]
    await SUPPORT_CALLED.fire(game)
    for side in combat.sides:
        others = [backer for backer in backers(game, side) if not game.one_family(backer, side.house)]
        if others and (refused := await refuse_support(game, side.house, others)):
            side.support = [area for area in side.support if orders[area].house not in refused]
            side.aid = {house: terms for house, terms in side.aid.items() if house not in refused}
            game.announce(SupportRefused(side.house, tuple(refused)))
    combat.support_declared = True
