"""Sealed auctions for gold alone, in which only the winner pays."""

from collections.abc import Mapping
from typing import Any

from moothall.engine import ASK, Event, Module, Question, Rule, Words, sealed
from moothall.engine.forms import Amount, Form, Json, OneOf
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.influence import arbiter
from moothall.games.thrones.play import Thrones

# The share of its purse that the bot bids, since a lot has to be kept up as well as won.
BID_SHARE = 0.25

auctions = Rule("auctions")


@auctions.event()
class GoldBidsRevealed(Event, frozen=True):
    lot: str
    bids: tuple[tuple[str, int], ...]
    cause: str

    def sentence(self, words: Words) -> str:
        if not self.bids:
            return self.say(words, "Nobody bids for {lot:raw}.")
        listed = ", ".join(f"{words.name(house)} {amount}" for house, amount in self.bids)
        return self.say(words, "Gold bid for {lot:raw}: {listed:raw}.", listed=listed)


@auctions.event("{house} wins {lot:raw}, and pays {price} gold.", weight="major")
class LotWon(Event, frozen=True):
    house: str
    lot: str
    price: int
    cause: str


@auctions.question("How much gold does {house} bid for {lot:raw}?", "", "bidding")
def gold_bid(game: Thrones, house: str, lot: str, besides: int, cause: str) -> Form[int]:
    label = f"Bid, on top of a price of {besides} (0 passes)" if besides else "Bid (0 passes)"
    return Amount(0, max(0, gold_of(game, house) - besides), label)


@auctions.question("{house} settles the tied bids for {lot:raw}. Who wins?", "", "breaking a tie")
def auction_tie(game: Thrones, house: str, lot: str, tied: list[str], cause: str) -> Form[str]:
    return OneOf(sorted(tied, key=lambda other: other != house), "house")


async def gold_auction(game: Thrones, lot: str, bidders: Mapping[str, int], cause: str) -> str | None:
    """Gives the winner. Each bidder comes with what it must pay besides its bid.

    `lot` is in words, and `cause` has the auction's rule in `CAUSES`.
    """
    able = [house for house, besides in bidders.items() if gold_of(game, house) > besides]
    asked = (
        await sealed(game, (gold_bid(game, house, lot, bidders[house], cause) for house in able))
        if able
        else {}
    )
    bids = sorted(((house, bid) for house, bid in asked.items() if bid), key=lambda pair: -pair[1])
    game.announce(GoldBidsRevealed(lot, tuple(bids), cause))
    if not bids:
        return None
    tied = [house for house, bid in bids if bid == bids[0][1]]
    winner = await auction_tie(game, arbiter(game), lot, tied, cause) if len(tied) > 1 else tied[0]
    game.announce(LotWon(winner, lot, pay_gold(game, winner, asked[winner] + bidders[winner], None), cause))
    return winner


def a_share_of_the_purse(council: Council, form: Form[Any], lot: str, besides: int, cause: str) -> Json:
    spare = gold_of(council.game, council.house) - besides
    return round(spare * BID_SHARE * council.whim())


def the_lesser_rival(council: Council, form: Form[Any], lot: str, tied: list[str], cause: str) -> Json:
    return min(tied, key=council.rivalry)


auctions.register(ADVISERS, {gold_bid.name: a_share_of_the_purse, auction_tie.name: the_lesser_rival})


def hold_auctions(module: Module[Any], lots: str, rule: str) -> None:
    """Gives a module its auctions, and the instruction to pass in them. `rule` says how they are bid."""

    def passing(game: Thrones, question: Question[Any], setting: Json) -> Json:
        return 0 if question.rule.startswith(f"{module.name}.") else ASK

    module.include(auctions)
    module.instruction("no-bids", f"Pass in auctions for {lots}", {gold_bid: passing}, rule=rule)
