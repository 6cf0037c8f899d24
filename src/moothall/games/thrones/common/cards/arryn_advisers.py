"""How the standard bot makes the choices on Arryn's cards."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.common.cards.arryn import ALAYNE_PRICE, alayne_payment, arryn, robert_sacrifice
from moothall.games.thrones.hands import printed_strength

# Taking a weaker card than this from a house only brings its good ones round sooner.
WORTH_REMOVING = 2


def ruin_the_rich(council: Council, form: Form[Any], victim: str) -> Json:
    return True in options(form) and council.game.power(victim) > ALAYNE_PRICE


def take_a_good_card_along(council: Council, form: Form[Any], victim: str) -> Json:
    game = council.game
    return all(printed_strength(game, card) >= WORTH_REMOVING for card in game.piles(victim).discards)


arryn.register(ADVISERS, {alayne_payment.name: ruin_the_rich, robert_sacrifice.name: take_a_good_card_along})
