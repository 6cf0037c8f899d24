"""Victory tokens, the ways to earn them, and who wins."""

from moothall.engine import Event, Words
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import CONTROL_CHANGED, SETTLED
from moothall.games.thrones.modules.court_characters.module import (
    COIN,
    HAND,
    KINGS,
    ROYAL_HOUSE,
    THRONE,
    WHISPER,
    Options,
    court,
    home_of,
    module,
    rule,
)
from moothall.games.thrones.pieces import IRON_THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_LIMIT, lose_power, room_for_power
from moothall.games.thrones.steps.march import MARCHED_OUT
from moothall.games.thrones.steps.round import advance_round
from moothall.games.thrones.victory import (
    AT_TARGET,
    HIGHER_THRONE,
    SCORES,
    TIE_BREAKS,
    Measures,
    proclaim,
    scores,
    tie_breaks,
)

add_causes(
    module,
    {
        "token-from-power": ("its pool is empty", 8),
        "strategic-victory": ("Strategic Victory", 31),
        "true-king-return": ("True King Return", 32),
        "greed-for-power": ("Greed for Power", 33),
        "capital-held": ("King's Landing is held", 35),
        "most-castles": ("the most castles", 35),
    },
)


def in_tokens(count: int) -> str:
    return f"{count} victory token{'s' * (count != 1)}"


@module.event(rule=rule(8))
class TokensChanged(Event, frozen=True):
    house: str
    change: int
    cause: str

    def sentence(self, words: Words) -> str:
        verb = "gains" if self.change > 0 else "loses"
        return self.say(words, f"{{house}} {verb} {in_tokens(abs(self.change))} ({{cause}}).")


def tokens(game: Thrones, house: str) -> int:
    return court(game).tokens.get(house, 0)


def _change_tokens(game: Thrones, house: str, change: int, cause: str) -> None:
    if change:
        court(game).tokens[house] = tokens(game, house) + change
        game.announce(TokensChanged(house, change, cause))


def gain_tokens(game: Thrones, house: str, count: int, cause: str) -> None:
    pooled = min(count, max(0, room_for_power(game, house)))
    _change_tokens(game, house, pooled + lose_power(game, house, count - pooled, "token-from-power"), cause)


def lose_tokens(game: Thrones, house: str, count: int, cause: str) -> None:
    _change_tokens(game, house, -min(count, tokens(game, house)), cause)


@module.changes(POWER_LIMIT)
def tokens_leave_the_pool(game: Thrones, limit: int, house: str) -> int:
    return limit - tokens(game, house)


@module.changes(SCORES, "base")
def tokens_for_castles(game: Thrones, points: dict[str, int]) -> dict[str, int]:
    return {house: tokens(game, house) for house in points}


def castles(game: Thrones) -> dict[str, int]:
    holders = [game.controller(area) for area in game.board.castles]
    return {house: holders.count(house) for house in game.state.houses}


@module.changes(TIE_BREAKS, "set")
def castles_then_the_throne(game: Thrones, measures: Measures) -> Measures:
    return {"more castles": castles(game), HIGHER_THRONE: measures[HIGHER_THRONE]}


@module.changes(AT_TARGET, "limit")
def never_in_mid_round(game: Thrones, houses: list[str]) -> list[str]:
    return []


def prizes(game: Thrones, house: str) -> dict[str, tuple[int, str]]:
    """The tokens that a house would still score by taking each area, and their cause."""
    numbers, seat = game.options(Options), game.owner(house)
    offered = {CAPITAL: (numbers.coin_capital_tokens, "greed-for-power")} if seat == COIN else {}
    if seat == KINGS:
        homes = [home_of(game, other) for other in (ROYAL_HOUSE, court(game).hand)]
        offered = dict.fromkeys(homes, (numbers.home_tokens, "strategic-victory"))
        offered[CAPITAL] = numbers.kings_capital_tokens, "true-king-return"
    return {area: prize for area, prize in offered.items() if area not in court(game).scored.get(house, ())}


@module.on(MARCHED_OUT)
def note_the_march(game: Thrones, house: str, origin: str) -> None:
    court(game).entering = {area: house for area in prizes(game, house) if game.units_of(house, area)}


@module.at(CONTROL_CHANGED)
def score_a_conquest(game: Thrones, area: str, before: str | None, after: str | None) -> None:
    state = court(game)
    if after and state.entering.get(area) == after and (prize := prizes(game, after).get(area)):
        state.scored.setdefault(after, []).append(area)
        gain_tokens(game, after, *prize)


@module.on(SETTLED)
def the_march_is_over(game: Thrones) -> None:
    if not game.state.combat:
        court(game).entering = {}


def _strictly_most(counts: dict[str, int]) -> str | None:
    best = [house for house, count in counts.items() if count == max(counts.values())]
    return best[0] if len(best) == 1 else None


def ranking(game: Thrones) -> list[str]:
    measures = [scores(game), *tie_breaks(game).values()]
    return sorted(game.players, key=lambda house: [by[house] for by in measures], reverse=True)


def claim(game: Thrones, house: str) -> tuple[bool, str]:
    """Whether its seat would win if the house led, and a clause that says why."""
    seat, capital = game.owner(house), game.controller(CAPITAL) == house
    if seat == THRONE:
        return capital, "holds King's Landing" if capital else "does not hold King's Landing"
    if seat == HAND:
        at_home = game.controller(home_of(game, house)) == house
        return at_home, "holds its home" if at_home else "does not hold its home"
    if seat == COIN:
        richest = _strictly_most({other: game.power(other) for other in game.players}) == house
        return richest, "has the most power" if richest else "has no more power than another house"
    if house != court(game).crowned:
        return False, "is not Crowned"
    if capital or game.state.tracks[IRON_THRONE][0] == house:
        return True, f"is Crowned, with {'the capital' if capital else 'the Iron Throne'}"
    return False, "has neither King's Landing nor the Iron Throne"


def verdict(game: Thrones) -> tuple[str, str]:
    """The seat that wins as things stand, and the reason."""
    leader, second = ranking(game)[:2]
    met, why = claim(game, leader)
    points, name = scores(game), game.rules.words.name
    lead = f"{name(leader)} leads with {in_tokens(points[leader])}"
    if points[leader] == points[second]:
        decider = next(phrase for phrase, by in tie_breaks(game).items() if by[leader] != by[second])
        lead += f", ahead of {name(second)} by {decider}"
    return game.owner(leader) if met else WHISPER, f"{lead}, {'and' if met else 'but'} {why}."


@module.step(
    "Victory tokens",
    before=advance_round,
    priority=100,
    gist="They are earned by the capital and by the most castles.",
)
def reckoning(game: Thrones) -> None:
    state, numbers = game.state, game.options(Options)
    holder, hand = game.controller(CAPITAL), court(game).hand
    if holder == ROYAL_HOUSE:
        gain_tokens(game, ROYAL_HOUSE, numbers.throne_tokens, "capital-held")
    if holder in (ROYAL_HOUSE, hand):
        gain_tokens(game, hand, numbers.hand_tokens, "capital-held")
    if greatest := _strictly_most(castles(game)):
        gain_tokens(game, greatest, numbers.castle_tokens, "most-castles")
    if state.round >= state.last_round or max(scores(game).values()) >= state.score_to_win:
        seat, reason = verdict(game)
        proclaim(game, [seat], ranking(game), f"{game.rules.words.name(seat)} wins: {reason}")
