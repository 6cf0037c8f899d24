"""Ten fan-made decks of house cards."""

from moothall.games.thrones.modules.fan_decks import advisers, essos, north, south
from moothall.games.thrones.modules.fan_decks.module import module

__all__ = ["advisers", "essos", "module", "north", "south"]
