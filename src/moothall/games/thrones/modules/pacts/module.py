"""Who is at war and who is in a pact, and the numbers that a host can change."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import Data, Frozen, Module, Preset, Public, Signal
from moothall.games.thrones.common.treaties.hostility import hostility
from moothall.games.thrones.common.treaties.relations import ENEMIES, relations
from moothall.games.thrones.play import Thrones


class Pact(Frozen, frozen=True, omit_defaults=True):
    """`round` is the one in which it was made. One that is `forced` cannot be broken."""

    partners: tuple[str, str]
    round: int
    committed: bool = False
    forced: bool = False

    def partner_of(self, house: str) -> str:
        return self.partners[self.partners[0] == house]


class Betrayal(Frozen, frozen=True):
    breaker: str
    victim: str
    round: int


class Standings(Data):
    pacts: Public[list[Pact]] = []
    wars: Public[list[tuple[str, str]]] = []
    betrayals: Public[list[Betrayal]] = []
    # Each player's published stance toward each other one, while the talks last.
    stances: Public[dict[str, dict[str, str]]] = {}


class Options(Data, rename="kebab"):
    beats: Annotated[int, Meta(ge=1, le=5, title="Sealed exchanges in each Diplomacy phase")] = 3
    reach: Annotated[bool, Meta(title="Distance limits who may make a pact")] = True
    borders: Annotated[int, Meta(ge=1, le=12, title="Reach, in borders")] = 2
    raven_borders: Annotated[int, Meta(ge=1, le=12, title="Reach with the Messenger Raven")] = 3
    reward: Annotated[int, Meta(ge=0, le=20, title="Power for keeping a pact")] = 1
    committed_reward: Annotated[int, Meta(ge=0, le=20, title="Power for keeping a committed pact")] = 3
    penalty: Annotated[int, Meta(ge=0, le=20, title="Power lost for breaking a pact")] = 3
    committed_penalty: Annotated[int, Meta(ge=0, le=20, title="Power lost for breaking a committed pact")] = 5
    supply_penalty: Annotated[int, Meta(ge=0, le=6, title="Supply lost by a breaker who cannot pay")] = 2
    committed_supply_penalty: Annotated[int, Meta(ge=0, le=6, title="The same, for a committed pact")] = 3
    throne_income: Annotated[int, Meta(ge=0, le=20, title="Power each round for the Iron Throne")] = 2
    neutral_income: Annotated[int, Meta(ge=0, le=20, title="More for each player neutral toward it")] = 1
    blade_swords: Annotated[int, Meta(ge=0, le=4, title="Swords for the Blade in a war")] = 1


module = Module(
    "pacts",
    "Pacts",
    "Before Planning, players declare wars and make pacts, which pay power if kept and cost it if broken.",
    state=Standings,
    options=Options,
    conflicts={
        "diplomacy-module": "each keeps its own status for every pair, and its own price for betrayal"
    },
    theme="Diplomacy",
    presets=[
        Preset(
            "oaths-and-hostages",
            "Oaths and hostages",
            "Pacts pay if they are kept and cost if they are broken, and the beaten can be held to ransom.",
            ("pacts", "house-diplomacy", "hostages"),
        )
    ],
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(hostility, relations)

PACT_ENDED: Signal[Thrones, [Pact]] = Signal(
    "pact-ended", "A pact has run out, or has been broken and paid for."
)


def kind_of(committed: bool) -> str:
    return "committed pact" if committed else "pact"


def pacts_of(game: Thrones, house: str) -> dict[str, Pact]:
    """By partner. A house that has become a vassal has none."""
    own = {pact.partner_of(house): pact for pact in module.state(game).pacts if house in pact.partners}
    players = game.players if own else ()
    return {partner: own[partner] for partner in players if partner in own} if house in players else {}


def enemies_of(game: Thrones, house: str) -> list[str]:
    foes = [war[war[0] == house] for war in module.state(game).wars if house in war]
    players = game.players if foes else ()
    return [foe for foe in players if foe in foes] if house in players else []


@module.changes(ENEMIES)
def at_war(game: Thrones, enemies: list[str], house: str) -> list[str]:
    return enemies + enemies_of(game, house)
