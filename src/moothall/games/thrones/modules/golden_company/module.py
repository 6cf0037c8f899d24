"""The Company's units, their prices, and the groups in which they may stand."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, structs

from moothall.engine import CAUSES, INVARIANTS, Data, Module, Public, Refusal, RuleSet
from moothall.engine.corrections import correctable, uncorrectable
from moothall.games.thrones.combat.neutral import Moves
from moothall.games.thrones.common.forces.hired import (
    add_hired_units,
    after_moves,
    badged,
    has_escort,
    kinds_in,
)
from moothall.games.thrones.common.forces.lawless import lawless
from moothall.games.thrones.common.money.auctions import hold_auctions
from moothall.games.thrones.common.money.purses import COIN
from moothall.games.thrones.map.drawing import add_art
from moothall.games.thrones.pieces import BASE_UNITS, UnitType
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.steps.marching import MARCH_OBSTACLE
from moothall.games.thrones.units import OWNED

SOLDIER, KNIGHT, ENGINE = "company-soldier", "company-knight", "company-engine"
# The house's own piece that each stands in for.
MATCHES = {SOLDIER: "footman", KNIGHT: "knight", ENGINE: "siege-engine"}
GROUPS = [
    Counter(group) for group in ([SOLDIER] * 3, [KNIGHT] * 2, [ENGINE, SOLDIER], [KNIGHT, SOLDIER, SOLDIER])
]
# More than the map has room for.
ENDLESS_STOCK = 999


class Company(Data):
    # The abandoned groups that stand as neutral forces, and the garrisons that they have displaced.
    groups: Public[dict[str, list[str]]] = {}
    displaced: Public[dict[str, Garrison]] = {}
    # The groups that the marching house means to pay, each with the force that it is otherwise.
    parleys: Public[dict[str, int]] = {}
    # The players whose ships serve the house that is mustering.
    shippers: Public[list[str]] = []


class Options(Data, rename="kebab"):
    neutral_multiplier: Annotated[
        int, Meta(ge=2, le=3, title="What multiplies a neutral group's price and strength")
    ] = 2
    soldier_gold: Annotated[int, Meta(ge=0, le=10, title="Gold for a soldier")] = 1
    knight_gold: Annotated[int, Meta(ge=0, le=10, title="Gold for a knight")] = 2
    engine_gold: Annotated[int, Meta(ge=0, le=10, title="Gold for an engine")] = 3
    claim_multiplier: Annotated[int, Meta(ge=1, le=5, title="What multiplies a sole claimant's price")] = 2
    bane_reward: Annotated[int, Meta(ge=0, le=10, title="Gold for beating Bane of the Golden")] = 4


module = Module(
    "golden-company",
    "The Golden Company",
    "A house that has run out of its own pieces may ship in troops that need no supply and never retreat.",
    state=Company,
    options=Options,
    requires=["gold"],
    theme="Gold and hired swords",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.register(CAUSES, {"company-auctioned": "golden-company.17"})
module.include(lawless)
hold_auctions(module, "abandoned Company units", "golden-company.17")
correctable(module, "groups", "Abandoned Company units", keys="land", values="unit")
uncorrectable(module, "displaced", "parleys", "shippers")


def of_the_company(kinds: Iterable[str]) -> list[str]:
    return [kind for kind in kinds if kind in MATCHES]


def price(rules: RuleSet, kinds: Iterable[str]) -> int:
    options = rules.options[Options]
    prices = {SOLDIER: options.soldier_gold, KNIGHT: options.knight_gold, ENGINE: options.engine_gold}
    return sum(prices.get(kind, 0) for kind in kinds)


def may_stand_together(kinds: Iterable[str]) -> bool:
    group = Counter(of_the_company(kinds))
    return any(group <= allowed for allowed in GROUPS)


def misfit(game: Thrones, house: str, area: str, army: list[str]) -> Refusal | None:
    """Why the Company units in this army cannot stand there."""
    if not (group := of_the_company(army)):
        return None
    if not has_escort(game, army):
        reason = "The Company in {area} would have no unit of {house}'s own with it."
        return Refusal(reason, "golden-company.8", area=area, house=house)
    if not may_stand_together(group):
        return Refusal("{group} cannot share {area}.", "golden-company.12", group=group, area=area)
    return None


@module.changes(MARCH_OBSTACLE)
def keep_them_in_order(
    game: Thrones, refusal: Refusal | None, house: str, origin: str, moves: Moves
) -> Refusal | None:
    state = module.state(game)
    if not moves or not (state.parleys or of_the_company(kinds_in(game, house, origin))):
        return None
    for area, army in after_moves(game, house, origin, moves).items():
        joining = state.groups[area] if area in state.parleys else []
        if fault := misfit(game, house, area, army + joining):
            return fault
    return None


@module.changes(OWNED)
def no_end_of_them(game: Thrones, owned: dict[str, int], house: str) -> None:
    owned |= dict.fromkeys(MATCHES, ENDLESS_STOCK)


@module.on(INVARIANTS)
def no_group_is_too_large(game: Thrones, faults: list[str]) -> None:
    for area, units in game.state.units.items():
        for house in {unit.house for unit in units if unit.kind in MATCHES}:
            if not may_stand_together(unit.kind for unit in game.units_of(house, area)):
                faults.append(f"{area} holds too many of the Company.")


def _unit(kind: str) -> UnitType:
    name = "Company " + kind.partition("-")[2]
    traits = {"stock": 0, "retreats": False, "needs_supply": False, "aloof": True, "fixed": True}
    return structs.replace(BASE_UNITS[MATCHES[kind]], name=name, plural=name + "s", **traits)


add_hired_units(module, {kind: _unit(kind) for kind in MATCHES})
add_art(module, {kind: badged(own, COIN) for kind, own in MATCHES.items()})
