"""The module's state and options, and who has which addition."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta

from moothall.engine import Data, Frozen, Module, Private, Public, Secret
from moothall.engine.forms import Form
from moothall.engine.instructions import Switch
from moothall.games.thrones.common.forces.vacating import vacating
from moothall.games.thrones.play import Thrones

House = Literal["arryn", "baratheon", "greyjoy", "lannister", "martell", "stark", "targaryen", "tyrell"]


class Mark(Frozen, frozen=True):
    area: str
    house: str
    unit: str


class Ride(Data):
    """A Rider that has marched this round, and whether it has made its second move."""

    area: str
    tired: bool = False


class Additions(Data):
    bastions: Public[list[str]] = []
    rides: Public[list[Ride]] = []
    # For the combat in progress: where Riders joined it from, where they support a dragon from, and
    # whether an Archer marched.
    joined: Public[list[str]] = []
    outriders: Public[list[str]] = []
    outranged: Public[bool] = False
    # Everyone knows whether a victim has been noted, and whether the note stands.
    plot: Public[Literal["noted", "paid"] | None] = None
    mark: Private[Secret[Mark] | None] = None


class Options(Data, rename="kebab"):
    houses: Annotated[tuple[House, ...], Meta(title="Houses that get their addition")] = get_args(House)
    longship_cost: Annotated[int, Meta(ge=1, le=4, title="Longship: mustering points")] = 2
    longships: Annotated[int, Meta(ge=0, le=6, title="Longships owned")] = 2
    direwolf_cost: Annotated[int, Meta(ge=1, le=4, title="Direwolf: mustering points")] = 3
    direwolves: Annotated[int, Meta(ge=0, le=6, title="Direwolves owned")] = 2
    archer_cost: Annotated[int, Meta(ge=1, le=4, title="Archer: mustering points")] = 2
    archers: Annotated[int, Meta(ge=0, le=10, title="Archers owned")] = 5
    warmachine_cost: Annotated[int, Meta(ge=1, le=4, title="Warmachine: mustering points")] = 3
    warmachines: Annotated[int, Meta(ge=0, le=6, title="Warmachines owned")] = 2
    rider_cost: Annotated[int, Meta(ge=1, le=4, title="Rider: mustering points")] = 2
    riders: Annotated[int, Meta(ge=0, le=6, title="Riders owned")] = 2
    bastion_strength: Annotated[int, Meta(ge=1, le=5, title="A Bastion's strength")] = 2
    bastions: Annotated[int, Meta(ge=0, le=10, title="Bastions on the board at most")] = 3
    lannister_bonus: Annotated[int, Meta(ge=0, le=3, title="Lannister's extra power for each order")] = 1


module = Module(
    "special-units",
    "Special units",
    "Each house gets something of its own: Longships, Direwolves, Archers, Warmachines, Riders, Bastions, "
    "bribes or assassins.",
    state=Additions,
    options=Options,
    theme="Houses and armies",
    rulebook=Path(__file__).with_name("rulebook.md"),
)


def favoured(game: Thrones, house: str, owner: House) -> bool:
    """Whether the house is the one that has some addition, and can use it."""
    return house == owner and house in game.options(Options).houses and house in game.players


def switch_for(owner: House) -> Callable[[Thrones, str], Form[bool] | None]:
    """The form of a standing instruction that is offered to one house only."""
    return lambda game, seat: Switch() if favoured(game, seat, owner) else None


module.include(vacating)
