"""How the standard bot makes the choices on these cards."""

from typing import Any

from msgspec import structs

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, Adviser, best_few, options
from moothall.games.thrones.bot.battles import CARD_COST, card_cost, rehearse, sides
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.bot.court import track_worth
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.modules.fan_decks import essos, north, south
from moothall.games.thrones.modules.fan_decks.module import module
from moothall.games.thrones.pieces import CONSOLIDATE, MARCH
from moothall.games.thrones.play import Thrones

# A card won or lost for good is worth this many uses of it.
FOR_GOOD = 3.0
# What the bot expects from text that its rehearsal of a combat does not show.
AFTERMATH = {south.renly.card: 0.5, south.randyll.card: 0.3, essos.ferrego.card: 1.0, essos.nyxos.card: 0.4}


@module.changes(CARD_COST)
def what_follows_the_combat(game: Thrones, cost: float, council: Council, card: str) -> float:
    return cost - AFTERMATH.get(card, 0)


def the_last_option(council: Council, form: Form[Any], *_: object) -> Json:
    """For a choice that costs nothing, and lists declining first."""
    return options(form)[-1]


def keep_a_useful_order(council: Council, form: Form[Any], order: str, area: str) -> Json:
    game = council.game
    return area not in game.state.orders or not {MARCH, CONSOLIDATE}.isdisjoint(game.order_types[order].kinds)


def swap_upward(council: Council, form: Form[Any], other: str) -> Json:
    def gain(track: str) -> float:
        order = council.game.state.tracks[track]
        return track_worth(track) * (order.index(council.house) - order.index(other))

    return max(options(form), key=lambda track: gain(track) if track else 0)


def copy_what_tells(council: Council, form: Form[Any], victim: str) -> Json:
    own, memory = sides(council)[0], module.state(council.game)
    before = structs.replace(own)

    def worth(copy: Json) -> float:
        own.abilities = [*before.abilities, copy["card"]] if copy["part"] == south.TEXT else before.abilities
        memory.copied = copy["card"] if copy["part"] == south.ICONS else None
        return rehearse(council, None, None)

    cards = filter(None, options(form))
    copies = [{"card": card, "part": part} for card in cards for part in options(form, {"card": card})]
    return max(copies, key=worth, default=form.default())


def settle_the_best_area(council: Council, form: Form[Any], beside: str) -> Json:
    return max(options(form), key=lambda area: council.worth(area) - council.power_worth if area else 0)


def recall_the_strongest(council: Council, form: Form[Any]) -> Json:
    return best_few(form, lambda card: printed_strength(council.game, card))


def pay_if_the_card_is_worth_it(council: Council, form: Form[Any], card: str, price: int) -> Json:
    return True in options(form) and FOR_GOOD * card_cost(council, card) + council.purse_change(-price) > 0


def kill_if_it_is_cheap(council: Council, form: Form[Any], card: str, victim: str) -> Json:
    return pay_if_the_card_is_worth_it(council, form, card, council.game.power(victim))


ADVICE: dict[str, Adviser] = {
    north.walder_order.name: the_last_option,
    north.rodrik_deck.name: the_last_option,
    north.light_the_pyre.name: the_last_option,
    south.keep_order.name: keep_a_useful_order,
    south.swap_track.name: swap_upward,
    south.qyburn_copy.name: copy_what_tells,
    essos.nyxos_area.name: settle_the_best_area,
    essos.ferrego_cards.name: recall_the_strongest,
    essos.arya_kill.name: kill_if_it_is_cheap,
    essos.jaqen_buyoff.name: pay_if_the_card_is_worth_it,
    essos.jaqen_return.name: pay_if_the_card_is_worth_it,
}
module.register(ADVISERS, ADVICE)
