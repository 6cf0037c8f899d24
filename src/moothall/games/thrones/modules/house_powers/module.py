"""What a power is, whether it is spent, and the windows in which most are offered."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta

from moothall.engine import CAUSES, NAMES, Data, Event, Module, Preset, Public, Registry, Words
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.consolidate import consolidation
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.round import begin_round

PLANNING, MARCHING, HARVEST, INTEREST = "planning", "marching", "harvest", "interest"


class Powers(Data):
    spent: Public[list[str]] = []
    # Those used this round, since some last until its end.
    in_force: Public[list[str]] = []
    tyrell_income: Public[int] = 0
    # Whether Fury doubles the combat in progress.
    furious: Public[bool] = False
    # Where dragons have struck this round, and where the one in flight came from.
    struck: Public[list[str]] = []
    roost: Public[str | None] = None


class Options(Data, rename="kebab"):
    two_uses: Annotated[
        bool, Meta(title="Two uses", description="Greyjoy and Martell may use each of their two powers once.")
    ] = False
    debt_price: Annotated[int, Meta(ge=0, le=10, title="Debt Paid: the power that it costs")] = 3
    windfall: Annotated[int, Meta(ge=1, le=10, title="Lannister's power, where nobody lends")] = 3
    honor: Annotated[int, Meta(ge=0, le=5, title="High as Honor: strength in the homeland")] = 1
    honor_in_castles: Annotated[int, Meta(ge=0, le=5, title="High as Honor: strength in its castles")] = 2


module = Module(
    "house-powers",
    "House powers",
    "Each house has a signature power, such as Baratheon's Fury or Martell's Viper, to use once in the game.",
    state=Powers,
    options=Options,
    theme="Houses and armies",
    presets=[
        Preset(
            "every-house-its-own",
            "Every house its own",
            "A signature power for each house, and a unit or an order that no other has.",
            ("house-powers", "special-units"),
            ("base-game", "mother-of-dragons-essos"),
        )
    ],
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.register(
    CAUSES,
    {
        "drowned-god": "house-powers.5",
        "extra-wind": "house-powers.7",
        "old-faith": "house-powers.9",
        "growing-strong": "house-powers.11",
        "viper": "house-powers.13",
        "unbowed": "house-powers.14",
        "fury": "house-powers.16",
        "debt-paid": "house-powers.17",
        "windfall": "house-powers.18",
        "high-as-honor": "house-powers.19",
        "scourge": "house-powers.21",
    },
)

Test = Callable[[Thrones], object]


class Power(NamedTuple):
    """One without a `window` is offered in a combat, by its own rule. `text` may name options in braces."""

    house: str
    name: str
    text: str
    window: str = ""
    has_effect: Test = lambda game: True
    effect: Callable[[Thrones], Awaitable[None] | None] = lambda game: None
    exists: Test = lambda game: True


POWERS: Registry[Power] = Registry("house-powers", "The power that each house may use once.")


def add_powers(powers: dict[str, Power]) -> None:
    module.register(POWERS, powers)
    module.register(NAMES, {power_id: power.name for power_id, power in powers.items()})


@module.event("{house} uses its power: {power}.", "house-powers.1", "major")
class PowerUsed(Event, frozen=True):
    house: str
    power: str

    def cited(self, words: Words) -> str:
        return words.causes.get(self.power, self.cites)


def is_spent(game: Thrones, power: str) -> bool:
    spent, powers = module.state(game).spent, game.rules[POWERS]
    if game.options(Options).two_uses:
        return power in spent
    return any(powers[other].house == powers[power].house for other in spent)


def in_hand(game: Thrones, house: str, power: str) -> bool:
    details = game.rules[POWERS][power]
    held = details.house == house and not is_spent(game, power)
    return held and house in game.players and bool(details.exists(game))


def spend(game: Thrones, power: str) -> None:
    state = module.state(game)
    state.spent.append(power)
    state.in_force.append(power)
    game.announce(PowerUsed(game.rules[POWERS][power].house, power))


def usable(game: Thrones, house: str, window: str) -> list[str]:
    return [
        name
        for name, power in game.rules[POWERS].items()
        if power.window == window and in_hand(game, house, name) and power.has_effect(game)
    ]


@module.question(
    "Does {house} use its power now? It works only once.", "house-powers.1", "weighing its power"
)
def use_power(game: Thrones, house: str, window: str) -> Form[str | None]:
    return OneOf([None, *usable(game, house, window)], "house-power", "Power", "Not now")


async def offer_powers(game: Thrones, house: str, window: str) -> None:
    if usable(game, house, window) and (power := await use_power(game, house, window)):
        spend(game, power)
        if waiting := game.rules[POWERS][power].effect(game):
            await waiting


@module.step("House powers")
async def consider(game: Thrones, house: str, window: str) -> None:
    await offer_powers(game, house, window)


def open_window(game: Thrones, window: str) -> None:
    """One house's power may give another's an effect, so that is looked into only when its turn comes."""
    due = [name for name, power in game.rules[POWERS].items() if power.window == window]
    houses = [house for house in game.players if any(in_hand(game, house, name) for name in due)]
    game.next(*(consider(house, window) for house in houses))


@module.step("House powers", before=assign_orders, priority=1, gist="The planning window.")
def planning_window(game: Thrones) -> None:
    open_window(game, PLANNING)


@module.step("House powers", before=marches, priority=1, gist="The march window.")
def march_window(game: Thrones) -> None:
    open_window(game, MARCHING)


@module.step(after=consolidation, priority=1)
def harvest_window(game: Thrones) -> None:
    open_window(game, HARVEST)


@module.step(after=begin_round, priority=1)
def new_round(game: Thrones) -> None:
    state = module.state(game)
    state.in_force, state.struck, state.tyrell_income = [], [], 0
