"""Scores, tie-breaks and the end of the game."""

from collections.abc import Mapping
from typing import NoReturn

from moothall.engine import Event, Filter
from moothall.games.thrones.base import base
from moothall.games.thrones.play import Thrones

Measures = dict[str, Mapping[str, int]]

MORE_LAND, HIGHER_THRONE = "more land areas", "the higher place on the Iron Throne track"

SCORES: Filter[Thrones, dict[str, int], []] = Filter("scores", "The score of each house that can win.")
TIE_BREAKS: Filter[Thrones, Measures, []] = Filter(
    "tie-breaks", "What settles equal scores, in order: a phrase, and each house's figure, highest best."
)
AT_TARGET: Filter[Thrones, list[str], []] = Filter("at-target", "The houses whose score ends the game now.")
WINNERS: Filter[Thrones, list[str], []] = Filter("winners", "The houses that win, given the one that leads.")


@base.event("{reason:raw}", rule="T.victory.3", weight="major")
class GameEnded(Event, frozen=True):
    winners: tuple[str, ...]
    ranking: tuple[str, ...]
    reason: str


def scores(game: Thrones) -> dict[str, int]:
    counts = dict.fromkeys(game.players, 0)
    control = game.state.control
    for castle in game.board.castles:
        if (house := control.get(castle)) in counts:
            counts[house] += 1
    return SCORES.apply(game, counts)


def tie_breaks(game: Thrones) -> Measures:
    houses = game.state.houses
    measures: Measures = {
        MORE_LAND: {house: len(game.lands_of(house)) for house in houses},
        "the higher supply level": {house: houses[house].supply for house in houses},
        HIGHER_THRONE: {h: -place for place, h in enumerate(game.turn_order)},
    }
    return TIE_BREAKS.apply(game, measures)


def check_victory(game: Thrones) -> None:
    target = game.state.score_to_win
    if AT_TARGET.apply(game, [house for house, score in scores(game).items() if score >= target]):
        end_game(game, "{winners} wins at once with a score of {score}")


def end_game(
    game: Thrones, result: str = "{winners} wins after the last round with a score of {score}"
) -> NoReturn:
    measures = tie_breaks(game)
    # Passing the target in one stroke is worth no more than reaching it (T.victory.5).
    points = {house: min(score, game.state.score_to_win) for house, score in scores(game).items()}
    ranking = sorted(points, key=lambda h: [points[h], *(by[h] for by in measures.values())], reverse=True)
    leader, second = ranking[0], ranking[1] if len(ranking) > 1 else None
    decider = None
    if second and points[leader] == points[second]:
        decider = next((phrase for phrase, by in measures.items() if by[leader] != by[second]), None)
        result += ", beating {second} by {decider:raw}" if decider else ""
    winners = WINNERS.apply(game, [leader])
    details = {"winners": winners, "score": scores(game)[leader], "second": second, "decider": decider}
    reason = game.rules.words.say(f"{result}.", details)
    game.announce(GameEnded(tuple(winners), tuple(ranking), reason))
    game.finish(dict.fromkeys(map(game.seat_of, winners)), reason)
