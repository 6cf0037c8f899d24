"""Gold in a bid counts as power."""

from functools import partial

from moothall.engine import Event, Field
from moothall.engine.forms import Amount
from moothall.games.thrones.bidding import BID_RETURNED, BIDS, bid
from moothall.games.thrones.common.purses import gain_gold, gold_of, pay_gold
from moothall.games.thrones.modules.gold.module import minted, module
from moothall.games.thrones.play import Thrones


@module.event("{house} puts {amount} gold in its bid.", rule="gold.5")
class GoldBid(Event, frozen=True):
    house: str
    amount: int


@minted.adds_field(bid)
def gold_as_well(game: Thrones, house: str, stake: str) -> Field | None:
    if purse := gold_of(game, house):
        return Field("gold", Amount(0, purse, "Gold to add"), partial(_reveal, game, house))
    return None


def _reveal(game: Thrones, house: str, amount: int) -> None:
    if pay_gold(game, house, amount, None):
        module.state(game).bid[house] = amount
        game.announce(GoldBid(house, amount))


@minted.changes(BIDS)
def each_coin_counts(game: Thrones, bids: dict[str, int], stake: str) -> dict[str, int]:
    coins = module.state(game).bid
    return {house: power + coins.pop(house, 0) for house, power in bids.items()}


@minted.on(BID_RETURNED)
def coins_come_back(game: Thrones, house: str, cause: str) -> None:
    if bids := game.state.bids:
        gain_gold(game, house, bids.besides_power.get(house, 0), cause)


minted.instruction(
    "no-gold-bids",
    "Leave gold out of a bid that I set in advance",
    waives=("gold",),
    note="Otherwise you are asked whenever you have gold that you could add.",
    rule="gold.5",
)
