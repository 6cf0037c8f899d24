"""Three more order tokens, for ships only."""

from pathlib import Path

from moothall.engine import (
    Data,
    Module,
)
from moothall.games.thrones.pieces import (
    CONSOLIDATE,
    MARCH,
    SUPPORT,
    OrderType,
    add_orders,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import (
    ORDER_TOKENS,
)

module: Module[Data] = Module(
    "sea-orders",
    "Sea orders",
    "Each player gets a March, a Support and an Iron Bank order that only ships can take.",
    theme="From the expansions",
    rulebook=Path(__file__).with_name("rulebook.md"),
)

BANK_ORDER = "sea-iron-bank"
TOKENS = {
    "sea-march": OrderType(
        "Sea March −1", "A March for ships only.", (MARCH,), bonus=-1, raided_by="none", afloat_only=True
    ),
    "sea-support": OrderType("Sea Support", "A Support for ships only.", (SUPPORT,), afloat_only=True),
    BANK_ORDER: OrderType(
        "Iron Bank",
        "Take a loan, if the Iron Bank is in the game.",
        ("iron-bank",),
        afloat_only=True,
        resolved_with=CONSOLIDATE,
    ),
}
add_orders(module, TOKENS)


@module.changes(ORDER_TOKENS)
def one_of_each(game: Thrones, tokens: dict[str, int], house: str) -> dict[str, int] | None:
    return tokens | dict.fromkeys(TOKENS, 1) if house in game.players else None
