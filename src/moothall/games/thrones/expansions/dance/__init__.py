"""A Dance with Dragons: six short rounds, starting in the thick of the war."""

from pathlib import Path

from moothall.engine import (
    Data,
    Module,
    Scenario,
)
from moothall.games.thrones.common.setups import DANCE_SETUP
from moothall.games.thrones.steps.setup import (
    SETUPS,
)

HERE = Path(__file__).parent

rules: Module[Data] = Module("a-dance-with-dragons", "A Dance with Dragons", rulebook=HERE / "rulebook.md")
rules.register(SETUPS, {rules.name: DANCE_SETUP})

scenario = Scenario(
    rules.name, rules.title, (6,), "Six rounds, with armies already in the field.", rules, ("dance-cards",)
)
