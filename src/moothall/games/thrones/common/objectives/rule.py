"""Where the objective cards are kept, and what a module may change about them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from moothall.engine import Data, Filter, Hidden, Public, Registry, Rule, Secret
from moothall.games.thrones.play import Thrones

Stage = Literal["deal", "score", "draw"]


class Objectives(Data):
    points: Public[dict[str, int]] = {}
    scored: Public[dict[str, list[str]]] = {}
    # The objectives given up to Shifting Ambitions and not yet taken.
    pool: Public[list[str]] = []
    deck: Annotated[list[Secret[str]], Hidden(pool="objectives")] = []
    hands: Annotated[dict[str, list[Secret[str]]], Hidden(pool="objectives")] = {}


VALUES: Registry[Mapping[str, int]] = Registry("objective-values", "An objective's points in each column.")
COLUMNS: Registry[str] = Registry("objective-columns", "The printed house by whose column a house scores.")
SPECIAL_TEXTS: Registry[str] = Registry("special-objectives", "The words of each house's special objective.")
DECK: Filter[Thrones, list[str], []] = Filter("objective-deck", "The objective cards that are in the game.")
HAND_SIZE: Filter[Thrones, int, []] = Filter("objective-hand", "How many objectives a house holds.")
MOST_DRAWN: Filter[Thrones, int, []] = Filter("objectives-drawn", "The most that a house draws in a round.")
TAKING_PART: Filter[Thrones, list[str], [Stage]] = Filter(
    "objective-players", "The players that are dealt objectives, or that score or draw them this round."
)
RECOUNTING: Filter[Thrones, bool, []] = Filter(
    "recounting", "Whether supply is recounted before objectives are scored."
)

objectives = Rule("objectives")


def cards_of(game: Thrones) -> Objectives:
    """If both a module and the scenario bring the cards, the module keeps them."""
    return next(state for _, state in game.states() if isinstance(state, Objectives))


def taking_part(game: Thrones, stage: Stage) -> list[str]:
    return TAKING_PART.apply(game, game.players, stage)
