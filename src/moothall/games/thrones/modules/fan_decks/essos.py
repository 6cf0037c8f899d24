"""The abilities of the Slaver's Bay, Volantis and Braavos cards."""

from moothall.engine import Refusal
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.cards.martell import attackers_go_back
from moothall.games.thrones.combat.fight import COMBAT_ENDED, KEEPS_OUT
from moothall.games.thrones.combat.playing import AFTER_COMBAT
from moothall.games.thrones.combat.strength import CARD_STRENGTH, FIGHTERS, FORTIFICATIONS, SWORDS, Fighter
from moothall.games.thrones.combat.support import backers
from moothall.games.thrones.common.budgets import WithinBudget
from moothall.games.thrones.common.cards.thin_hands import own_cards
from moothall.games.thrones.common.money.debts import INTEREST_PAID, LENDING, LOANS_TAKEN
from moothall.games.thrones.control import leave_power_token, update_control
from moothall.games.thrones.data import DATA, rows
from moothall.games.thrones.hands import (
    HOUSE_CARDS,
    CardsReturned,
    printed_strength,
    remove_from_game,
    strongest_first,
    take_back,
)
from moothall.games.thrones.modules.fan_decks.module import (
    Options,
    ability,
    can_spare_a_card,
    discarded,
    fan,
    module,
)
from moothall.games.thrones.modules.fan_decks.south import change_places
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import EARNINGS, gain_power, lose_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.westeros import WESTEROS_CARDS
from moothall.games.thrones.transport import defended

harpy = ability("the-harpy")
khrazz = ability("khrazz")
hizdahr = ability("hizdahr-zo-loraq")
malaquo = ability("malaquo-maegyr")
nyxos = ability("nyxos-vhassar")
baelyx = ability("baelyx")
doniphos = ability("doniphos-paenymion")
faeya = ability("faeya-uros")
ferrego = ability("ferrego-antaryon")
arya = ability("arya-stark")
jaqen = ability("jaqen-hghar")
ternesio = ability("ternesio-terys")

TYCHO = fan("tycho-nestoris")
BRIDGEHEADS = {row[end] for row in rows(DATA / "borders.csv") if row["kind"] == "bridge" for end in "ab"}
FERREGO_MOST = 4
JAQEN_MARGIN = 2
# Besides an area, where power is consolidated, and a Westeros card's own id.
FROM_ORDERS_AND_CARDS = ("pillage", "plunder", "sea-trade", "crowns")


@harpy.adds_to(CARD_STRENGTH)
def at_a_castle(game: Thrones, side: Side) -> bool:
    return side.area in game.board.castles


@harpy.adds_to(FORTIFICATIONS)
def two_walls_at_a_castle(game: Thrones, side: Side) -> int:
    return 2 * at_a_castle(game, side)


@khrazz.adds_to(CARD_STRENGTH)
def by_home_waters(game: Thrones, side: Side) -> int:
    seas = game.board.seas_by
    waters = {sea for home in game.homes_of(side.house) for sea in seas[home]}
    return 0 if waters.isdisjoint(seas[side.area]) else 1 + discarded(game, side, "hizdahr-zo-loraq")


@hizdahr.at(AFTER_COMBAT)
def they_pay_the_difference(game: Thrones, side: Side) -> None:
    one, other = (sum(printed_strength(game, card) for card in each.cards) for each in game.combat.sides)
    lose_power(game, game.opponent(side).house, abs(one - other), hizdahr.card)


@malaquo.adds_to(SWORDS, FORTIFICATIONS)
def armed_for_either_end(game: Thrones, side: Side) -> int:
    """Only a winner's swords count, and only a loser's fortifications."""
    return 2


@module.question("Nyxos Vhassar: where, if anywhere, does {house} place a power token?", "fan-decks.28")
def nyxos_area(game: Thrones, house: str, beside: str) -> Form[str | None]:
    def free(area: str) -> bool:
        return not (game.controller(area) or defended(game, area, house) or area in game.state.blocked)

    return OneOf([None, *filter(free, game.board.lands_by[beside] if game.power(house) else ())], "area")


@nyxos.at(AFTER_COMBAT)
async def found_a_colony(game: Thrones, side: Side) -> None:
    if game.won(side) and (area := await nyxos_area(game, side.house, side.area)):
        leave_power_token(game, side.house, area)
        await update_control(game)


@baelyx.adds_to(CARD_STRENGTH, FORTIFICATIONS)
def at_a_bridge(game: Thrones, side: Side) -> bool:
    return side.area in BRIDGEHEADS


doniphos.at(AFTER_COMBAT)(change_places)
faeya.changes(KEEPS_OUT)(attackers_go_back)


