"""A campaign as data. Whatever awaits a player is kept here, and answered by a further act."""

from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import Data, Frozen, Private, Public, Secret
from moothall.games.knights.characters import Arm, Character, Count, Kept, Profile, Side, Size

REFEREE = "referee"
Feat = Literal["", "smite", "frenzy"]
Office = Literal["Steward", "Marshal", "Sheriff", "Envoy"]


class Die(Frozen, frozen=True, omit_defaults=True):
    """One rolled `twice` keeps the worse face. Only a `fierce` one can cause an Onslaught."""

    size: Size
    source: str = ""
    by: str = ""
    twice: bool = False
    fierce: bool = False


class Rolled(Kept):
    die: Die
    faces: Annotated[tuple[Count, ...], Meta(min_length=1)]
    endured: bool = False

    @property
    def face(self) -> int:
        return min(self.faces)


class Attack(Kept):
    """`leads` is the Warband to whose attack this one is added. `claims` asks for the Upper Hand."""

    who: str
    targets: list[str]
    arm: Arm | None = None
    feat: Feat = ""
    ranged: bool = False
    charging: bool = False
    cramped: bool = False
    large: bool = False
    fire: bool = False
    claims: bool = False
    leads: str = ""


class Blow(Kept):
    """A damage roll that has yet to land. `answered` are the Knights who have Endured it or let it be."""

    target: str
    cause: Literal["attack", "spears", "fall", "ongoing"]
    dice: list[Rolled]
    answered: list[str] = []


class Onslaught(Kept):
    target: str
    attackers: list[str]


class Clash(Kept):
    """Attacks on their way through K.combat.5. `owed` are the Burdens that follow, with their bearers."""

    unrolled: list[Attack] = []
    blows: list[Blow] = []
    onslaughts: list[Onslaught] = []
    owed: list[tuple[str, str]] = []
    steeds_struck: list[tuple[str, str]] = []
    ends_turn: bool = False


class Slow(Kept):
    turn: Count
    what: str
    targets: list[str] = []


class Fighter(Kept):
    """A character's part in a combat. Each number is a turn: that of an action, or an effect's last."""

    acted: int = -1
    switched: int = -1
    ambushed: int = -1
    restricted: int = -1
    vulnerable: int = -1
    edge: bool = False
    apart: bool = False
    slow: list[Slow] = []
    out: Literal["", "tended", "broken", "fled", "surrendered"] = ""
    leads: str = ""
    smites: bool = False
    facing: list[str] = []
    tested: bool = False


class Wall(Kept):
    kind: Literal["shieldwall", "spearwall"]
    members: list[str]
    behind: list[str] = []


class Fight(Kept):
    """`turn` counts both sides' turns from 0. `struck` have had this turn's one pool rolled against them."""

    first: Side
    turn: Count = 0
    fighters: dict[str, Fighter] = {}
    upper_hand: dict[Side, Literal[0, 1, 2, 3, 4]] = {}
    cramped: bool = False
    walls: list[Wall] = []
    declared: list[Attack] = []
    struck: list[str] = []
    challenge: Attack | None = None
    clash: Clash | None = None

    @property
    def round(self) -> int:
        return self.turn // 2 + 1

    @property
    def side(self) -> Side:
        return "company" if (self.first == "company") == (self.turn % 2 == 0) else "foes"

    def next_turn(self, side: Side) -> int:
        return self.turn + (2 if side == self.side else 1)

    def coming_turn(self, side: Side) -> int:
        """This one, if it is the side's."""
        return self.turn + (side != self.side)


class Place(Kept):
    """The Holding or a Shire. It `awaits` the ruler's choice of Warband after a good muster."""

    name: str
    warband: str = ""
    barred_until: Count = 0
    awaits: bool = False


class Courtier(Kept):
    name: str
    role: str
    leverage: str = ""


class Work(Kept):
    name: str
    kind: Literal["repair", "building", "grand"]
    due: Count | None = None


class Domain(Kept):
    """`turmoil` counts the starts of a Season that it has yet to last through."""

    name: str
    ruler: str
    places: list[Place]
    seat_of_power: bool = False
    treasury: Count = 1
    council: dict[Office, str] = {}
    circle: list[str] = []
    court: list[Courtier] = []
    plights: list[str] = []
    works: list[Work] = []
    built: list[str] = []
    turmoil: Count = 0
    forecast: Literal[0, 1, 2, 3, 4, 5, 6] = 0
    food_found: bool = False
    hard_choice: bool = False
    pretender: bool = False
    away_since: Count | None = None


class Turning(Kept):
    """A change of Season that waits: for the Knights `judging` their Oath, and then for hard choices."""

    judging: list[str]
    age: bool = False
    renewed: bool = False


class Paper(Frozen, frozen=True):
    title: str
    text: str


class Lurker(Frozen, frozen=True):
    """Characters that the Referee has made ready, and the players have yet to meet."""

    profile: Profile
    name: str
    count: Count
    side: Side
    band: str = ""
    leader: bool = False


class Campaign(Data):
    """`now` counts Phases from the first Morning, and `bound` is where the Referee has sent the clock."""

    now: Public[Count] = 0
    bound: Public[Count] = 0
    turning: Public[Turning | None] = None
    cast: Public[dict[str, Character]] = {}
    fight: Public[Fight | None] = None
    domains: Public[dict[str, Domain]] = {}
    armoury: Public[dict[str, Arm]] = {}
    reliefs: Public[dict[str, str]] = {}
    real_dice: Public[bool] = False
    handouts: Public[list[Paper]] = []
    recap: Public[str] = ""
    notes: Private[list[Secret[Paper]]] = []
    lurkers: Private[list[Secret[Lurker]]] = []
    profiles: Private[list[Secret[Profile]]] = []
