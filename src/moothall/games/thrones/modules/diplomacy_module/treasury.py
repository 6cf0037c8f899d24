"""Loans, debts, and the boycott of a house that does not pay."""

from typing import Any

from moothall.engine import ASK, Event, Question, sealed
from moothall.engine.forms import Amount, Form, Group, Json, yes_or_no
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.debts import INTEREST_PAID, LENDING, LOANS_TAKEN
from moothall.games.thrones.common.money.purses import (
    gain_gold,
    gold_of,
    in_the_bank,
    pay_gold,
)
from moothall.games.thrones.modules.diplomacy_module.dowries import has_dowry
from moothall.games.thrones.modules.diplomacy_module.module import Options, last_round, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power, room_for_power
from moothall.games.thrones.supply import set_supply

# The field in which each of a house's debts is repaid.
REPAYMENTS = ("repay", "repay_second")

add_causes(
    module,
    {
        "loan-taken": ("a loan", "diplomacy-module.13"),
        "debt-repaid": ("repaying a debt", "diplomacy-module.14"),
        "power-purchase": ("buying power", "diplomacy-module.14"),
        "debt-collected": ("a debt collected", "diplomacy-module.15"),
    },
)


@module.event("The debt of {house} grows to {debt}.", "diplomacy-module.14")
class DebtGrew(Event, frozen=True):
    house: str
    debt: int


@module.event(
    "{house} fails to pay {unpaid} gold, and may never borrow again.", "diplomacy-module.15", "major"
)
class DebtWrittenOff(Event, frozen=True):
    house: str
    unpaid: int


@module.event("{house} suffers a boycott of {size}.", "diplomacy-module.16", "major")
class Boycotted(Event, frozen=True):
    house: str
    size: int


@module.step("Boycott")
async def boycott(game: Thrones, house: str, size: int) -> None:
    boycotts = module.state(game).boycotts
    boycotts[house] = boycotts.get(house, 0) + size
    game.announce(Boycotted(house, size))
    await set_supply(game, house, game.state.houses[house].supply - size)


def debts_of(game: Thrones, house: str) -> list[int]:
    return module.state(game).debts.get(house, [])


def _room_for_debts(game: Thrones, house: str) -> int:
    if last_round(game) or house in module.state(game).defaulters:
        return 0
    return 2 if has_dowry(game, house, "lannister") else 1


