"""Breaking a pact, and what it costs."""

from collections.abc import Sequence
from typing import NamedTuple

from moothall.engine import Event, Filter, Signal
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.treaties.hostility import BETRAYED, INVIOLATE, OFFENDED, PRICES, Hostility
from moothall.games.thrones.modules.pacts.module import (
    PACT_ENDED,
    Betrayal,
    Options,
    Pact,
    kind_of,
    module,
    pacts_of,
)
from moothall.games.thrones.pieces import CONSOLIDATE, MARCH, RAID
from moothall.games.thrones.play import LEFT_ALONE, Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.supply import set_supply


class Price(NamedTuple):
    """`supply` is what a breaker who lacks the `power` loses besides."""

    power: int
    supply: int


PENALTY: Filter[Thrones, Price, [str, Pact]] = Filter(
    "pact-penalty", "What it costs a house to break a pact."
)
EXCUSED: Filter[Thrones, bool, [str, str]] = Filter(
    "excused", "Whether a house's orders of some kind leave its pacts unbroken."
)

BREAKING: Signal[Thrones, [str, Pact]] = Signal(
    "breaking", "A house is breaking a pact. The penalty is settled, and nothing is recorded yet."
)

add_causes(module, {"pact-broken": ("a broken pact", "pacts.18")})


@module.event("{house} breaks its {what:raw} with {victim}, and they are at war.", "pacts.17", "major")
class PactBroken(Event, frozen=True):
    house: str
    victim: str
    what: str


def penalty(game: Thrones, house: str, pact: Pact) -> Price:
    numbers = game.options(Options)
    usual = Price(numbers.penalty, numbers.supply_penalty)
    if pact.committed:
        usual = Price(numbers.committed_penalty, numbers.committed_supply_penalty)
    return PENALTY.apply(game, usual, house, pact)


def break_pact(game: Thrones, pact: Pact, breakers: Sequence[str]) -> None:
    state = module.state(game)
    prices = {house: penalty(game, house, pact) for house in breakers}
    for house in breakers:
        BREAKING.send(game, house, pact)
    state.pacts.remove(pact)
    state.wars.append(pact.partners)
    for house, price in prices.items():
        state.betrayals.append(Betrayal(house, pact.partner_of(house), game.state.round))
        BETRAYED.send(game, house, pact.partner_of(house))
        game.announce(PactBroken(house, pact.partner_of(house), kind_of(pact.committed)))
        if lose_power(game, house, price.power, "pact-broken") < price.power:
            game.next(lose_supply(house, price.supply))
    PACT_ENDED.send(game, pact)


@module.step("A broken pact")
async def lose_supply(game: Thrones, house: str, steps: int) -> None:
    await set_supply(game, house, game.state.houses[house].supply - steps)


def broken_by(game: Thrones, house: str, acts: Sequence[Hostility]) -> list[Pact]:
    victims = [act.victim for act in acts if not EXCUSED.apply(game, False, house, act.kind)]
    return [pact for partner, pact in pacts_of(game, house).items() if partner in victims] if victims else []


@module.on(OFFENDED)
def backstab(game: Thrones, house: str, acts: list[Hostility]) -> None:
    for pact in broken_by(game, house, acts):
        break_pact(game, pact, [house])


@module.changes(LEFT_ALONE)
def no_backstab_by_default(game: Thrones, spared: list[str], house: str, kind: str) -> list[str] | None:
    return None if EXCUSED.apply(game, False, house, kind) else [*spared, *pacts_of(game, house)]


@module.changes(INVIOLATE)
def forced_partners(game: Thrones, safe: list[str], house: str, kind: str) -> list[str] | None:
    bound = [partner for partner, pact in pacts_of(game, house).items() if pact.forced]
    return safe + bound if bound and not EXCUSED.apply(game, False, house, kind) else None


def costs(game: Thrones, house: str, pacts: Sequence[Pact]) -> list[str]:
    """What breaking each in turn would take, in words."""
    purse, said = game.power(house), []
    for pact in pacts:
        price = penalty(game, house, pact)
        cost = f"{price.power} power" if price.power else "nothing"
        if purse < price.power:
            cost = f"{purse} power and {price.supply} supply, as you cannot pay {price.power}"
        purse = max(0, purse - price.power)
        said.append(cost)
    return said


def warnings(game: Thrones, house: str, pacts: Sequence[Pact]) -> list[str]:
    name = game.rules.words.name
    return [
        f"This breaks your {kind_of(pact.committed)} with {name(pact.partner_of(house))} and starts a war. "
        f"It costs you {cost}."
        for pact, cost in zip(pacts, costs(game, house, pacts), strict=True)
    ]


@module.changes(PRICES)
def price_of_a_backstab(game: Thrones, said: list[str], house: str, acts: list[Hostility]) -> list[str]:
    return said + warnings(game, house, broken_by(game, house, acts))


def has_a_turn_left(game: Thrones, house: str, *kinds: str) -> bool:
    """Whether the house has such an order face up and yet to resolve, and no combat is being fought."""
    return not game.state.combat and any(game.orders_of(house, kind) for kind in kinds)


def renouncing(game: Thrones, house: str) -> Form[str | None] | None:
    pacts = {partner: pact for partner, pact in pacts_of(game, house).items() if not pact.forced}
    if not pacts or not has_a_turn_left(game, house, RAID, MARCH, CONSOLIDATE):
        return None
    name = game.rules.words.name
    prices = "; ".join(
        f"{name(other)} costs {costs(game, house, [pact])[0]}" for other, pact in pacts.items()
    )
    return OneOf([None, *pacts], "house", f"Go to war with ({prices})", "Nobody")


@module.act("Break a pact", renouncing, "pacts.16", rare=True)
def renounce(game: Thrones, house: str, partner: str | None) -> None:
    if partner:
        break_pact(game, pacts_of(game, house)[partner], [house])
