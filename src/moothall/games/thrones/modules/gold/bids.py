"""Gold in a bid counts as power."""

from functools import partial
from operator import setitem

from moothall.engine import Event, Field
from moothall.engine.forms import Amount
from moothall.games.thrones.bidding import BID_RETURNED, BIDS, bid
from moothall.games.thrones.common.money.purses import gain_gold, gold_of, pay_gold
from moothall.games.thrones.modules.gold.module import minted, module
from moothall.games.thrones.play import Thrones


@module.event("{house} puts {amount} gold in its bid.", rule="gold.5")
class GoldBid(Event, frozen=True):
    house: str
    amount: int


@minted.adds_field(bid)
def gold_as_well(game: Thrones, house: str, stake: str) -> Field | None:
    if purse := gold_of(game, house):
        return Field("gold", Amount(0, purse, "Gold to add"), partial(setitem, module.state(game).bid, house))
    return None


@minted.changes(BIDS)
def each_coin_counts(game: Thrones, bids: dict[str, int], stake: str) -> dict[str, int]:
    """The gold in a bid that has been made void is neither paid nor shown."""
    offered = module.state(game).bid
    coins = {house: pay_gold(game, house, offered.get(house, 0), None) for house in bids}
    offered.clear()
    for house in filter(coins.get, bids):
        game.announce(GoldBid(house, coins[house]))
    return {house: power + coins[house] for house, power in bids.items()}


@minted.on(BID_RETURNED)
def coins_come_back(game: Thrones, house: str, cause: str) -> None:
    if bids := game.state.bids:
        gain_gold(game, house, bids.besides_power.get(house, 0), cause)


module.instruction(
    "no-gold-bids",
    "Leave gold out of a bid that I set in advance",
    waives=("gold",),
    note="Otherwise you are asked whenever you have gold that you could add.",
    rule="gold.5",
)
