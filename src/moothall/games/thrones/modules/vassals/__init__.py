"""Vassals: houses with no player, which the players command in turn."""

from moothall.games.thrones.modules.vassals import advisers, cards, command, desertion, setup
from moothall.games.thrones.modules.vassals.module import module

__all__ = ["advisers", "cards", "command", "desertion", "module", "setup"]
