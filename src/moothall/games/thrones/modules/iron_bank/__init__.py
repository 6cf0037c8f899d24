"""The Iron Bank: loans that act at once and cost interest for ever."""

from moothall.games.thrones.modules.iron_bank import advisers, lending
from moothall.games.thrones.modules.iron_bank.module import module

__all__ = ["advisers", "lending", "module"]
