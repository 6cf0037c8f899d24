"""The Messenger Raven, used once the orders are revealed."""

from functools import partial
from typing import Any

from moothall.engine import NAMES, Event, Refusal, Words
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Order
from moothall.games.thrones.steps.planning import Tokens

base.register(
    NAMES,
    {
        "swap": "swap an order",
        "scout": "scout the wildlings",
        "top": "leave it on top",
        "bottom": "put it at the bottom",
    },
)


@base.event("{house} sends the Raven to swap {old} in {area} for {new}.", rule="T.planning.8")
class OrderSwapped(Event, frozen=True):
    house: str
    area: str
    old: str
    new: str


@base.event("The Raven brings word: the top wildling card is {card}.", rule="T.planning.9")
class WildlingCardSeen(Event, frozen=True):
    card: str


@base.event(rule="T.planning.9")
class WildlingsScouted(Event, frozen=True):
    house: str
    buried: bool

    def sentence(self, words: Words) -> str:
        fate = "puts it at the bottom" if self.buried else "leaves it on top"
        return self.say(
            words, "{house} sends the Raven to see the top wildling card, and {fate:raw}.", fate=fate
        )


def order_swaps(game: Thrones, house: str) -> dict[str, OneOf[str]]:
    """What each of the house's orders could be swapped for."""
    tokens = Tokens(game, house)
    placed = {area: order.token for area, order in game.state.orders.items() if order.house == house}

    def why_not(area: str, token: str) -> None:
        tokens.check({**placed, area: token}, "T.planning.8")

    swaps = {}
    for area, old in placed.items():
        others = [token for other, token in placed.items() if other != area]
        if new := [token for token in tokens.suited(tokens.left(others), area) if token != old]:
            swaps[area] = OneOf(new, "order", "New order", explain=partial(why_not, area))
    return swaps


def swap_order(game: Thrones, house: str, area: str, token: str) -> None:
    game.announce(OrderSwapped(house, area, game.state.orders[area].token, token))
    game.state.orders[area] = Order(house, token)


@base.question("{house} holds the Messenger Raven. How is it used?", "T.planning.7", "using the Raven")
def raven(game: Thrones, house: str) -> Form[dict[str, Any]]:
    def why_not_there(area: str) -> None:
        order = game.state.orders.get(area)
        if area in game.board.areas and not (order and order.house == house):
            raise Refusal("{house} has no order in {area} to swap.", "T.planning.8", house=house, area=area)

    swaps = order_swaps(game, house)
    actions = [None, *(["swap"] if swaps else []), *(["scout"] if game.state.wildling_deck else [])]
    where = OneOf(list(swaps), "area", "Swap the order in", explain=why_not_there)
    return Group(
        {
            "action": OneOf(actions, decline="Do nothing"),
            "area": Depends("action", {"swap": where}),
            "order": Depends("area", swaps),
        }
    )


@base.question(
    "{house} has seen the top wildling card. Where does it go?", "T.planning.9", "scouting the wildlings"
)
def scouted_card(game: Thrones, house: str) -> Form[str]:
    return OneOf(["top", "bottom"], label=game.rules.words.name(game.state.wildling_deck[0].face))


@base.step("Messenger Raven", gist="Its holder may swap one of its orders, or look at the top wildling card.")
async def use_raven(game: Thrones) -> None:
    state, house = game.state, ready_holder(game, RAVEN)
    if house is None:
        return
    use = await raven(game, house)
    if use["action"]:
        state.used_tokens.append(RAVEN)
    if use["action"] == "swap":
        swap_order(game, house, use["area"], use["order"])
    elif use["action"] == "scout":
        await scout(game, house)


async def scout(game: Thrones, house: str) -> None:
    deck, seat = game.state.wildling_deck, game.seat_of(house)
    game.confide(WildlingCardSeen(game.show(deck[0], seat)), seat)
    buried = await scouted_card(game, house) == "bottom"
    if buried:
        deck.append(deck.pop(0))
    game.announce(WildlingsScouted(house, buried))