@module.question(
    "Ferrego Antaryon: which discards, up to 4 in strength, does {house} take back?", "fan-decks.69"
)
def ferrego_cards(game: Thrones, house: str) -> Form[list[str]]:
    cards = strongest_first(game, game.piles(house).discards)
    strengths = {card: printed_strength(game, card) for card in cards}
    refusal = Refusal("Their strengths may add up to {most} at most.", "fan-decks.69", most=FERREGO_MOST)
    return WithinBudget(strengths, FERREGO_MOST, "card", "Take back", refusal)


@ferrego.at(AFTER_COMBAT)
async def recall_the_discards(game: Thrones, side: Side) -> None:
    if game.won(side):
        take_back(game, side.house, await ferrego_cards(game, side.house), ferrego.card)


def if_it_can_pay(game: Thrones, house: str, price: int) -> Form[bool]:
    return yes_or_no(label=f"Pay {price} power", able=game.power(house) >= price)


@module.question("Arya Stark: does {house} pay to remove {card} from the game?", "fan-decks.71")
def arya_kill(game: Thrones, house: str, card: str, victim: str) -> Form[bool]:
    return if_it_can_pay(game, house, game.power(victim))


# Once a hostage has been led away.
@module.at(COMBAT_ENDED, priority=5)
async def a_name_on_her_list(game: Thrones) -> None:
    for side in (side for side in game.combat.sides if arya.card in side.abilities):
        opponent = game.opponent(side)
        victim, piles = opponent.house, game.state.houses[opponent.house]
        for card in own_cards(game, opponent):
            exposed = card in piles.hand + piles.discards and can_spare_a_card(game, card)
            if exposed and await arya_kill(game, side.house, card, victim):
                lose_power(game, side.house, game.power(victim), arya.card)
                remove_from_game(game, victim, card, arya.card)
                module.state(game).slain.append(card)


@module.question("Jaqen H'ghar: does {house} pay to keep {card} out of the game?", "fan-decks.74")
def jaqen_buyoff(game: Thrones, house: str, card: str, price: int) -> Form[bool]:
    return if_it_can_pay(game, house, price)


@module.question("Jaqen H'ghar: does {house} pay to take {card} back into hand?", "fan-decks.73")
def jaqen_return(game: Thrones, house: str, card: str, price: int) -> Form[bool]:
    return if_it_can_pay(game, house, price)


@jaqen.at(AFTER_COMBAT)
async def a_life_is_owed(game: Thrones, side: Side) -> None:
    own, other = (each.strength.value if each.strength else 0 for each in (side, game.opponent(side)))
    slain, margin = module.state(game).slain, other - own
    if margin < JAQEN_MARGIN or not slain:
        return
    card = slain[-1]
    owner, price = game.rules[HOUSE_CARDS][card].house, printed_strength(game, card)
    if owner not in game.players:
        return
    if game.options(Options).jaqen_buyoff and await jaqen_buyoff(game, side.house, card, margin):
        lose_power(game, side.house, margin, jaqen.card)
    elif await jaqen_return(game, owner, card, price):
        lose_power(game, owner, price, jaqen.card)
        game.state.removed_cards.remove(slain.pop())
        game.state.houses[owner].hand.append(card)
        game.announce(CardsReturned(owner, (card,), jaqen.card))


@ternesio.changes(FIGHTERS, "opposing", "limit")
def their_escorts_count_nothing(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    if side.area not in game.board.lands and backers(game, side):
        for fighter in fighters:
            if fighter.area != side.area and game.unit_types[fighter.unit.kind].afloat:
                fighter.counts(0, ternesio.card)


def banker(game: Thrones) -> str | None:
    """The house for which Tycho is at work, in a game that has a lender."""
    houses = game.state.houses.items() if LENDING.apply(game, False) else ()
    return next((house for house, own in houses if TYCHO in own.discards), None)


@module.on(LOANS_TAKEN)
def a_fee_for_each_loan(game: Thrones, borrower: str, loans: int) -> None:
    if house := banker(game):
        gain_power(game, house, 2 * loans, TYCHO)


@module.on(INTEREST_PAID)
def a_share_of_the_interest(game: Thrones, borrower: str, loans: int) -> None:
    if house := banker(game):
        gain_power(game, house, loans, TYCHO)


@module.changes(EARNINGS, "limit")
def no_other_income(game: Thrones, amount: int, house: str, cause: str) -> int | None:
    barred = (
        cause in game.board.areas or cause in game.rules[WESTEROS_CARDS] or cause in FROM_ORDERS_AND_CARDS
    )
    return 0 if barred and house == banker(game) else None
