"""Assigning orders in secret, and revealing them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from moothall.engine import Event, Filter, Refusal, Secret, Signal, Words, sealed
from moothall.engine.forms import Assignment, Choice, Form, Guided, Json, OneOf, random_answer, read, shown
from moothall.games.thrones.base import base
from moothall.games.thrones.influence import stars
from moothall.games.thrones.pieces import BASE_ORDERS, CONSOLIDATE, DEFENSE, MARCH, RAID, SUPPORT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Order

ORDER_TOKENS: Filter[Thrones, dict[str, int], [str]] = Filter(
    "order-tokens", "How many of each order token a house owns."
)
PLACING_TURNS: Filter[Thrones, list[list[str]], []] = Filter(
    "placing-turns", "The houses that place orders together. Each group's are final before the next is asked."
)
ORDERS_PLACED: Signal[Thrones, [str]] = Signal("orders-placed", "A player's orders are final, and face down.")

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
            owned = self.owned.items()
            self.allowed = {
                t: n for t, n in owned if t not in banned and not banned.issuperset(types[t].kinds)
            }
        self.special = {token for token in self.allowed if types[token].special}
        self.afloat_only = {token for token in self.allowed if types[token].afloat_only}
        self.ashore_only = {token for token in self.allowed if types[token].ashore_only}
        self._lands = game.board.lands

    def most(self, areas: Sequence[str], placed: Sequence[str] = ()) -> int:
        """How many more of the areas must get an order. A special one for land only is never forced."""
        plain = special = afloat = 0
        for token, count in self.allowed.items():
            if token in self.afloat_only:
                afloat += count - placed.count(token)
            elif token in self.special:
                special += 0 if token in self.ashore_only else count
            else:
                plain += count - placed.count(token)
        starred = sum(token in self.special for token in placed)
        waters = sum(area not in self._lands for area in areas) if afloat else 0
        return min(len(areas), plain + min(special, self.stars) - starred + min(afloat, waters))

    def suited(self, tokens: list[str], area: str) -> list[str]:
        barred = self.afloat_only if area in self._lands else self.ashore_only
        return [token for token in tokens if token not in barred] if barred else tokens

    def left(self, placed: Iterable[str]) -> list[str]:
        counts, starred = self.allowed.copy(), 0
        for token in placed:
            counts[token] = counts.get(token, 0) - 1
            starred += self.types[token].special
        spare_star = starred < self.stars
        return [t for t, count in counts.items() if count > 0 and (spare_star or t not in self.special)]

    def check(self, orders: Mapping[str, str], rule: str = "T.planning.3") -> None:
        placed = list(orders.values())
        for area, token in orders.items():
            if token not in self.owned:
                raise Refusal(
                    "{token} is not an order of {house}.",
                    "T.planning.1",
                    token=shown(token),
                    house=self.house,
                )
            if token not in self.allowed:
                raise Refusal("{token} is banned this round.", rule, token=token)
            if token in self.afloat_only and area in self._lands:
                raise Refusal("{token} can be given only to ships.", rule, token=token)
            if token in self.ashore_only and area not in self._lands:
                raise Refusal("{token} can be placed only on land.", rule, token=token)
            if placed.count(token) > self.owned[token]:
                reason = "{house} has only {count} of {token}."
                raise Refusal(reason, "T.planning.1", house=self.house, count=self.owned[token], token=token)
        if (starred := sum(token in self.special for token in placed)) > self.stars:
            reason = "That is {starred} special orders, and the King's Court allows {house} {stars}."
            raise Refusal(reason, rule, starred=starred, house=self.house, stars=self.stars)


class Ordering(Guided[dict[str, str]]):
    """As many orders as can be placed; or, given a `limit`, any number up to that."""

    def __init__(self, game: Thrones, house: str, limit: int | None = None) -> None:
        self.game = game
        self.areas = game.occupied(house)
        self.tokens = Tokens(game, house)
        self.limit = limit
        self.count = self.tokens.most(self.areas) if limit is None else 0

    def blank(self) -> Json:
        return {}

    def choices(self, draft: Json) -> Iterator[Choice]:
        if len(draft) >= (self.count if self.limit is None else self.limit):
            return
        left = self.tokens.left(draft.values())
        for area in self.areas:
            if area not in draft and (options := self._options(area, left, draft)):
                yield Choice((area,), options, "order", "Order", self.limit is None, f"area:{area}")

    def _options(self, area: str, left: list[str], draft: Json) -> list[str]:
        tokens, suited = self.tokens, self.tokens.suited(left, area)
        if not tokens.afloat_only or area in self.game.board.lands:
            return suited
        # Ships must not take a token that an army ashore needs, while one of their own would do.
        usual = [token for token in suited if token not in tokens.afloat_only]
        rest, wanted = [a for a in self.areas if a != area and a not in draft], self.count - len(draft) - 1
        if usual and tokens.most(rest, [*draft.values(), usual[0]]) < wanted:
            return [token for token in suited if token in tokens.afloat_only]
        return suited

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
        self.tokens.check(orders)
        if self.limit is not None and len(orders) > self.limit:
            raise Refusal("{house} places at most {limit} orders.", house=self.tokens.house, limit=self.limit)
        if len(orders) < self.count:
            missing = [area for area in self.areas if area not in orders]
            if self.count == len(self.areas):
                raise Refusal("An order is still needed in {missing}.", "T.planning.2", missing=missing)
            reason = "{count} orders can be placed, so more are needed in {missing:or}."
            raise Refusal(reason, "T.planning.5", count=self.count, missing=missing)
        return {area: orders[area] for area in self.areas if area in orders}

    def shape(self) -> Form[Any]:
        left = self.tokens.left(())
        forms = {area: OneOf(self.tokens.suited(left, area), "order") for area in self.areas}
        return Assignment(forms, "area", "Orders")


@base.question("Give an order to each area where {house} has units.", "T.planning.2", "placing orders")
def orders(game: Thrones, house: str) -> Form[dict[str, str]]:
    return Ordering(game, house)


def _short_of_orders(game: Thrones, house: str) -> bool:
    areas = game.occupied(house)
    return Tokens(game, house).most(areas) < len(areas)


def place_face_down(game: Thrones, house: str, chosen: Mapping[str, str]) -> None:
    for area, token in chosen.items():
        game.state.planned[area] = Secret(_order(game, house, token), (game.seat_of(house),))


def _order(game: Thrones, house: str, token: str) -> Order:
    return Order(
        house, token, tuple(kind for kind in game.order_types[token].kinds if kind in game.state.banned)
    )


@base.step(
    "Planning", gist="Everyone secretly puts one order wherever they have units. Then all are revealed."
)
async def assign_orders(game: Thrones) -> None:
    houses = game.players
    short = next((house for house in houses if _short_of_orders(game, house)), None)
    if short:
        game.announce(OrdersInTurn(short))
    # Placed in turn, each house's orders go down at once, so that the next sees which areas went without.
    for placing in PLACING_TURNS.apply(game, [[house] for house in houses] if short else [houses]):
        for house, chosen in (await sealed(game, [orders(game, house) for house in placing])).items():
            place_face_down(game, house, chosen)
            ORDERS_PLACED.send(game, house)


@base.deals_again("planned")
def imagine_orders(game: Thrones, seat: str) -> None:
    planned = game.state.planned
    for house in game.state.houses:
        areas = [area for area in game.occupied(house) if area in planned]
        seen = {area: planned[area].face.token for area in areas if planned[area].known_to([seat])}
        unseen = [area for area in areas if area not in seen]
        if unseen:
            form = Ordering(game, house)
            form.areas, form.count = areas, form.tokens.most(areas)
            guess = random_answer(form, game.dice.fraction, seen)
            for area in unseen:
                # A house that has lost tokens since it placed its orders has too few to go round.
                planned[area].value = _order(game, house, guess.get(area, SUPPORT))


@base.step("Planning")
def reveal_orders(game: Thrones) -> None:
    state = game.state
    state.orders |= {area: game.reveal(secret) for area, secret in state.planned.items()}
    state.planned = {}
    for house in game.turn_order:
        if own := tuple((area, order.token) for area, order in state.orders.items() if order.house == house):
            game.announce(OrdersRevealed(house, own))
