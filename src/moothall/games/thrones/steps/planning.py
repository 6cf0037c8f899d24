"""Assigning orders in secret, and revealing them."""

from collections.abc import Iterable, Iterator
from typing import Any

from moothall.engine import Event, Filter, Refusal, Secret, Words, sealed
from moothall.engine.forms import Assignment, Choice, Form, Guided, Json, OneOf, random_answer, read, shown
from moothall.games.thrones.base import base
from moothall.games.thrones.influence import stars
from moothall.games.thrones.pieces import BASE_ORDERS, CONSOLIDATE, DEFENSE, MARCH, RAID, SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Order

ORDER_TOKENS: Filter[Thrones, dict[str, int], [str]] = Filter(
    "order-tokens", "How many of each order token a house owns."
)

# What a house that says nothing does: it sits tight.
_SAFEST = {
    "land": (DEFENSE, CONSOLIDATE, SUPPORT, RAID, MARCH),
    "sea": (SUPPORT, DEFENSE, RAID, MARCH, CONSOLIDATE),
    "port": (CONSOLIDATE, SUPPORT, RAID, MARCH, DEFENSE),
}


@base.event(rule="T.planning.6")
class OrdersRevealed(Event, frozen=True):
    house: str
    orders: tuple[tuple[str, str], ...]

    def sentence(self, words: Words) -> str:
        listed = "; ".join(f"{words.name(token)} in {words.name(area)}" for area, token in self.orders)
        return self.say(words, "{house} reveals {listed:raw}.", listed=listed)


@base.event("{house} is short of orders, so the houses place theirs one at a time.", rule="T.planning.5")
class OrdersInTurn(Event, frozen=True):
    house: str


class Tokens:
    """The order tokens that a house may use this round."""

    def __init__(self, game: Thrones, house: str) -> None:
        self.house = house
        self.types = types = game.order_types
        self.owned = ORDER_TOKENS.apply(game, {token: types[token].count for token in BASE_ORDERS}, house)
        self.stars = stars(game, house)
        self.allowed = self.owned
        if banned := set(game.state.banned):
            self.allowed = {t: n for t, n in self.owned.items() if banned.isdisjoint((t, *types[t].kinds))}
        self.special = {token for token in self.allowed if types[token].special}

    @property
    def most(self) -> int:
        special = sum(self.allowed[token] for token in self.special)
        return sum(self.allowed.values()) - special + min(special, self.stars)

    def left(self, placed: Iterable[str]) -> list[str]:
        counts, starred = self.allowed.copy(), 0
        for token in placed:
            counts[token] = counts.get(token, 0) - 1
            starred += self.types[token].special
        spare_star = starred < self.stars
        return [t for t, count in counts.items() if count > 0 and (spare_star or t not in self.special)]

    def check(self, placed: list[str], rule: str = "T.planning.3") -> None:
        for token in placed:
            if token not in self.owned:
                raise Refusal(
                    "{token} is not an order of {house}.",
                    "T.planning.1",
                    token=shown(token),
                    house=self.house,
                )
            if token not in self.allowed:
                raise Refusal("{token} is banned this round.", rule, token=token)
            if placed.count(token) > self.owned[token]:
                reason = "{house} has only {count} of {token}."
                raise Refusal(reason, "T.planning.1", house=self.house, count=self.owned[token], token=token)
        if (starred := sum(token in self.special for token in placed)) > self.stars:
            reason = "That is {starred} special orders, and the King's Court allows {house} {stars}."
            raise Refusal(reason, rule, starred=starred, house=self.house, stars=self.stars)


class Ordering(Guided[dict[str, str]]):
    def __init__(self, game: Thrones, house: str) -> None:
        self.game = game
        self.areas = game.occupied(house)
        self.tokens = Tokens(game, house)
        self.count = min(len(self.areas), self.tokens.most)

    def blank(self) -> Json:
        return {}

    def choices(self, draft: Json) -> Iterator[Choice]:
        if len(draft) < self.count:
            left = self.tokens.left(draft.values())
            for area in self.areas:
                if area not in draft:
                    yield Choice((area,), left, "order", "Order", about=f"area:{area}")

    def complete(self, draft: Json) -> Json:
        while choice := next(self.choices(draft), None):
            area = str(choice.path[0])
            liked = _SAFEST[self.game.board.areas[area].kind]
            kinds = {token: self.game.order_types[token].kinds for token in choice.options or ()}
            draft[area] = next((t for kind in liked for t in kinds if kind in kinds[t]), next(iter(kinds)))
        return draft

    def check(self, answer: Json) -> dict[str, str]:
        orders = read(answer, dict[str, str])
        for area in orders:
            if area not in self.areas:
                reason = "{house} has no unit in {area} to take an order."
                raise Refusal(reason, "T.planning.2", house=self.tokens.house, area=shown(area))
        self.tokens.check(list(orders.values()))
        if len(orders) < self.count:
            missing = [area for area in self.areas if area not in orders]
            if self.count == len(self.areas):
                raise Refusal("An order is still needed in {missing}.", "T.planning.2", missing=missing)
            reason = "{count} orders can be placed, so more are needed in {missing:or}."
            raise Refusal(reason, "T.planning.5", count=self.count, missing=missing)
        return {area: orders[area] for area in self.areas if area in orders}

    def shape(self) -> Form[Any]:
        token = OneOf(self.tokens.left(()), "order")
        return Assignment(dict.fromkeys(self.areas, token), "area", "Orders")


@base.question("Give an order to each area where {house} has units.", "T.planning.2", "placing orders")
def orders(game: Thrones, house: str) -> Form[dict[str, str]]:
    return Ordering(game, house)


@base.step("Planning")
async def assign_orders(game: Thrones) -> None:
    houses = game.turn_order
    short = next((h for h in houses if len(game.occupied(h)) > Tokens(game, h).most), None)
    if short:
        game.announce(OrdersInTurn(short))
    # Placed in turn, each house's orders go down at once, so that the next sees which areas went without.
    for placing in [[house] for house in houses] if short else [houses]:
        for house, chosen in (await sealed(game, [orders(game, house) for house in placing])).items():
            for area, token in chosen.items():
                game.state.planned[area] = Secret(Order(house, token), (game.seat_of(house),))


@base.deals_again("planned")
def imagine_orders(game: Thrones, seat: str) -> None:
    planned = game.state.planned
    for house in game.state.houses:
        areas = [area for area in game.occupied(house) if area in planned]
        seen = {area: planned[area].face.token for area in areas if planned[area].known_to([seat])}
        unseen = [area for area in areas if area not in seen]
        if unseen:
            guess = random_answer(Ordering(game, house), game.dice.fraction, seen.copy())
            for area, token in zip(unseen, list(guess.values())[len(seen) :], strict=False):
                planned[area].value = Order(house, token)


@base.step("Planning")
def reveal_orders(game: Thrones) -> None:
    state = game.state
    state.orders |= {area: game.reveal(secret) for area, secret in state.planned.items()}
    state.planned = {}
    for house in game.turn_order:
        if own := tuple((area, order.token) for area, order in state.orders.items() if order.house == house):
            game.announce(OrdersRevealed(house, own))
