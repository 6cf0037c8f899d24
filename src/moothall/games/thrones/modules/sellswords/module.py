"""The three companies: their rolls, their prices, and who employs them."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, field, structs

from moothall.engine import CAUSES, NAMES, Data, Event, Module, Public, RuleSet, Secret
from moothall.engine.corrections import uncorrectable
from moothall.games.thrones.common.forces.hired import add_hired_units
from moothall.games.thrones.common.forces.lawless import lawless
from moothall.games.thrones.common.money.auctions import hold_auctions
from moothall.games.thrones.hands import HOUSE_CARDS, add_house_cards
from moothall.games.thrones.pieces import BASE_UNITS, UnitType
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import House, Unit
from moothall.games.thrones.steps.setup import shuffle_decks
from moothall.games.thrones.units import DESTROYED, OWNED, Placed, all_units

HERE = Path(__file__).parent
CARD = "sellswords-to-hire"
FOOT, CAVALRY, ELEPHANT, ENGINE = "sellsword-footman", "sellsword-cavalry", "elephant", "sellsword-engine"
KINDS = (FOOT, CAVALRY, ELEPHANT, ENGINE)
GOLDEN, SECOND_SONS, BRAVE = "the-golden-company", "the-second-sons", "the-brave-companions"
CHARGE = 3


class Roll(NamedTuple):
    name: str
    units: dict[str, int]
    ability: str


ROLLS = {
    GOLDEN: Roll(
        "the Golden Company",
        {FOOT: 5, CAVALRY: 3, ELEPHANT: 2, ENGINE: 2},
        "Never auctioned after a Clash of Kings.",
    ),
    SECOND_SONS: Roll("the Second Sons", {FOOT: 3, CAVALRY: 4}, "Not routed by retreating."),
    BRAVE: Roll(
        "the Brave Companions", {FOOT: 6, CAVALRY: 1, ENGINE: 1}, "Each combat won with them pays gold."
    ),
}


class Company(Data):
    """One with a `camp` and no employer is in revolt."""

    employer: str | None = None
    camp: str | None = None
    # The Westeros deck whose card hired it.
    deck: str | None = None
    dead: list[str] = []
    cards: House = field(default_factory=House)


class Turncoats(Data):
    """Units that have changed employer, and are off the board until they fight the old one for each area."""

    former: str
    units: dict[str, list[Unit]]


class Sellswords(Data):
    companies: Public[dict[str, Company]] = {}
    # The decks whose card is set aside while its replacement is resolved.
    aside: Public[list[str]] = []
    turncoats: Public[Turncoats | None] = None
    paid_in_round: Public[int] = 0


Price = Annotated[int, Meta(ge=1, le=10)]


class Options(Data, rename="kebab"):
    first_round: Annotated[int, Meta(ge=2, le=10, title="Companies can be hired from round")] = 4
    footman: Annotated[Price, Meta(title="Gold for a footman")] = 1
    cavalry: Annotated[Price, Meta(title="Gold for cavalry")] = 2
    elephant: Annotated[Price, Meta(title="Gold for an elephant")] = 2
    siege_engine: Annotated[Price, Meta(title="Gold for a siege engine")] = 2
    salary: Annotated[int, Meta(ge=0, le=100, title="Salary, as a percentage of the units' price")] = 50
    plunder: Annotated[int, Meta(ge=0, le=5, title="Gold for a win with the Brave Companions")] = 1
    strongest_revolt: Annotated[int, Meta(ge=1, le=20, title="Largest force that a company becomes")] = 9


module = Module(
    "sellswords",
    "Sellswords",
    "Three free companies are won at auction, fight for a wage, and change sides or revolt if it is unpaid.",
    state=Sellswords,
    options=Options,
    requires=["gold"],
    conflicts=dict.fromkeys(
        ("roberts-rebellion-roles", "darcy", "court-characters"), "sellswords need Westeros decks I to III"
    ),
    theme="Gold and hired swords",
    rulebook=HERE / "rulebook.md",
)
module.register(
    CAUSES,
    {
        "company-for-hire": "sellswords.6",
        BRAVE: "sellswords.15",
        "unpaid-company": "sellswords.30",
        "better-pay": "sellswords.37",
    },
)
module.include(lawless)
hold_auctions(module, "sellswords", "sellswords.6")
uncorrectable(module, "aside", "turncoats", "paid_in_round")


@module.event("What is left of {company} can be hired again.", rule="sellswords.28")
class CompanyFreed(Event, frozen=True):
    company: str


def companies(game: Thrones) -> dict[str, Company]:
    return module.state(game).companies


def employed_by(game: Thrones, house: str) -> str | None:
    return next((name for name, company in companies(game).items() if company.employer == house), None)


def deployed(game: Thrones, house: str) -> list[Placed]:
    return [placed for placed in all_units(game, house) if placed.unit.kind in KINDS]


def troops_in(game: Thrones, house: str, area: str) -> list[Unit]:
    return [unit for unit in game.units_of(house, area) if unit.kind in KINDS]


def survivors(game: Thrones, name: str) -> Counter[str]:
    return Counter(ROLLS[name].units) - Counter(companies(game)[name].dead)


def price(rules: RuleSet, kinds: Iterable[str]) -> int:
    at = rules.options[Options]
    prices = {FOOT: at.footman, CAVALRY: at.cavalry, ELEPHANT: at.elephant, ENGINE: at.siege_engine}
    return sum(prices[kind] for kind in kinds)


def price_deployed(game: Thrones, house: str) -> int:
    return price(game.rules, (placed.unit.kind for placed in deployed(game, house)))


def salary(game: Thrones, house: str) -> int:
    return price_deployed(game, house) * game.options(Options).salary // 100


def end_contract(game: Thrones, name: str) -> None:
    """Its card goes to the bottom of its deck, for all to see."""
    company = companies(game)[name]
    if company.deck:
        deck = game.state.westeros_decks[company.deck]
        deck.append(Secret(CARD))
        game.reveal(deck[-1])
    company.employer = company.camp = company.deck = None


@module.step("Set-up", before=shuffle_decks)
def found_the_companies(game: Thrones) -> None:
    for name in ROLLS:
        hand = [card for card, printed in game.rules[HOUSE_CARDS].items() if printed.deck == name]
        companies(game)[name] = Company(cards=House(hand=hand))


@module.changes(OWNED)
def the_employer_has_them(game: Thrones, owned: dict[str, int], house: str) -> None:
    if name := employed_by(game, house):
        owned |= survivors(game, name)


@module.at(DESTROYED, priority=-1)
def never_to_be_hired_again(game: Thrones, doomed: list[Placed], cause: str) -> None:
    for _, unit in doomed:
        if unit.kind in KINDS and (name := employed_by(game, unit.house)):
            companies(game)[name].dead.append(unit.kind)


def _like(kind: str, name: str, plural: str) -> UnitType:
    usual = BASE_UNITS[kind]
    return structs.replace(
        usual, name=name, plural=plural, stock=0, needs_supply=False, like=kind, fixed=True
    )


add_hired_units(
    module,
    {
        FOOT: _like("footman", "sellsword footman", "sellsword footmen"),
        CAVALRY: _like("knight", "sellsword cavalry", "sellsword cavalry"),
        ENGINE: _like("siege-engine", "sellsword siege engine", "sellsword siege engines"),
        ELEPHANT: UnitType(
            "elephant", "elephants", 1, 0, against_castles=CHARGE, needs_supply=False, fixed=True
        ),
    },
)
add_house_cards(module, HERE / "cards.csv")
module.register(NAMES, {name: roll.name for name, roll in ROLLS.items()})
