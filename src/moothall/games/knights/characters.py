"""Whatever has Guard, from a Knight to a castle, and what it carries."""

from typing import Annotated, Literal

from msgspec import Meta, field

from moothall.engine import Data, Frozen

Virtue = Literal["vig", "fin", "cha"]
Side = Literal["company", "foes"]
Kind = Literal["knight", "squire", "person", "steed", "warband", "structure"]
Size = Literal[4, 6, 8, 10, 12, 20]
Count = Annotated[int, Meta(ge=0, le=10**9)]

VIRTUES: tuple[Virtue, ...] = ("vig", "fin", "cha")
SIZES: tuple[Size, ...] = (4, 6, 8, 10, 12, 20)
HIGHEST_VIRTUE = 19


class Kept(Data, omit_defaults=True):
    """A campaign is stored after every act, so what is usual is left out."""


class Arm(Frozen, frozen=True, omit_defaults=True):
    """A weapon or a siege engine. One that is `large` harms Warbands."""

    name: str
    die: Size
    melee: bool = True
    ranged: bool = False
    long: bool = False
    slow: bool = False
    blast: bool = False
    fire: bool = False
    large: bool = False
    natural: bool = False
    engine: bool = False


class Item(Kept):
    """What is `used` is worn or in hand, and what is `stowed` is on a steed or left behind."""

    name: str
    place: Literal["used", "carried", "stowed", "dropped"] = "carried"
    bulky: bool = False
    arm: Arm | None = None


class Score(Data):
    now: Count = 0
    most: Count = 0


class Ongoing(Frozen, frozen=True):
    cause: str
    die: Size


class Task(Kept):
    """`domain` is set for a councillor's. `risk` is what a failure brings on it, besides the `cost` told."""

    aim: str
    due: Count
    virtue: Virtue
    cost: str = ""
    trait: str = ""
    skill: str = ""
    ruling: Literal["save", "certain", "impossible"] = "save"
    domain: str = ""
    risk: Literal["", "plight", "disaster"] = ""
    duty: Literal["", "muster", "taxes"] = ""


class Character(Kept):
    """`id` is the name first given. `player` is the seat that runs it, if it is not the Referee's own.

    `master` is a Squire's Knight or a steed's owner. A Warband that is `horsed` has no separate steeds.
    """

    id: str
    name: str
    kind: Kind
    vig: Score = field(default_factory=Score)
    fin: Score = field(default_factory=Score)
    cha: Score = field(default_factory=Score)
    guard: Score = field(default_factory=Score)
    player: str = ""
    side: Side = "company"
    about: str = ""
    unsworn: bool = False
    traits: list[str] = []
    skills: list[str] = []
    glory: Count = 0
    ages: Count = 0
    gear: list[Item] = []
    armour: Count = 0
    burdens: list[str] = []
    ongoing: list[Ongoing] = []
    unready: bool = False
    ambushed: bool = False
    mortal: bool = False
    dead: bool = False
    stoic: bool = False
    task: Task | None = None
    master: str = ""
    rides: str = ""
    horsed: bool = False
    trample: Size | None = None
    large: bool = False
    wooden: bool = False
    band: str = ""
    leader: bool = False
    raised: bool = False
    experienced: bool = False
    fed: bool = False
    rested: bool = False

    def score(self, name: str) -> Score:
        return {"vig": self.vig, "fin": self.fin, "cha": self.cha, "guard": self.guard}[name]

    @property
    def life(self) -> Score:
        """The score at whose loss it is dead or destroyed."""
        return self.guard if self.kind == "structure" else self.vig

    @property
    def individual(self) -> bool:
        return self.kind not in ("warband", "structure")

    @property
    def human(self) -> bool:
        return self.kind in ("knight", "squire", "person")

    @property
    def played(self) -> bool:
        """A player character, even while the Referee runs it."""
        return bool(self.player) and self.kind in ("knight", "squire")

    @property
    def standing(self) -> bool:
        return not (self.dead or self.mortal or self.unsworn)

    @property
    def mounted(self) -> bool:
        return self.horsed or bool(self.rides)

    @property
    def in_hand(self) -> Item | None:
        return next((item for item in self.gear if item.arm and item.place == "used"), None)

    @property
    def arm(self) -> Arm | None:
        return item.arm if (item := self.in_hand) else None

    def using(self, name: str) -> Item | None:
        return next((item for item in self.gear if item.name == name and item.place == "used"), None)


class Profile(Frozen, frozen=True, omit_defaults=True):
    """An entry in the list from which the Referee brings characters in."""

    name: str
    kind: Kind
    virtues: tuple[Count, Count, Count]
    guard: Count
    arms: tuple[Arm, ...] = ()
    wears: tuple[str, ...] = ()
    armour: Count = 0
    horsed: bool = False
    trample: Size | None = None
    large: bool = False
    wooden: bool = False
    about: str = ""
