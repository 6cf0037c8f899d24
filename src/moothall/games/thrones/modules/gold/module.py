"""The purses, the bank and the deals in force."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import CAUSES, Data, Frozen, Module, Preset, Public
from moothall.engine.corrections import correctable, uncorrectable
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import (
    COINS,
    PURSES,
    coinage,
    gain_gold,
    gold_in_play,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import shuffle_decks

RICH = ("lannister", "tyrell")


class Deal(Frozen, frozen=True, omit_defaults=True):
    """The buyer pays the seller for a service, which may be in some `areas`."""

    service: str
    buyer: str
    seller: str
    gold: int
    areas: tuple[str, ...] = ()


class Treasury(Data):
    # None until the starting gold is dealt.
    purses: Public[dict[str, int] | None] = None
    # Who has taken a coin in place of power this round.
    swapped: Public[list[str]] = []
    # The gold in each house's bid, between being revealed and being counted.
    bid: Public[dict[str, int]] = {}
    offered: Public[Deal | None] = None
    deals: Public[list[Deal]] = []
    # Whether a March order is being resolved.
    marching: Public[bool] = False


class Options(Data, rename="kebab"):
    starting_gold: Annotated[int, Meta(ge=0, le=20, title="Starting gold")] = 3
    rich_houses: Annotated[bool, Meta(title="Lannister and Tyrell start with 1 more")] = False
    bank_per_player: Annotated[int, Meta(ge=1, le=50, title="Coins in the game for each player")] = 10


module = Module(
    "gold",
    "Gold",
    "A second currency: it bids like power, comes from Consolidate Power, and buys passage and support.",
    state=Treasury,
    options=Options,
    theme="Gold and hired swords",
    presets=[
        Preset(
            "war-of-purses",
            "A war of purses",
            "A second currency, a market to spend it in, and three kinds of soldier for hire.",
            ("gold", "gold-market", "mercenaries", "sellswords", "golden-company"),
        )
    ],
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.register(CAUSES, {"gold": "gold.3"})
module.include(coinage)
correctable(module, "purses", "Gold", keys="house")
correctable(module, "swapped", "Took a coin for power this round", values="house")
uncorrectable(module, "bid", "offered", "deals", "marching")
minted = module.rule("minted", when=gold_in_play)


@module.changes(PURSES, "set")
def purses(game: Thrones, _: dict[str, int] | None) -> dict[str, int] | None:
    return module.state(game).purses


@module.changes(COINS, "set")
def a_pile_for_each_player(game: Thrones, _: float) -> float:
    return game.options(Options).bank_per_player * game.rules.setup.players


@module.step("Set-up", after=shuffle_decks)
def deal_starting_gold(game: Thrones) -> None:
    """A module that brings gold in later replaces this step, and runs it when the time comes."""
    options = game.options(Options)
    module.state(game).purses = {}
    for house in game.players:
        gain_gold(game, house, options.starting_gold, None)
    for house in RICH if options.rich_houses else ():
        gain_gold(game, house, 1, "rich-house")


add_causes(module, {"rich-house": ("a rich house", "gold.2")})
