"""House powers: each house has one signature power, to be used once in the game."""

from moothall.games.thrones.modules.house_powers import advisers, display, instructions
from moothall.games.thrones.modules.house_powers.module import module

__all__ = ["advisers", "display", "instructions", "module"]
