"""The Character phase, which takes the place of the Westeros phase."""

from moothall.engine import ASK, Event, Question, Step, Words, as_set, by_default
from moothall.engine.forms import Form, Json, OneOf, yes_or_no
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.hands import CardRemoved, refill, strongest_first
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.modules.court_characters.module import (
    COIN,
    COIN_HOUSE,
    HAND,
    KINGS,
    PRETENDERS,
    ROYAL_HOUSE,
    THRONE,
    WHISPER,
    Options,
    court,
    habit,
    house_of,
    module,
    rule,
    watching,
)
from moothall.games.thrones.modules.court_characters.victory import (
    gain_tokens,
    in_tokens,
    lose_tokens,
    ranking,
    tokens,
)
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.steps.round import game_round, westeros_phase
from moothall.games.thrones.steps.westeros import (
    attack_at_full_threat,
    resolve_westeros_cards,
    reveal_westeros_cards,
    westeros_card,
)

PHASE = "Character phase"
ACTIVITIES = {THRONE: ("mustering", "clash-of-kings"), HAND: ("supply", "game-of-thrones")}
BORROWERS = (THRONE, HAND, KINGS, COIN)

add_causes(
    module,
    {
        "hand-executed": ("the Hand's execution", 13),
        "path-under-palace": ("Path Under Palace", 14),
        "gold-wins-wars": ("Gold Wins Wars", 16),
    },
)


@module.event("{seat} chooses {activity}.")
class ActivityChosen(Event, frozen=True):
    seat: str
    activity: str

    def cited(self, words: Words) -> str:
        return rule(10 if self.seat == THRONE else 11)


@module.event("{house} serves as Hand of the King, and lays {card} on its board.", rule(12))
class CardPledged(Event, frozen=True):
    house: str
    card: str


@module.event(
    "The Throne executes the Hand. {fallen} passes to Kingmaker, and the Hand takes over {risen}.",
    rule(13),
    "major",
)
class HandExecuted(Event, frozen=True):
    fallen: str
    risen: str


@module.event("Master of Whisper flips the Raven, and saves {card} for its own board.", rule(14))
class CardSaved(Event, frozen=True):
    card: str


@module.event(rule=rule(15))
class Crowned(Event, frozen=True):
    house: str | None

    def sentence(self, words: Words) -> str:
        return self.say(words, "Kingmaker crowns {house}." if self.house else "Kingmaker crowns nobody.")


@module.event("Master of Whisper flips the Raven for {activity} as well.", rule(19))
class ActivityForced(Event, frozen=True):
    activity: str


@module.question("Which activity does {seat} choose for every house?", rule(10), "choosing an activity")
def activity(game: Thrones, seat: str) -> Form[str]:
    return OneOf(ACTIVITIES[seat], "westeros-card", "Activity")


@module.step(PHASE)
async def hold_activity(game: Thrones, seat: str) -> None:
    chosen = await activity(game, seat)
    court(game).unchosen += [other for other in ACTIVITIES[seat] if other != chosen]
    game.announce(ActivityChosen(seat, chosen))
    game.next(westeros_card(chosen))


@module.question(
    "Which card does {house} lay on the Hand's board? It cannot be played, and an execution takes it.",
    rule(12),
    "laying a card on the Hand's board",
)
def pledge(game: Thrones, house: str) -> Form[str]:
    return OneOf(strongest_first(game, game.state.houses[house].hand)[::-1], "card", "Card")


@module.step("The Hand's card", before=game_round, priority=100)
async def take_office(game: Thrones) -> None:
    house = court(game).hand
    refill(game, house, [])
    if hand := game.state.houses[house].hand:
        court(game).pledge = card = await pledge(game, house)
        hand.remove(card)
        game.announce(CardPledged(house, card))
        refill(game, house, [])


@module.question(
    "Does The Throne give up {price:raw} to execute the Hand? {fallen} would pass to Kingmaker, and "
    "{risen} to the Hand.",
    rule(13),
    "weighing an execution",
)
def execute(game: Thrones, seat: str, price: str, fallen: str, risen: str) -> Form[bool]:
    return yes_or_no()


@module.question(
    "Does Master of Whisper flip the Raven to save {card} for its own board?", rule(14), "weighing a rescue"
)
def rescue(game: Thrones, seat: str, card: str) -> Form[bool]:
    return yes_or_no()


@module.warns(rescue)
def one_card_at_most(game: Thrones, seat: str, draft: Json, card: str) -> list[str]:
    held = court(game).saved
    return [f"{game.rules.words.name(held)} would leave the game."] if draft and held else []


def put_out_of_the_game(game: Thrones, house: str, card: str, cause: str) -> None:
    game.state.removed_cards.append(card)
    game.announce(CardRemoved(house, card, cause))


