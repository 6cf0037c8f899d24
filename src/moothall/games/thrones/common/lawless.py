"""Neutral forces that arise in play, perhaps in somebody's home."""

from moothall.engine import Rule
from moothall.games.thrones.control import CONTROL
from moothall.games.thrones.play import Thrones

lawless = Rule("lawless")


@lawless.changes(CONTROL, "limit")
def nobody_controls_them(game: Thrones, control: dict[str, str]) -> None:
    for area in game.state.neutral_forces:
        control.pop(area, None)


def raise_neutral_force(game: Thrones, area: str, strength: int) -> None:
    """The area must hold no units. Its garrison is the caller's affair, and so is `control.settle`."""
    game.state.neutral_forces[area] = strength
    game.state.power_tokens.pop(area, None)
    game.state.orders.pop(area, None)
