"""The standard bot takes strong cards, buys its own back, and executes those that nobody will pay for."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.common.cards.captives import owner_of
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.modules.hostages.executions import bid_to_spare, condemn, go_through, uncovered
from moothall.games.thrones.modules.hostages.module import keepers, kept_by, module
from moothall.games.thrones.modules.hostages.prisons import choose_prison, take_hostage
from moothall.games.thrones.modules.hostages.ransoms import (
    answer_ransom,
    move_hostage,
    offer_ransom,
    offers_for,
)

# A weaker card is better left to clog its owner's hand.
WORTH_TAKING = 3
# The power below a card's strength that its keeper will still take for it.
DISCOUNT = 1
# A hostage is moved to a prison that is this much likelier to be held.
SAFER = 0.3


def price(council: Council, card: str) -> int:
    """A card is worth its strength in power, while there are rounds left to play it in."""
    return printed_strength(council.game, card) if council.rounds_left else 0


def take_a_strong_card(council: Council, form: Form[Any], card: str) -> Json:
    return printed_strength(council.game, card) >= WORTH_TAKING


def safety(council: Council, area: str) -> float:
    return 1 - council.risk(area, council.later.army(area), council.later)


def the_safest(council: Council, form: Form[Any], card: str, nearest: list[str]) -> Json:
    return max(nearest, key=lambda area: safety(council, area))


def buy_ones_own(council: Council, form: Form[Any]) -> Json:
    game, house = council.game, council.house
    own = [card for card in options(form) if card and owner_of(game, card) == house and price(council, card)]
    if not own:
        return form.default()
    card = max(own, key=lambda card: price(council, card))
    theirs = [held for held in kept_by(game, house) if owner_of(game, held) == keepers(game)[card]][:1]
    due = price(council, card) - sum(price(council, held) for held in theirs)
    offer = {"for": card, "power": max(0, min(due, game.power(house)))}
    if theirs:
        return offer | {"hostages": theirs}
    return offer if offer["power"] else form.default()


def take_a_fair_price(council: Council, form: Form[Any], card: str) -> Json:
    worth = {
        maker: ransom.power + sum(price(council, given) for given in ransom.hostages)
        for maker, ransom in offers_for(council.game, card).items()
    }
    best = max(worth, key=worth.__getitem__)
    return best if worth[best] >= max(1, price(council, card) - DISCOUNT) else None


def out_of_harms_way(council: Council, form: Form[Any], *_: object) -> Json:
    prisons = module.state(council.game).prisons
    for card in filter(None, options(form)):
        to = max(options(form, {"hostage": card}), key=lambda area: safety(council, area))
        if price(council, card) and safety(council, to) - safety(council, prisons[card]) >= SAFER:
            return {"hostage": card, "to": to}
    return form.default()


def condemn_the_unransomed(council: Council, form: Form[Any]) -> Json:
    return next((card for card in options(form) if card and price(council, card) >= WORTH_TAKING), None)


def bid_for_ones_own(council: Council, form: Form[Any], card: str) -> Json:
    own = owner_of(council.game, card) == council.house
    return form.complete(
        {"power": min(price(council, card), council.game.power(council.house)) if own else 0}
    )


def only_if_it_is_cheap(council: Council, form: Form[Any], card: str) -> Json:
    return True in options(form) and uncovered(council.game) < price(council, card)


ADVICE: dict[str, Adviser] = {
    take_hostage.name: take_a_strong_card,
    choose_prison.name: the_safest,
    offer_ransom.name: buy_ones_own,
    answer_ransom.name: take_a_fair_price,
    move_hostage.name: out_of_harms_way,
    condemn.name: condemn_the_unransomed,
    bid_to_spare.name: bid_for_ones_own,
    go_through.name: only_if_it_is_cheap,
}
module.register(ADVISERS, ADVICE)
