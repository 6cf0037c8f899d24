"""Sellswords: free companies that are won at auction, fight for a wage, and turn when it is not paid."""

from moothall.games.thrones.modules.sellswords import advisers, battle, display, employment, handover, revolt
from moothall.games.thrones.modules.sellswords.module import module

__all__ = ["advisers", "battle", "display", "employment", "handover", "module", "revolt"]
