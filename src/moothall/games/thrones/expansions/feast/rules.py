"""The scenario's state and set-up."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import Data, Hidden, Module, Public, Secret
from moothall.games.thrones.expansions.arryn import arryn
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_LIMIT
from moothall.games.thrones.steps.setup import (
    FACTS,
    SETUPS,
    Fact,
)

HERE = Path(__file__).parent


class Feast(Data):
    points: Public[dict[str, int]] = {}
    scored: Public[dict[str, list[str]]] = {}
    # The objectives given up to Shifting Ambitions and not yet taken.
    pool: Public[list[str]] = []
    deck: Annotated[list[Secret[str]], Hidden(pool="objectives")] = []
    hands: Annotated[dict[str, list[Secret[str]]], Hidden(pool="objectives")] = {}


class Options(Data, rename="kebab"):
    eyrie_port: Annotated[bool, Meta(title="A port for The Eyrie", description="On The Narrow Sea.")] = False


rules = Module(
    "a-feast-for-crows", "A Feast for Crows", state=Feast, options=Options, rulebook=HERE / "rulebook.md"
)
rules.include(arryn)
rules.register(SETUPS, {rules.name: HERE / "setups.csv"})


@rules.changes(FACTS)
def eyrie_port(game: Thrones, table: list[Fact]) -> list[Fact] | None:
    return (
        [*table, Fact("setting", item="map", value="base-eyrie-port")]
        if game.options(Options).eyrie_port
        else None
    )


@rules.changes(POWER_LIMIT)
def one_token_marks_the_eyrie(game: Thrones, limit: int, house: str) -> int:
    return limit - (house == "arryn")
