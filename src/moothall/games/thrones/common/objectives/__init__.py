"""The objective cards of A Feast for Crows, which take the place of castles as the way to score.

A module or scenario that uses them has `Objectives` as its state, and includes `objectives`.
"""

from moothall.games.thrones.common.objectives import advisers, scoring
from moothall.games.thrones.common.objectives.rule import Objectives, objectives

__all__ = ["Objectives", "advisers", "objectives", "scoring"]
