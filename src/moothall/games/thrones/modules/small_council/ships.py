"""The Master of Ships makes one order afloat special. Its other ability is in `passage.py`."""

from msgspec import structs

from moothall.engine import Event
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.modules.small_council.module import (
    SHIPS,
    holder,
    module,
)
from moothall.games.thrones.pieces import BASE_ORDERS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import ORDER_TOKENS
from moothall.games.thrones.steps.raven import use_raven

SPECIAL = {order.kinds: token for token, order in BASE_ORDERS.items() if order.special}


@module.event("{house}, as Master of Ships, makes its order in {area} a {order}.", "small-council.31")
class OrderPromoted(Event, frozen=True):
    house: str
    area: str
    order: str


def promotions(game: Thrones, house: str) -> dict[str, str]:
    """The special order that each of the house's orders afloat could become."""
    found = {}
    for area, order in game.state.orders.items():
        kind = game.order_types[order.token]
        if order.house == house and area not in game.board.lands and not kind.special:
            token = SPECIAL.get(kind.kinds)
            if token and {token, *kind.kinds}.isdisjoint(game.state.banned):
                found[area] = token
    return found


@module.question(
    "Which order in a sea or port, if any, does {house} make special?", "small-council.31", "weighing a title"
)
def promote(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *promotions(game, house)], "area", "The order in")


@module.step(
    "Master of Ships",
    after=use_raven,
    priority=-10,
    gist="Its holder may make one order at sea or in port special.",
)
async def raise_the_flag(game: Thrones) -> None:
    house, orders = holder(game, SHIPS), game.state.orders
    if house and promotions(game, house) and (area := await promote(game, house)):
        token = module.state(game).sitting.promoted = promotions(game, house)[area]
        orders[area] = structs.replace(orders[area], token=token)
        game.announce(OrderPromoted(house, area, token))


@module.changes(ORDER_TOKENS)
def no_free_token_is_needed(game: Thrones, tokens: dict[str, int], house: str) -> None:
    state = module.state(game)
    if (token := state.sitting.promoted) and state.titles.get(SHIPS) == house:
        tokens[token] = tokens.get(token, 0) + 1
