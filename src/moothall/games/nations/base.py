"""The game as a module: every other file here adds its rules to it."""

from pathlib import Path

from moothall.engine import Module
from moothall.games.nations.lore import play_with, usual_lore
from moothall.games.nations.options import Options
from moothall.games.nations.state import NationsState

_RULEBOOK = Path(__file__).with_name("rulebook.md")

base = Module("nations", "Nations", state=NationsState, options=Options, rulebook=_RULEBOOK)
play_with(base, usual_lore())
