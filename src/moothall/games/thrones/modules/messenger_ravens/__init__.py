"""Messenger ravens: a few letters a round, sent at any time under the eyes of the Blade and the Raven."""

from moothall.games.thrones.modules.messenger_ravens import advisers, flight, writing
from moothall.games.thrones.modules.messenger_ravens.module import module

__all__ = ["advisers", "flight", "module", "writing"]
