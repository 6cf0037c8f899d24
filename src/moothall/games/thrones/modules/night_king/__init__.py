"""The Night King: a campaign of ten rounds, which all the houses can lose together."""

from moothall.games.thrones.modules.night_king import (
    advisers,
    art,
    campaign,
    chart,
    endings,
    figures,
    hints,
    opening,
    scene,
)
from moothall.games.thrones.modules.night_king.module import module

__all__ = [
    "advisers",
    "art",
    "campaign",
    "chart",
    "endings",
    "figures",
    "hints",
    "module",
    "opening",
    "scene",
]
