"""The cards that are played outside combat: before orders, and on a house's own turn."""

from typing import Any

from moothall.engine import NAMES, Event, by_default, sealed
from moothall.engine.forms import Depends, Form, OneOf, Ranking
from moothall.games.thrones.control import leave_power_token, settle
from moothall.games.thrones.influence import can_swap, reorder, swap_places, tracks_of
from moothall.games.thrones.modules.whispers_of_war.cards import (
    CARDS,
    PLANNING,
    TURN,
    Fields,
    card,
    hand,
    hand_size,
    one,
)
from moothall.games.thrones.modules.whispers_of_war.module import Play, module, rule
from moothall.games.thrones.modules.whispers_of_war.piles import give, take, trim
from moothall.games.thrones.modules.whispers_of_war.playing import (
    Occasion,
    Plays,
    contest,
    is_asked,
    next_play,
    resolve,
    submit,
)
from moothall.games.thrones.muster import Mustered, mustering_points, raise_units
from moothall.games.thrones.pieces import IRON_THRONE, KINGS_COURT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.rotation import TURN_BEGAN
from moothall.games.thrones.supply import Supply, set_supply
from moothall.games.thrones.transport import guards, one_move_from
from moothall.games.thrones.units import place_units, stock

spy = card("spy-of-westeros")
exhibition = card("exhibition")
thieves = card("master-of-thieves")
whisperer = card("master-of-whispers")
takeover = card("peaceful-takeover")
militia = card("militia-mustering")
stock_of_supplies = card("stock-of-supplies")

TAKE, CLIMB = "take-their-power", "buy-a-place"
TAKEN, PRICE = 2, 7
module.register(NAMES, {TAKE: "take power", CLIMB: "move up in the turn order"})


@module.question(
    "Does {house} play a Whispers card before orders are placed?",
    rule(18),
    "weighing its Whispers",
    private=True,
)
def before_orders(game: Thrones, house: str) -> Form[list[Play]]:
    return Plays(game, house, PLANNING)


@module.question(
    "Does {house} play a Whispers card before it resolves an order?",
    rule(18),
    "taking its turn",
    private=True,
)
def before_turn(game: Thrones, house: str) -> Form[list[Play]]:
    return Plays(game, house, TURN)


module.instruction(
    "no-planning",
    "Don't ask me about Whispers cards before orders",
    {before_orders: by_default},
    rule=rule(17),
)
module.instruction(
    "no-turn",
    "Don't ask me about Whispers cards on my turn",
    {before_turn: by_default},
    rule=rule(17),
    usual=True,
)


async def play_freely(game: Thrones, house: str, window: str) -> None:
    while shown := next_play(game, house, Occasion(window)):
        for standing in await contest(game, [shown], shown.play.house):
            await resolve(game, standing)
        await trim(game)


@module.step(
    "Whispers of War", before=assign_orders, priority=2, gist="Play any cards that come before orders."
)
async def planning_window(game: Thrones) -> None:
    players = game.players
    asked = [before_orders(game, house) for house in players if is_asked(game, house, PLANNING)]
    for house, plays in (await sealed(game, asked)).items():
        submit(game, house, plays)
    for house in players:
        await play_freely(game, house, PLANNING)


@module.at(TURN_BEGAN)
async def turn_window(game: Thrones, house: str) -> None:
    if is_asked(game, house, TURN):
        submit(game, house, await before_turn(game, house))
        await play_freely(game, house, TURN)


def house_above(game: Thrones, house: str, track: str) -> str | None:
    """The one with which it would swap, if both can be moved."""
    order = game.track(track) or [house]
    above = order[order.index(house) - 1] if order[0] != house else None
    return above if above and can_swap(game, house, above, track) else None


def move_up(game: Thrones, house: str, track: str) -> None:
    if above := house_above(game, house, track):
        swap_places(game, house, above, track)


@module.event("{house} holds {cards}.", spy.rule, "major")
class HandSeen(Event, frozen=True):
    house: str
    cards: tuple[str, ...]


@thieves.offers
@spy.offers
def a_house_with_cards(game: Thrones, house: str) -> Fields | None:
    return one("house", [other for other in game.other_players(house) if hand_size(game, other)], "Against")


@spy.does
def look_at_their_hand(game: Thrones, house: str, play: Play) -> None:
    # The cards are not marked as seen, or the spy could watch which of them leave the hand.
    game.revealed = True
    game.confide(HandSeen(play.house, tuple(sorted(hand(game, play.house)))), house)


