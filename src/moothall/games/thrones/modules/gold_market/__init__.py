"""The gold market: loans, thefts, favours, and troops, power, garrisons and supply for sale."""

from moothall.games.thrones.modules.gold_market import advisers, favours, homes, loans, shop, theft
from moothall.games.thrones.modules.gold_market.module import module

__all__ = ["advisers", "favours", "homes", "loans", "module", "shop", "theft"]
