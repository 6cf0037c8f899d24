"""How the game ends."""

from typing import NoReturn

from moothall.engine import Event
from moothall.engine.words import joined
from moothall.games.nations.base import base
from moothall.games.nations.play import Nations


@base.event("{reason:raw}", rule="N.victory.2", weight="major")
class GameEnded(Event, frozen=True):
    winners: tuple[str, ...]
    reason: str


def standing(game: Nations, nation: str) -> tuple[int, int, int]:
    """What ranks the Nations when time runs out."""
    return len(game.lands_of(nation)), game.armies_of(nation), len(game.state.nations[nation].technologies)


def _end(game: Nations, winners: list[str], reason: str) -> NoReturn:
    game.announce(GameEnded(tuple(winners), reason))
    game.finish([game.seat_of(nation) for nation in winners if nation in game.players], reason)


@base.step("Victory check", gist="A Nation with two thirds of the Provinces wins.")
def victory_check(game: Nations) -> None:
    living, turn, land = game.living, game.state.turn, game.land
    for nation in living:
        if (owned := len(game.lands_of(nation))) >= land.two_thirds:
            _end(game, [nation], f"{nation} wins with {owned} of the {len(land.terrain)} Provinces.")
    if len(living) == 1:
        _end(game, living, f"{living[0]} wins as the last Nation standing.")
    if not game.players:
        _end(game, [], "No player’s Nation survives, so nobody wins.")
    if turn >= game.table.turn_limit:
        ranks = {n: standing(game, n) for n in (living if game.table.npc_can_win_on_time else game.players)}
        best = max(ranks.values())
        first = [nation for nation, rank in ranks.items() if rank == best]
        verb = "share the win" if len(first) > 1 else "wins"
        _end(
            game,
            first,
            f"After Turn {turn}, {joined(first)} {verb} with {best[0]} Province{'s' * (best[0] > 1)}.",
        )
