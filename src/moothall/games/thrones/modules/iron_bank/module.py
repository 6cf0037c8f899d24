"""The bank's state, and the improvements that loans make to the map."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, structs

from moothall.engine import Data, Dealt, Event, Frozen, Module, Public, Secret, Words
from moothall.games.thrones.board import Board
from moothall.games.thrones.play import BOARD, Thrones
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


@module.changes(BOARD)
def improved(game: Thrones, board: Board) -> Board | None:
    improvements = module.state(game).improvements
    return _with_improvements(board, tuple(improvements)) if improvements else None


@lru_cache(maxsize=256)
def _with_improvements(board: Board, improvements: tuple[Improvement, ...]) -> Board:
    areas = dict(board.areas)
    for change in improvements:
        old = areas[change.area]
        castle, barrels, crowns = (
            old.castle + change.castle,
            old.barrels + change.barrels,
            old.crowns + change.crowns,
        )
        areas[old.id] = structs.replace(old, castle=castle, barrels=barrels, crowns=crowns)
    return Board(areas.values(), board.borders)


@module.event(rule="TX.bank.8")
class Improved(Event, frozen=True):
    change: Improvement

    def sentence(self, words: Words) -> str:
        change = self.change
        if change.castle:
            what = "The castle in {area} " + (
                "becomes a stronghold." if change.castle > 0 else "is burnt down."
            )
        else:
            what = "{area} gains a " + ("barrel." if change.barrels else "crown.")
        return self.say(words, what, area=change.area)


def improve(game: Thrones, change: Improvement) -> None:
    module.state(game).improvements.append(change)
    game.redraw()
    game.announce(Improved(change))
