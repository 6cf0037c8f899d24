"""How the standard bot plays each seat."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, options
from moothall.games.thrones.bot.battles import result
from moothall.games.thrones.bot.council import RIVALRY, Council
from moothall.games.thrones.bot.court import BID_WANTED, advantage
from moothall.games.thrones.bot.points import BOUNTIES, HOLDINGS, Points
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.modules.court_characters import combat, machinations, phase, planning
from moothall.games.thrones.modules.court_characters.module import (
    COIN_HOUSE,
    HAND,
    PRETENDERS,
    ROYAL_HOUSE,
    THRONE,
    WHISPER,
    Options,
    court,
    home_of,
    house_of,
    module,
)
from moothall.games.thrones.modules.court_characters.victory import prizes, ranking, tokens, verdict
from moothall.games.thrones.pieces import IRON_THRONE, MARCH
from moothall.games.thrones.play import Thrones

# A castle scores only towards having the most.
CASTLE = 0.5
# The share of the tokens still to come from King's Landing that the bot counts on.
TENURE = 0.5
# What a token for Master of Coin costs another seat, and how much more for each by which it would lead.
COINS_TOKEN = 5.0
COINS_LEAD = 1.5
# How near to ending the game a house is when it starts to bid for its seat's condition.
NEARLY = 0.5
# The share of its usual bids that Master of Coin makes in the last rounds.
THRIFT = 0.25
# The Hand's tokens depend on The Throne, so it fears that house less.
LOYALTY = 2.0


@module.changes(HOLDINGS, "base")
def what_each_seat_needs(game: Thrones, points: Points, house: str) -> Points:
    if house not in game.players:
        return points
    held, seat = {area: CASTLE * worth for area, worth in points.items()}, game.owner(house)
    rounds = game.state.last_round - game.state.round + 1
    if seat == THRONE:
        held[CAPITAL] += 1 + TENURE * rounds
    elif seat == HAND:
        held[home_of(game, house)] += 1
        held[CAPITAL] += TENURE * rounds * (game.controller(CAPITAL) != ROYAL_HOUSE)
    elif house in PRETENDERS:
        held[CAPITAL] += 1
    return held


@module.changes(BOUNTIES)
def conquests(game: Thrones, points: Points, house: str) -> Points:
    return points | {area: count for area, (count, _) in prizes(game, house).items()}


@module.changes(RIVALRY)
def the_hand_serves(game: Thrones, fear: float, council: Council, house: str) -> float | None:
    serving = game.owner(council.house) == HAND and house == ROYAL_HOUSE and council.rounds_left
    return fear - LOYALTY if serving else None


@module.changes(BID_WANTED)
def bid_for_ones_condition(game: Thrones, wanted: float, council: Council, stake: str) -> float | None:
    house = council.house
    ending = council.rounds_left <= 1 or council.brink(house) > NEARLY
    if not ending or house not in ranking(game)[:2]:
        return None
    if house == COIN_HOUSE:
        return THRIFT * wanted
    if house in PRETENDERS and stake == IRON_THRONE and game.controller(CAPITAL) != house:
        return game.power(house)
    return None


def _gain(council: Council, house: str, activity: str) -> float:
    return advantage(council.of(house), "collect-power" if activity == "game-of-thrones" else activity)


def best_activity(council: Council, form: Form[Any]) -> Json:
    house = house_of(council.game, council.house)
    assert house
    return max(options(form), key=lambda activity: _gain(council, house, activity))


def hinder_the_leader(council: Council, form: Form[Any]) -> Json:
    """The Raven is kept for a saved card once the game is half over."""
    game = council.game
    if court(game).saved and 2 * game.state.round > game.state.last_round:
        return None
    leader = ranking(game)[0]
    return min(options(form), key=lambda activity: _gain(council, leader, activity) if activity else 0)


def execute_a_rival(council: Council, form: Form[Any], price: str, fallen: str, risen: str) -> Json:
    """Only if the new Hand, which scores as fast, would start behind."""
    game = council.game
    left = tokens(game, ROYAL_HOUSE) - game.options(Options).execution_price
    order = ranking(game)
    return order.index(fallen) < order.index(ROYAL_HOUSE) and left > tokens(game, risen)


def save_the_stronger(council: Council, form: Form[Any], card: str) -> Json:
    game, held = council.game, court(council.game).saved
    return held is None or printed_strength(game, card) > printed_strength(game, held)


def crown_the_likelier(council: Council, form: Form[Any]) -> Json:
    return phase.likelier_king(council.game)


def gold_if_it_is_safe(council: Council, form: Form[Any], amount: int, price: str) -> Json:
    if not price:
        return True
    rivals = (score for house, score in council.scores.items() if house != COIN_HOUSE)
    lead = council.scores[COIN_HOUSE] + 1 - max(rivals)
    return council.purse_change(amount) * council.whim() > COINS_TOKEN + COINS_LEAD * lead


def warn_the_leaders_neighbour(council: Council, form: Form[Any]) -> Json:
    """It tells the truth about one March of the leading house."""
    game, leader = council.game, ranking(council.game)[0]
    for area, secret in game.state.planned.items():
        if (
            secret.value
            and secret.face.house == leader
            and MARCH in game.order_types[secret.face.token].kinds
        ):
            for near in game.board.neighbours[area]:
                if (holder := game.occupant(near)) and not game.one_family(holder, leader):
                    details = {"leader": leader, "area": area, "near": near}
                    text = game.rules.words.say("{leader} has a March in {area}. Look to {near}.", details)
                    return {"first": {"to": game.owner(holder), "text": text}}
    return {}


def lend_against_the_winner(council: Council, form: Form[Any], area: str, card: str) -> Json:
    game = council.game
    leader, houses = ranking(game)[0], [side.house for side in game.combat.sides]
    if verdict(game)[0] == WHISPER or leader not in houses or area not in game.board.castles:
        return None
    return next(house for house in houses if house != leader)


def scheme(council: Council, form: Form[Any]) -> Json:
    """Against the more feared side if that turns the combat, and otherwise for tokens or power."""
    game, left = council.game, options(form)
    friend, foe = sorted(game.combat.sides, key=lambda side: council.of(COIN_HOUSE).rivalry(side.house))
    if not result(game, friend, foe).won:
        if result(game, friend, foe, 1).won:
            return {"use": machinations.CITY_WATCH, "house": friend.house}
        exposed = machinations.KNIFE in left and foe.house in options(form, {"use": machinations.KNIFE})
        if exposed and result(game, friend, foe, printed_strength(game, foe.cards[0])).won:
            return {"use": machinations.KNIFE, "house": foe.house}
    if (
        machinations.VOYAGE in left
        and ranking(game)[0] in machinations.involved(game)
        and tokens(game, foe.house)
    ):
        return {"use": machinations.VOYAGE}
    return (
        {"use": machinations.LOVER}
        if machinations.LOVER in left
        else {"use": machinations.CITY_WATCH, "house": friend.house}
    )


ADVICE: dict[str, Adviser] = {
    phase.activity.name: best_activity,
    phase.force_activity.name: hinder_the_leader,
    phase.execute.name: execute_a_rival,
    phase.rescue.name: save_the_stronger,
    phase.crown.name: crown_the_likelier,
    phase.take_gold.name: gold_if_it_is_safe,
    planning.whisper.name: warn_the_leaders_neighbour,
    combat.lend.name: lend_against_the_winner,
    machinations.machinate.name: scheme,
}
module.register(ADVISERS, ADVICE)
