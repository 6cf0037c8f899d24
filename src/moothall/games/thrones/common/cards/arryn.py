"""Both decks of House Arryn, for each scenario and module that seats it."""

from pathlib import Path

from moothall.engine import Rule
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.cards.ability import Ability
from moothall.games.thrones.combat.playing import (
    AFTER_COMBAT,
    OUTCOME,
    retire,
)
from moothall.games.thrones.combat.strength import CARD_STRENGTH, FORTIFICATIONS
from moothall.games.thrones.combat.support import backers
from moothall.games.thrones.hands import add_house_cards, printed_strength, remove_from_game
from moothall.games.thrones.pieces import DEFENSE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Side

arryn = Rule("arryn")
add_house_cards(arryn, Path(__file__).with_name("arryn-cards.csv"))

yohn = Ability("bronze-yohn-royce-ffc", arryn)
littlefinger = Ability("littlefinger", arryn)
alayne = Ability("alayne-stone", arryn)
lysa_of_the_feast = Ability("lysa-arryn-ffc", arryn)
lysa = Ability("lysa-arryn-mod", arryn)
vardis = Ability("ser-vardis-egen", arryn)
godric = Ability("godric-borrell", arryn)
anya = Ability("anya-waynwood", arryn)
robert = Ability("robert-arryn", arryn)

EYRIE = "the-eyrie"
ALAYNE_PRICE = 2


def opposing_strengths(game: Thrones, side: Side) -> list[int]:
    return [printed_strength(game, card) for card in game.opponent(side).cards]


@yohn.adds_to(CARD_STRENGTH)
def richer(game: Thrones, side: Side) -> bool:
    opponent = game.opponent(side).house
    return opponent in game.players and game.power(side.house) > game.power(opponent)


@littlefinger.at(AFTER_COMBAT)
def profit_from_their_card(game: Thrones, side: Side) -> None:
    if game.controller(EYRIE) == side.house:
        gain_power(game, side.house, 2 * sum(opposing_strengths(game, side)), littlefinger.card)


@arryn.question(
    "Alayne Stone: does {house} pay 2 power to strip {victim} of all its power?", "TX.feastcard.3"
)
def alayne_payment(game: Thrones, house: str, victim: str) -> Form[bool]:
    return yes_or_no(able=game.power(house) >= ALAYNE_PRICE)


@alayne.at(OUTCOME)
async def ruin_them(game: Thrones, side: Side) -> None:
    victim = game.opponent(side).house
    holds = side.area == EYRIE or game.controller(EYRIE) == side.house
    if game.won(side) and holds and victim in game.players and await alayne_payment(game, side.house, victim):
        lose_power(game, side.house, ALAYNE_PRICE, alayne.card)
        lose_power(game, victim, game.power(victim), alayne.card)


@lysa_of_the_feast.at(AFTER_COMBAT)
def poorer(game: Thrones, side: Side) -> None:
    if game.power(game.opponent(side).house) > game.power(side.house):
        gain_power(game, side.house, 3, lysa_of_the_feast.card)


@arryn.question("Does {house} take Lysa Arryn back into hand?", "TX.mothercard.1")
def lysa_return(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no(default=True)


@lysa.at(OUTCOME)
async def safe_behind_walls(game: Thrones, side: Side) -> None:
    dug_in = not side.attacking and game.has_order(side.area, DEFENSE)
    if game.won(side) and dug_in and await lysa_return(game, side.house):
        side.returning.append(lysa.card)


@vardis.adds_to(CARD_STRENGTH)
def against_a_weak_card(game: Thrones, side: Side) -> bool:
    return any(strength <= 2 for strength in opposing_strengths(game, side))


@vardis.adds_to(FORTIFICATIONS)
def two_against_a_weak_card(game: Thrones, side: Side) -> int:
    return 2 * against_a_weak_card(game, side)


@godric.adds_to(CARD_STRENGTH)
def friendly_shores(game: Thrones, side: Side) -> int:
    if side.attacking or side.area in game.board.lands:
        return 0
    return sum(game.controller(land) == side.house for land in game.board.lands_by[side.area])


@anya.at(OUTCOME)
def reward_all_who_stood(game: Thrones, side: Side) -> None:
    if game.won(side):
        for house in dict.fromkeys([side.house, *backers(game, side)]):
            gain_power(game, house, 3, anya.card)


@arryn.question(
    "Does Robert Arryn leave the game, taking the weakest discard of {victim}?", "TX.mothercard.5"
)
def robert_sacrifice(game: Thrones, house: str, victim: str) -> Form[bool]:
    return yes_or_no()


@arryn.question("Robert Arryn: which card of {victim} leaves the game?", "TX.mothercard.5")
def robert_card(game: Thrones, house: str, victim: str) -> Form[str]:
    strengths = {card: printed_strength(game, card) for card in game.piles(victim).discards}
    return OneOf(
        [card for card, strength in strengths.items() if strength == min(strengths.values())], "card"
    )


@robert.at(AFTER_COMBAT)
async def make_them_fly(game: Thrones, side: Side) -> None:
    victim = game.opponent(side).house
    if not side.attacking and await robert_sacrifice(game, side.house, victim):
        if game.piles(victim).discards:
            remove_from_game(game, victim, await robert_card(game, side.house, victim), robert.card)
        retire(game, side, robert.card)
