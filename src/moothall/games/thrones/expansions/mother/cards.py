"""The abilities of both Targaryen decks."""

from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.cards.ability import Ability
from moothall.games.thrones.combat.casualties import in_combat
from moothall.games.thrones.combat.playing import AFTER_COMBAT, OUTCOME, REVEAL, playable, retire
from moothall.games.thrones.combat.strength import CARD_STRENGTH, FIGHTERS, SWORDS, Fighter
from moothall.games.thrones.expansions.mother.rules import HERE, essos
from moothall.games.thrones.expansions.mother.targaryen import DRAGON
from moothall.games.thrones.hands import (
    CardsDiscarded,
    add_house_cards,
    printed_strength,
    strongest_first,
    take_back,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.transport import lands_by_ship
from moothall.games.thrones.units import ships_in

add_house_cards(essos, HERE / "house-cards.csv")

drogo = Ability("khal-drogo", essos)
xaro = Ability("xaro-xhoan-daxos", essos)
young_daenerys = Ability("daenerys-targaryen-a", essos)
viserys = Ability("viserys-targaryen", essos)
illyrio = Ability("illyrio-mopatis", essos)
daenerys = Ability("daenerys-targaryen-b", essos)
groleo = Ability("captain-groleo", essos)
rakharo = Ability("rakharo", essos)
missandei = Ability("missandei", essos)

ILLYRIO_RETIRES_AT = 5


def gap(game: Thrones) -> int:
    attacker, defender = (side.strength.value if side.strength else 0 for side in game.combat.sides)
    return abs(attacker - defender)


def count(game: Thrones, side: Side, kind: str) -> int:
    return sum(game.is_a(placed.unit, kind) for placed in in_combat(game, side))


def in_the_thick(fighters: list[Fighter], side: Side) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.area == side.area]


@drogo.changes(FIGHTERS, stage="add")
def each_knight_gains_one(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    for fighter in in_the_thick(fighters, side):
        if game.is_a(fighter.unit, "knight"):
            fighter.counts(fighter.strength + 1, drogo.card)


@drogo.adds_to(SWORDS)
def his_riders(game: Thrones, side: Side) -> int:
    return count(game, side, "knight")


@drogo.at(AFTER_COMBAT)
def rides_once(game: Thrones, side: Side) -> None:
    retire(game, side, drogo.card)


@xaro.changes(FIGHTERS)
def the_larger_fleet(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    if ships_in(game, side.house, side.area) > ships_in(game, game.opponent(side).house, side.area):
        xaro.strengthen(in_the_thick(fighters, side), side.house, "ship", 2)


@young_daenerys.adds_to(CARD_STRENGTH)
def with_a_dragon(game: Thrones, side: Side) -> int:
    return 2 if count(game, side, DRAGON) else 0


@essos.question("Viserys Targaryen: which card, if any, is discarded for its strength?", "TX.mothercard.9")
def viserys_card(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *filter(game.piles(house).hand.__contains__, playable(game, house))], "card")


@viserys.at(REVEAL)
async def spend_another_card(game: Thrones, side: Side) -> None:
    if card := await viserys_card(game, side.house):
        # Any refill waits for the combat's clean-up, as it does for Aeron Damphair.
        own = game.piles(side.house)
        own.hand.remove(card)
        own.discards.append(card)
        game.announce(CardsDiscarded(side.house, (card,), viserys.card))
        viserys.boost(side, printed_strength(game, card))


@viserys.at(OUTCOME)
def crowned_in_gold(game: Thrones, side: Side) -> None:
    if not game.won(side):
        retire(game, side, viserys.card)


@illyrio.at(AFTER_COMBAT)
def profit_from_the_gap(game: Thrones, side: Side) -> None:
    gain_power(game, side.house, gap(game), illyrio.card)
    if game.power(side.house) >= ILLYRIO_RETIRES_AT:
        retire(game, side, illyrio.card)


@daenerys.at(AFTER_COMBAT)
def they_pay_the_gap(game: Thrones, side: Side) -> None:
    lose_power(game, game.opponent(side).house, gap(game), daenerys.card)


@groleo.adds_to(CARD_STRENGTH)
def ships_alongside(game: Thrones, side: Side) -> int:
    if not side.origin or side.area not in lands_by_ship(game, side.house, side.origin):
        return 0
    waters = game.board.seas_by[side.area] + game.board.ports_by[side.area]
    return (
        sum(len(game.units_of(side.house, area)) for area in waters) if side.origin in game.board.lands else 0
    )


@rakharo.changes(FIGHTERS)
def open_field(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    if side.area not in game.board.castles:
        rakharo.strengthen(in_the_thick(fighters, side), side.house, "knight", 4)


@essos.question("Missandei: which discarded card, if any, does {house} take back?", "TX.mothercard.14")
def missandei_card(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([*strongest_first(game, game.piles(house).discards), None], "card")


@missandei.at(OUTCOME)
async def narrow_defeat(game: Thrones, side: Side) -> None:
    if not game.won(side) and gap(game) <= 2 and (card := await missandei_card(game, side.house)):
        take_back(game, side.house, [card], missandei.card)
