"""Mercenaries: cheap footmen who need no supply, but desert when left alone."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import CAUSES, NAMES, Data, Module, Refusal, RuleSet
from moothall.engine.forms import Form
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.bot.council import UNIT_WORTH
from moothall.games.thrones.bot.losses import lose_the_least_missed
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES
from moothall.games.thrones.combat.neutral import Moves
from moothall.games.thrones.common.forces.hired import (
    add_hired_units,
    after_levies,
    after_moves,
    badged,
    has_escort,
    kinds_in,
)
from moothall.games.thrones.control import SETTLING
from moothall.games.thrones.levies import MUSTER_OBSTACLE, RECRUITS, Levy, Recruit
from moothall.games.thrones.map.drawing import STEEL, add_art, circle, lines, shape
from moothall.games.thrones.map.heraldry import DARK
from moothall.games.thrones.muster import MUSTERED
from moothall.games.thrones.pieces import UnitType
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.steps.marching import LEFT_TO_HOLD, MARCH_OBSTACLE
from moothall.games.thrones.steps.round import clean_up
from moothall.games.thrones.units import OWNED, Placed, all_units, destroy, some_units

MERCENARY = "mercenary"
_ALONE = "A mercenary in {area} would have no unit of {house}'s own to escort it."


class Options(Data, rename="kebab"):
    power_cap: Annotated[
        Literal["lannister", "everyone"], Meta(title="Who may have no more mercenaries than power")
    ] = "lannister"
    points: Annotated[int, Meta(ge=1, le=2, title="Mustering points for a mercenary")] = 1
    power: Annotated[int, Meta(ge=0, le=5, title="Power for a mercenary")] = 1
    pieces: Annotated[int, Meta(ge=1, le=10, title="Mercenaries for each player")] = 5


module: Module[Data] = Module(
    "mercenaries",
    "Mercenaries",
    "Cheap hired footmen that need no supply, but desert when left alone.",
    options=Options,
    theme="Gold and hired swords",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.register(
    CAUSES,
    {
        "hiring-mercenaries": "mercenaries.1",
        "no-escort": "mercenaries.5",
        "too-little-power": "mercenaries.10",
    },
)


def on_offer(rules: RuleSet) -> dict[str, Recruit]:
    options = rules.options[Options]
    besides = f"{options.power} power" if options.power else ""
    return {MERCENARY: Recruit(MERCENARY, options.points, besides=besides)}


def capped(game: Thrones, house: str) -> bool:
    return game.options(Options).power_cap in (house, "everyone") and house in game.players


@module.changes(OWNED)
def a_band_for_each_house(game: Thrones, owned: dict[str, int], house: str) -> None:
    owned[MERCENARY] = game.options(Options).pieces


@module.changes(MUSTER_OBSTACLE)
def terms_of_hire(game: Thrones, refusal: Refusal | None, house: str, levies: list[Levy]) -> Refusal | None:
    areas = [levy.to for levy in levies if levy.recruit == MERCENARY]
    if not areas:
        return None
    if house not in game.players:
        return Refusal("A vassal hires no mercenaries.", "mercenaries.1")
    price = len(areas) * game.options(Options).power
    if (left := game.power(house) - price) < 0:
        return Refusal(
            "That takes {price} power, which {house} lacks.", "mercenaries.1", price=price, house=house
        )
    if capped(game, house) and (count := len(all_units(game, house, MERCENARY)) + len(areas)) > left:
        reason = "That would leave {house} {left} power for {count} mercenaries."
        return Refusal(reason, "mercenaries.10", house=house, left=left, count=count)
    for area in areas:
        if not has_escort(game, after_levies(game, house, area, levies)):
            return Refusal(_ALONE, "mercenaries.7", area=area, house=house)
    return None


@module.at(MUSTERED)
def pay_for_them(game: Thrones, house: str, levies: list[Levy]) -> None:
    hired = sum(levy.recruit == MERCENARY for levy in levies)
    lose_power(game, house, hired * game.options(Options).power, "hiring-mercenaries")


@module.changes(MARCH_OBSTACLE)
def no_march_alone(
    game: Thrones, refusal: Refusal | None, house: str, origin: str, moves: Moves
) -> Refusal | None:
    for area, kinds in moves.items():
        if MERCENARY in kinds and not has_escort(game, after_moves(game, house, origin, moves)[area]):
            return Refusal(_ALONE, "mercenaries.7", area=area, house=house)
    return None


@module.changes(LEFT_TO_HOLD)
def they_will_not_stay(game: Thrones, kinds: list[str]) -> list[str] | None:
    return None if has_escort(game, kinds) else [kind for kind in kinds if kind != MERCENARY]


async def desert(game: Thrones, areas: Iterable[str]) -> None:
    alone = [
        Placed(area, unit)
        for area in areas
        for unit in game.state.units.get(area, ())
        if unit.kind == MERCENARY and not has_escort(game, kinds_in(game, unit.house, area))
    ]
    await destroy(game, alone, "no-escort")


# After any ability that costs the winner a unit.
@module.at(AFTER_CASUALTIES, priority=10)
async def desert_the_field(game: Thrones) -> None:
    await desert(game, [game.combat.area])


# Before the rules that ask what else is left in an area.
@module.at(SETTLING, priority=-10)
async def desert_everywhere(game: Thrones) -> None:
    await desert(game, game.state.units)


@module.question(
    "{house} has more mercenaries than power, and must send {count} away.",
    "mercenaries.10",
    "dismissing mercenaries",
)
def dismiss(game: Thrones, house: str, count: int) -> Form[list[Placed]]:
    return some_units(all_units(game, house, MERCENARY), count)


@module.step("Clean-up", after=clean_up)
async def keep_to_the_cap(game: Thrones) -> None:
    for house in game.players:
        if capped(game, house) and (over := len(all_units(game, house, MERCENARY)) - game.power(house)) > 0:
            await destroy(game, await dismiss(game, house, over), "too-little-power")


@module.changes(UNIT_WORTH)
def less_the_fee(game: Thrones, worth: float, council: Council, kind: str) -> float | None:
    return worth - game.options(Options).power * council.power_worth if kind == MERCENARY else None


add_hired_units(
    module, {MERCENARY: UnitType("mercenary", "mercenaries", 1, 0, needs_supply=False, like="footman")}
)
_BADGE = shape(circle(44), STEEL) + lines("M32 70V32L50 56 68 32V70", DARK, 10)
add_art(module, {MERCENARY: badged("footman", _BADGE)})
module.register(RECRUITS, on_offer)
module.register(ADVISERS, {dismiss.name: lose_the_least_missed})
module.register(
    NAMES,
    {
        "hiring-mercenaries": "hiring mercenaries",
        "no-escort": "deserted for want of an escort",
        "too-little-power": "more mercenaries than power",
    },
)
