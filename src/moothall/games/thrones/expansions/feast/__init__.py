"""A Feast for Crows: four houses race to meet secret objectives."""

from moothall.engine import Scenario
from moothall.games.thrones.expansions.feast import advisers, deck  # noqa: F401
from moothall.games.thrones.expansions.feast.rules import rules

scenario = Scenario(rules.name, rules.title, (4,), "Arryn joins, and only secret objectives score.", rules)
