"""The house cards of A Dance with Dragons, for any scenario."""

from moothall.games.thrones.modules.dance_cards import advisers, north, south
from moothall.games.thrones.modules.dance_cards.module import module

__all__ = ["advisers", "module", "north", "south"]
