"""Scores, tie-breaks and the end of the game."""

from collections.abc import Mapping, Sequence
from typing import NoReturn

from moothall.engine import Event, Filter, Signal
from moothall.games.thrones.base import base
from moothall.games.thrones.play import Thrones

Measures = dict[str, Mapping[str, int]]

MORE_LAND, HIGHER_THRONE = "more land areas", "the higher place on the Iron Throne track"

SCORES: Filter[Thrones, dict[str, int], []] = Filter("scores", "The score of each house that can win.")
SHARED: Filter[Thrones, dict[str, str], []] = Filter(
    "shared", "The areas that also count towards the victory of a house that does not control them."
)
TIE_BREAKS: Filter[Thrones, Measures, []] = Filter(
    "tie-breaks", "What settles equal scores, in order: a phrase, and each house's figure, highest best."
)
MAY_WIN: Filter[Thrones, list[str], []] = Filter(
    "may-win", "Of the houses that have the winning score, those that can win by it."
)
SUSPENDED: Filter[Thrones, bool, []] = Filter(
    "victory-suspended", "Whether no house can win just now, by its own score or jointly."
)
AIM: Filter[Thrones, str, [str]] = Filter(
    "aim", "How the given house wins, in words for its hint and its aid."
)
VERDICT: Filter[Thrones, str, []] = Filter("verdict", "The words in which the game's result is given.")
AT_TARGET: Filter[Thrones, list[str], []] = Filter("at-target", "The houses whose score ends the game now.")
ENDING: Signal[Thrones, []] = Signal("ending", "The game's result is settled, and is about to be told.")


@base.event("{reason:raw}", rule="T.victory.3", weight="major")
class GameEnded(Event, frozen=True):
    winners: tuple[str, ...]
    ranking: tuple[str, ...]
    reason: str


def counts_for(game: Thrones, house: str, area: str) -> bool:
    """Whether a house holds an area as far as victory goes."""
    return house in (game.controller(area), SHARED.apply(game, {}).get(area))


def scores(game: Thrones) -> dict[str, int]:
    counts = dict.fromkeys(game.players, 0)
    control = game.state.control
    for castle in game.board.castles:
        if (house := control.get(castle)) in counts:
            counts[house] += 1
    for area, house in SHARED.apply(game, {}).items():
        counts[house] += area in game.board.castles
    return SCORES.apply(game, counts)


def tie_breaks(game: Thrones) -> Measures:
    houses = game.state.houses
    measures: Measures = {
        MORE_LAND: {house: len(game.lands_of(house)) for house in houses},
        "the higher supply level": {house: houses[house].supply for house in houses},
        HIGHER_THRONE: {h: -place for place, h in enumerate(game.turn_order)},
    }
    return TIE_BREAKS.apply(game, measures)


def suspended(game: Thrones) -> bool:
    return SUSPENDED.apply(game, False)


def at_target(game: Thrones) -> list[str]:
    target = game.state.score_to_win
    houses = [house for house, score in scores(game).items() if score >= target]
    return MAY_WIN.apply(game, [] if houses and suspended(game) else houses)


def check_victory(game: Thrones) -> None:
    if houses := AT_TARGET.apply(game, at_target(game)):
        end_game(game, "{winners} wins at once with a score of {score}", houses)


def _claims(game: Thrones, among: Sequence[str]) -> dict[str, tuple[bool, int]]:
    """Passing the target in one stroke is worth no more than reaching it (T.victory.5)."""
    target = game.state.score_to_win
    return {house: (house in among, min(score, target)) for house, score in scores(game).items()}


def ranked(game: Thrones, among: Sequence[str] = ()) -> list[str]:
    """The houses that can win, best first. Those `among` go before all others."""
    claims, measures = _claims(game, among), tie_breaks(game).values()
    return sorted(claims, key=lambda house: [claims[house], *(by[house] for by in measures)], reverse=True)


def end_game(
    game: Thrones,
    result: str = "{winners} wins after the last round with a score of {score}",
    among: Sequence[str] = (),
) -> NoReturn:
    claims, ranking = _claims(game, among), ranked(game, among)
    leader, second = ranking[0], ranking[1] if len(ranking) > 1 else None
    decider = None
    if second and claims[leader] == claims[second]:
        decider = next((phrase for phrase, by in tie_breaks(game).items() if by[leader] != by[second]), None)
        result += ", beating {second} by {decider:raw}" if decider else ""
    details = {"winners": [leader], "score": scores(game)[leader], "second": second, "decider": decider}
    proclaim(game, [leader], ranking, game.rules.words.say(f"{result}.", details))


def proclaim(game: Thrones, winners: Sequence[str], ranking: Sequence[str], reason: str) -> NoReturn:
    reason = VERDICT.apply(game, reason)
    ENDING.send(game)
    game.announce(GameEnded(tuple(winners), tuple(ranking), reason))
    game.finish(dict.fromkeys(map(game.seat_of, winners)), reason)
