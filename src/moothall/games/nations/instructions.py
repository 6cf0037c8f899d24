"""Standing instructions."""

from typing import Any

import msgspec

from moothall.engine import Question, as_set
from moothall.engine.forms import Json
from moothall.games.nations.base import base
from moothall.games.nations.npc import npc_orders
from moothall.games.nations.orders.form import OrdersForm
from moothall.games.nations.play import Nations
from moothall.games.nations.steps.turn import orders


def coming_orders(game: Nations, seat: str) -> OrdersForm | None:
    nation = game.nation_at(seat)
    return OrdersForm(game, nation) if nation and game.state.turn else None


def _as_npc(game: Nations, question: Question[Any], _: Json) -> Json:
    return msgspec.to_builtins(npc_orders(game, question.actor))


base.instruction(
    "next-orders",
    "My next orders",
    {orders: as_set},
    form=coming_orders,
    note="They are given at the next call for orders, or you are asked if they no longer fit.",
    rule="N.turn.4",
    once=True,
)
base.instruction(
    "regency",
    "Leave my orders to a regent",
    {orders: _as_npc},
    note="Until you withdraw this, the non-player rules play your Nation. It is still yours, and can win.",
    rule="N.npc.2",
)
