"""How the standard bot picks vassals, and uses them in their commander's interest."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, best_few
from moothall.games.thrones.bot.battles import CARD_COST, boost_worth
from moothall.games.thrones.bot.council import AREA_WORTH, HELD_WHEN_EMPTY, Council
from moothall.games.thrones.bot.losses import lose_the_cheapest
from moothall.games.thrones.bot.mustering import muster_worth
from moothall.games.thrones.bot.orders import ORDER_WORTH, place_orders
from moothall.games.thrones.hands import HOUSE_CARDS, LIKELY_HAND, printed_strength
from moothall.games.thrones.modules.vassals.cards import BRONN_PRICE, beric, beric_loss, bronn, bronn_payment
from moothall.games.thrones.modules.vassals.command import claim_vassals, vassal_orders
from moothall.games.thrones.modules.vassals.module import is_vassal, module
from moothall.games.thrones.play import Thrones

# A vassal may serve a rival next round, so only a share of what it gains for itself counts.
TENURE = 0.5
# The share of a point that it is worth to take one from a rival, and to keep one from a rival's reach.
TAKING = 0.9
WITHHOLDING = 0.4
# The worth of a free area that the commander could have had.
IN_THE_WAY = -1.0
# A vassal's threat to a rival counts for less than its threat to the house that might command it.
USEFUL_THREAT = 0.4
# What the cards with a drawback cost, though all go back to the deck.
DRAWBACKS = {beric.card: 1.5, bronn.card: 0.8}


@module.changes(AREA_WORTH)
def for_the_commander(game: Thrones, worth: float, council: Council, area: str) -> float | None:
    if not is_vassal(game, council.house):
        return None
    owner, forces = game.controller(area), council.later
    if owner and owner != council.house and owner == council.master:
        return council.of(owner).worth(area)
    if owner in game.players:
        return worth + TAKING * council.point_worth * forces.points(owner).get(area, 0)
    suitors = [threat.house for threat in forces.threats(area) if threat.house in game.players]
    if owner is None and council.master in suitors:
        return IN_THE_WAY
    coveted = [forces.points(house).get(area, 0) for house in suitors if house != council.master]
    return TENURE * worth + WITHHOLDING * council.point_worth * max(coveted, default=0)


@module.changes(HELD_WHEN_EMPTY)
def leaves_a_free_token(game: Thrones, held: bool, house: str, area: str) -> bool:
    return held or is_vassal(game, house)


@module.changes(ORDER_WORTH)
def musters_too(game: Thrones, worth: float, council: Council, area: str, token: str) -> float | None:
    return worth + TENURE * muster_worth(council, area) if token == "defense-muster" else None


@module.changes(LIKELY_HAND)
def any_of_the_deck(game: Thrones, hand: list[str], house: str) -> list[str] | None:
    if not is_vassal(game, house):
        return None
    return [name for name, card in game.rules[HOUSE_CARDS].items() if card.deck == "vassal"]


@module.changes(CARD_COST, "set")
def nothing_is_spent(game: Thrones, cost: float, council: Council, card: str) -> float | None:
    return DRAWBACKS.get(card, 0.0) if is_vassal(game, council.house) else None


def claim_the_most_dangerous(council: Council, form: Form[Any], *_: object) -> Json:
    game, forces = council.game, council.later

    def menace(vassal: str, house: str) -> float:
        """The most that the vassal could expect to take from a house with its one march."""
        return max(
            (
                council.of(house).worth(area) * forces.odds(vassal, threat.strength, area)
                for area in (*game.lands_of(house), *game.occupied(house))
                for threat in forces.threats(area)
                if threat.house == vassal
            ),
            default=0.0,
        )

    def worth(vassal: str) -> float:
        abroad = max((menace(vassal, rival) for rival in game.other_players(council.house)), default=0)
        return menace(vassal, council.house) + USEFUL_THREAT * abroad

    return best_few(form, worth)


def buy_bronn_if_it_tells(council: Council, form: Form[Any]) -> Json:
    gain = boost_worth(council, printed_strength(council.game, bronn.card))
    return council.game.power(council.house) >= BRONN_PRICE and gain + council.purse_change(-BRONN_PRICE) > 0


ADVICE: dict[str, Adviser] = {
    claim_vassals.name: claim_the_most_dangerous,
    vassal_orders.name: place_orders,
    bronn_payment.name: buy_bronn_if_it_tells,
    beric_loss.name: lose_the_cheapest,
}
module.register(ADVISERS, ADVICE)
