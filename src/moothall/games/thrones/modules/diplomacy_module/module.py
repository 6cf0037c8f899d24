"""What the module remembers, and the numbers that a host can change."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import Data, Frozen, Hidden, Module, Public, Secret
from moothall.engine.corrections import correctable, uncorrectable
from moothall.games.thrones.common.cards.captives import captivity
from moothall.games.thrones.common.money.purses import coinage
from moothall.games.thrones.common.treaties.hostility import hostility
from moothall.games.thrones.common.treaties.relations import relations
from moothall.games.thrones.play import Thrones

PHASE = "Diplomacy"
WAR, NEUTRAL, TRUCE, ALLIANCE, UNION = range(-1, 4)
LEVELS = {WAR: "war", NEUTRAL: "neutrality", TRUCE: "truce", ALLIANCE: "alliance", UNION: "union"}


class Relation(Frozen, frozen=True, omit_defaults=True):
    """A `feud` is the war that follows a union, and never ends."""

    houses: tuple[str, str]
    level: int
    feud: bool = False


class Proposal(Frozen, frozen=True, omit_defaults=True):
    house: str
    to: str
    overture: str
    # The other house proposed the same.
    mutual: bool = False


class Quarrel(Frozen, frozen=True):
    """What is left to settle of a war just started. `breached` is the level broken, if it was a breach."""

    house: str
    victim: str
    raven: str | None
    breached: int = NEUTRAL
    unpaid: int = 0


class Pair(Data, omit_defaults=True):
    """A led card, and its answer once there is one. A `doomed` pair is discarded at the end of the round."""

    leader: str
    partner: str
    lead: str
    number: int
    replaces: str | None = None
    face_up: bool = False
    doomed: bool = False
    # The power that each partner has put on it.
    stake: int = 0
    # After a breach it works for the `breaker` alone, at the old `level`.
    breaker: str | None = None
    level: int = 0
    # What each house has from it this round.
    shares: dict[str, int] = {}

    @property
    def id(self) -> str:
        return f"{self.leader}/{self.partner}/{self.lead}/{self.number}"

    @property
    def houses(self) -> tuple[str, str]:
        return self.leader, self.partner


class Hostage(Frozen, frozen=True):
    keeper: str
    taken_in_round: int


class Ransom(Frozen, frozen=True):
    """What `house` offers for `card`."""

    house: str
    card: str
    gold: int
    hostages: tuple[str, ...]


_CARDS = Hidden(pool="diplomacy-cards")


class Realm(Data):
    # Neutral pairs are left out.
    relations: Public[list[Relation]] = []
    proposals: Public[list[Proposal]] = []
    quarrels: Public[list[Quarrel]] = []
    # The winner and loser of each combat since the price of war was last paid.
    victories: Public[list[tuple[str, str]]] = []
    # The house whose dowry each house has.
    dowries: Public[dict[str, str]] = {}
    provinces: Public[dict[str, list[str]]] = {}
    # The last instalment paid, and 0 once the Iron Price has ended.
    iron_price: Public[dict[str, int]] = {}
    # The latest rounds with Winter is Coming in deck I, and with Web of Lies.
    winter_round: Public[int] = 0
    frozen_round: Public[int] = 0

    # None while another module keeps the purses.
    purses: Public[dict[str, int] | None] = None
    debts: Public[dict[str, list[int]]] = {}
    defaulters: Public[list[str]] = []
    boycotts: Public[dict[str, int]] = {}
    # The lenders to whom a crown owes gold.
    crown_debts: Public[dict[str, list[str]]] = {}
    # By area, while a house musters.
    extra_points: Public[dict[str, int]] = {}

    hostages: Public[dict[str, Hostage]] = {}
    ransoms: Public[list[Ransom]] = []
    # The houses that have had units in this combat, and have not retreated any.
    fielded: Public[list[str]] = []

    meetings: Public[list[tuple[str, ...]]] = []
    spent_tokens: Public[dict[str, list[str]]] = {}

    leads: Public[list[Pair]] = []
    pairs: Public[list[Pair]] = []
    leads_made: Public[int] = 0
    deck: Annotated[list[Secret[str]], _CARDS] = []
    discards: Annotated[list[Secret[str]], _CARDS] = []
    hands: Annotated[dict[str, list[Secret[str]]], _CARDS] = {}
    # By pair.
    answers: Annotated[dict[str, Secret[str]], _CARDS] = {}


class Options(Data, rename="kebab"):
    victory: Annotated[
        Literal["musso", "base"],
        Meta(title="Victory", description="Musso counts castles and points at the end of each round."),
    ] = "musso"
    castle_values: Annotated[
        Literal["points", "full"],
        Meta(title="Castle values", description="Full makes them mustering points and garrisons too."),
    ] = "points"
    meetings: Annotated[
        Literal["on", "off"], Meta(title="Meetings", description="They take the place of private talk.")
    ] = "on"
    starting_gold: Annotated[int, Meta(ge=0, le=30, title="Starting gold")] = 5
    tax: Annotated[int, Meta(ge=0, le=5, title="Gold for each castle area")] = 1
    exchange: Annotated[int, Meta(ge=1, le=10, title="Gold that stands for 1 power")] = 2
    power_on_sale: Annotated[int, Meta(ge=0, le=10, title="Power that a house may buy each round")] = 2
    loan: Annotated[int, Meta(ge=1, le=20, title="Gold in a loan")] = 6
    interest: Annotated[int, Meta(ge=0, le=10, title="Growth of a debt each round")] = 2
    debt_limit: Annotated[int, Meta(ge=1, le=50, title="A debt is collected at")] = 12
    treaty_price: Annotated[int, Meta(ge=0, le=10, title="Power that each pays to improve a relation")] = 1
    shortcut_price: Annotated[
        int, Meta(ge=0, le=10, title="Power to propose a marriage, or truce in war")
    ] = 2
    reach: Annotated[int, Meta(ge=0, le=12, title="Reach, in borders")] = 1
    raven_reach: Annotated[int, Meta(ge=0, le=12, title="Reach with the Messenger Raven")] = 3
    coalitions: Annotated[
        int,
        Meta(ge=1, le=7, title="Most coalitions", description="One fewer below six players, but never 0."),
    ] = 3
    throne_reward: Annotated[int, Meta(ge=0, le=10, title="Power for the Iron Throne at each truce")] = 2
    blade_reward: Annotated[int, Meta(ge=0, le=10, title="Power for the Blade at each war on it")] = 1
    war_price: Annotated[int, Meta(ge=0, le=5, title="Power each round for each war")] = 1
    neutral_penalty: Annotated[int, Meta(ge=0, le=20, title="Power lost for breaching neutrality")] = 1
    truce_penalty: Annotated[int, Meta(ge=0, le=20, title="Power lost for breaching a truce")] = 2
    alliance_penalty: Annotated[int, Meta(ge=0, le=20, title="Power lost for breaching an alliance")] = 4
    union_penalty: Annotated[int, Meta(ge=0, le=20, title="Power lost for breaching a union")] = 6
    defaulters_boycott: Annotated[int, Meta(ge=1, le=6, title="Supply lost for an unpaid debt")] = 2
    dowry: Annotated[int, Meta(ge=0, le=30, title="Gold in the Lannister dowry")] = 8
    powerplay_stake: Annotated[int, Meta(ge=0, le=10, title="Power that each puts on a Powerplay")] = 2
    crown_loan: Annotated[int, Meta(ge=1, le=10, title="Gold that the crown borrows from a house")] = 2
    crown_repayment: Annotated[int, Meta(ge=1, le=20, title="Gold that the crown repays it")] = 3
    hostage_term: Annotated[int, Meta(ge=1, le=10, title="Rounds for which a hostage may be kept")] = 3
    token_price: Annotated[int, Meta(ge=0, le=10, title="Power to buy back a meeting token")] = 2
    messages: Annotated[int, Meta(ge=1, le=50, title="Messages for each member of a meeting")] = 5
    castles_to_win: Annotated[
        int, Meta(ge=2, le=20, title="Castle areas that win", description="1 fewer with three players.")
    ] = 7
    points_to_win: Annotated[
        int, Meta(ge=3, le=50, title="Victory points that win", description="2 fewer with three players.")
    ] = 12
    union_castles: Annotated[int, Meta(ge=2, le=30, title="Castle areas that win for a union")] = 12
    union_points: Annotated[int, Meta(ge=3, le=60, title="Victory points that win for a union")] = 22


module = Module(
    "diplomacy-module",
    "Diplomacy",
    "Every pair of houses stands somewhere from war to union, with cards, hostages and a joint victory.",
    state=Realm,
    options=Options,
    conflicts={
        "pacts": "each keeps its own status for every pair, and its own price for betrayal",
        "hostages": "each has its own rules for taking, ransoming and executing the same cards",
        "darcy": "each defines the whole round",
        **dict.fromkeys(
            ("alliances", "crows-round", "court-characters"), "each decides the winner in its own way"
        ),
    },
    theme="Diplomacy",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(hostility, relations, coinage, captivity)
correctable(module, "purses", "Gold", keys="house")
correctable(module, "iron_price", "Iron Price last paid", keys="house")
correctable(module, "dowries", keys="house", values="house")
correctable(module, "debts", keys="house")
correctable(module, "boycotts", keys="house")
correctable(module, "defaulters", "May never borrow again", values="house")
correctable(module, "spent_tokens", "Meeting tokens spent", keys="house", values="house")
uncorrectable(module, "proposals", "quarrels", "extra_points", "ransoms", "fielded", "meetings", "provinces")
uncorrectable(module, "leads", "pairs", "leads_made", "winter_round", "frozen_round", "hostages")


def levels_of(game: Thrones, house: str) -> dict[str, int]:
    """How a house stands with each player that is not neutral, in turn order. A vassal has no relations."""
    own = {
        each.houses[each.houses[0] == house]: each.level
        for each in module.state(game).relations
        if house in each.houses
    }
    players = game.players if own else ()
    return {other: own[other] for other in players if other in own} if house in players else {}


def level_between(game: Thrones, one: str, other: str) -> int:
    return levels_of(game, one).get(other, NEUTRAL)


def partners_of(game: Thrones, house: str, least: int = TRUCE) -> list[str]:
    return [other for other, level in levels_of(game, house).items() if level >= least]


def enemies_of(game: Thrones, house: str) -> list[str]:
    return [other for other, level in levels_of(game, house).items() if level == WAR]


def pays_iron_price(game: Thrones, house: str) -> bool:
    return bool(module.state(game).iron_price.get(house)) and house in game.players


def frozen(game: Thrones) -> bool:
    return module.state(game).frozen_round == game.state.round


def last_round(game: Thrones) -> bool:
    return game.state.round >= game.state.last_round