@module.step(PHASE)
async def execution(game: Thrones) -> None:
    state, price = court(game), game.options(Options).execution_price
    if game.state.round >= game.state.last_round or tokens(game, ROYAL_HOUSE) < price:
        return
    fallen, risen = state.hand, watching(game)
    if not await execute(game, THRONE, in_tokens(price), fallen, risen):
        return
    lose_tokens(game, ROYAL_HOUSE, price, "hand-executed")
    # Two seats now see a house's secrets for the first time.
    state.hand, game.revealed = risen, True
    game.announce(HandExecuted(fallen, risen))
    game.next(take_office())
    if (card := state.pledge) and ready_holder(game, RAVEN) and await rescue(game, WHISPER, card):
        game.state.used_tokens.append(RAVEN)
        game.announce(CardSaved(card))
        if state.saved:
            put_out_of_the_game(game, WHISPER, state.saved, "path-under-palace")
        state.saved = card
    elif card:
        put_out_of_the_game(game, fallen, card, "hand-executed")
    state.pledge = None


def likelier_king(game: Thrones) -> str:
    return min(PRETENDERS, key=ranking(game).index)


@module.question("Which house does Kingmaker crown for this round?", rule(15), "crowning a house")
def crown(game: Thrones, seat: str) -> Form[str | None]:
    return OneOf(list(dict.fromkeys([court(game).crowned, *PRETENDERS, None])), "house", "Crown", "Nobody")


@module.step(PHASE)
async def crowning(game: Thrones) -> None:
    court(game).crowned = house = await crown(game, KINGS)
    game.announce(Crowned(house))


@module.question(
    "Gold Wins Wars: does {house} take {amount} power?{price:raw}", rule(16), "weighing Master of Coin's gold"
)
def take_gold(game: Thrones, house: str, amount: int, price: str) -> Form[bool]:
    return yes_or_no()


@module.step(PHASE)
async def gold_wins_wars(game: Thrones, seat: str) -> None:
    house, amount = house_of(game, seat), game.options(Options).gold
    price = "" if seat == COIN else f" {game.rules.words.name(COIN_HOUSE)} would gain a victory token."
    if house and await take_gold(game, house, amount, price):
        gain_power(game, house, amount, "gold-wins-wars")
        if seat != COIN:
            gain_tokens(game, COIN_HOUSE, 1, "gold-wins-wars")


@module.question(
    "For the Realm: does Master of Whisper flip the Raven for an activity that was passed over?",
    rule(19),
    "weighing an activity",
)
def force_activity(game: Thrones, seat: str) -> Form[str | None]:
    return OneOf([None, *court(game).unchosen], "westeros-card", "Activity", "Keep the Raven")


@module.step(PHASE)
async def for_the_realm(game: Thrones) -> None:
    if ready_holder(game, RAVEN) and (chosen := await force_activity(game, WHISPER)):
        game.state.used_tokens.append(RAVEN)
        game.announce(ActivityForced(chosen))
        game.next(westeros_card(chosen))
    court(game).unchosen = []


def _crown_and_gold() -> list[Step]:
    return [crowning(), *map(gold_wins_wars, BORROWERS)]


@module.step(
    PHASE,
    instead_of=resolve_westeros_cards,
    gist="Except in the first round, The Throne’s and the Hand’s activities and any execution. Then "
    "the crowning and Gold Wins Wars.",
)
def character_phase(game: Thrones) -> None:
    game.next(*map(hold_activity, ACTIVITIES), execution(), *_crown_and_gold(), for_the_realm())


@module.step(PHASE, before=westeros_phase)
def first_character_phase(game: Thrones) -> None:
    if game.state.round == game.state.first_round:
        game.next(*_crown_and_gold())


module.remove(reveal_westeros_cards)
module.remove(attack_at_full_threat)


def _keep_the_crown(game: Thrones, question: Question[str | None], _: Json) -> Json:
    crowned = court(game).crowned
    settled = crowned == likelier_king(game) and game.state.round < game.state.last_round
    return crowned if settled else ASK


def _activities(game: Thrones, seat: str) -> Form[str] | None:
    return activity.build(game, seat) if seat in ACTIVITIES else None


def _yes_or_no(game: Thrones, seat: str) -> Form[bool] | None:
    return yes_or_no(label="Take the power") if seat in BORROWERS and seat != COIN else None


module.instruction(
    "next-activity",
    "My next activity",
    {activity: as_set},
    form=_activities,
    rule=rule(10),
    once=True,
    of_seat=True,
)
module.instruction(
    "gold",
    "My answer to Gold Wins Wars",
    {take_gold: as_set},
    form=_yes_or_no,
    rule=rule(16),
    of_seat=True,
)
habit("own-gold", "Always take my own gold", {take_gold: as_set}, COIN, 17, usual=True)
habit("no-execution", "Don't ask me about executing the Hand", {execute: by_default}, THRONE, 13)
habit(
    "keep-crown",
    "Keep the Crown where it is while that house is ahead, until the last round",
    {crown: _keep_the_crown},
    KINGS,
    15,
    usual=True,
)
habit("no-activity", "Don't ask me about activities passed over", {force_activity: by_default}, WHISPER, 19)
