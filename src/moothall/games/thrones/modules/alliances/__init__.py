"""Alliances: two players bind themselves for a round, and try to win together."""

from moothall.games.thrones.modules.alliances import advisers, proposals, winning
from moothall.games.thrones.modules.alliances.module import module

__all__ = ["advisers", "module", "proposals", "winning"]
