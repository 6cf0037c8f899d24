"""The kinds of unit and order, and the tracks with their tokens."""

from typing import Literal

from msgspec import Struct

from moothall.engine import NAMES, PLURALS, Registry, Rule
from moothall.games.thrones.base import base

IRON_THRONE, FIEFDOMS, KINGS_COURT = "iron-throne", "fiefdoms", "kings-court"
THRONE, BLADE, RAVEN = "iron-throne", "valyrian-steel-blade", "messenger-raven"
MARCH, DEFENSE, SUPPORT, RAID, CONSOLIDATE = "march", "defense", "support", "raid", "consolidate-power"


class UnitType(Struct, frozen=True):
    """One that does not `hold` its area takes no order there and keeps nobody out.

    A land unit that `docks` may also be mustered into a port, where it takes a berth.
    Card text takes a unit for the kind that it is `like`, passes by one that is `aloof`, and cannot turn one
    that is `fixed` into another kind. One that `grows` takes its strength from a track.
    """

    name: str
    plural: str
    strength: int
    stock: int
    afloat: bool = False
    against_castles: int | None = None
    retreats: bool = True
    holds: bool = True
    needs_supply: bool = True
    docks: bool = False
    like: str = ""
    aloof: bool = False
    fixed: bool = False
    grows: bool = False


class OrderType(Struct, frozen=True):
    """One that is `resolved_with` another kind takes a turn in that kind's rotation.

    `raided_by` says which Raids remove it: any, only a special one, or none.
    """

    name: str
    text: str
    kinds: tuple[str, ...]
    count: int = 1
    bonus: int = 0
    special: bool = False
    raided_by: Literal["any", "special", "none"] = "any"
    afloat_only: bool = False
    resolved_with: str = ""
    ashore_only: bool = False


UNITS: Registry[UnitType] = Registry("units", "The kinds of unit.")
ORDERS: Registry[OrderType] = Registry("orders", "The order tokens.")
DOMINANCE: Registry[str] = Registry("dominance", "The track that each dominance token goes with.")


def add_units(rule: Rule, units: dict[str, UnitType]) -> None:
    rule.register(UNITS, units)
    rule.register(NAMES, {kind: unit.name for kind, unit in units.items()})
    rule.register(PLURALS, {kind: unit.plural for kind, unit in units.items()})


def add_orders(rule: Rule, orders: dict[str, OrderType]) -> None:
    rule.register(ORDERS, orders)
    rule.register(NAMES, {token: order.name for token, order in orders.items()})


BASE_UNITS = {
    "footman": UnitType("footman", "footmen", strength=1, stock=10),
    "knight": UnitType("knight", "knights", strength=2, stock=5),
    "siege-engine": UnitType(
        "siege engine", "siege engines", strength=0, stock=2, against_castles=4, retreats=False
    ),
    "ship": UnitType("ship", "ships", strength=1, stock=6, afloat=True),
}

_MOVES = "Move units, and make at most one attack."
_HOLDS = "Adds to every defence of this area."
_BACKS = "Lend this area's strength to combats next to it."
BASE_ORDERS = {
    "march-minus-one": OrderType("March −1", _MOVES, (MARCH,), bonus=-1, raided_by="none"),
    "march": OrderType("March +0", _MOVES, (MARCH,), raided_by="none"),
    "march-plus-one": OrderType("March +1 ★", _MOVES, (MARCH,), bonus=1, special=True, raided_by="none"),
    "defense-plus-one": OrderType("Defense +1", _HOLDS, (DEFENSE,), count=2, bonus=1, raided_by="special"),
    "defense-plus-two": OrderType(
        "Defense +2 ★", _HOLDS, (DEFENSE,), bonus=2, special=True, raided_by="special"
    ),
    "support": OrderType("Support", _BACKS, (SUPPORT,), count=2),
    "support-plus-one": OrderType("Support +1 ★", _BACKS, (SUPPORT,), bonus=1, special=True),
    "raid": OrderType("Raid", "Remove an adjacent Support, Raid or Consolidate Power.", (RAID,), count=2),
    "special-raid": OrderType("Raid ★", "As Raid, and can remove Defense too.", (RAID,), special=True),
    "consolidate-power": OrderType(
        "Consolidate Power",
        "Gain 1 power, and 1 for each crown here. Nothing at sea.",
        (CONSOLIDATE,),
        count=2,
    ),
    "special-consolidate-power": OrderType(
        "Consolidate Power ★", "Gain power, or muster in a castle here.", (CONSOLIDATE,), special=True
    ),
}

add_units(base, BASE_UNITS)
add_orders(base, BASE_ORDERS)
base.register(DOMINANCE, {THRONE: IRON_THRONE, BLADE: FIEFDOMS, RAVEN: KINGS_COURT})
base.register(
    NAMES,
    {
        IRON_THRONE: "Iron Throne",
        FIEFDOMS: "Fiefdoms",
        KINGS_COURT: "King's Court",
        BLADE: "Valyrian Steel Blade",
        RAVEN: "Messenger Raven",
        DEFENSE: "Defense",
    },
)
