"""The bank's state, and the power that the houses start with."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import Data, Dealt, Frozen, Module, Public, Secret
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import FACTS, Fact

HERE = Path(__file__).parent
PRICES = (7, 4, 1)


class Improvement(Frozen, frozen=True, omit_defaults=True):
    area: str
    castle: int = 0
    barrels: int = 0
    crowns: int = 0


class Bank(Data):
    deck: Dealt[list[Secret[str]]] = []
    # The loan on offer at each of the prices.
    slots: Public[list[str | None]] = []
    loans: Public[dict[str, list[str]]] = {}
    improvements: Public[list[Improvement]] = []


class Options(Data, rename="kebab"):
    starting_power: Annotated[int, Meta(ge=0, le=15, title="Starting power")] = 7


module = Module(
    "iron-bank",
    "The Iron Bank",
    "Ships can take loans: sellswords, improvements and spies, at 1 power of interest every round.",
    state=Bank,
    options=Options,
    requires=["sea-orders"],
    theme="From the expansions",
    rulebook=HERE / "rulebook.md",
)


@module.changes(FACTS)
def more_starting_power(game: Thrones, table: list[Fact]) -> list[Fact]:
    power = str(game.options(Options).starting_power)
    return [fact._replace(value=power) if fact.kind == "power" else fact for fact in table]
