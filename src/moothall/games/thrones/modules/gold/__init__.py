"""Gold: a second currency that bids like power, and buys passage and support."""

from moothall.games.thrones.modules.gold import advisers, bids, deals, income, services
from moothall.games.thrones.modules.gold.module import module

__all__ = ["advisers", "bids", "deals", "income", "module", "services"]
