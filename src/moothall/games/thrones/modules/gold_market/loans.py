"""The Marketplace, and the interest on what is borrowed there."""

from typing import Any

from moothall.engine import NAMES, SCENE, Event, by_default
from moothall.engine.forms import Amount, Depends, Form, Group, OneOf
from moothall.engine.scene import Row, Scene, Standings
from moothall.games.thrones.common.money.debts import (
    DEBTS,
    FORGIVEN,
    INTEREST_DUE,
    INTEREST_PAID,
    LOANS_TAKEN,
    creditors,
    default_on,
)
from moothall.games.thrones.common.money.purses import gain_gold, gold_of, pay_gold
from moothall.games.thrones.modules.gold.deals import deal_window
from moothall.games.thrones.modules.gold_market.module import Options, module, trading
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.steps.westeros import resolve_westeros_cards

LOAN, BORROW, REPAY = "market-loan", "take-loans", "repay-loans"


@module.event("{house} borrows {gold} gold, and its loans now number {loans}.", rule="gold-market.3")
class LoansTaken(Event, frozen=True):
    house: str
    gold: int
    loans: int


@module.event("{house} repays {gold} gold, and its loans now number {loans}.", rule="gold-market.6")
class LoansRepaid(Event, frozen=True):
    house: str
    gold: int
    loans: int


def owed(game: Thrones, house: str) -> int:
    return module.state(game).loans.get(house, 0)


def credit(game: Thrones, house: str) -> int:
    lands = [game.board.areas[area] for area in game.lands_of(house)]
    by_crowns = game.options(Options).collateral == "crowns"
    return sum(area.crowns if by_crowns else area.castle > 0 for area in lands)


@module.question("Does {house} borrow or repay?", "gold-market.1", "borrowing or repaying")
def banking(game: Thrones, house: str) -> Form[dict[str, Any]]:
    """Repaying and then borrowing again would come to the same as doing only one of them."""
    size, loans = game.options(Options).loan, owed(game, house)
    most = {BORROW: credit(game, house) - loans, REPAY: min(loans, gold_of(game, house) // size)}
    label = f"Loans of {size} gold, each costing 1 gold or power a round"
    cases = {action: Amount(1, count, label) for action, count in most.items() if count > 0}
    return Group({"action": OneOf([None, *cases], decline="Neither"), "loans": Depends("action", cases)})


@module.step("Marketplace")
async def market_turn(game: Thrones, house: str) -> None:
    if house not in game.players:
        return
    chosen, loans = await banking(game, house), module.state(game).loans
    gold = chosen.get("loans", 0) * game.options(Options).loan
    if chosen["action"] == BORROW:
        loans[house] = owed(game, house) + chosen["loans"]
        game.announce(LoansTaken(house, gain_gold(game, house, gold, None), loans[house]))
        LOANS_TAKEN.send(game, house, chosen["loans"])
    elif chosen["action"] == REPAY:
        loans[house] -= chosen["loans"]
        game.announce(LoansRepaid(house, pay_gold(game, house, gold, None), loans[house]))
    await deal_window(game, house)


@trading.step(
    "Marketplace",
    after=resolve_westeros_cards,
    priority=-10,
    gist="In turn order, repay or borrow, and make one offer.",
)
def marketplace(game: Thrones) -> None:
    game.next(*map(market_turn, game.players))


@module.question(
    "{house} pays {due} in interest. How much of that is gold, and not power?",
    "gold-market.4",
    "paying interest",
)
def interest(game: Thrones, house: str, due: int) -> Form[int]:
    most = min(due, gold_of(game, house))
    return Amount(min(most, max(0, due - game.power(house))), most, "Gold", usual=most)


# After the lenders that take only power.
@module.at(INTEREST_DUE, priority=1)
async def collect(game: Thrones, house: str) -> None:
    if due := owed(game, house):
        paid = pay_gold(game, house, await interest(game, house, due), "market-interest")
        paid += lose_power(game, house, due - paid, "market-interest")
        INTEREST_PAID.send(game, house, paid)
        await default_on(game, house, due - paid, "unpaid-market-interest")


@module.changes(DEBTS)
def market_loans(game: Thrones, debts: list[str], house: str) -> list[str]:
    return debts + [LOAN] * owed(game, house)


@module.on(FORGIVEN)
def strike_one_out(game: Thrones, house: str, debt: str) -> None:
    if debt == LOAN:
        module.state(game).loans[house] -= 1


@trading.on(SCENE)
def books(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    barrels = module.state(game).barrels
    rows = [
        Row(house, [f"{owed(game, house)} of {credit(game, house)}", str(barrels.get(house, 0))])
        for house in game.players
        if owed(game, house) or barrels.get(house) or scene.phase == market_turn.title
    ]
    if rows:
        scene.panels.append(
            Standings(["Loans", "Barrels bought"], rows, id="market", title="The Marketplace")
        )


trading.include(creditors)
module.register(NAMES, {LOAN: "a Marketplace loan", BORROW: "borrow", REPAY: "repay"})
trading.instruction("no-banking", "Don't ask me about loans", {banking: by_default}, rule="gold-market.1")
trading.instruction(
    "gold-first", "Pay my interest in gold first", {interest: by_default}, rule="gold-market.4", usual=True
)
