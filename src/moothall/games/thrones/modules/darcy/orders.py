"""The eleven orders, and the intrigue cards that change what an order does."""

from collections.abc import Iterator
from typing import Any

from moothall.engine import NAMES, sealed
from moothall.engine.forms import Depends, Form, Group, Json, OneOf
from moothall.games.thrones.influence import STARS
from moothall.games.thrones.modules.darcy.cards import BANNERS, RAVEN, TIDE, hand, held, play
from moothall.games.thrones.modules.darcy.module import module
from moothall.games.thrones.muster import mustering_points
from moothall.games.thrones.pieces import BASE_ORDERS, CONSOLIDATE, DEFENSE, RAID
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.consolidate import USES, USES_OFFERED, consolidate, muster_here
from moothall.games.thrones.steps.planning import ORDER_TOKENS
from moothall.games.thrones.steps.raid import RAID_TARGETS, RAIDING, raid, raid_reach, removes
from moothall.games.thrones.steps.raven import order_swaps, swap_order, use_raven

WITHDRAWN = [token for token, order in BASE_ORDERS.items() if order.special and token != "march-plus-one"]
CALL = "call-the-banners"


@module.changes(ORDER_TOKENS, "base")
def eleven_orders(game: Thrones, tokens: dict[str, int], house: str) -> dict[str, int]:
    return {token: count for token, count in tokens.items() if token not in WITHDRAWN}


@module.changes(STARS, "base")
def no_court_to_ask(game: Thrones, stars: int, house: str) -> int:
    """Whatever special orders a house owns, it may place."""
    return len(game.order_types)


@module.question(
    "Does {house} play a Messenger Raven card to swap an order?",
    "darcy.41",
    "looking over the orders",
    private=True,
)
def raven_card(game: Thrones, house: str) -> Form[dict[str, Any]]:
    swaps = order_swaps(game, house) if RAVEN in hand(game, house) else {}
    where = OneOf([None, *swaps], "area", "Swap the order in", "Leave my orders as they are")
    return Group({"area": where, "order": Depends("area", swaps)})


@module.step(
    "Messenger Raven",
    instead_of=use_raven,
    gist="Whoever holds that intrigue card may play it to swap an order.",
)
async def raven_window(game: Thrones) -> None:
    if able := [house for house in game.players if held(game, house) and order_swaps(game, house)]:
        for house, chosen in (await sealed(game, (raven_card(game, house) for house in able))).items():
            if chosen["area"]:
                play(game, house, RAVEN)
                swap_order(game, house, chosen["area"], chosen["order"])


def beyond_a_raid(game: Thrones, origin: str) -> list[str]:
    """The Defense orders that a Raid reaches and cannot remove without a card."""
    if not game.has_order(origin, RAID):
        return []
    orders = game.state.orders
    token = game.order_types[orders[origin].token]
    defended = (area for area in raid_reach(game, origin) if game.has_order(area, DEFENSE))
    return [a for a in defended if orders[a].house != orders[origin].house and not removes(game, token, a)]


@module.changes(raid.privacy)
def might_hold_the_tide(game: Thrones, private: bool, house: str) -> bool:
    in_reach = (beyond_a_raid(game, origin) for origin in game.orders_of(house, RAID))
    return private or bool(held(game, house) and any(in_reach))


@module.changes(RAID_TARGETS)
def the_tide_rises(game: Thrones, targets: dict[str, list[str]], house: str) -> None:
    if TIDE in hand(game, house):
        for origin, areas in targets.items():
            areas += [area for area in beyond_a_raid(game, origin) if area not in areas]


@module.warns(raid)
def it_costs_the_card(game: Thrones, house: str, draft: Json) -> Iterator[str]:
    if draft.get("target") in beyond_a_raid(game, draft.get("from", "")):
        yield "This plays your Black and Bloody Tide."


# Before any rule that might cancel the raid.
@module.at(RAIDING, priority=-100)
def play_the_tide(game: Thrones, house: str, origin: str, target: str) -> None:
    if target in beyond_a_raid(game, origin) and TIDE in hand(game, house):
        play(game, house, TIDE)


def _in_castles(game: Thrones, house: str) -> list[str]:
    return [area for area in mustering_points(game, house) if game.has_order(area, CONSOLIDATE)]


@module.changes(consolidate.privacy)
def might_call_the_banners(game: Thrones, private: bool, house: str) -> bool:
    return private or bool(held(game, house) and _in_castles(game, house))


@module.changes(USES_OFFERED)
def offer_the_banners(game: Thrones, offered: dict[str, list[str]], house: str) -> None:
    if BANNERS in hand(game, house):
        for area in _in_castles(game, house):
            offered[area].append(CALL)


async def call_the_banners(game: Thrones, house: str, area: str) -> None:
    play(game, house, BANNERS)
    await muster_here(game, house, area)


module.register(USES, {CALL: call_the_banners})
module.register(NAMES, {CALL: "play Call the Banners, and muster"})
