"""How the campaign sets up, when gold comes in, and the change of decks."""

from moothall.engine import Event
from moothall.games.thrones.common.cards.decks import swap_deck
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gold_in_play
from moothall.games.thrones.common.setups import armies_in_the_field, with_original_decks, with_rounds
from moothall.games.thrones.hands import strongest_first
from moothall.games.thrones.modules.gold.module import Options as GoldOptions
from moothall.games.thrones.modules.gold.module import deal_starting_gold
from moothall.games.thrones.modules.night_king.module import LAST_ROUND, TARGARYEN, Options, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import FACTS, Fact

GOLD_ROUND = 2
LATER_DECKS = {"arryn": "ffc", TARGARYEN: "mod-b"}

add_causes(module, {"deck-kept": ("it keeps its deck", 23)})


@module.event("Gold enters the game: each player has {amount}.", "night-king.8", "major")
class GoldArrived(Event, frozen=True):
    amount: int


@module.event("{house} takes up a new deck: {cards}.", "night-king.22")
class DeckSwapped(Event, frozen=True):
    house: str
    cards: tuple[str, ...]


@module.changes(FACTS, "base")
def a_late_start(game: Thrones, table: list[Fact]) -> list[Fact] | None:
    return armies_in_the_field(table) if game.options(Options).first_round > 1 else None


# Before any other module's choice of rounds.
@module.changes(FACTS, "set", priority=-1)
def ten_rounds(game: Thrones, table: list[Fact]) -> list[Fact]:
    return with_rounds(table, game.options(Options).first_round, LAST_ROUND)


# After the later cards are dealt, and before a scenario pairs Arryn's and Targaryen's decks with them.
@module.changes(FACTS)
def the_original_cards_first(game: Thrones, table: list[Fact]) -> list[Fact] | None:
    first = [fact.value for fact in table if fact.item == "first-round"][-1]
    return with_original_decks(table) if int(first) == 1 else None


@module.step(instead_of=deal_starting_gold)
def gold_from_the_start(game: Thrones) -> None:
    if game.state.round >= GOLD_ROUND or "diplomacy-module" in game.rules.setup.modules:
        deal_starting_gold.run(game)


def bring_in_gold(game: Thrones) -> None:
    if game.state.round >= GOLD_ROUND and not gold_in_play(game):
        game.announce(GoldArrived(game.options(GoldOptions).starting_gold))
        deal_starting_gold.run(game)


@module.step("New house cards")
def swap_decks(game: Thrones) -> None:
    for house in game.players if game.state.round > game.state.first_round else ():
        if swap_deck(game, house, LATER_DECKS.get(house, "dwd"), "deck-kept"):
            game.announce(DeckSwapped(house, tuple(strongest_first(game, game.state.houses[house].hand))))
