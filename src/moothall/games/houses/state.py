"""The position. A House is known everywhere by its name, which no other shares."""

from moothall.engine import Data, Frozen, Private, Public, Secret


class House(Data):
    seat: str
    colour: str
    trait: str
    rank: str = "baron"
    prestige: int = 0
    eliminated: bool = False


class Peace(Data):
    """It `ends` in the Opening of that Turn."""

    houses: tuple[str, str]
    ends: int


class PeaceOffer(Frozen, frozen=True):
    house: str
    ends: int


class Orders(Data, omit_defaults=True):
    """`attack` and `defend` list Territories in the order of payment, and their details are keyed by them."""

    attack: list[str] = []
    aspects: dict[str, str] = {}
    bids: dict[str, int] = {}
    defend: list[str] = []
    pledges: dict[str, int] = {}
    peace: list[PeaceOffer] = []
    renounce: list[str] = []
    marry: str | None = None
    rank: str | None = None
    court: str | None = None
    denounce: str | None = None
    contest: str | None = None


class Offer(Data):
    """One that has been shown to the House it names: of a Blood Peace that `ends` then, or else a Marriage.

    It is kept when `withdrawn`, so that the same offer in sealed orders cannot bind in its place.
    """

    house: str
    to: str
    ends: int | None = None
    withdrawn: bool = False


class Motion(Frozen, frozen=True):
    """A Court action put to the vote. Its `subject` is a House, or the title that its `movers` claim."""

    action: str
    subject: str
    movers: tuple[str, ...]

    @property
    def id(self) -> str:
        return f"{self.action} {self.subject}"


class HousesState(Data):
    """`houses` are in seat order. `holders` and `titles` leave out what is neutral or vacant.

    `paid_oaths` hold each pair that has gained by a Blood Peace, until the Turn in which it can again.
    """

    turn: Public[int] = 0
    houses: Public[dict[str, House]] = {}
    holders: Public[dict[str, str]] = {}
    titles: Public[dict[str, str]] = {}
    marriages: Public[list[tuple[str, str]]] = []
    peaces: Public[list[Peace]] = []
    paid_oaths: Public[list[Peace]] = []
    court_called: Public[bool] = False
    edict_spent: Public[bool] = False
    unrest: Public[str | None] = None
    taking_orders: Public[bool] = False
    offers: Private[list[Secret[Offer]]] = []
    orders: Private[dict[str, Secret[Orders]]] = {}
    motions: Public[list[Motion]] = []
