"""The game as a module: every other file here adds its rules to it."""

from pathlib import Path

from moothall.engine import Module
from moothall.games.knights.options import Options
from moothall.games.knights.state import Campaign

base = Module(
    "knights", "Knights", state=Campaign, options=Options, rulebook=Path(__file__).with_name("rulebook.md")
)
