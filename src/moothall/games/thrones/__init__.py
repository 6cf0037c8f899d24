"""Thrones: A Game of Thrones: The Board Game, second edition.

Whatever is in `__all__` must keep working for ever: see docs/public-names.md.
"""

from moothall.engine import Game, Scenario

# Those marked F401 are imported for the rules that they add to the base game.
from moothall.games.thrones import cards, invariants  # noqa: F401
from moothall.games.thrones.base import base
from moothall.games.thrones.bot.fortune import FORTUNES
from moothall.games.thrones.cards.westeros import INCOME
from moothall.games.thrones.combat import forecast  # noqa: F401
from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.combat.playing import BEFORE_CARDS
from moothall.games.thrones.combat.strength import FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.control import CONTROL_CHANGED, settle
from moothall.games.thrones.influence import move_on_track
from moothall.games.thrones.interface import aids, causes, corrections, hints, instructions, phrases, scene  # noqa: F401
from moothall.games.thrones.muster import MUSTERING_POINTS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Side, Unit
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders, reveal_orders
from moothall.games.thrones.steps.raid import RAIDING, raids
from moothall.games.thrones.steps.round import begin_round, clean_up, opening, westeros_phase
from moothall.games.thrones.steps.setup import shuffle_decks
from moothall.games.thrones.supply import BARRELS, reconcile
from moothall.games.thrones.testing import Table
from moothall.games.thrones.units import Placed, all_units, destroy, place_units, stock
from moothall.games.thrones.victory import SCORES, scores

THRONES = Game(
    "thrones",
    "Thrones",
    "Great houses scheme, march and bid for the Iron Throne. The first to hold seven castles wins.",
    base,
    Thrones,
    opening,
    (Scenario("base-game", "The base game", (3, 4, 5, 6), "Second edition, ten rounds."),),
)

__all__ = [  # noqa: RUF022
    "THRONES", "Thrones", "Side", "Unit", "Placed", "Table",
    # Reading and changing the position
    "scores", "all_units", "stock",
    "gain_power", "lose_power", "move_on_track", "place_units", "reconcile", "destroy", "settle",
    # Steps
    "shuffle_decks", "begin_round", "westeros_phase", "assign_orders", "reveal_orders",
    "raids", "marches", "consolidation", "clean_up",
    # Hooks
    "STRENGTH", "SWORDS", "FORTIFICATIONS", "INCOME", "BARRELS", "MUSTERING_POINTS", "SCORES",
    "RAIDING", "BEFORE_CARDS", "COMBAT_ENDED", "CONTROL_CHANGED", "FORTUNES",
]  # fmt: skip
