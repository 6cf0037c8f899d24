"""Whom the table is waiting for, so that they are told, and a deadline can answer for them."""

from collections.abc import Iterator

from moothall.engine.play import OWED, Owed
from moothall.games.knights.base import base
from moothall.games.knights.combat import duels, endure, onslaughts, turns
from moothall.games.knights.play import Knights
from moothall.games.knights.realm import calendar
from moothall.games.knights.state import REFEREE


def _in_combat(game: Knights) -> Iterator[Owed]:
    fight = game.fight
    if blows := endure.open_blows(game):
        for who in game.named(blows):
            yield Owed(
                game.player_of(who), "deciding whether to Endure", endure.let_land.name, {"who": who.id}
            )
    elif due := onslaughts.open_onslaught(game):
        who = game.cast[due.attackers[0]]
        answer = {"who": who.id, "effect": "vulnerable"}
        yield Owed(game.player_of(who), "delivering an Onslaught", onslaughts.onslaught.name, answer)
    elif fight.challenge:
        seat = game.player_of(game.cast[fight.challenge.targets[0]])
        yield Owed(seat, "answering a challenge", duels.refuse_duel.name, {})
    else:
        seats = [game.player_of(who) for who in turns.ready(game, REFEREE)]
        yield from (Owed(seat, "fighting") for seat in seats or [REFEREE])


def _at_the_turn_of_the_season(game: Knights) -> Iterator[Owed]:
    """Nobody judges an Oath for a player, so no deadline does."""
    for who in game.named(game.state.turning.judging if game.state.turning else ()):
        yield Owed(who.player, "judging the Oath")
    for domain in game.state.domains.values():
        if domain.hard_choice:
            seat = game.player_of(game.cast[domain.ruler]) if domain.ruler else REFEREE
            yield Owed(seat, "facing the Winter", calendar.winter.name, {"domain": domain.name})


@base.changes(OWED)
def owed(game: Knights, _: list[Owed]) -> list[Owed]:
    """The first thing that each seat owes."""
    first: dict[str, Owed] = {}
    for each in _in_combat(game) if game.state.fight else _at_the_turn_of_the_season(game):
        first.setdefault(each.seat, each)
    return list(first.values())
