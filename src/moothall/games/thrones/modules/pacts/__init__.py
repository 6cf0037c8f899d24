"""Pacts: every pair of players is at war, neutral or in a pact, and betrayal has a price."""

from moothall.games.thrones.modules.pacts import advisers, breaking, rewards, scene, talks
from moothall.games.thrones.modules.pacts.module import module

__all__ = ["advisers", "breaking", "module", "rewards", "scene", "talks"]
