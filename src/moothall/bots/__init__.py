"""Players that are programs. A game offers its own under the `moothall.GAME.bots` entry point."""

from moothall.bots.players import Bot, Lookout, RandomBot, bots, next_answer

__all__ = ["Bot", "Lookout", "RandomBot", "bots", "next_answer"]
