"""How the standard bot uses each house's bonus."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, options
from moothall.games.thrones.bot.battles import sides
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.combat.strength import lead
from moothall.games.thrones.common.treaties.advisers import TEMPTING, temptation
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.modules.house_diplomacy.module import module
from moothall.games.thrones.modules.house_diplomacy.rites import buy_support, hold_tourney, tourney_card
from moothall.games.thrones.modules.pacts.talks import stances

# A hand with no card stronger than this is worth emptying, to get the discards back.
FEEBLE = 2
# Lannister pledges only from a purse at least this full.
RICH = 10
# A lead that makes bought support needless.
SAFE_LEAD = 5


def dead_weight(council: Council, form: Form[Any] | None = None) -> Json:
    game = council.game
    own = game.state.houses[council.house]
    strengths = {card: printed_strength(game, card) for card in own.hand + own.discards}
    best = max((strengths[card] for card in own.hand), default=0)
    if own.hand and best <= FEEBLE and any(strengths[card] > best for card in own.discards):
        return min(own.hand, key=strengths.__getitem__)
    return None


def joust_to_renew_the_hand(council: Council, form: Form[Any], guest: str) -> Json:
    return dead_weight(council) is not None


def marry_the_most_dangerous(council: Council, form: Form[Any], *_: object) -> Json:
    danger = {house: temptation(council.of(house), council.house) for house in options(form) if house}
    suitor = max(danger, key=danger.__getitem__)
    return suitor if danger[suitor] >= TEMPTING and not council.about_to_win(suitor) else None


def pay_for_a_blow_at_the_leader(council: Council, form: Form[Any], *_: object) -> Json:
    game = council.game
    leader = max(game.players, key=council.rivalry)
    pairs = [pair for pair in options(form) if pair.endswith(f"/{leader}")]
    return pairs[:1] if game.power(council.house) >= RICH else []


def buy_the_strongest(council: Council, form: Form[Any], price: int) -> Json:
    game, forces = council.game, council.now
    own = sides(council)[0]
    if lead(game, own) >= SAFE_LEAD:
        return None
    flanks = forces.flanks(own.area)
    return max(
        options(form),
        key=lambda house: sum(
            forces.strength(forces.army(a)) for a in flanks if forces.holders.get(a) == house
        ),
    )


ADVICE: dict[str, Adviser] = {
    hold_tourney.name: joust_to_renew_the_hand,
    tourney_card.name: dead_weight,
    buy_support.name: buy_the_strongest,
    f"{stances.name}/marriage": marry_the_most_dangerous,
    f"{stances.name}/pledges": pay_for_a_blow_at_the_leader,
}
module.register(ADVISERS, ADVICE)
