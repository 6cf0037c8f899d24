"""Where the cards are, and what they have set going."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import Data, Frozen, Hidden, Module, Private, Public, Secret
from moothall.engine.corrections import uncorrectable
from moothall.games.thrones.state import Order

HERE = Path(__file__).parent
POOL = Hidden(pool="whispers")


class Play(Frozen, frozen=True, omit_defaults=True):
    """A card, and whichever of these choices it asks for."""

    card: str
    effect: str = ""
    house: str = ""
    area: str = ""
    track: str = ""
    order: tuple[str, ...] = ()


class Shown(Frozen, frozen=True):
    house: str
    play: Play


class Offer(Frozen, frozen=True):
    """One that is no longer `open` still counts towards its maker's limit."""

    maker: str
    to: str
    given: tuple[str, ...]
    asked: tuple[str, ...]
    open: bool = True


class Dagger(Data):
    house: str
    place: int
    used: bool = False


class Marched(Data):
    """What the march in progress found when it set out."""

    order: Order
    attacks: bool
    neutral: str | None
    scouts: bool


class Whispers(Data):
    deck: Annotated[list[Secret[str]], POOL] = []
    discards: Annotated[list[Secret[str]], POOL] = []
    # By house: in hand, drawn and not yet chosen between, and traded for and not yet in hand.
    hands: Annotated[dict[str, list[Secret[str]]], POOL] = {}
    drawn: Annotated[dict[str, list[Secret[str]]], POOL] = {}
    aside: Annotated[dict[str, list[Secret[str]]], POOL] = {}
    # Plays whose moment has not come, by house, and this round's offers.
    submitted: Private[dict[str, list[Secret[Play]]]] = {}
    offers: Private[list[Secret[Offer]]] = []
    # Cards that are face up and not yet resolved, and all that have been played this round.
    showing: Public[list[Shown]] = []
    played: Public[dict[str, list[str]]] = {}
    dagger: Public[Dagger | None] = None
    # Of the combat in progress: the cards in force, and the Support Tactics that may win a place.
    in_combat: Public[list[Shown]] = []
    tacticians: Public[list[Shown]] = []
    blade_was_ready: Public[bool] = False
    # Of the bidding, the mustering, the raid or the march in progress.
    clash: Public[bool] = False
    crowned: Public[str | None] = None
    bid_nothing: Public[list[str]] = []
    mustering: Public[list[str]] = []
    feast: Public[str | None] = None
    raided: Public[bool] = False
    marched: Public[Marched | None] = None
    # The house whose March order has been carried into each area.
    supplied: Public[dict[str, str]] = {}


class Options(Data):
    limit: Annotated[
        Literal["type", "name"],
        Meta(title="One card a round of each", description="The types are Intel and Equipment."),
    ] = "type"
    dealt: Annotated[int, Meta(ge=0, le=3, title="Cards dealt to each player")] = 1
    hand: Annotated[int, Meta(ge=1, le=6, title="Hand limit, before influence")] = 3
    offers: Annotated[int, Meta(ge=0, le=10, title="Offers to trade that a house may make in a round")] = 3


module = Module(
    "whispers-of-war",
    "Whispers of War",
    "Conquests and raids win secret cards of intel and equipment, each good for one trick.",
    state=Whispers,
    options=Options,
    theme="Intrigue",
    rulebook=HERE / "rulebook.md",
)
uncorrectable(module, *Whispers.__struct_fields__)


def rule(number: int | str) -> str:
    return f"{module.name}.{number}"
