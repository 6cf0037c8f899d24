"""The market's books and its prices."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import Data, Module, Public
from moothall.engine.corrections import correctable, uncorrectable
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import COINS, ENDLESS, gold_in_play
from moothall.games.thrones.common.treaties.hostility import hostility
from moothall.games.thrones.common.treaties.relations import relations
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Garrison

Price = Annotated[int, Meta(ge=1, le=20)]


class Market(Data):
    loans: Public[dict[str, int]] = {}
    barrels: Public[dict[str, int]] = {}
    # Both by home area: its garrison as it was at set-up, and how it has been fortified.
    garrisons: Public[dict[str, Garrison]] = {}
    fortified: Public[dict[str, Literal["permanent", "revolt"]]] = {}
    # The shared homes that hold their owner's Consolidate Power token this round.
    consolidating: Public[list[str]] = []


class Options(Data, rename="kebab"):
    collateral: Annotated[Literal["castles", "crowns"], Meta(title="One loan for each of your")] = "castles"
    loan: Annotated[Price, Meta(title="Gold in a loan")] = 4
    theft: Annotated[Price, Meta(title="Gold stolen by a special Raid")] = 1
    most_for_a_favour: Annotated[Price, Meta(title="Most gold for a favour")] = 3
    brigand: Annotated[Price, Meta(title="Gold for a footman")] = 2
    smuggler: Annotated[Price, Meta(title="Gold for a ship")] = 2
    sellsword: Annotated[Price, Meta(title="Gold for a knight")] = 4
    power_sells_for: Annotated[Price, Meta(title="Gold gained for 1 power")] = 2
    power_costs: Annotated[Price, Meta(title="Gold paid for 1 power")] = 3
    reactivate: Annotated[Price, Meta(title="Gold to reactivate a garrison")] = 3
    fortify: Annotated[Price, Meta(title="Gold to fortify a garrison")] = 7
    barrel: Annotated[Price, Meta(title="Gold for a barrel")] = 6


module = Module(
    "gold-market",
    "The gold market",
    "Gold can be borrowed, stolen, and spent on troops, power, garrisons, supply and binding favours.",
    state=Market,
    options=Options,
    requires=["gold"],
    theme="Gold and hired swords",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
add_causes(
    module,
    {
        "market-interest": ("interest", "gold-market.4"),
        "unpaid-market-interest": ("unpaid interest", "gold-market.5"),
    },
)
module.include(hostility, relations)
trading = module.rule("trading", when=gold_in_play)
correctable(module, "loans", keys="house")
correctable(module, "barrels", "Barrels bought", keys="house")
correctable(module, "fortified", "Fortified homes", keys="land")
uncorrectable(module, "garrisons", "consolidating")


@module.changes(COINS)
def the_bank_never_runs_out(game: Thrones, _: float) -> float:
    return ENDLESS
