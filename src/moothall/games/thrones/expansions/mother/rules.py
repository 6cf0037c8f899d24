"""The two scenarios' state, options and set-ups."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import Data, Module, Public
from moothall.games.thrones.common.cards.arryn import arryn
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import FACTS, SETUPS, Fact

HERE = Path(__file__).parent
TARGARYEN, PENTOS = "targaryen", "pentos"

_PAIRED = "Paired takes the second deck if the other houses play the A Dance with Dragons cards."
Deck = Literal["paired", "first", "second"]


class Options(Data, rename="kebab"):
    arryn_deck: Annotated[Deck, Meta(title="Arryn's deck", description=_PAIRED)] = "paired"


class EssosOptions(Options):
    targaryen_deck: Annotated[Deck, Meta(title="Targaryen's deck", description=_PAIRED)] = "paired"


class Essos(Data):
    dragon_strength: Public[int] = 0
    # The rounds on which a strength token still lies.
    strength_tokens: Public[list[int]] = []
    loyalty: Public[dict[str, int]] = {}
    collected: Public[int] = 0


westeros: Module[Data] = Module(
    "mother-of-dragons", "Mother of Dragons", options=Options, rulebook=HERE / "rulebook.md"
)
essos = Module(
    "mother-of-dragons-essos",
    "Mother of Dragons, with Essos",
    state=Essos,
    options=EssosOptions,
    rulebook=HERE / "rulebook-essos.md",
)
westeros.include(arryn)
essos.include(arryn)
westeros.register(SETUPS, {westeros.name: HERE / "setups.csv"})
essos.register(SETUPS, {essos.name: HERE / "setups-essos.csv"})


def with_deck(table: list[Fact], first: str, second: str, chosen: Deck) -> list[Fact]:
    paired = chosen == "paired" and any((fact.kind, fact.value) == ("house", "dwd") for fact in table)
    if not paired and chosen != "second":
        return table
    return [
        fact._replace(value=second) if (fact.kind, fact.value) == ("house", first) else fact for fact in table
    ]


@westeros.changes(FACTS)
def arryn_deck(game: Thrones, table: list[Fact]) -> list[Fact]:
    return with_deck(table, "mod", "ffc", game.options(Options).arryn_deck)


@essos.changes(FACTS)
def both_decks(game: Thrones, table: list[Fact]) -> list[Fact]:
    options = game.options(EssosOptions)
    table = with_deck(table, "mod", "ffc", options.arryn_deck)
    return with_deck(table, "mod-a", "mod-b", options.targaryen_deck)