def loans_open(game: Thrones, house: str) -> int:
    room, loan = max(0, _room_for_debts(game, house) - len(debts_of(game, house))), game.options(Options).loan
    return int(min(room * loan, in_the_bank(game)) // loan)


def borrow(game: Thrones, house: str) -> None:
    lent = gain_gold(game, house, game.options(Options).loan, "loan-taken")
    module.state(game).debts.setdefault(house, []).append(lent)
    LOANS_TAKEN.send(game, house, 1)


module.changes(LENDING)(lambda game, lending: True)


@module.question(
    "{house} must find {due} gold. Does it take a loan?", "diplomacy-module.13", "weighing a loan"
)
def take_loan(game: Thrones, house: str, due: int) -> Form[bool]:
    return yes_or_no(able=loans_open(game, house) > 0)


async def offer_loans(game: Thrones, house: str, due: int) -> None:
    while gold_of(game, house) < due and loans_open(game, house) and await take_loan(game, house, due):
        borrow(game, house)


def power_within(game: Thrones, house: str, gold: int) -> int:
    numbers, room = game.options(Options), room_for_power(game, house)
    return max(0, min(numbers.power_on_sale, room, gold // numbers.exchange))


@module.question("How does {house} settle its accounts?", "diplomacy-module.14", "settling accounts")
def accounts(game: Thrones, house: str) -> Form[dict[str, Any]]:
    numbers, gold, debts = game.options(Options), gold_of(game, house), debts_of(game, house)
    fields: dict[str, Form[Any]] = {
        name: Amount(0, min(debt, gold), f"Gold to repay, of a debt of {debt}")
        for name, debt in zip(REPAYMENTS, debts, strict=False)
        if gold
    }
    clears_one = _room_for_debts(game, house) and any(debt <= gold for debt in debts)
    if loans_open(game, house) or clears_one:
        fields["borrow"] = yes_or_no(label=f"Take a loan of {numbers.loan} gold")
        gold += numbers.loan
    if most := power_within(game, house, gold):
        fields["power"] = Amount(0, most, f"Power to buy, at {numbers.exchange} gold each")
    return Group(fields)


@module.warns(accounts)
def what_would_be_dropped(game: Thrones, house: str, draft: Json) -> list[str]:
    numbers, debts = game.options(Options), debts_of(game, house)
    left = [debt - draft.get(name, 0) for name, debt in zip(REPAYMENTS, debts, strict=False)]
    lends = draft.get("borrow") and sum(map(bool, left)) < _room_for_debts(game, house)
    gold = gold_of(game, house) - sum(draft.get(name, 0) for name in REPAYMENTS)
    said = ["No loan is given until a debt is repaid in full."] if draft.get("borrow") and not lends else []
    if gold < 0 or gold + numbers.loan * bool(lends) < numbers.exchange * draft.get("power", 0):
        said.append("You have too little gold for all this, so you will get only what you can pay for.")
    if any(debt and debt + numbers.interest >= numbers.debt_limit for debt in left):
        said.append("Your debt will be collected at once, from your gold and then from your power.")
    return said


def _buy_as_set(game: Thrones, question: Question[Any], wanted: int) -> Json:
    house, answer = question.actor, question.form.default()
    if debts_of(game, house):
        return ASK
    power = min(wanted, power_within(game, house, gold_of(game, house)))
    return answer | {"power": power} if power else answer


def _purchases(game: Thrones, seat: str) -> Form[int]:
    most = game.options(Options).power_on_sale
    return Amount(0, most, "Power", usual=most)


module.instruction(
    "buy-power",
    "Buy this much power each round, as my gold allows",
    {accounts: _buy_as_set},
    form=_purchases,
    note="It takes no loan. You are asked while you are in debt.",
    rule="diplomacy-module.14",
    usual=True,
)


def _collect(game: Thrones, house: str, debt: int) -> None:
    exchange = game.options(Options).exchange
    debt -= pay_gold(game, house, debt, "debt-collected")
    debt -= exchange * lose_power(game, house, -(-debt // exchange), "debt-collected")
    if debt > 0:
        game.announce(DebtWrittenOff(house, debt))
        if house not in (defaulters := module.state(game).defaulters):
            defaulters.append(house)
        game.next(boycott(house, game.options(Options).defaulters_boycott))


def _settle(game: Thrones, house: str, chosen: dict[str, Any]) -> int:
    """Gives the number of the house's debts that are not new."""
    owed = zip(REPAYMENTS, debts_of(game, house), strict=False)
    left = [debt - pay_gold(game, house, chosen.get(name, 0), "debt-repaid") for name, debt in owed]
    INTEREST_PAID.send(game, house, sum(a < b for a, b in zip(left, debts_of(game, house), strict=False)))
    module.state(game).debts[house] = list(filter(None, left))
    old = len(debts_of(game, house))
    if chosen.get("borrow") and loans_open(game, house):
        borrow(game, house)
    power = min(chosen.get("power", 0), power_within(game, house, gold_of(game, house)))
    pay_gold(game, house, power * game.options(Options).exchange, "power-purchase")
    gain_power(game, house, power, "power-purchase", earned=False)
    return old


@module.step("Increase Debts", gist="Settle your debts, or they grow.")
async def increase_debts(game: Thrones) -> None:
    numbers, players = game.options(Options), game.players
    chosen = await sealed(game, (accounts(game, h) for h in players if accounts.build(game, h).default()))
    old = {house: _settle(game, house, chosen.get(house, {})) for house in players}
    for house, count in old.items():
        debts = debts_of(game, house)
        grown, debts[:] = [debt + numbers.interest for debt in debts[:count]], debts[count:]
        for debt in reversed(grown):
            game.announce(DebtGrew(house, debt))
            if debt >= numbers.debt_limit:
                _collect(game, house, debt)
            else:
                debts.insert(0, debt)
