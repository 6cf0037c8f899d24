"""The castles, barrels and crowns that loans add to the map or take from it."""

from functools import lru_cache

from msgspec import structs

from moothall.engine import Event, Words
from moothall.games.thrones.board import Board
from moothall.games.thrones.modules.iron_bank.module import Improvement, module
from moothall.games.thrones.play import BOARD, Thrones


@module.changes(BOARD)
def improved(game: Thrones, board: Board) -> Board | None:
    improvements = module.state(game).improvements
    return _with_improvements(board, tuple(improvements)) if improvements else None


@lru_cache(maxsize=256)
def _with_improvements(board: Board, improvements: tuple[Improvement, ...]) -> Board:
    areas = dict(board.areas)
    for change in improvements:
        old = areas[change.area]
        areas[old.id] = structs.replace(
            old,
            castle=old.castle + change.castle,
            barrels=old.barrels + change.barrels,
            crowns=old.crowns + change.crowns,
        )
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
