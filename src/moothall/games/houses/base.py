"""The game as a module: every other file here adds its rules to it."""

from pathlib import Path

from moothall.engine import Module
from moothall.games.houses.options import Options
from moothall.games.houses.realm import empire, play_on
from moothall.games.houses.state import HousesState

base = Module(
    "houses", "Houses", state=HousesState, options=Options, rulebook=Path(__file__).with_name("rulebook.md")
)
play_on(base, empire())
