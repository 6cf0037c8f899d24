"""How the game ends."""

from typing import NoReturn

from moothall.engine import Event
from moothall.engine.words import joined
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.tables import RANKS

WINNING_PRESTIGE = 50


@base.event("{reason:raw}", rule="H.victory.2", weight="major")
class GameWon(Event, frozen=True):
    houses: tuple[str, ...]
    reason: str


def standing(game: Houses, name: str) -> tuple[int, int, int]:
    """What ranks the Houses when time runs out."""
    house = game.state.houses[name]
    return len(game.lands_of(name)), house.prestige, RANKS[house.rank].step


def _win(game: Houses, houses: list[str], reason: str) -> NoReturn:
    game.announce(GameWon(tuple(houses), reason))
    game.finish(map(game.seat_of, houses), reason)


def _crown_a_duke(game: Houses) -> None:
    for name, house in game.state.houses.items():
        if house.rank == "duke" and house.prestige >= WINNING_PRESTIGE:
            lands = len(game.lands_of(name))
            if lands >= game.realm.majority:
                reason = f"{name} wins as a Duke with {lands} Territories and {house.prestige} Prestige."
                _win(game, [name], reason)


@base.step()
def instant_check(game: Houses) -> None:
    if game.table.instant_victory:
        _crown_a_duke(game)


@base.step("Victory check", gist="A Duke with enough land and Prestige wins.")
def victory_check(game: Houses) -> None:
    _crown_a_duke(game)
    living, turn = game.living, game.state.turn
    if len(living) == 1:
        _win(game, living, f"{living[0]} wins as the last House standing.")
    if 0 < game.table.turn_limit <= turn:
        best = max(standing(game, house) for house in living)
        first = [house for house in living if standing(game, house) == best]
        lands = f"{best[0]} Territor{'y' if best[0] == 1 else 'ies'}"
        verb = "share the win" if len(first) > 1 else "wins"
        _win(game, first, f"After Turn {turn}, {joined(first)} {verb} with {lands} and {best[1]} Prestige.")
