"""Raids, marches and Consolidate Power orders are each resolved in rotation (T.terms.10)."""

from moothall.engine import Moment, Registry, StepKind
from moothall.games.thrones.base import base
from moothall.games.thrones.play import Thrones

TURNS: Registry[StepKind[...]] = Registry("turns", "The step in which a house resolves a kind of order.")
TURN_BEGAN: Moment[Thrones, [str]] = Moment(
    "turn-began", "A house is about to pick the order that it resolves."
)


@base.step()
def rotate(game: Thrones, kind: str, place: int) -> None:
    """Play passes by place, not by house, even if the track has just changed (T.march.10)."""
    order, waiting = game.turn_order, game.orders_due(kind).values()
    for turn in range(place, place + len(order)):
        if (house := order[turn % len(order)]) in waiting:
            game.next(game.rules[TURNS][kind](house), rotate(kind, turn % len(order) + 1))
            return
