"""Houses: a forum game of conquest, marriage and the Royal Court."""

from moothall.engine import Game, Scenario

# Imported for the rules that they add to the game.
from moothall.games.houses import aids, corrections, faces, hints, instructions, invariants, scene  # noqa: F401
from moothall.games.houses.base import base
from moothall.games.houses.odds import contest_odds
from moothall.games.houses.own_map import OWN_MAP
from moothall.games.houses.play import Houses
from moothall.games.houses.steps.turn import whole_game

HOUSES = Game(
    "houses",
    "Houses",
    "Noble houses conquer, marry and denounce one another for land and the Emperor’s favour.",
    base,
    Houses,
    whole_game,
    (Scenario("empire", "The Empire", tuple(range(2, 11)), "29 Territories; a Duke with 15 can win."),),
    uploads=(OWN_MAP,),
    odds=contest_odds,
)

__all__ = ["HOUSES"]
