"""The abilities of the Lannister house cards."""

from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.base import base
from moothall.games.thrones.cards.ability import Ability, play_instead
from moothall.games.thrones.combat.playing import CANCEL_WINDOW, OUTCOME, playable, send_back
from moothall.games.thrones.combat.strength import (
    FIGHTERS,
    Fighter,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.state import Side

tywin = Ability("tywin-lannister")
kevan = Ability("ser-kevan-lannister")
tyrion = Ability("tyrion-lannister")
cersei = Ability("cersei-lannister")


@tywin.at(OUTCOME)
def spoils(game: Thrones, side: Side) -> None:
    if game.won(side):
        gain_power(game, side.house, 2, tywin.card)


@kevan.changes(FIGHTERS)
def attacking_footmen(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    if side.attacking:
        kevan.strengthen(fighters, side.house, "footman", 2)


@base.question("Tyrion Lannister: does {house} send {card} back to hand?", "T.card.8")
def tyrion_cancel(game: Thrones, house: str, card: str) -> Form[bool]:
    return yes_or_no()


@base.question(
    "{returned} was sent back. Which card does {house} play instead?", "T.card.8", "choosing a house card"
)
def replacement_card(game: Thrones, house: str, returned: str) -> Form[str]:
    return OneOf([card for card in playable(game, house) if card != returned], "card", "House card")


@tyrion.at(CANCEL_WINDOW)
async def send_their_card_back(game: Thrones, side: Side) -> None:
    opponent = game.opponent(side)
    for card in opponent.cards[:1]:
        if await tyrion_cancel(game, side.house, card):
            send_back(game, opponent, card, tyrion.card)
            if playable(game, opponent.house) != [card]:
                other = await replacement_card(game, opponent.house, card)
                await play_instead(game, opponent, other, CANCEL_WINDOW)


@base.question("Cersei Lannister: which order of {loser}, if any, is removed?", "T.card.9")
def cersei_order(game: Thrones, house: str, loser: str) -> Form[str | None]:
    # These two are about to leave the board anyway.
    spent = (game.combat.attacker.origin, game.combat.area)
    areas = [area for area, order in game.state.orders.items() if order.house == loser and area not in spent]
    return OneOf([*areas, None], "area", "Order in")


@cersei.at(OUTCOME)
async def remove_any_order(game: Thrones, side: Side) -> None:
    if game.won(side) and (area := await cersei_order(game, side.house, game.opponent(side).house)):
        cersei.remove_order(game, area)
