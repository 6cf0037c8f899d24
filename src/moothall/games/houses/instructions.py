"""Standing instructions."""

from typing import Any

from moothall.engine import ASK, Question, as_set
from moothall.engine.forms import Json
from moothall.games.houses.base import base
from moothall.games.houses.orders.form import OrdersForm
from moothall.games.houses.play import Houses
from moothall.games.houses.state import Motion
from moothall.games.houses.steps.ballot import AGAINST, FOR, ballot
from moothall.games.houses.steps.turn import orders
from moothall.games.houses.tables import CONTEST, DENOUNCE


def _own_interest(motion: Motion, house: str) -> str | None:
    if house in motion.movers:
        return house if motion.action == CONTEST else FOR
    if house == motion.subject:
        return AGAINST if motion.action == DENOUNCE else FOR
    return None


def _vote(game: Houses, question: Question[Any], _: Json) -> Json:
    """The two instructions about the Court are read together, and must settle every motion between them."""
    votes = {motion.id: _own_interest(motion, question.actor) for motion in game.state.motions}
    needed = (vote_for_myself if vote else abstain for vote in votes.values())
    return {"votes": votes} if all(each.setting(game, question.seat) for each in needed) else ASK


vote_for_myself = base.instruction(
    "vote-for-myself",
    "Vote in my own interest",
    {ballot: _vote},
    note="For your own motions and against your denunciation, buying no extra votes.",
    rule="H.court.14",
    usual=True,
)
abstain = base.instruction(
    "abstain", "Abstain on motions that are not mine or about me", {ballot: _vote}, rule="H.court.14"
)


def coming_orders(game: Houses, seat: str) -> OrdersForm | None:
    house = game.house_at(seat)
    return OrdersForm(game, house) if house and game.state.turn else None


base.instruction(
    "next-orders",
    "My next orders",
    {orders: as_set},
    form=coming_orders,
    note="Given when orders are next called for. If they are no longer legal by then, you are asked.",
    rule="H.turn.4",
    once=True,
)
