"""How the standard bot makes the choices on these cards."""

from statistics import mean
from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, options
from moothall.games.thrones.bot.battles import CARD_COST, boost_worth, card_cost
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.bot.court import advantage, track_worth
from moothall.games.thrones.bot.losses import destroy_the_most_missed
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.modules.dance_cards import north, south
from moothall.games.thrones.modules.dance_cards.module import module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.westeros import westeros_cards_left

# A card bought back is worth more than it cost to spend, since it also puts off the weak ones.
SECOND_USE = 2.0
# Climbing to first place brings a dominance token too.
TO_THE_TOP = 2.0
# Strength is bought only if it tells, so each power token in hand improves a card that sells it.
IN_RESERVE = 0.3
MOST_IN_RESERVE = 4


@module.changes(CARD_COST)
def strength_for_sale(game: Thrones, cost: float, council: Council, card: str) -> float | None:
    if card not in (north.aeron.card, south.qyburn.card):
        return None
    return cost - IN_RESERVE * min(game.power(council.house), MOST_IN_RESERVE)


def pay_just_enough(council: Council, form: Form[Any]) -> Json:
    return max(options(form), key=lambda paid: boost_worth(council, paid) + council.purse_change(-paid))


def copy_a_card_that_tells(council: Council, form: Form[Any]) -> Json:
    def gain(card: str) -> float:
        strength = printed_strength(council.game, card)
        return boost_worth(council, strength) + council.purse_change(-south.QYBURN_PRICE)

    return max(options(form), key=lambda card: gain(card) if card else 0)


def buy_back_a_bargain(council: Council, form: Form[Any]) -> Json:
    def gain(card: str) -> float:
        price = printed_strength(council.game, card)
        return SECOND_USE * card_cost(council, card) + council.purse_change(-price)

    return max(options(form), key=lambda card: gain(card) if card else 0)


def let_the_poor_fear_the_wildlings(council: Council, form: Form[Any], threat: int) -> Json:
    game = council.game
    rich = game.power(council.house) > mean(map(game.power, game.players))
    return (max if rich or north.mance.card in game.piles(council.house).hand else min)(options(form))


def search_the_most_promising_deck(council: Council, form: Form[Any]) -> Json:
    def gain(deck: str) -> float:
        return max(advantage(council, card) for card in westeros_cards_left(council.game, deck))

    return max(options(form), key=lambda deck: gain(deck) if deck else 0)


def stack_the_best_card(council: Council, form: Form[Any], deck: str) -> Json:
    return max(options(form), key=lambda card: advantage(council, card))


def climb_where_it_counts(council: Council, form: Form[Any]) -> Json:
    def gain(track: str) -> float:
        second = council.game.state.tracks[track].index(council.house) == 1
        return track_worth(track) + TO_THE_TOP * second

    return max(options(form), key=lambda track: gain(track) if track else 0)


ADVICE: dict[str, Adviser] = {
    north.aeron_payment.name: pay_just_enough,
    north.melisandre_card.name: buy_back_a_bargain,
    north.jon_threat.name: let_the_poor_fear_the_wildlings,
    north.rodrik_deck.name: search_the_most_promising_deck,
    north.rodrik_card.name: stack_the_best_card,
    south.qyburn_card.name: copy_a_card_that_tells,
    south.ilyn_victim.name: destroy_the_most_missed,
    south.gerris_track.name: climb_where_it_counts,
}
module.register(ADVISERS, ADVICE)
