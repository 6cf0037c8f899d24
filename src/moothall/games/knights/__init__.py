"""Knights: a roleplaying game of sworn Knights, whose Referee is a person."""

from moothall.engine import Game, Scenario

# Imported for the rules that they add to the game.
from moothall.games.knights import invariants, journal, rehearsal, restoring, scene, waits  # noqa: F401
from moothall.games.knights.base import base
from moothall.games.knights.combat import actions, attacks, duels, endure, formations, onslaughts  # noqa: F401
from moothall.games.knights.company import casting, gear, lists, making, rulings, saves, screen  # noqa: F401
from moothall.games.knights.odds import pool_odds
from moothall.games.knights.play import Knights
from moothall.games.knights.realm import calendar, council, domains, tasks  # noqa: F401

KNIGHTS = Game(
    "knights",
    "Knights",
    "A roleplaying game of sworn Knights. A Referee tells the story; Moothall rolls, counts and remembers.",
    base,
    Knights,
    base.schedule("campaign"),
    (
        Scenario(
            "campaign",
            "A campaign",
            tuple(range(2, len(scene.PLAYERS) + 2)),
            "The Referee counts as a player. A seat can be kept for somebody who joins later.",
        ),
    ),
    odds=pool_odds,
)

__all__ = ["KNIGHTS"]
