"""The scenario's options and set-up."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import Data, Module, RuleSet
from moothall.games.thrones.common.cards.arryn import arryn
from moothall.games.thrones.common.objectives import Objectives, objectives
from moothall.games.thrones.common.objectives.cards import printed_values
from moothall.games.thrones.common.objectives.rule import VALUES
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_LIMIT
from moothall.games.thrones.steps.setup import (
    FACTS,
    SETUPS,
    Fact,
)

HERE = Path(__file__).parent


class Options(Data, rename="kebab"):
    eyrie_port: Annotated[bool, Meta(title="A port for The Eyrie", description="On The Narrow Sea.")] = False


rules = Module(
    "a-feast-for-crows", "A Feast for Crows", state=Objectives, options=Options, rulebook=HERE / "rulebook.md"
)
rules.include(arryn, objectives)
rules.register(SETUPS, {rules.name: HERE / "setups.csv"})


@rules.changes(FACTS)
def eyrie_port(game: Thrones, table: list[Fact]) -> list[Fact] | None:
    return (
        [*table, Fact("setting", item="map", value="base-eyrie-port")]
        if game.options(Options).eyrie_port
        else None
    )


def ports_come_easier(ruleset: RuleSet) -> dict[str, dict[str, int]]:
    card = "mercantile-ventures"
    return {card: printed_values(card) | {"arryn": 1}} if ruleset.options[Options].eyrie_port else {}


rules.register(VALUES, ports_come_easier, replace=True)


@rules.changes(POWER_LIMIT)
def one_token_marks_the_eyrie(game: Thrones, limit: int, house: str) -> int:
    return limit - (house == "arryn")
