"""The Intrigue phase: discarding, plotting and buying."""

from typing import Any

from moothall.engine import ASK, NAMES, Event, Question, Words
from moothall.engine.forms import Amount, Depends, Form, Group, Json, OneOf, SomeOf, yes_or_no
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.darcy.cards import discard, draw, hand, held, play
from moothall.games.thrones.modules.darcy.module import Options, module
from moothall.games.thrones.modules.darcy.orders import raven_card
from moothall.games.thrones.modules.darcy.plots import PLOTS
from moothall.games.thrones.modules.darcy.rally import rally, rally_cards
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_TOKENS, lose_power
from moothall.games.thrones.steps.round import westeros_phase

NO_CARD, PURCHASE = "no-intrigue", "intrigue-purchase"


@module.event(rule="darcy.24")
class IntrigueDiscarded(Event, frozen=True):
    house: str
    count: int

    def sentence(self, words: Words) -> str:
        cards = "an intrigue card" if self.count == 1 else "{count} intrigue cards"
        return self.say(words, "{house} discards " + cards + " face down.")


@module.event("{house} buys an intrigue card.", rule="darcy.25")
class IntrigueBought(Event, frozen=True):
    house: str


@module.event("The card that {house} has bought is {card}.", rule="darcy.25")
class PurchaseSeen(Event, frozen=True):
    house: str
    card: str


def playable(game: Thrones, house: str) -> list[str]:
    return [card for card in hand(game, house, "Intrigue") if PLOTS[card].targets(game, house)]


@module.question("Does {house} play or discard intrigue cards?", "darcy.24", "plotting", private=True)
def plot(game: Thrones, house: str) -> Form[dict[str, Any]]:
    def of_the_rest(played: str) -> Form[list[str]]:
        rest = [card for card in hand(game, house) if card != played]
        return SomeOf(rest, 0, len(rest), "intrigue", "Discard face down, to make room")

    options = [NO_CARD, *playable(game, house)]
    aimed = {card: PLOTS[card].form(game, house) for card in options[1:] if PLOTS[card].subject}
    return Group(
        {
            "card": OneOf(options, "intrigue", "Play"),
            "target": Depends("card", aimed),
            "discard": Depends("card", {card: of_the_rest(card) for card in options}),
        }
    )


@module.step("Intrigue")
async def plot_turn(game: Thrones, house: str) -> None:
    if not held(game, house):
        return
    chosen = await plot(game, house)
    for card in chosen["discard"]:
        discard(game, house, card)
    if chosen["discard"]:
        game.announce(IntrigueDiscarded(house, len(chosen["discard"])))
    if (card := chosen["card"]) != NO_CARD:
        play(game, house, card)
        if waiting := PLOTS[card].resolve(game, house, chosen.get("target", "")):
            await waiting


@module.step("Intrigue")
def plotting(game: Thrones) -> None:
    state = module.state(game)
    for deserted in [house for house in state.hands if house not in game.players]:
        state.discards += state.hands.pop(deserted)
    game.next(*map(plot_turn, game.players))


def may_buy(game: Thrones, house: str) -> bool:
    state, options = module.state(game), game.options(Options)
    room = len(held(game, house)) < options.hand and house in game.players
    return room and game.power(house) >= options.card_price and bool(state.deck or state.discards)


@module.question(
    "Does {house} pay {price} power for an intrigue card?", "darcy.25", "weighing an intrigue card"
)
def buy(game: Thrones, house: str, price: int) -> Form[bool]:
    return yes_or_no(able=may_buy(game, house))


@module.step("Intrigue")
async def buy_turn(game: Thrones, house: str) -> None:
    price = game.options(Options).card_price
    if may_buy(game, house) and await buy(game, house, price):
        lose_power(game, house, price, PURCHASE)
        game.announce(IntrigueBought(house))
        # The spy is told, and not shown the card itself, or it would see which one is later discarded.
        seats = dict.fromkeys(game.seat_of(each) for each in (house, module.state(game).spy) if each)
        game.confide(PurchaseSeen(house, draw(game, house)), *seats)


@module.step("Intrigue")
def buying(game: Thrones) -> None:
    game.next(*map(buy_turn, game.players))


@module.step()
def birds_fly_home(game: Thrones) -> None:
    module.state(game).spy = None


intrigue = module.schedule("intrigue", plotting, buying, birds_fly_home)


@module.step(
    "Rally and Intrigue",
    after=westeros_phase,
    gist="Except in the first round, count supply and muster. Then discard, play and buy intrigue cards.",
)
def rally_and_intrigue(game: Thrones) -> None:
    if game.state.round > game.state.first_round:
        game.next(rally(), intrigue())


def _no_choice(game: Thrones, question: Question[Any], _: Json) -> Json:
    return question.form.only()


def _no_plot(game: Thrones, question: Question[Any], _: Json) -> Json:
    full = len(held(game, question.actor)) >= game.options(Options).hand
    return ASK if full or playable(game, question.actor) else question.form.default()


module.instruction(
    "idle-windows",
    "Don't ask me about intrigue cards when I hold none that I could play",
    {rally_cards: _no_choice, raven_card: _no_choice, plot: _no_plot},
    note="You are still asked to discard when your hand is full. A quick pass may tell on your hand.",
    rule="darcy.26",
    usual=True,
)
module.instruction(
    "buy-intrigue",
    "Buy an intrigue card whenever it leaves me this much power",
    {buy: lambda game, question, kept: game.power(question.actor) - question.details["price"] >= kept},
    form=lambda game, seat: Amount(0, POWER_TOKENS, "Power", usual=3),
    note="Otherwise you do not buy.",
    rule="darcy.25",
    usual=True,
)
module.register(NAMES, {NO_CARD: "No card"})
add_causes(module, {PURCHASE: ("for an intrigue card", "darcy.25")})
