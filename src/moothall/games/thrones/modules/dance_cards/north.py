"""The abilities of the Bolton, Baratheon and Greyjoy cards."""

from moothall.engine import Event, Term, face_down
from moothall.engine.forms import Amount, Form, OneOf, yes_or_no
from moothall.games.thrones.cards.ability import Ability
from moothall.games.thrones.combat.playing import AFTER_COMBAT, IMMEDIATE, OUTCOME, REVEAL
from moothall.games.thrones.combat.strength import CARD_STRENGTH, FINAL_STRENGTH, SWORDS
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.common.cards.foresight import decks_with_cards
from moothall.games.thrones.hands import printed_strength, strongest_first, take_back
from moothall.games.thrones.modules.dance_cards.module import module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.westeros import (
    westeros_cards_left,
)
from moothall.games.thrones.wildlings import THREAT_READING, THREAT_SPACE, set_threat

ramsay = Ability("ramsay-bolton", module)
walder = Ability("walder-frey", module)
reek = Ability("reek", module)
jon = Ability("jon-snow", module)
melisandre = Ability("melisandre-dwd", module)
mance = Ability("mance-rayder", module)
rodrik = Ability("rodrik-the-reader", module)
qarl = Ability("qarl-the-maid", module)
aeron = Ability("aeron-damphair-dwd", module)

JON_SNOW_MOST = 10


@ramsay.adds_to(CARD_STRENGTH)
def reek_in_hand(game: Thrones, side: Side) -> bool:
    return reek.card in game.piles(side.house).hand


@ramsay.adds_to(SWORDS)
def three_swords_with_reek(game: Thrones, side: Side) -> int:
    return 3 * reek_in_hand(game, side)


@module.event("Walder Frey turns the support from {areas} to {house}.", rule="TX.dancecard.5")
class SupportTurned(Event, frozen=True):
    house: str
    areas: tuple[str, ...]


@walder.at(REVEAL)
def turn_their_allies(game: Thrones, side: Side) -> None:
    opponent = game.opponent(side)
    if turned := [
        area for area in support_of(game, opponent) if game.state.orders[area].house != opponent.house
    ]:
        opponent.support = [area for area in opponent.support if area not in turned]
        side.support += turned
        game.announce(SupportTurned(side.house, tuple(turned)))
    for house in [house for house in opponent.aid if house != opponent.house]:
        side.aid[house] = opponent.aid.pop(house)
        areas = dict.fromkeys(area for term in side.aid[house] for area in term.detail)
        game.announce(SupportTurned(side.house, tuple(areas)))


@reek.at(IMMEDIATE)
def ramsay_returns(game: Thrones, side: Side) -> None:
    if ramsay.card in game.piles(side.house).discards:
        take_back(game, side.house, [ramsay.card], reek.card)


@module.question("Does {house} take Reek back into hand?", "TX.dancecard.6")
def reek_return(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no(default=True)


@reek.at(OUTCOME)
async def slinks_back(game: Thrones, side: Side) -> None:
    if not game.won(side) and await reek_return(game, side.house):
        side.returning.append(reek.card)


@module.question("Jon Snow: where does {house} set the wildling threat?", "TX.dancecard.8")
def jon_threat(game: Thrones, house: str, threat: int) -> Form[int]:
    moved = (threat - THREAT_SPACE, threat + THREAT_SPACE)
    return OneOf([threat, *(level for level in moved if 0 <= level <= JON_SNOW_MOST)], label="Threat")


@jon.at(OUTCOME)
async def move_the_threat(game: Thrones, side: Side) -> None:
    if game.won(side) and game.state.threat is not None:
        set_threat(game, await jon_threat(game, side.house, game.state.threat))


@module.question(
    "Melisandre: which discard, if any, does {house} buy back for its strength?", "TX.dancecard.9"
)
def melisandre_card(game: Thrones, house: str) -> Form[str | None]:
    cards = strongest_first(game, game.piles(house).discards)
    return OneOf(
        [None, *(card for card in cards if printed_strength(game, card) <= game.power(house))], "card"
    )


@melisandre.at(AFTER_COMBAT)
async def buy_a_card_back(game: Thrones, side: Side) -> None:
    if card := await melisandre_card(game, side.house):
        lose_power(game, side.house, printed_strength(game, card), melisandre.card)
        take_back(game, side.house, [card], melisandre.card)


@mance.changes(FINAL_STRENGTH)
def as_strong_as_the_threat(game: Thrones, fixed: Term | None, side: Side) -> Term | None:
    threat = THREAT_READING.apply(game, game.state.threat)
    return None if threat is None else Term(threat, mance.card, op="set")


@module.event("{house} puts a card of its choice on top of {deck}.", rule="TX.dancecard.12")
class DeckRead(Event, frozen=True):
    house: str
    deck: str


@module.question("Rodrik the Reader: which Westeros deck, if any, does {house} search?", "TX.dancecard.12")
def rodrik_deck(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *decks_with_cards(game)])


@module.question("Which card goes on top of {deck}?", "TX.dancecard.12", "searching a deck")
def rodrik_card(game: Thrones, house: str, deck: str) -> Form[str]:
    return OneOf(sorted(set(westeros_cards_left(game, deck))), "westeros-card")


@rodrik.at(OUTCOME)
async def stack_a_deck(game: Thrones, side: Side) -> None:
    if game.won(side) and (deck := await rodrik_deck(game, side.house)):
        chosen, rest = await rodrik_card(game, side.house, deck), westeros_cards_left(game, deck)
        rest.remove(chosen)
        cards = game.state.westeros_decks[deck] = face_down(
            [chosen, *game.dice.shuffled(rest, "shuffle", deck)]
        )
        game.show(cards[0], game.seat_of(side.house))
        game.announce(DeckRead(side.house, deck))


@qarl.at(OUTCOME)
def plunder_in_defeat(game: Thrones, side: Side) -> None:
    if side.attacking and not game.won(side):
        gain_power(game, side.house, 3, qarl.card)


@module.question("Aeron Damphair: how much power does {house} pay, for +1 each?", "TX.dancecard.14")
def aeron_payment(game: Thrones, house: str) -> Form[int]:
    return Amount(0, game.power(house), "Power")


@aeron.at(REVEAL)
async def pay_for_strength(game: Thrones, side: Side) -> None:
    if paid := lose_power(game, side.house, await aeron_payment(game, side.house), aeron.card):
        aeron.boost(side, paid)
