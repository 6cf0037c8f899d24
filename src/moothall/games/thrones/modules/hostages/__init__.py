"""Hostages: the winner of a combat may imprison the loser's house card, to ransom or to execute."""

from moothall.games.thrones.modules.hostages import advisers, executions, phase, prisons, ransoms, scene
from moothall.games.thrones.modules.hostages.module import module

__all__ = ["advisers", "executions", "module", "phase", "prisons", "ransoms", "scene"]
