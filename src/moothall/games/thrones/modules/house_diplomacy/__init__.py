"""House diplomacy: each house bends the rules of pacts in a way of its own."""

from moothall.games.thrones.modules.house_diplomacy import advisers, customs, pledges, rites
from moothall.games.thrones.modules.house_diplomacy.module import module

__all__ = ["advisers", "customs", "module", "pledges", "rites"]
