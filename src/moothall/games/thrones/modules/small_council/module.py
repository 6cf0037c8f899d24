"""The nine titles, the module's state, and the numbers that a host can change."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field

from moothall.engine import CAUSES, NAMES, Data, Frozen, Module, Private, Public, Secret
from moothall.engine.corrections import correctable, uncorrectable
from moothall.games.thrones.common.cards.foresight import foresight
from moothall.games.thrones.common.terms import Annals, terms
from moothall.games.thrones.common.treaties.hostility import hostility
from moothall.games.thrones.influence import STARS
from moothall.games.thrones.pieces import FIEFDOMS, IRON_THRONE, KINGS_COURT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

PHASE = "Small Council"
MOST_LAWS = 5

HAND, LAWS, REGENT = "title-hand", "title-laws", "title-regent"
KINGSGUARD, SHIPS, MAESTER = "title-kingsguard", "title-ships", "title-maester"
WHISPERERS, CHAINS, COIN = "title-whisperers", "title-chains", "title-coin"
# The titles of each track, from second place down.
SEATING = {
    IRON_THRONE: (HAND, LAWS, REGENT),
    FIEFDOMS: (KINGSGUARD, SHIPS, MAESTER),
    KINGS_COURT: (WHISPERERS, CHAINS, COIN),
}


class Title(NamedTuple):
    """The text may name options, in braces."""

    name: str
    rule: str
    text: str


TITLES = {
    HAND: Title(
        "Hand of the King",
        "small-council.8",
        "Ordinary Support is +1. Its strength 4 card may borrow a second text. "
        "Each round: {hand_power} power, +1 in one combat, or one more special order.",
    ),
    LAWS: Title(
        "Master of Laws",
        "small-council.11",
        "Ordinary Defense is +2. Each round after the first it may enact, repeal or suspend a law.",
    ),
    REGENT: Title(
        "Crown Regent",
        "small-council.27",
        "Its Consolidate Power cannot be raided. For {contract_price} power it may hire a Faceless Man.",
    ),
    KINGSGUARD: Title(
        "Lord Commander of the Kingsguard",
        "small-council.29",
        "Its Support cannot be raided. Once a round: a sword or a fortification, but not against the Throne.",
    ),
    SHIPS: Title(
        "Master of Ships",
        "small-council.33",
        "Once a round each: make an order at sea special, and pay a player 1 power to march over its ships.",
    ),
    MAESTER: Title(
        "Grand Maester",
        "small-council.34",
        "Each round it may see the top card of a Westeros deck, and take a lore that nobody has taken.",
    ),
    WHISPERERS: Title(
        "Master of Whisperers",
        "small-council.41",
        "One more special order. Once a round: see a player's orders, or make a foe show its card first.",
    ),
    CHAINS: Title(
        "Master of Chains",
        "small-council.45",
        "Each round it may make wildfire for {wildfire_price} power a counter, or send a footman to Essos.",
    ),
    COIN: Title(
        "Master of Coin",
        "small-council.50",
        "Each Consolidate Power yields 1 more, but it must then give 1 power away. One loan costs 1 less.",
    ),
}


class Law(Data, omit_defaults=True):
    """`wording` is the term that Law 6 names, or the text of a minor law. `suspended` is a round."""

    id: str
    wording: str = ""
    suspended: int = 0


class Contract(Frozen, frozen=True):
    number: int
    buyer: str
    round: int


class Sitting(Data):
    """What lasts from one council step to the next."""

    # The abilities that work once a round, and have been used.
    used: list[str] = []
    stars: dict[str, int] = {}
    edge: bool = False
    # The special token that the Master of Ships has conjured, and whose orders are spied on.
    promoted: str | None = None
    watched: str | None = None
    # Each payer and payee under Law 7.
    truces: list[tuple[str, str]] = []


class Passage(Data):
    """Whose ships carry one march: those that have been paid for, and those to be paid if they are used."""

    house: str
    paid: list[str] = []
    lent: list[str] = []


class Chamber(Annals):
    titles: Public[dict[str, str]] = {}
    # Whether the Iron Throne has been bid for since a Hand was last appointed.
    throne_contested: Public[bool] = False
    sitting: Public[Sitting] = field(default_factory=Sitting)
    passage: Public[Passage | None] = None
    laws: Public[list[Law]] = []
    contracts: Public[list[Contract]] = []
    # The area of each contract, by its number. A position adopted from another table has lost them.
    marks: Private[dict[int, Secret[str]]] = {}
    lores: Public[dict[str, str]] = {}
    dragonglass: Public[list[str]] = []
    wildfire: Public[dict[str, int]] = {}
    # The players that have had their one look at a combatant's cards.
    peeked: Public[list[str]] = []


class Options(Data, rename="kebab"):
    hand: Annotated[Literal["second-place", "appointed"], Meta(title="The Hand of the King is")] = (
        "second-place"
    )
    own_laws: Annotated[bool, Meta(title="The Master of Laws may write new laws")] = True
    most_laws: Annotated[int, Meta(ge=1, le=MOST_LAWS, title="Most laws at once")] = 3
    hand_power: Annotated[int, Meta(ge=0, le=20, title="The Hand's extra power")] = 2
    contract_price: Annotated[int, Meta(ge=1, le=20, title="Power for a Faceless Man")] = 5
    wildfire_price: Annotated[int, Meta(ge=1, le=20, title="Power for a wildfire counter")] = 5
    dragonglass_price: Annotated[int, Meta(ge=0, le=20, title="Power for a dragonglass counter")] = 1


module = Module(
    "small-council",
    "The Small Council",
    "Second, third and fourth place on each track carry a title, from the Hand to the Master of Coin.",
    state=Chamber,
    options=Options,
    conflicts={"darcy": "it has one track instead of three"},
    theme="Houses and armies",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(terms, hostility, foresight)
module.register(NAMES, {name: title.name for name, title in TITLES.items()})
module.register(CAUSES, {name: title.rule for name, title in TITLES.items()})
correctable(module, "titles", "Titles", values="house")
correctable(module, "lores", "Lores", values="house")
correctable(module, "dragonglass", "Dragonglass", values="house")
correctable(module, "wildfire", "Wildfire counters", keys="house")
uncorrectable(module, "throne_contested", "sitting", "passage", "laws", "contracts", "peeked")


def holder(game: Thrones, title: str) -> str | None:
    """A title lapses if its holder becomes a vassal."""
    house = module.state(game).titles.get(title)
    return house if house and house in game.players else None


def holds(game: Thrones, house: str, title: str) -> bool:
    return module.state(game).titles.get(title) == house and house in game.players


def may_use(game: Thrones, house: str, title: str, ability: str) -> bool:
    """For an ability that works once a round."""
    return holds(game, house, title) and ability not in module.state(game).sitting.used


def use(game: Thrones, ability: str) -> None:
    module.state(game).sitting.used.append(ability)


def side_of(game: Thrones, title: str) -> Side | None:
    """The title's holder, if its own house is in this combat."""
    return next((side for side in game.combat.sides if holds(game, side.house, title)), None)


def grant_star(game: Thrones, house: str) -> None:
    stars = module.state(game).sitting.stars
    stars[house] = stars.get(house, 0) + 1


@module.changes(STARS)
def extra_stars(game: Thrones, stars: int, house: str) -> int:
    return stars + module.state(game).sitting.stars.get(house, 0) + holds(game, house, WHISPERERS)
