"""The base game as a module: every other file here adds its rules to it."""

from pathlib import Path

from moothall.engine import Module
from moothall.games.thrones.state import ThronesState

base = Module("thrones", "Thrones", state=ThronesState, rulebook=Path(__file__).with_name("rulebook.md"))
