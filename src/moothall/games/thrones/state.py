"""The position of a game of Thrones."""

from moothall.engine import Chosen, Data, Dealt, Frozen, Public, Secret, Term, Total


class Unit(Frozen, frozen=True, omit_defaults=True):
    house: str
    kind: str
    routed: bool = False


class Order(Frozen, frozen=True, omit_defaults=True):
    """An order of several kinds stays on the board when one of them is `spent` or banned."""

    house: str
    token: str
    spent: tuple[str, ...] = ()


class Garrison(Frozen, frozen=True):
    house: str
    strength: int


class House(Data):
    """A hand is public, because anyone can work it out from the discards (T.open.1)."""

    power: int = 0
    supply: int = 0
    hand: list[str] = []
    discards: list[str] = []


class Side(Data, omit_defaults=True):
    """One house's part in a fight for `area`. An attacker has the `origin` and `order` of its march."""

    house: str
    area: str
    origin: str | None = None
    order: str | None = None
    # The areas whose Support orders were declared for this side.
    support: list[str] = []
    # Support that comes from no order, by the house that gives it.
    aid: dict[str, list[Term]] = {}
    cards: list[str] = []
    # The cards whose text is in force, the abilities already resolved, and cards bound for the hand.
    abilities: list[str] = []
    resolved: list[str] = []
    returning: list[str] = []
    # Strength and icons gained during the combat, such as the Blade's. Each names its `part`.
    boosts: list[Term] = []
    # Fixed once the winner is known.
    strength: Total | None = None
    swords: int = 0
    fortifications: int = 0
    retreated_to: str | None = None

    @property
    def attacking(self) -> bool:
        return self.origin is not None


class Combat(Data):
    """Until it is `over`, both sides' units stand in the area and its control does not change."""

    attacker: Side
    defender: Side
    support_declared: bool = False
    winner: str | None = None
    over: bool = False

    @property
    def area(self) -> str:
        return self.attacker.area

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, self.defender

    @property
    def loser(self) -> Side:
        """Once the winner is known."""
        return self.defender if self.winner == self.attacker.house else self.attacker

    def side_of(self, house: str) -> Side:
        return next(side for side in self.sides if side.house == house)


class Bids(Data, omit_defaults=True):
    stake: str
    amounts: dict[str, int]
    # How much of each amount was something other than power.
    besides_power: dict[str, int] = {}


class ThronesState(Data):
    map: Public[str] = "base"
    round: Public[int] = 1
    first_round: Public[int] = 1
    last_round: Public[int] = 10
    score_to_win: Public[int] = 7
    # Special orders allowed at each place on the King's Court track.
    stars: Public[list[int]] = []
    # None in a game without wildlings.
    threat: Public[int | None] = None

    houses: Public[dict[str, House]] = {}
    removed_cards: Public[list[str]] = []
    tracks: Public[dict[str, list[str]]] = {}
    used_tokens: Public[list[str]] = []
    bids: Public[Bids | None] = None

    # All by area. `control` covers land only, and is kept by `control.update_control`.
    units: Public[dict[str, list[Unit]]] = {}
    control: Public[dict[str, str]] = {}
    homes: Public[dict[str, str]] = {}
    power_tokens: Public[dict[str, str]] = {}
    garrisons: Public[dict[str, Garrison]] = {}
    neutral_forces: Public[dict[str, int]] = {}
    blocked: Public[list[str]] = []
    planned: Chosen[dict[str, Secret[Order]]] = {}
    orders: Public[dict[str, Order]] = {}
    # Order tokens, or whole kinds of order, that may not be placed this round.
    banned: Public[list[str]] = []

    # Decks run top first. `westeros_cards` are this round's, by deck.
    westeros_decks: Dealt[dict[str, list[Secret[str]]]] = {}
    westeros_discards: Public[dict[str, list[str]]] = {}
    westeros_cards: Public[dict[str, str]] = {}
    wildling_deck: Dealt[list[Secret[str]]] = []
    # The strength of the attack being bid against, and then the card that it turned up.
    wildling_strength: Public[int | None] = None
    wildling_card: Public[str | None] = None

    combat: Public[Combat | None] = None
    last_combat: Public[Combat | None] = None
