"""Which terms there are, the switch that puts them in force, and what they remember."""

from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import structs

from moothall.engine import (
    CAUSES,
    FACES,
    NAMES,
    Data,
    Filter,
    Hidden,
    Public,
    Registry,
    Rule,
    RuleSet,
    Secret,
    StepKind,
)
from moothall.engine.corrections import FIELD_NOTES, FieldNote
from moothall.engine.scene import Face
from moothall.games.thrones.interface import faces
from moothall.games.thrones.play import Thrones

STORM_OF_SWORDS, GRAND_BATTLE, TOURNAMENT = "term-storm-of-swords", "grand-battle", "harrenhal-tournament"
WALLS, SWEET_REVENGE, LAST_STAND = "term-walls", "sweet-revenge", "term-last-stand"


class CampaignTerm(NamedTuple):
    """`round` is the one that it has in the campaign."""

    name: str
    round: int
    rule: str
    text: str


TERMS = {
    STORM_OF_SWORDS: CampaignTerm(
        "Storm of Swords", 1, "night-king.5", "Every March order is worth 1 more to its attacker."
    ),
    GRAND_BATTLE: CampaignTerm(
        "Grand Battle",
        2,
        "night-king.6",
        "Both sides may call in armies that have a March order next to the battle, whatever their supply.",
    ),
    TOURNAMENT: CampaignTerm(
        "The Tournament",
        2,
        "night-king.9",
        "Knights joust at Harrenhal for a prize of gold, and every player may bet on the champion.",
    ),
    WALLS: CampaignTerm(
        "Walls",
        3,
        "night-king.17",
        "A Defense order with a fortification on the house card adds 1 in a stronghold, or 2 in a castle.",
    ),
    SWEET_REVENGE: CampaignTerm(
        "Sweet Revenge",
        4,
        "night-king.18",
        "A player may pay 1 power to destroy one unit of each player that has betrayed it.",
    ),
    LAST_STAND: CampaignTerm(
        "Last Stand", 5, "night-king.20", "A side may give up its retreat to play two house cards."
    ),
}


class Lance(Data):
    """A house's part in a joust. The cards are filled in as they are turned up."""

    house: str
    card: str | None = None
    tide: str = ""
    slain: bool = False


class Joust(Data):
    """One with a single lance is a bye."""

    lances: list[Lance]
    winner: str | None = None


class Bet(Data):
    house: str
    on: str
    gold: int
    paid: int = 0


class Tournament(Data):
    """Knights stay on the map while they joust: `knights` has the area of each that lives."""

    round: int
    prize: int = 0
    entrants: list[str] = []
    knights: dict[str, str] = {}
    bets: list[Bet] = []
    stages: list[list[Joust]] = []
    champion: str | None = None


class Annals(Data):
    # The round in which each term's event was last held.
    held: Public[dict[str, int]] = {}

    # Grand Battle: the attacker's units by the area that they were called from, and who needs supply again.
    called: Public[dict[str, list[str]]] = {}
    regrouped: Public[list[str]] = []

    tournament: Public[Tournament | None] = None
    tides: Annotated[dict[str, list[Secret[str]]], Hidden(pool="tournament")] = {}
    tides_deck: Annotated[list[Secret[str]], Hidden(pool="tournament")] = []

    # By house: who has betrayed it, whom it has accused, and the last round of each house's support for it.
    grudges: Public[dict[str, list[str]]] = {}
    accused: Public[dict[str, list[str]]] = {}
    backed: Public[dict[str, dict[str, int]]] = {}

    # The second card of each house that made a last stand in the latest combat, and those still in play.
    stands: Public[dict[str, str | None]] = {}
    seconds: Public[list[str]] = []


IN_FORCE: Filter[Thrones, list[str], []] = Filter("terms-in-force", "The campaign's terms that apply now.")
EVENTS: Registry[StepKind[[]]] = Registry("term-events", "The step that opens a term's event, if it has one.")

terms = Rule("terms", rulebook=Path(__file__).with_name("rulebook.md"))


def term_face(rules: RuleSet, term: str) -> Face:
    return Face(f"term:{term}", TERMS[term].name, TERMS[term].text)


def bare_face(rules: RuleSet, card: str) -> Face:
    """Outside a combat a house card counts for its strength and icons alone."""
    return structs.replace(faces.house_card(rules, card), subject=f"bare-card:{card}", text="")


def field_notes(rules: RuleSet) -> dict[str, FieldNote | None]:
    """A host corrects only the roll of betrayals, and only in the module that keeps it."""
    keepers = [its.name for its in rules.modules if its.state_type and issubclass(its.state_type, Annals)]
    roll = FieldNote("Betrayals: by whom each house was betrayed", "house", "house")
    hidden = dict.fromkeys(f"{name}.{field}" for name in keepers for field in Annals.__struct_fields__)
    return hidden | {f"{keepers[0]}.grudges": roll}


terms.register(FIELD_NOTES, field_notes)
terms.register(NAMES, {name: term.name for name, term in TERMS.items()})
terms.register(CAUSES, {name: term.rule for name, term in TERMS.items()})
terms.register(FACES, {"term": term_face, "bare-card": bare_face})


def annals(game: Thrones) -> Annals:
    """If two modules bring the terms, the first keeps their record."""
    return next(state for _, state in game.states() if isinstance(state, Annals))


def in_force(game: Thrones, term: str) -> bool:
    return term in IN_FORCE.apply(game, [])


@terms.step()
def hold(game: Thrones, term: str) -> None:
    """Does nothing if the term has no event, is not in force, or has had its event this round."""
    held, event = annals(game).held, game.rules[EVENTS].get(term)
    if event and in_force(game, term) and held.get(term) != game.state.round:
        held[term] = game.state.round
        game.next(event())
