"""Offering loans, taking them, and collecting the interest."""

from msgspec import structs

from moothall.engine import CAUSES, NAMES, SCENE, Event, Moment, Secret, face_down
from moothall.engine.forms import Form, OneOf
from moothall.engine.scene import Cards, Place, Row, Scene, Standings
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.debts import (
    DEBTS,
    DISCOUNT,
    FORGIVEN,
    INTEREST_DUE,
    INTEREST_PAID,
    LOAN_BOUGHT,
    LOANS_TAKEN,
    creditors,
    default_on,
)
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.iron_bank.loans import EFFECTS, face
from moothall.games.thrones.modules.iron_bank.module import PRICES, module
from moothall.games.thrones.modules.sea_orders import BANK_ORDER
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.steps.consolidate import USES, USES_OFFERED
from moothall.games.thrones.steps.setup import shuffle_decks
from moothall.games.thrones.steps.westeros import reveal_westeros_cards

BRAAVOS = "braavos"

LOAN_RESOLVED: Moment[Thrones, [str, str]] = Moment(
    "loan-resolved", "A house's new loan card has had its effect."
)


@module.event("The Iron Bank now offers {loans}.", rule="TX.bank.2")
class LoansOffered(Event, frozen=True):
    loans: tuple[str, ...]


@module.event("{house} borrows {loan} from the Iron Bank for {price} power.", "TX.bank.3", "major")
class Borrowed(Event, frozen=True):
    house: str
    loan: str
    price: int


@module.step("Set-up", after=shuffle_decks)
def open_the_bank(game: Thrones) -> None:
    bank = module.state(game)
    bank.deck = face_down(game.dice.shuffled(sorted(EFFECTS), "shuffle", "loans"))
    bank.slots = [None] * len(PRICES)
    slide_loans.run(game)


@module.step(
    "Iron Bank", before=reveal_westeros_cards, gist="The loans grow cheaper, and a new one is dealt."
)
def slide_loans(game: Thrones) -> None:
    bank = module.state(game)
    if unsold := bank.slots.pop():
        bank.deck.append(Secret(unsold))
        game.reveal(bank.deck[-1])
    bank.slots.insert(0, game.reveal(bank.deck.pop(0)) if bank.deck else None)
    game.announce(LoansOffered(tuple(filter(None, bank.slots))))


@module.at(INTEREST_DUE)
async def one_power_a_loan(game: Thrones, house: str) -> None:
    owed = len(module.state(game).loans.get(house, ()))
    paid = lose_power(game, house, owed, "interest")
    INTEREST_PAID.send(game, house, paid)
    await default_on(game, house, owed - paid, "unpaid-interest")


@module.changes(DEBTS)
def loan_cards(game: Thrones, debts: list[str], house: str) -> list[str]:
    return debts + module.state(game).loans.get(house, [])


@module.on(FORGIVEN)
def take_the_card_back(game: Thrones, house: str, debt: str) -> None:
    if debt in (held := module.state(game).loans.get(house, [])):
        held.remove(debt)


def prices(game: Thrones, house: str) -> dict[str, int]:
    discount = DISCOUNT.apply(game, int(game.state.control.get(BRAAVOS) == house), house)
    return {
        loan: max(0, price - discount)
        for loan, price in zip(module.state(game).slots, PRICES, strict=False)
        if loan
    }


@module.changes(USES_OFFERED)
def go_to_the_bank(game: Thrones, offered: dict[str, list[str]], house: str) -> None:
    for area in offered:
        if game.state.orders[area].token == BANK_ORDER and house in game.players:
            offered[area] = ["borrow"]


@module.question("Which loan, if any, does {house} take?", "TX.bank.3", "choosing a loan")
def loan(game: Thrones, house: str) -> Form[str | None]:
    affordable = (card for card, price in prices(game, house).items() if price <= game.power(house))
    return OneOf([None, *affordable], "loan", decline="No loan")


async def borrow(game: Thrones, house: str, area: str) -> None:
    bank = module.state(game)
    if card := await loan(game, house):
        game.announce(Borrowed(house, card, lose_power(game, house, prices(game, house)[card], None)))
        bank.slots[bank.slots.index(card)] = None
        bank.loans.setdefault(house, []).append(card)
        LOAN_BOUGHT.send(game, house)
        LOANS_TAKEN.send(game, house, 1)
        await EFFECTS[card](game, house)
        await settle(game)
        await LOAN_RESOLVED.fire(game, house, card)


@module.on(SCENE)
def bank_counter(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    bank = module.state(game)
    viewer = seats[0] if len(seats) == 1 else ""
    cards = [
        structs.replace(face(game.rules, card), value=str(n)) for card, n in prices(game, viewer).items()
    ]
    place: Place = "now" if scene.phase == "Consolidate Power" else "status"
    if cards:
        scene.panels.append(
            Cards(cards, id="iron-bank", title="Iron Bank: loans and their prices", place=place)
        )
    if debts := [Row(house, [str(len(bank.loans[house]))]) for house in game.players if house in bank.loans]:
        scene.panels.append(Standings(["Interest each round"], debts, id="debts", title="Interest owed"))


module.include(creditors)
module.register(CAUSES, {"interest": "TX.bank.5"})
add_causes(module, {"unpaid-interest": ("unpaid interest", "TX.bank.6")})
module.register(USES, {"borrow": borrow})
module.register(NAMES, {"borrow": "go to the Iron Bank"})
