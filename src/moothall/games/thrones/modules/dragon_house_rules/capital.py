"""King's Landing: its lasting garrison, and the Iron Throne that goes with it."""

from functools import partial

from moothall.engine import Event, Field
from moothall.engine.forms import Json, OneOf
from moothall.games.thrones.bidding import RANKING, bid
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.control import CONTROL_CHANGED, SETTLED
from moothall.games.thrones.influence import MOBILITY, TRACK_ORDER, reorder, tracks_of
from moothall.games.thrones.modules.dragon_house_rules.module import Options, module
from moothall.games.thrones.pieces import IRON_THRONE, THRONE
from moothall.games.thrones.play import CLAIMANTS, Thrones
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.setup import shuffle_decks

guarded = module.rule(
    "guarded", lambda game: game.options(Options).lannister_capital or game.options(Options).capital_throne
)
enthroned = module.rule("enthroned", lambda game: game.options(Options).capital_throne)


@module.event("{house} keeps the Iron Throne, and adds {amount} to the bid of {to}.", "dragon-house-rules.13")
class BidCommitted(Event, frozen=True):
    house: str
    to: str
    amount: int


@guarded.on(SETTLED)
def post_the_guard(game: Thrones) -> None:
    state, strength = game.state, game.options(Options).capital_guard
    if house := game.controller(CAPITAL):
        state.neutral_forces.pop(CAPITAL, None)
        state.garrisons[CAPITAL] = Garrison(house, strength)
    else:
        state.garrisons.pop(CAPITAL, None)
        # Another rule may have raised a stronger force there.
        state.neutral_forces[CAPITAL] = max(strength, state.neutral_forces.get(CAPITAL, 0))


# An army that marches out and is beaten may still fall back, so the guard turns neutral only at rest.
@guarded.at(CONTROL_CHANGED)
def the_guard_changes_sides(game: Thrones, area: str, before: str | None, after: str | None) -> None:
    if area == CAPITAL and after:
        post_the_guard(game)


def ruler(game: Thrones) -> str | None:
    house = module.state(game).ruler
    return house if house and house in game.players else None


@enthroned.on(SETTLED)
def crown_the_conqueror(game: Thrones) -> None:
    state, house = module.state(game), game.controller(CAPITAL)
    state.ruler = house if house in game.players else None
    order = game.state.tracks[IRON_THRONE]
    if TRACK_ORDER.apply(game, list(order), IRON_THRONE) != order:
        reorder(game, IRON_THRONE, order)


@guarded.step("Set-up", before=shuffle_decks)
def open_the_capital(game: Thrones) -> None:
    game.state.neutral_forces.pop(CAPITAL, None)
    post_the_guard(game)
    if game.options(Options).capital_throne:
        crown_the_conqueror(game)


# These two overrule whatever keeps Targaryen last and empty-handed.
@enthroned.changes(TRACK_ORDER, "limit", priority=1)
def always_first(game: Thrones, order: list[str], track: str) -> list[str] | None:
    first = ruler(game)
    return [first, *(house for house in order if house != first)] if first and track == IRON_THRONE else None


@enthroned.changes(CLAIMANTS, "limit")
def first_place_holds_it(game: Thrones, houses: list[str], token: str) -> list[str] | None:
    first = game.turn_order[0]
    return [first, *houses] if token == THRONE and first not in houses and first in game.players else None


@enthroned.changes(MOBILITY)
def never_moved(game: Thrones, tracks: list[str], house: str) -> list[str] | None:
    return [track for track in tracks if track != IRON_THRONE] if house == ruler(game) else None


@enthroned.adds_field(bid)
def bid_for_another(game: Thrones, house: str, stake: str) -> Field | None:
    if stake != IRON_THRONE or house != ruler(game):
        return None
    others = [other for other in game.players if IRON_THRONE in tracks_of(game, other)]
    form = OneOf([None, *others], "house", "You stay first. Add your bid to that of", "Nobody")
    return Field("favourite", form, partial(setattr, module.state(game), "favourite"))


@enthroned.warns(bid)
def a_wasted_bid(game: Thrones, house: str, draft: Json, stake: str) -> list[str]:
    if stake == IRON_THRONE and house == ruler(game) and type(draft) is int and draft:
        return [
            "You stay first without bidding. This power is spent, and counts only for the house you name."
        ]
    return []


@enthroned.at(RANKING, priority=-1)
def commit_the_bid(game: Thrones, track: str, bids: dict[str, int]) -> None:
    state, house = module.state(game), ruler(game)
    to, state.favourite = state.favourite, None
    if house and track == IRON_THRONE:
        amount, bids[house] = bids[house], 0
        if to and amount:
            bids[to] += amount
            game.announce(BidCommitted(house, to, amount))


@enthroned.at(RANKING, priority=1)
def rank_only_the_others(game: Thrones, track: str, bids: dict[str, int]) -> None:
    if track == IRON_THRONE and (house := ruler(game)):
        bids.pop(house, None)
