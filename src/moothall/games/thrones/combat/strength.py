"""What each side is worth, term by term."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from moothall.engine import NAMES, Filter, Tally, Term, Terms
from moothall.games.thrones.base import base
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.pieces import DEFENSE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit


class Fighter(Struct):
    """A standing unit that adds to a side. `cause` names whatever changed it from its `usual` strength."""

    area: str
    unit: Unit
    usual: int
    strength: int
    cause: str = ""
    like: str = ""

    def counts(self, strength: int, cause: str) -> None:
        self.strength, self.cause = strength, cause


FIGHTERS: Filter[Thrones, list[Fighter], [Side]] = Filter(
    "fighters", "The units that fight for a side or support it, with their strengths."
)
STRENGTH: Tally[Thrones, [Side]] = Tally("strength", "A side's strength in a combat.")
FINAL_STRENGTH: Filter[Thrones, Term | None, [Side]] = Filter(
    "final-strength", "What replaces a side's whole strength, if anything does (T.timing.7)."
)
ORDER_BONUS: Tally[Thrones, [str]] = Tally(
    "order-bonus", "What the Support or Defense order in an area is worth beyond its printed bonus."
)
CARD_STRENGTH: Tally[Thrones, [Side]] = Tally("card-strength", "What a side's house cards add.")
SWORDS: Tally[Thrones, [Side]] = Tally("swords", "A side's sword icons.")
FORTIFICATIONS: Tally[Thrones, [Side]] = Tally("fortifications", "A side's fortification icons.")

base.register(NAMES, {"floor": "never below 0"})
_ON_THE_CARD = ("card", "swords", "fortifications")
_FLOOR = Term(0, "floor", op="at-least")


def fighters(game: Thrones, side: Side, units: Iterable[tuple[str, Unit]]) -> list[Fighter]:
    sieging = side.attacking and side.area in game.board.castles
    listed = []
    for area, unit in units:
        kind = game.unit_types[unit.kind]
        strength = kind.against_castles if sieging and kind.against_castles else kind.strength
        listed.append(Fighter(area, unit, strength, strength, like=kind.like))
    return FIGHTERS.apply(game, listed, side)


def units_for(game: Thrones, side: Side) -> list[tuple[str, Unit]]:
    houses = {side.area: side.house} | {
        area: game.state.orders[area].house for area in support_of(game, side)
    }
    return [(area, unit) for area, house in houses.items() for unit in game.standing(house, area)]


def order_bonus(game: Thrones, area: str) -> int:
    printed = game.order_types[game.state.orders[area].token].bonus
    return printed + ORDER_BONUS.total(game, area).value if game.hooks[ORDER_BONUS] else printed


def force(game: Thrones, side: Side, units: Iterable[tuple[str, Unit]]) -> Iterator[Term]:
    """Units, orders and support: all that counts against a neutral force too."""
    everyone = fighters(game, side, units)
    if own := [fighter for fighter in everyone if fighter.area == side.area]:
        yield Term(sum(f.usual for f in own), "units", tuple(f.unit.kind for f in own), "units")
    if not side.attacking and game.has_order(side.area, DEFENSE):
        token = game.state.orders[side.area].token
        yield Term(game.order_types[token].bonus, token, part="order")
        for term in ORDER_BONUS.total(game, side.area).terms:
            yield Term(term.amount, term.source, part="order")
    elif side.order:
        yield Term(game.order_types[side.order].bonus, side.order, part="order")
    for area in support_of(game, side):
        bonus = order_bonus(game, area)
        yield Term(bonus + sum(f.usual for f in everyone if f.area == area), "support", (area,), "support")
    changes: dict[tuple[str, str], int] = {}
    for fighter in everyone:
        if fighter.cause:
            key = fighter.cause, "units" if fighter.area == side.area else "support"
            changes[key] = changes.get(key, 0) + fighter.strength - fighter.usual
    for (cause, part), change in changes.items():
        yield Term(change, cause, ("support",) if part == "support" else (), part)


@base.adds_to(STRENGTH, "base")
def board_and_cards(game: Thrones, side: Side) -> Iterator[Term]:
    yield from force(game, side, units_for(game, side))
    for terms in side.aid.values():
        yield from terms
    if not side.attacking and (garrison := game.state.garrisons.get(side.area)):
        yield Term(garrison.strength, "garrison", part="garrison")
    if side.cards or side.abilities:
        for term in CARD_STRENGTH.total(game, side).terms:
            yield Term(term.amount, term.source, term.detail, "card")
    yield from (term for term in side.boosts if term.part not in _ON_THE_CARD)


@base.adds_to(CARD_STRENGTH, "base")
def printed_strength(game: Thrones, side: Side) -> Terms:
    return [Term(game.rules[HOUSE_CARDS][card].strength, card) for card in side.cards]


@base.adds_to(CARD_STRENGTH)
def card_boosts(game: Thrones, side: Side) -> Terms:
    return _boosts(side, "card")


def _boosts(side: Side, part: str) -> list[Term]:
    return [term for term in side.boosts if term.part == part]


@base.adds_to(STRENGTH, "limit")
@base.adds_to(CARD_STRENGTH, "limit")
def never_below_zero(game: Thrones, side: Side) -> Term:
    return _FLOOR


@base.adds_to(STRENGTH, "limit", priority=1)
def replaced_outright(game: Thrones, side: Side) -> Term | None:
    return FINAL_STRENGTH.apply(game, None, side)


@base.adds_to(SWORDS, "base")
def printed_swords(game: Thrones, side: Side) -> Terms:
    return [Term(game.rules[HOUSE_CARDS][card].swords, card) for card in side.cards] + _boosts(side, "swords")


@base.adds_to(FORTIFICATIONS, "base")
def printed_fortifications(game: Thrones, side: Side) -> Terms:
    printed = [Term(game.rules[HOUSE_CARDS][card].fortifications, card) for card in side.cards]
    return printed + _boosts(side, "fortifications")


def lead(game: Thrones, side: Side) -> int:
    """By how much the side is the stronger, as the combat stands."""
    return STRENGTH.total(game, side).value - STRENGTH.total(game, game.opponent(side)).value
