"""Baratheon's Bastions."""

from functools import partial

from moothall.engine import NAMES, SCENE, Event, Term
from moothall.engine.scene import Piece, Scene
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES, COMBAT_BEGAN
from moothall.games.thrones.combat.strength import STRENGTH
from moothall.games.thrones.common.money.purses import SWAP, TAKE_GOLD
from moothall.games.thrones.control import CONTROL, CONTROL_CHANGED
from moothall.games.thrones.modules.special_units.module import Options, favoured, module
from moothall.games.thrones.modules.special_units.troops import ARCHER
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Garrison, Side
from moothall.games.thrones.steps.consolidate import USES, USES_OFFERED
from moothall.games.thrones.transport import GUARDS
from moothall.games.thrones.units import LAID_WASTE

BARATHEON, BASTION, BUILD = "baratheon", "bastion", "build-bastion"
# Each way to collect from an order, and the use that builds a Bastion as well.
BUILDS = {"power": BUILD, TAKE_GOLD: "gold-and-bastion", SWAP: "coin-and-bastion"}
OUTRANGED = "bastion-outranged"


@module.event("{house} builds a Bastion in {area}.", rule="special-units.16")
class BastionBuilt(Event, frozen=True):
    house: str
    area: str


@module.event("The Bastion in {area} falls.", rule="special-units.19")
class BastionFell(Event, frozen=True):
    area: str


def may_build(game: Thrones, house: str, area: str) -> bool:
    built = module.state(game).bastions
    room = area in game.board.lands and area not in built and len(built) < game.options(Options).bastions
    return room and favoured(game, house, "baratheon")


@module.changes(USES_OFFERED, priority=1)
def offer_to_build(game: Thrones, offered: dict[str, list[str]], house: str) -> None:
    for area, uses in offered.items():
        if may_build(game, house, area):
            uses += [BUILDS[use] for use in uses if use in BUILDS]


async def collect_and_build(use: str, game: Thrones, house: str, area: str) -> None:
    await game.rules[USES][use](game, house, area)
    module.state(game).bastions.append(area)
    game.announce(BastionBuilt(house, area))


@module.changes(GUARDS)
def defends_alone(game: Thrones, guards: dict[str, Garrison]) -> None:
    for area in module.state(game).bastions:
        garrison = guards[area].strength if area in guards else 0
        guards[area] = Garrison(BARATHEON, garrison + game.options(Options).bastion_strength)


@module.changes(CONTROL)
def keeps_the_area(game: Thrones, control: dict[str, str]) -> None:
    for area in module.state(game).bastions:
        if not game.occupant(area):
            control[area] = BARATHEON


@module.at(COMBAT_BEGAN)
def archers_outrange_it(game: Thrones) -> None:
    marchers = game.units_of(game.combat.attacker.house, game.combat.area)
    module.state(game).outranged = any(unit.kind == ARCHER for unit in marchers)


@module.adds_to(STRENGTH)
def walls(game: Thrones, side: Side) -> Term | None:
    if side.attacking or side.area not in module.state(game).bastions:
        return None
    if module.state(game).outranged:
        return Term(0, OUTRANGED, part=BASTION)
    return Term(game.options(Options).bastion_strength, BASTION, part=BASTION)


@module.on(LAID_WASTE)
def raze(game: Thrones, area: str) -> None:
    if area in (built := module.state(game).bastions):
        built.remove(area)
        game.announce(BastionFell(area))


@module.at(AFTER_CASUALTIES)
def falls_in_defeat(game: Thrones) -> None:
    module.state(game).outranged = False
    if game.won(game.combat.attacker):
        raze(game, game.combat.area)


@module.at(CONTROL_CHANGED)
def falls_with_the_area(game: Thrones, area: str, before: str | None, after: str | None) -> None:
    if after != BARATHEON:
        raze(game, area)


@module.on(SCENE)
def on_the_map(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    strength = str(game.options(Options).bastion_strength)
    for area in module.state(game).bastions:
        scene.pieces.append(Piece(area, BASTION, f"Bastion of {strength}", BARATHEON, "marker", strength))


module.register(USES, {both: partial(collect_and_build, use) for use, both in BUILDS.items()})
module.register(
    NAMES,
    {
        BASTION: "Bastion",
        OUTRANGED: "Bastion, outranged by Archers",
        BUILD: "gain power and build a Bastion",
        BUILDS[TAKE_GOLD]: "gain gold and build a Bastion",
        BUILDS[SWAP]: "gain 1 gold, the rest as power, and build a Bastion",
    },
)
