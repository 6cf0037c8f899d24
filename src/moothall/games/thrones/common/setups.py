"""The starting positions that both a scenario and a module use."""

from pathlib import Path

DANCE_SETUP = Path(__file__).with_name("dance-setup.csv")
