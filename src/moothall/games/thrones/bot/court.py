"""The Westeros phase: bids, ties, the tracks and the choices that come with the dominance tokens."""

from collections.abc import Callable
from statistics import mean
from typing import Any

from moothall.engine import Filter
from moothall.engine.forms import Form, Json
from moothall.games.thrones.bidding import bid, break_ties
from moothall.games.thrones.bot.advisers import advises, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.cards.martell import doran_track
from moothall.games.thrones.cards.westeros import INCOME, decree
from moothall.games.thrones.cards.wildlings import king_track, preemptive_track
from moothall.games.thrones.influence import stars
from moothall.games.thrones.muster import mustering_points
from moothall.games.thrones.pieces import FIEFDOMS, IRON_THRONE, KINGS_COURT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import BARRELS, LEVELS
from moothall.games.thrones.units import all_units
from moothall.games.thrones.wildlings import WATCH, WILDLING_CARDS, wildling_tie

TRACKS = {IRON_THRONE: 1.0, FIEFDOMS: 2.0, KINGS_COURT: 2.2}
# Power kept back for tokens on the board, and for each point of wildling threat.
RESERVE = 1.0
RESERVE_PER_THREAT = 0.15
# How much more than its share a house gives the Watch, since others may give less.
DUTY = 1.25
BID_SPREAD = 0.35
POWER_A_PLACE = 2
# A house with more units gains more when nobody may defend.
UNDEFENDED = 0.2

BID_WANTED: Filter[Thrones, float, [Council, str]] = Filter(
    "bot-bid-wanted", "About how much the council's house wants to bid for a stake."
)


def track_worth(track: str) -> float:
    return TRACKS.get(track, 1.0)


def places_above_last(game: Thrones, house: str, track: str) -> int:
    order = game.state.tracks[track]
    return len(order) - 1 - order.index(house) if house in order else 0


@advises(bid)
def make_a_bid(council: Council, form: Form[Any], stake: str) -> Json:
    wanted = for_the_watch(council) if stake == WATCH else for_a_track(council, stake)
    wanted = BID_WANTED.apply(council.game, wanted, council, stake)
    wanted *= council.random.uniform(1 - BID_SPREAD, 1 + BID_SPREAD)
    return min(options(form), key=lambda amount: abs(amount - wanted))


def _known_to_be_harmless(game: Thrones) -> bool:
    scouted = game.state.wildling_deck[0].value if game.state.wildling_deck else None
    return scouted is not None and game.rules[WILDLING_CARDS][scouted].lowest is None


def for_the_watch(council: Council) -> float:
    game = council.game
    power, everyone = game.power(council.house), sum(map(game.power, game.state.houses))
    threat = game.state.wildling_strength or 0
    if _known_to_be_harmless(game):
        return 0
    if everyone < threat:
        # The wall will fall, so all that matters is not to give least.
        return min(map(game.power, game.other_players(council.house))) + 1
    return DUTY * threat * power / max(everyone, 1)


def for_a_track(council: Council, track: str) -> float:
    state = council.game.state
    tracks = list(state.tracks)
    to_come = tracks[tracks.index(track) :] if track in tracks else [track, *tracks]
    reserve = RESERVE + RESERVE_PER_THREAT * (state.threat or 0) if council.rounds_left else 0
    purse = max(council.game.power(council.house) - reserve, 0)
    richest = max(council.game.power(house) for house in state.houses if house != council.house)
    return min(purse * track_worth(track) / sum(map(track_worth, to_come)), richest + 1)


@advises(break_ties)
def rivals_last(council: Council, form: Form[Any], stake: str, tiers: list[list[str]]) -> Json:
    return [house for tier in tiers for house in sorted(tier, key=council.rivalry)]


@advises(wildling_tie)
def reward_a_friend_or_punish_a_rival(council: Council, form: Form[Any], place: str, tied: list[str]) -> Json:
    return (min if place == "highest" else max)(tied, key=council.rivalry)


def _fall(council: Council, house: str) -> Callable[[str], float]:
    return lambda track: track_worth(track) * places_above_last(council.game, house, track)


@advises(doran_track, preemptive_track)
def longest_fall(council: Council, form: Form[Any], victim: str, *_: object) -> Json:
    return (min if council.friendly(victim) else max)(options(form), key=_fall(council, victim))


@advises(king_track)
def longest_rise_or_shortest_fall(council: Council, form: Form[Any], where: str, tracks: list[str]) -> Json:
    if where == "last":
        return min(tracks, key=_fall(council, council.house))
    order = council.game.state.tracks
    return max(tracks, key=lambda track: track_worth(track) * order[track].index(council.house))


def _supply_gained(game: Thrones, house: str) -> float:
    return min(BARRELS.total(game, house).value, len(LEVELS) - 1) - game.state.houses[house].supply


def _places_to_gain(game: Thrones, house: str) -> float:
    return game.power(house) / POWER_A_PLACE - mean(
        places_above_last(game, house, t) for t in game.state.tracks
    )


# What each ruling on a Westeros card would give a house.
RULINGS: dict[str, Callable[[Thrones, str], float]] = {
    "mustering": lambda game, house: sum(mustering_points(game, house).values()),
    "supply": _supply_gained,
    "collect-power": lambda game, house: INCOME.total(game, house, False).value,
    "clash-of-kings": _places_to_gain,
    "ban-march-plus-one": lambda game, house: -min(stars(game, house), 1),
    "ban-defense": lambda game, house: UNDEFENDED * len(all_units(game, house)),
}
# A house would rather see something happen than nothing, even if it gains a little less than the rest.
RESTLESSNESS = 0.5


def advantage(council: Council, ruling: str | None) -> float:
    """How much more a ruling gives the house than its rivals."""
    game = council.game
    rivals = [house for house in game.players if not council.friendly(house)]
    if ruling not in RULINGS or not rivals:
        return -RESTLESSNESS
    gain = RULINGS[ruling]
    return gain(game, council.house) - mean(gain(game, rival) for rival in rivals)


@advises(decree)
def rule_for_ones_own_good(council: Council, form: Form[Any], *_: object) -> Json:
    return max(options(form), key=lambda ruling: advantage(council, ruling))
