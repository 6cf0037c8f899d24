"""The second deck of each of the six base houses."""

from pathlib import Path

from moothall.engine import Data, Module
from moothall.games.thrones.common.cards.dance_leaders import DANCE_CARDS, dance_leaders
from moothall.games.thrones.hands import add_house_cards
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import FACTS, Fact

HERE = Path(__file__).parent

module: Module[Data] = Module(
    "dance-cards",
    "A Dance with Dragons house cards",
    "The six base houses play with their second deck of house cards.",
    theme="From the expansions",
    rulebook=HERE / "rulebook.md",
)
add_house_cards(module, DANCE_CARDS)
module.include(dance_leaders)


@module.changes(FACTS)
def second_decks(game: Thrones, table: list[Fact]) -> list[Fact]:
    return [
        fact._replace(value="dwd") if (fact.kind, fact.value) == ("house", "base") else fact for fact in table
    ]
