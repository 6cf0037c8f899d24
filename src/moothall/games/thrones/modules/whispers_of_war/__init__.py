"""Whispers of War: secret intel and equipment cards."""

from moothall.games.thrones.modules.whispers_of_war import advisers, display, spoils
from moothall.games.thrones.modules.whispers_of_war.module import module

__all__ = ["advisers", "display", "module", "spoils"]
