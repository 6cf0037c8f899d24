"""A game master in software for games of feudal intrigue."""

from moothall.engine import BadSetup, Closed, Luck, Match, MoothallError, Refusal, Unreadable, View, set_up

__all__ = [
    "BadSetup", "Closed", "Luck", "Match", "MoothallError", "Refusal", "Unreadable", "View", "set_up",
]  # fmt: skip
