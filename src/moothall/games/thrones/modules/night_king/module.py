"""The campaign's state and options, and the rounds in which its parts begin."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import NAMES, PLURALS, Data, Module, Preset, Public, Total
from moothall.engine.corrections import correctable, uncorrectable
from moothall.games.thrones.common.cards.tides import tide_cards
from moothall.games.thrones.common.terms import Annals, terms
from moothall.games.thrones.common.treaties.hostility import hostility
from moothall.games.thrones.common.treaties.relations import relations
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

# The rounds of the Watch, of green sight, of the True Heir, of the Children and of the Night King.
WATCH_ROUND, SIGHT_ROUND, HEIR_ROUND, CHILDREN_ROUND, LAST_ROUND = 6, 7, 8, 9, 10
STARK, TARGARYEN = "stark", "targaryen"
DEAD, KING, WILDLINGS = "the-dead", "the-night-king", "the-wildlings"
WALKER, DEAD_DRAGON, BROTHER, FREE_FOLK = "walker", "dead-dragon", "brother", "free-folk"
# Two places that are on the chart, though they are no areas of the board.
WALL, BEYOND = "the-wall", "beyond-the-wall"


class Horde(Data, omit_defaults=True):
    standing: int = 0
    fallen: int = 0

    @property
    def size(self) -> int:
        return self.standing + self.fallen


class Fight(Data):
    """A house against the dead, who attack from `lair`, or else are attacked there."""

    side: Side
    lair: str
    walkers: int
    king: bool
    dead_tide: str | None = None
    own_tide: str | None = None


class Party(Data):
    who: str
    total: Total
    card: str | None = None
    tide: str | None = None


class Report(Data):
    """The latest fight of any kind, as it is shown."""

    place: str
    attacker: Party
    defender: Party
    round: int
    winner: str | None = None


class Campaign(Annals):
    brothers: Public[int] = 0
    free_folk: Public[int] = 0
    recruiters: Public[list[str]] = []
    breached: Public[bool] = False

    haunted: Public[list[str]] = []
    skulls: Public[dict[str, int]] = {}
    dead_dragons: Public[int] = 0
    # The walkers that the Host has gained beyond its own number.
    swelled: Public[int] = 0
    hordes: Public[dict[str, Horde]] = {}
    # Where the Night King is, once he has come to the Wall.
    king: Public[str | None] = None
    king_fallen: Public[bool] = False
    activations: Public[int] = 0
    fight: Public[Fight | None] = None
    report: Public[Report | None] = None
    outcome: Public[Literal["slain", "destroyed", "held", "lost"] | None] = None

    seer: Public[str | None] = None
    united: Public[bool] = False
    children: Public[list[str]] = []
    childrens_friend: Public[str | None] = None
    dragonglass: Public[list[str]] = []


class Options(Data, rename="kebab"):
    first_round: Annotated[Literal[1, 6], Meta(title="Start in round")] = 1
    schedule: Annotated[
        Literal["open", "veiled"],
        Meta(title="Schedule", description="Veiled hides each of rounds 6 to 10 until it opens."),
    ] = "open"
    early_victory: Annotated[bool, Meta(title="A house can win before the Wall is breached")] = True
    front_rank: Annotated[int, Meta(ge=1, le=30, title="Walkers that count in one fight")] = 8
    king_margin: Annotated[int, Meta(ge=0, le=20, title="The margin that slays the Night King")] = 5
    king_strength: Annotated[int, Meta(ge=0, le=10, title="The Night King's strength")] = 3
    dragon_strength: Annotated[int, Meta(ge=0, le=10, title="A dead dragon's strength")] = 2
    first_host: Annotated[int, Meta(ge=0, le=30, title="Walkers in the Host in round 8")] = 6
    second_host: Annotated[int, Meta(ge=0, le=30, title="Walkers in the Host in round 9")] = 9
    brother_price: Annotated[int, Meta(ge=1, le=10, title="Power for a brother of the Watch")] = 2
    glass_price: Annotated[int, Meta(ge=1, le=10, title="Power for dragonglass, without the council")] = 2
    reserve: Annotated[int, Meta(ge=0, le=10, title="Men of the Watch who may join one fight")] = 2


module = Module(
    "night-king",
    "The Night King",
    "A campaign: each early round has its own rule, and then the dead come south. All can lose together.",
    state=Campaign,
    options=Options,
    requires=["dance-cards", "faith-of-the-seven", "gold"],
    conflicts={
        "darcy": "it has no wildlings and only one track",
        "roberts-rebellion-roles": "it has no wildlings and no tenth round",
        "court-characters": "each decides the winner in its own way",
    },
    theme="Rounds and victory",
    presets=[
        Preset(
            "beyond-the-wall",
            "Beyond the Wall",
            "The Night King campaign, with a Small Council, pacts, and powers and units for every house.",
            ("night-king", "small-council", "pacts", "house-diplomacy", "house-powers", "special-units"),
            scenarios=("base-game", "mother-of-dragons", "mother-of-dragons-essos"),
            asks=("night-king.first-round", "night-king.early-victory"),
        )
    ],
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(terms, tide_cards, hostility, relations)
module.register(
    NAMES,
    {
        DEAD: "The dead",
        KING: "the Night King",
        WILDLINGS: "The wildlings",
        WALL: "the Wall",
        BEYOND: "Beyond the Wall",
        WALKER: "walker",
        DEAD_DRAGON: "dead dragon",
        BROTHER: "brother",
        FREE_FOLK: "of the free folk",
    },
)
module.register(
    PLURALS,
    {WALKER: "walkers", DEAD_DRAGON: "dead dragons", BROTHER: "brothers", FREE_FOLK: "of the free folk"},
)

correctable(module, "recruiters", "Have added a brother", values="house")
correctable(module, "breached", "The Wall is breached")
correctable(module, "haunted", "Haunted areas", values="land")
correctable(module, "skulls", keys="land")
correctable(module, "swelled", "Walkers added to the Host")
correctable(module, "hordes", keys="land")
correctable(module, "king", "The Night King is in", values="land")
correctable(module, "king_fallen", "The Night King has fallen")
correctable(module, "activations", "Activations left")
correctable(module, "seer", "Green sight", values="house")
correctable(module, "united", "Stark and Targaryen are united")
correctable(module, "children", "Children of the Forest", values="land")
correctable(module, "childrens_friend", "The Children belong to", values="house")
correctable(module, "dragonglass", "Have bought dragonglass", values="house")
uncorrectable(module, "fight", "report", "outcome")


def lowest_on(game: Thrones, track: str) -> str:
    """The last player on a track, but for Targaryen, which is always last."""
    players = game.other_players(TARGARYEN)
    return max(players, key=game.state.tracks[track].index)
