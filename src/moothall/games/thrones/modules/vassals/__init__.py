"""Vassals: houses with no player, which the players command in turn."""

from moothall.games.thrones.modules.vassals import cards, command, desertion, setup
from moothall.games.thrones.modules.vassals.module import module

__all__ = ["cards", "command", "desertion", "module", "setup"]
