"""Diplomacy: a ten-phase round, in which every pair of houses stands somewhere from war to union."""

from moothall.games.thrones.modules.diplomacy_module import (
    advisers,
    benefits,
    hints,
    phases,
    purses,
    scene,
    surprise,
)
from moothall.games.thrones.modules.diplomacy_module.module import module

__all__ = ["advisers", "benefits", "hints", "module", "phases", "purses", "scene", "surprise"]
