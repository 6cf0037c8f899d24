"""Who is held where, and what has been offered or bid for them."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import CAUSES, Data, Frozen, Module, Public
from moothall.games.thrones.common.cards.captives import EXECUTION, HOMECOMING, KEEPERS, RECALLED, captivity
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.play import Thrones

PHASE = "Hostages"


class Ransom(Frozen, frozen=True):
    """What `house` offers for `card`."""

    house: str
    card: str
    power: int
    hostages: tuple[str, ...] = ()


class Stake(Frozen, frozen=True):
    power: int = 0
    gold: int = 0

    @property
    def total(self) -> int:
        return self.power + self.gold


class Trial(Data):
    """A declared execution, with the bids against it and the pledges for it."""

    card: str
    bids: dict[str, Stake] = {}
    pledges: dict[str, Stake] = {}


class Hostages(Data):
    prisons: Public[dict[str, str]] = {}
    # The card taken in this combat, which goes to prison when the combat is over.
    taken: Public[str | None] = None
    ransoms: Public[list[Ransom]] = []
    trial: Public[Trial | None] = None
    # The hostages whose execution has been declared this round.
    tried: Public[list[str]] = []


class Options(Data, rename="kebab"):
    move_price: Annotated[int, Meta(ge=0, le=20, title="Power to move a hostage")] = 1
    executions: Annotated[bool, Meta(title="Hostages may be executed")] = True


module = Module(
    "hostages",
    "Hostages",
    "The winner of a combat may spare a unit and imprison the loser's house card, to ransom or to execute.",
    state=Hostages,
    options=Options,
    conflicts={"diplomacy-module": "it has other rules for taking, ransoming and executing the same cards"},
    theme="Diplomacy",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.register(CAUSES, {HOMECOMING: "hostages.9"})
add_causes(module, {EXECUTION: ("staked on the execution", "hostages.21")})
module.include(captivity)


def keepers(game: Thrones) -> dict[str, str]:
    control = game.state.control
    return {card: control[prison] for card, prison in module.state(game).prisons.items() if prison in control}


def kept_by(game: Thrones, house: str) -> list[str]:
    return [card for card, keeper in keepers(game).items() if keeper == house]


@module.changes(KEEPERS)
def whoever_holds_the_prison(game: Thrones, others: dict[str, str]) -> dict[str, str]:
    return others | keepers(game)


@module.on(RECALLED)
def its_cell_is_empty(game: Thrones, card: str) -> None:
    module.state(game).prisons.pop(card, None)
