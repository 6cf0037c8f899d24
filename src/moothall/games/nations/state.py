"""The position. A Nation is known everywhere by its name, which no other shares."""

from msgspec import field

from moothall.engine import Data, Public
from moothall.games.nations.land import Layout


class Nation(Data):
    """A player's `banner` is their seat. `crusade` is the target of the Crusade that it leads."""

    banner: str
    colour: str
    government: str
    size: str
    deity: str
    traits: list[str]
    technologies: list[str]
    capital: str
    history: str = ""
    npc: bool = False
    eliminated: bool = False
    project: str | None = None
    progress: dict[str, int] = {}
    bank: int = 0
    crusade: str | None = None


class Province(Data, omit_defaults=True):
    owner: str | None = None
    armies: int = 0
    improvements: list[str] = []
    populous: bool = False
    infected: bool = False


class Build(Data):
    """`what` is an Improvement, or "dismantle-" and one. Building the Camp again moves it."""

    what: str
    province: str = field(name="in")


class Move(Data):
    origin: str = field(name="from")
    target: str = field(name="to")
    armies: int


class Orders(Data, omit_defaults=True):
    """`place` names a Province once for each new Army."""

    crusade: str | None = None
    research: str | None = None
    place: list[str] = []
    build: list[Build] = []
    move: list[Move] = []


class NationsState(Data):
    """`nations` are in seat order, and `provinces` by number. `orders` are here only while they resolve."""

    turn: Public[int] = 0
    layout: Public[Layout | None] = None
    nations: Public[dict[str, Nation]] = {}
    provinces: Public[dict[str, Province]] = {}
    orders: Public[dict[str, Orders]] = {}
