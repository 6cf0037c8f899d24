"""Who is allied with whom, and what that forbids."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import Data, Module, Public
from moothall.engine.scene import Relations, Tie
from moothall.games.thrones.common.treaties.hostility import INVIOLATE, hostility
from moothall.games.thrones.common.treaties.relations import RELATIONS, relations
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_LIMIT


class Alliances(Data):
    pairs: Public[list[tuple[str, str]]] = []
    # The score that each ally must reach this round.
    marks: Public[dict[str, int]] = {}
    # Last round's allies, and the score that each must rise above to win alone in this one.
    held_back: Public[dict[str, int]] = {}


class Options(Data, rename="kebab"):
    price: Annotated[int, Meta(ge=0, le=20, title="Power that each ally pays")] = 1
    gain: Annotated[int, Meta(ge=0, le=7, title="Points that each ally must gain")] = 1
    joint_score: Annotated[int, Meta(ge=2, le=30, title="Points that allies need between them")] = 10


module = Module(
    "alliances",
    "Alliances",
    "Instead of commanding a vassal, two players may bind themselves for a round and try to win together.",
    state=Alliances,
    options=Options,
    requires=["vassals"],
    conflicts={
        "diplomacy-module": "it has its own joint victory",
        "roberts-rebellion-roles": "each decides the winner in its own way",
        "darcy": "it does not use Mother of Dragons",
        "court-characters": "one needs vassal selection and the other has none",
    },
    theme="Diplomacy",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(hostility, relations)


def in_force(game: Thrones) -> list[tuple[str, str]]:
    """An alliance is over if either house has become a vassal."""
    return [pair for pair in module.state(game).pairs if set(pair) <= set(game.players)]


def ally_of(game: Thrones, house: str) -> str | None:
    return next((pair[pair[0] == house] for pair in in_force(game) if house in pair), None)


@module.changes(INVIOLATE)
def never_against_an_ally(game: Thrones, safe: list[str], house: str, kind: str) -> list[str] | None:
    return [*safe, ally] if (ally := ally_of(game, house)) else None


@module.changes(POWER_LIMIT)
def the_price_lies_on_the_mark(game: Thrones, limit: int, house: str) -> int | None:
    return limit - game.options(Options).price if house in module.state(game).marks else None


@module.changes(RELATIONS)
def allies(game: Thrones, chart: Relations) -> None:
    chart.ties += [Tie(*pair, "Allied this round", "tie-shield") for pair in in_force(game)]
