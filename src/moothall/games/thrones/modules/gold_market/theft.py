"""The special Raid also steals gold."""

from moothall.engine import Event
from moothall.engine.forms import Form, Json, OneOf
from moothall.games.thrones.common.money.purses import gold_of, hand_gold
from moothall.games.thrones.common.treaties.hostility import INVIOLATE, OFFENDED, PRICES, Hostility
from moothall.games.thrones.modules.gold_market.module import Options, module, trading
from moothall.games.thrones.pieces import KINGS_COURT, RAID
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.raid import RAID_RESOLVED


@module.event("{house} raids from {origin} and steals {gold} gold from {victim}.", rule="gold-market.7")
class Robbed(Event, frozen=True):
    house: str
    origin: str
    victim: str
    gold: int


def _marks(game: Thrones, house: str, origin: str) -> dict[str, Hostility]:
    safe = INVIOLATE.apply(game, [], house, RAID)
    return {
        victim: Hostility(RAID, victim, area)
        for victim in game.players
        if game.ahead(house, victim, KINGS_COURT) and gold_of(game, victim) and victim not in safe
        for area in game.board.neighbours[origin]
        if game.controller(area) == victim
    }


@module.question("From whom does the Raid of {house} in {origin} steal gold?", "gold-market.7", "raiding")
def rob(game: Thrones, house: str, origin: str) -> Form[str | None]:
    return OneOf([None, *_marks(game, house, origin)], "house", "Steal from", "Nobody")


@module.warns(rob)
def price_of_theft(game: Thrones, house: str, victim: Json, origin: str) -> list[str]:
    return PRICES.apply(game, [], house, [_marks(game, house, origin)[victim]]) if victim else []


@trading.at(RAID_RESOLVED)
async def steal(game: Thrones, house: str, origin: str) -> None:
    special = game.order_types[game.state.orders[origin].token].special
    if special and house in game.players and (victim := await rob(game, house, origin)):
        OFFENDED.send(game, house, [_marks(game, house, origin)[victim]])
        game.announce(
            Robbed(house, origin, victim, hand_gold(game, victim, house, game.options(Options).theft))
        )
