"""Who the vassals are, and what sets them apart from other houses."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import SCENE, Data, Filter, Hidden, Module, Public, Secret
from moothall.engine.scene import Row, Scene, Standings
from moothall.games.thrones.combat.playing import (
    OUTCOME,
)
from moothall.games.thrones.combat.support import SUPPORTERS, Offers
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import leave_power_token
from moothall.games.thrones.muster import CALLED_TO_MUSTER
from moothall.games.thrones.play import MASTER, PLAYERS, Thrones
from moothall.games.thrones.power import POWER_LIMIT, gain_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.march import MARCHED_OUT
from moothall.games.thrones.steps.marching import MARCH_REACH
from moothall.games.thrones.steps.raid import RAID_TARGETS

HERE = Path(__file__).parent


class Vassals(Data):
    # Each vassal's commander; None until vassals are first chosen.
    commanders: Public[dict[str, str | None]] = {}
    # The houses that become vassals when this step ends, and who has called which house deserted.
    leaving: Public[list[str]] = []
    calls: Public[dict[str, list[str]]] = {}
    deck: Annotated[list[Secret[str]], Hidden(pool="vassal cards")] = []
    hands: Annotated[dict[str, list[Secret[str]]], Hidden(pool="vassal cards")] = {}


class Options(Data):
    houses: Annotated[
        str,
        Meta(
            title="Vassal houses",
            description="Names with commas between. Blank takes the last in seating order.",
        ),
    ] = ""


module = Module(
    "vassals",
    "Vassals",
    "Houses without a player stay on the board, and the players command them. A deserted house becomes one.",
    state=Vassals,
    options=Options,
    theme="From the expansions",
    rulebook=HERE / "rulebook.md",
)

MAY_BE_VASSALS: Filter[Thrones, list[str], []] = Filter(
    "may-be-vassals", "The houses that can do without a player."
)
AS_PRINTED: Filter[Thrones, bool, []] = Filter(
    "vassals-as-printed",
    "Whether TX.mother.7 and TX.vassal.2, 15, 17 and 19 hold, and two vassals draw from one set of cards.",
)


def as_printed(game: Thrones) -> bool:
    return AS_PRINTED.apply(game, True)


printed = module.rule("as-printed", when=as_printed)


def is_vassal(game: Thrones, house: str) -> bool:
    return house in module.state(game).commanders


def held_by_kin(game: Thrones, house: str) -> set[str]:
    """The areas that the other members of a house's family control or garrison."""
    kin = [other for other in game.state.houses if other != house and game.one_family(house, other)]
    guarded = {area for area, garrison in game.state.garrisons.items() if garrison.house in kin}
    return guarded.union(area for other in kin for area in (*game.lands_of(other), *game.occupied(other)))


@module.changes(PLAYERS)
def without_vassals(game: Thrones, houses: list[str]) -> list[str]:
    vassals = module.state(game).commanders
    return [house for house in houses if house not in vassals]


@module.changes(MASTER)
def commander(game: Thrones, house: str) -> str | None:
    return module.state(game).commanders.get(house)


@module.changes(POWER_LIMIT, "limit")
def no_power(game: Thrones, limit: int, house: str) -> int | None:
    return 0 if is_vassal(game, house) else None


@printed.changes(CALLED_TO_MUSTER)
def only_at_home(game: Thrones, castles: list[str], house: str) -> list[str] | None:
    return (
        [area for area in castles if game.state.homes.get(area) == house] if is_vassal(game, house) else None
    )


@module.changes(MARCH_REACH, "limit")
def no_march_on_family(
    game: Thrones, reach: dict[str, list[str]], house: str, origin: str
) -> dict[str, list[str]]:
    closed = held_by_kin(game, house)
    if is_vassal(game, house) and as_printed(game):
        closed.update(game.board.ports_by[origin])
    return {kind: [area for area in areas if area not in closed] for kind, areas in reach.items()}


@module.changes(RAID_TARGETS, "limit")
def no_raid_on_family(game: Thrones, targets: dict[str, list[str]], house: str) -> dict[str, list[str]]:
    closed = held_by_kin(game, house)
    return {origin: [area for area in areas if area not in closed] for origin, areas in targets.items()}


@module.changes(SUPPORTERS, "limit")
def no_support_against_family(
    game: Thrones, offers: Offers, embattled: str, combatants: Sequence[str]
) -> Offers:
    def allowed(house: str, sides: list[str]) -> list[str]:
        return [side for side in sides if game.one_family(house, side)] or sides

    return {area: allowed(game.state.orders[area].house, sides) for area, sides in offers.items()}


@module.on(MARCHED_OUT)
def always_leaves_a_token(game: Thrones, house: str, area: str) -> None:
    state = game.state
    unheld = (
        area not in state.power_tokens and state.homes.get(area) != house and not game.units_of(house, area)
    )
    if is_vassal(game, house) and area in game.board.lands and unheld:
        leave_power_token(game, house, area)


@printed.at(OUTCOME, priority=-1)
def commander_shares_the_glory(game: Thrones, side: Side) -> None:
    if is_vassal(game, side.house) and game.won(side):
        gain_power(game, game.master(side.house), 1, "vassal-victory")


@module.on(SCENE)
def commanders(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    if vassals := module.state(game).commanders:
        name = game.rules.words.name
        table = [
            Row(vassal, [name(master) if master else "Nobody yet"]) for vassal, master in vassals.items()
        ]
        scene.panels.append(Standings(["Commander"], table, id="vassals", title="Vassals"))


add_causes(module, {"vassal-victory": ("its vassal's victory", "TX.vassal.19")})
