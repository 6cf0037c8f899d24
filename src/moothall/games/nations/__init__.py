"""Nations: a forum game of building, research and war on a generated map."""

from moothall.engine import Game, Scenario

# Imported for the rules that they add to the game.
from moothall.games.nations import aids, corrections, faces, hints, instructions, invariants, scene  # noqa: F401
from moothall.games.nations.base import base
from moothall.games.nations.founding.claims import MOST_NATIONS
from moothall.games.nations.odds import battle_odds
from moothall.games.nations.play import Nations
from moothall.games.nations.steps.turn import whole_game
from moothall.games.nations.uploads import UPLOADS

_PLAYERS = tuple(range(1, MOST_NATIONS + 1))

NATIONS = Game(
    "nations",
    "Nations",
    "Found a people, then build, research and fight for two thirds of the world.",
    base,
    Nations,
    whole_game,
    (
        Scenario(
            "new-world", "A New World", _PLAYERS, "An island of 54 Provinces, made afresh for the game."
        ),
        Scenario("reference", "The Heartland", _PLAYERS, "The rulebook’s reference map, with no coast."),
    ),
    uploads=UPLOADS,
    odds=battle_odds,
)

__all__ = ["NATIONS"]