@module.event("{house} steals {card} from {victim}.", thieves.rule)
class Stolen(Event, frozen=True):
    house: str
    victim: str
    card: str


@module.event("{house} takes {what:raw} from the hand of {victim}.", thieves.rule)
class Robbed(Event, frozen=True):
    house: str
    victim: str
    what: str


@thieves.does
def steal_a_card(game: Thrones, house: str, play: Play) -> None:
    # The victim may have spent its last card on a Sabotage that failed.
    if not (cards := hand(game, play.house)):
        return
    name = take(game, play.house, game.by_lot(cards, "theft", play.house)).face
    give(game, house, [name], module.state(game).hands)
    game.announce(Robbed(house, play.house, "a special card" if CARDS[name].special else "a regular card"))
    game.confide(Stolen(house, play.house, name), house, play.house)
    if CARDS[name].special:
        move_up(game, house, KINGS_COURT)


def price_of_a_place(game: Thrones, house: str) -> int:
    return max(0, PRICE - game.state.tracks[IRON_THRONE].index(house) - 1)


@exhibition.offers
def take_or_climb(game: Thrones, house: str) -> Fields | None:
    rich = [other for other in game.other_players(house) if game.power(other)]
    above = house_above(game, house, IRON_THRONE)
    climbs = above and above != game.state.tracks[IRON_THRONE][0]
    pays = game.power(house) >= price_of_a_place(game, house)
    effects = [TAKE] * bool(rich) + [CLIMB] * bool(climbs and pays)
    victim = Depends("effect", {TAKE: OneOf(rich, "house", "From")} if rich else {})
    return {"effect": OneOf(effects, label="To"), "house": victim} if effects else None


@exhibition.does
def put_on_a_show(game: Thrones, house: str, play: Play) -> None:
    if play.effect == TAKE:
        gain_power(game, house, lose_power(game, play.house, TAKEN, play.card), play.card, earned=False)
    else:
        lose_power(game, house, price_of_a_place(game, house), play.card)
        move_up(game, house, IRON_THRONE)


@whisperer.offers
def those_below(game: Thrones, house: str) -> Fields | None:
    cases: dict[str, Form[Any]] = {}
    for track, order in game.state.tracks.items():
        below = [other for other in order[order.index(house) + 1 :] if track in tracks_of(game, other)]
        if len(below) > 1:
            cases[track] = Ranking([below], "house", "New order")
    return {"track": OneOf(list(cases), "track", "On"), "order": Depends("track", cases)} if cases else None


@whisperer.does
def rearrange_them(game: Thrones, house: str, play: Play) -> None:
    ranked = iter(play.order)
    order = [next(ranked) if each in play.order else each for each in game.state.tracks[play.track]]
    reorder(game, play.track, order)


@takeover.offers
def unguarded_tokens(game: Thrones, house: str) -> Fields | None:
    state = game.state
    near = {area for own in game.lands_of(house) for area in one_move_from(game, house, own, afloat=False)}
    theirs = (area for area, owner in state.power_tokens.items() if owner != house and area in near)
    areas = [area for area in theirs if area not in state.units and area not in guards(game)]
    return one("area", areas if game.power(house) else [], "Take")


@takeover.does
async def replace_their_token(game: Thrones, house: str, play: Play) -> None:
    leave_power_token(game, house, play.area)
    await settle(game)


@militia.offers
def room_for_a_footman(game: Thrones, house: str) -> Fields | None:
    supply = Supply(game, house)
    areas = [area for area in game.occupied(house) if area in game.board.lands and supply.room(area, 1)]
    return one("area", areas if stock(game, house).get("footman") else [], "In")


@militia.does
def raise_a_footman(game: Thrones, house: str, play: Play) -> None:
    place_units(game, play.area, [Unit(house, "footman")])
    game.announce(Mustered(house, ("footman",), play.area))


@stock_of_supplies.offers
def a_castle_to_muster_in(game: Thrones, house: str) -> Fields:
    castles = [area for area in mustering_points(game, house) if game.controller(area) == house]
    return one("area", castles, "Muster in") or {}


@stock_of_supplies.does
async def open_the_stores(game: Thrones, house: str, play: Play) -> None:
    await set_supply(game, house, game.state.houses[house].supply + 1)
    if play.area:
        await raise_units(game, house, (play.area,))
