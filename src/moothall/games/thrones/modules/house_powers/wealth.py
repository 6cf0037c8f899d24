"""Tyrell's harvest and Lannister's debts."""

from moothall.engine import Event
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.common.money.debts import (
    BEFORE_INTEREST,
    DEBTS,
    FORGIVEN,
    INTEREST_DUE,
    OWES_INTEREST,
)
from moothall.games.thrones.common.money.purses import in_the_bank
from moothall.games.thrones.modules.house_powers.module import (
    HARVEST,
    INTEREST,
    PLANNING,
    Options,
    Power,
    add_powers,
    module,
    offer_powers,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import EARNED, gain_power, lose_power, room_for_power

TYRELL, LANNISTER = "tyrell", "lannister"


def room_for(game: Thrones, house: str, amount: int) -> int:
    """Where there is gold, it stands in for the power that a house cannot hold."""
    return int(min(amount, room_for_power(game, house) + in_the_bank(game)))


@module.on(EARNED)
def count_the_harvest(game: Thrones, house: str, amount: int) -> None:
    if house == TYRELL:
        module.state(game).tyrell_income += amount


def harvest(game: Thrones) -> int:
    return room_for(game, TYRELL, module.state(game).tyrell_income)


def growing_strong(game: Thrones) -> None:
    gain_power(game, TYRELL, module.state(game).tyrell_income, "growing-strong")


@module.event("{house} gives back {debt}, and pays no interest this round.", rule="house-powers.17")
class DebtCleared(Event, frozen=True):
    house: str
    debt: str


def has_lender(game: Thrones) -> bool:
    return bool(game.hooks[INTEREST_DUE])


def debts(game: Thrones) -> list[str]:
    return DEBTS.apply(game, [], LANNISTER)


@module.question("Debt Paid: which loan does {house} give back?", "house-powers.17", "paying its debts")
def repayment(game: Thrones, house: str) -> Form[str]:
    return OneOf(sorted(set(debts(game))), label="Loan")


async def debt_paid(game: Thrones) -> None:
    lose_power(game, LANNISTER, game.options(Options).debt_price, "debt-paid")
    debt = await repayment(game, LANNISTER)
    FORGIVEN.send(game, LANNISTER, debt)
    game.announce(DebtCleared(LANNISTER, debt))


@module.at(BEFORE_INTEREST)
async def interest_window(game: Thrones) -> None:
    await offer_powers(game, LANNISTER, INTEREST)


@module.changes(OWES_INTEREST)
def no_interest(game: Thrones, houses: list[str]) -> list[str] | None:
    return [h for h in houses if h != LANNISTER] if "debt-paid" in module.state(game).in_force else None


def windfall(game: Thrones) -> None:
    gain_power(game, LANNISTER, game.options(Options).windfall, "windfall")


add_powers(
    {
        "growing-strong": Power(
            TYRELL,
            "Growing Strong",
            "After Consolidate Power: gain again all the power that you have earned this round.",
            HARVEST,
            harvest,
            growing_strong,
        ),
        "debt-paid": Power(
            LANNISTER,
            "Debt Paid",
            "Before interest: pay {debt_price} power to be rid of one loan, and of this round's interest.",
            INTEREST,
            lambda game: debts(game) and game.power(LANNISTER) >= game.options(Options).debt_price,
            debt_paid,
            exists=has_lender,
        ),
        "windfall": Power(
            LANNISTER,
            "Debts Called In",
            "Before orders: gain {windfall} power.",
            PLANNING,
            lambda game: room_for(game, LANNISTER, 1),
            windfall,
            exists=lambda game: not has_lender(game),
        ),
    }
)
