"""The Golden Company: troops shipped in when a house has run out of its own."""

from moothall.games.thrones.modules.golden_company import abandoned, advisers, bane, recruiting
from moothall.games.thrones.modules.golden_company.module import module

__all__ = ["abandoned", "advisers", "bane", "module", "recruiting"]
