"""The standard bot earns and bids gold, and buys and sells support."""

from typing import Any

from moothall.engine import Filter
from moothall.engine.forms import Form, Json
from moothall.games.thrones.bidding import bid
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.bot.advisers import options
from moothall.games.thrones.bot.court import track_worth
from moothall.games.thrones.bot.fortune import FORTUNES
from moothall.games.thrones.bot.orders import USE_WORTH
from moothall.games.thrones.combat.strength import STRENGTH
from moothall.games.thrones.common.money.advisers import BESIDE_POWER, coin_worth, sells
from moothall.games.thrones.common.money.purses import SWAP, TAKE_GOLD, gold_of
from moothall.games.thrones.modules.gold.deals import answer_offer, offer
from moothall.games.thrones.modules.gold.module import module
from moothall.games.thrones.modules.gold.services import BACKING, GOODWILL
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.consolidate import CONSOLIDATION
from moothall.games.thrones.wildlings import WATCH

# The share of a purse that goes on a track, for each point of the track's worth.
BID_SHARE = 0.13
PRICE_OF_SUPPORT = 2
# A fight is close if the cards could swing it.
CLOSE = 3

PROPOSAL: Filter[Thrones, Json, [Council, Form[Any]]] = Filter(
    "bot-proposal", "The offer that the council's house makes in a deal window, given the form."
)


def coins_to_bid(council: Council, form: Form[Any], stake: str) -> Json:
    game, purse = council.game, gold_of(council.game, council.house)
    if stake == WATCH:
        return int(game.power(council.house) < 2)
    share = BID_SHARE * track_worth(stake) * (1 if council.rounds_left else 3)
    return min(purse, round(purse * share * council.whim()))


def buy_support(council: Council, form: Form[Any]) -> Json:
    game = council.game
    if game.state.combat:
        attack, defence = (STRENGTH.total(game, side).value for side in game.combat.sides)
        price = min(PRICE_OF_SUPPORT, gold_of(game, council.house))
        for other in filter(None, options(form)) if price and abs(attack - defence) <= CLOSE else ():
            if f"buy-{BACKING}" in options(form, {"to": other}):
                return {"to": other, "terms": {"deal": f"buy-{BACKING}", "gold": price}}
    return form.default()


def propose(council: Council, form: Form[Any]) -> Json:
    return PROPOSAL.apply(council.game, buy_support(council, form), council, form)


def weigh_the_offer(council: Council, form: Form[Any], *_: object) -> Json:
    deal = module.state(council.game).offered
    if deal is None or True not in options(form):
        return False
    if deal.buyer == council.house:
        return deal.service == BACKING or deal.gold == 0
    return deal.service == GOODWILL or sells(council, deal.buyer, deal.gold)


@module.changes(USE_WORTH)
def gold_from_an_order(game: Thrones, worth: float, council: Council, area: str, use: str) -> float | None:
    if use not in (TAKE_GOLD, SWAP):
        return None
    amount = CONSOLIDATION.total(game, council.house, area).value
    coins = amount if use == TAKE_GOLD else 1
    return coins * coin_worth(council) + (amount - coins) * council.power_worth


@module.changes(FORTUNES)
def coins_count(game: Thrones, fortunes: dict[str, float]) -> dict[str, float]:
    return {house: worth + BESIDE_POWER * gold_of(game, house) for house, worth in fortunes.items()}


module.register(
    ADVISERS, {f"{bid.name}/gold": coins_to_bid, offer.name: propose, answer_offer.name: weigh_the_offer}
)
