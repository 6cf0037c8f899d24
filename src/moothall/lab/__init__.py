"""Whole games played by bots, to test rules and measure them."""

from moothall.lab.games import Plan, Played, luck_of, play_game
from moothall.lab.simulation import Summary, simulate

__all__ = ["Plan", "Played", "Summary", "luck_of", "play_game", "simulate"]
