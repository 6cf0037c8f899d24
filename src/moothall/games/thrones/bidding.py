"""Sealed bids, and the auctions for the influence tracks."""

from collections.abc import Container, Mapping

from moothall.engine import Event, Filter, Moment, Signal, Words, sealed
from moothall.engine.forms import Amount, Form, Ranking
from moothall.games.thrones.base import base
from moothall.games.thrones.influence import arbiter, reorder
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Bids

BIDDERS: Filter[Thrones, list[str], [str]] = Filter("bidders", "The houses that bid for a stake.")
BIDS: Filter[Thrones, dict[str, int], [str]] = Filter(
    "bids", "What each bid for a stake counts for, given the power in it. Anything else in it is paid here."
)
BIDS_SEALED: Filter[Thrones, dict[str, int], [str]] = Filter(
    "bids-sealed",
    "The power in each bid, still unseen. One taken out is void. If all are, bidding starts again.",
)
BID_RETURNED: Signal[Thrones, [str, str]] = Signal(
    "bid-returned", "A house has had the power in its latest bid back, for the cause given."
)
CLASH_CALLED: Signal[Thrones, []] = Signal(
    "clash-called", "A Clash of Kings is due. Steps that are queued now follow its last track."
)
CLASH_OPENING: Signal[Thrones, []] = Signal(
    "clash-opening", "A Clash of Kings is due. Steps that are queued now come before its first track."
)
RANKING: Moment[Thrones, [str, dict[str, int]]] = Moment(
    "ranking", "The bids for a track are revealed. What each house is ranked by may still be changed."
)


@base.event(rule="T.bidding.2")
class BidsRevealed(Event, frozen=True):
    stake: str
    bids: tuple[tuple[str, int], ...]

    def sentence(self, words: Words) -> str:
        highest_first = sorted(self.bids, key=lambda bid: -bid[1])
        listed = ", ".join(f"{words.name(house)} {amount}" for house, amount in highest_first)
        return self.say(words, "Bids for the {stake}: {listed:raw}.", listed=listed)


@base.question("How much power does {house} bid for the {stake}?", "T.bidding.2", "bidding")
def bid(game: Thrones, house: str, stake: str) -> Form[int]:
    return Amount(0, game.power(house), "Bid")


@base.question(
    "{house} settles the tied bids for the {stake}. Who comes first?", "T.bidding.4", "breaking ties"
)
def break_ties(game: Thrones, house: str, stake: str, tiers: list[list[str]]) -> Form[list[str]]:
    return Ranking([sorted(tier, key=lambda other: other != house) for tier in tiers], "house", "Order")


async def sealed_bids(game: Thrones, stake: str, without: Container[str] = ()) -> dict[str, int]:
    """Every bid is paid as it is revealed, so that nothing can spend it in the meantime."""
    game.state.bids = None
    bidders = BIDDERS.apply(game, [house for house in game.players if house not in without], stake)
    power = await sealed(game, (bid(game, house, stake) for house in bidders))
    power = BIDS_SEALED.apply(game, power, stake)
    for house, amount in power.items():
        lose_power(game, house, amount, None)
    bids = BIDS.apply(game, dict(power), stake)
    if bidders and not bids:
        return await sealed_bids(game, stake, without)
    besides = {house: bids[house] - amount for house, amount in power.items() if bids[house] != amount}
    game.state.bids = Bids(stake, dict(bids), besides)
    game.announce(BidsRevealed(stake, tuple(bids.items())))
    return bids


def return_bid(game: Thrones, house: str, cause: str) -> None:
    if bids := game.state.bids:
        gain_power(game, house, bids.amounts[house] - bids.besides_power.get(house, 0), cause, earned=False)
        BID_RETURNED.send(game, house, cause)


async def rank(game: Thrones, stake: str, bids: Mapping[str, int]) -> list[str]:
    amounts = sorted(set(bids.values()), reverse=True)
    tiers = [[house for house in bids if bids[house] == amount] for amount in amounts]
    if len(tiers) == len(bids):
        return [house for (house,) in tiers]
    return await break_ties(game, arbiter(game), stake, tiers)


@base.step("Clash of Kings")
async def auction(game: Thrones, track: str) -> None:
    bids = await sealed_bids(game, track)
    counted = {house: bids.get(house, 0) for house in game.state.tracks[track]}
    await RANKING.fire(game, track, counted)
    reorder(game, track, await rank(game, track, counted))


def clash_of_kings(game: Thrones) -> None:
    CLASH_CALLED.send(game)
    game.next(*map(auction, game.state.tracks))
    CLASH_OPENING.send(game)
