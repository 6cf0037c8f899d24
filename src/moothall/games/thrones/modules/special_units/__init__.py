"""Special units: each house gets a unit or an order that no other house has."""

from moothall.games.thrones.modules.special_units import advisers, art, display
from moothall.games.thrones.modules.special_units.module import module

__all__ = ["advisers", "art", "display", "module"]
