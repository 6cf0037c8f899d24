"""The Conspiracy phase: buying cards, and playing them in turn."""

from typing import Any

from moothall.engine import ASK, FACES, Event, Question, RuleSet, as_set, by_default, sealed
from moothall.engine.forms import Amount, Depends, Form, Group, Json, OneOf, SomeOf
from moothall.engine.scene import Face
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.conspiracy_deck.module import PHASE, Options, card_face, deck, module
from moothall.games.thrones.modules.conspiracy_deck.sabotage import PLACED, pairs_of_others, place
from moothall.games.thrones.modules.conspiracy_deck.schemes import SCHEMES
from moothall.games.thrones.pieces import KINGS_COURT, RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.steps.round import planning_phase

EXCHANGE = "exchange"


def play_face(rules: RuleSet, play: str) -> Face:
    if play == EXCHANGE:
        return Face(f"conspiracy-play:{play}", "Exchange", "Discard two cards face down, and draw one.")
    return card_face(rules, play)


module.register(FACES, {"conspiracy-play": play_face})
add_causes(module, {"conspiracy-purchase": ("conspiracy cards", "conspiracy-deck.3")})


@module.event("{house} plays {cause}.", weight="major")
class CardPlayed(Event, frozen=True):
    house: str
    cause: str


@module.event("{house} discards two conspiracy cards.", "conspiracy-deck.6", "minor")
class Exchanged(Event, frozen=True):
    house: str


@module.event("{house} passes.", "conspiracy-deck.7", "minor")
class Passed(Event, frozen=True):
    house: str


def price(game: Thrones, house: str, count: int) -> int:
    numbers = game.options(Options)
    first = 0 if house == game.holder(RAVEN) else numbers.first_price
    return first + (count - 1) * numbers.further_price if count else 0


@module.question(
    "How many conspiracy cards does {house} take?", "conspiracy-deck.3", "buying conspiracy cards"
)
def buy_cards(game: Thrones, house: str) -> Form[int]:
    counts = range(1, game.options(Options).most_bought + 1)
    prices = {count: cost for count in counts if (cost := price(game, house, count)) <= game.power(house)}
    listed = ", ".join(
        f"{count} for {cost} power" if cost else f"{count} free" for count, cost in prices.items()
    )
    return Amount(int(house == game.holder(RAVEN)), max(prices, default=0), f"Cards ({listed})")


def _as_many_as_set(game: Thrones, question: Question[Any], wanted: int) -> Json:
    form = buy_cards.build(game, question.actor)
    assert isinstance(form, Amount)
    return max(form.least, min(wanted, form.most))


module.instruction(
    "buy-cards",
    "Buy this many conspiracy cards each round, as my power allows",
    {buy_cards: _as_many_as_set},
    form=lambda game, seat: Amount(0, game.options(Options).most_bought, "Cards", usual=1),
    rule="conspiracy-deck.3",
    usual=True,
)


@module.step(
    PHASE, gist="Except in the first round, buy conspiracy cards, then play them in King’s Court order."
)
async def buy(game: Thrones) -> None:
    buyers = [house for house in game.players_on(KINGS_COURT) if price(game, house, 1) <= game.power(house)]
    for house, count in (await sealed(game, (buy_cards(game, house) for house in buyers))).items():
        lose_power(game, house, price(game, house, deck.draw(game, house, count)), "conspiracy-purchase")


def aims(game: Thrones, house: str, card: str) -> Form[Any] | None:
    if card in PLACED:
        return OneOf(pairs, "card-pair", "Place it on") if (pairs := pairs_of_others(game, house)) else None
    return SCHEMES[card].aims(game, house) if card in SCHEMES else None


def plays(game: Thrones, house: str) -> Form[dict[str, Any]]:
    hand = deck.hand(game, house)
    cases = {card: form for card in dict.fromkeys(hand) if (form := aims(game, house, card))}
    if len(hand) > 1:
        cases[EXCHANGE] = SomeOf(hand, 2, 2, deck.name, "Discard")
    return Group(
        {"play": OneOf([None, *cases], "conspiracy-play", "Play", "Pass"), "on": Depends("play", cases)}
    )


@module.question(
    "Turn {lap} of {laps}: which conspiracy card, if any, does {house} play?",
    "conspiracy-deck.6",
    "conspiring",
    private=True,
)
def conspire(game: Thrones, house: str, lap: int, laps: int) -> Form[dict[str, Any]]:
    return plays(game, house)


def coming_play(game: Thrones, seat: str) -> Form[dict[str, Any]] | None:
    return plays(game, seat) if seat in game.players and deck.size(game, seat) else None


def _pass_if_idle(game: Thrones, question: Question[Any], _: Json) -> Json:
    house = question.actor
    return ASK if any(aims(game, house, card) for card in deck.hand(game, house)) else question.form.default()


module.instruction(
    "pass-if-idle",
    "Pass when no conspiracy card of mine can be played",
    {conspire: _pass_if_idle},
    note="Others can then tell, by whether you pass at once, if you hold a card that you could play.",
    rule="conspiracy-deck.7",
)
module.instruction(
    "always-pass", "Always pass in the Conspiracy phase", {conspire: by_default}, rule="conspiracy-deck.7"
)
module.instruction(
    "next-play",
    "My next conspiracy card",
    {conspire: as_set},
    form=coming_play,
    note="If it cannot be played by then, you are asked.",
    rule="conspiracy-deck.6",
    once=True,
)


@module.step(PHASE)
async def take_turn(game: Thrones, house: str, lap: int) -> None:
    passed = module.state(game).passed
    if house in passed or house not in game.players or not deck.size(game, house):
        return
    chosen = await conspire(game, house, lap, game.options(Options).laps)
    if (card := chosen["play"]) is None:
        passed.append(house)
        game.announce(Passed(house))
    elif card == EXCHANGE:
        deck.discard(game, *(deck.take(game, house, spare).face for spare in chosen["on"]))
        game.announce(Exchanged(house))
        deck.draw(game, house, 1)
    elif card in PLACED:
        place(game, house, card, chosen["on"])
    else:
        deck.show_and_discard(game, house, card)
        game.announce(CardPlayed(house, card))
        if waiting := SCHEMES[card].resolve(game, house, chosen["on"]):
            await waiting


@module.step(PHASE)
def play(game: Thrones) -> None:
    module.state(game).passed = []
    laps = range(1, game.options(Options).laps + 1)
    game.next(*(take_turn(house, lap) for lap in laps for house in game.players_on(KINGS_COURT)))


later_rounds = module.rule("later-rounds", when=lambda game: game.state.round > game.state.first_round)
conspiracy_phase = later_rounds.schedule("conspiracy-phase", buy, play)
# Between the Diplomacy phase and the Powerplays.
module.move(conspiracy_phase, before=planning_phase, priority=-9)
