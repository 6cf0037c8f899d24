"""Home garrisons that can be bought back or fortified, and homes shared by revolt."""

from moothall.engine import SCENE, Event
from moothall.engine.forms import Form, yes_or_no
from moothall.engine.scene import Piece, Scene
from moothall.games.thrones.common.money.purses import gold_in_play
from moothall.games.thrones.control import SETTLED, settle
from moothall.games.thrones.levies import MUSTER_SITES, Levy, Recruit
from moothall.games.thrones.modules.gold.income import may_swap, swap
from moothall.games.thrones.modules.gold_market.module import module
from moothall.games.thrones.muster import MUSTERED, MUSTERING_POINTS
from moothall.games.thrones.pieces import CONSOLIDATE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.consolidate import collect, consolidation
from moothall.games.thrones.steps.planning import Tokens
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.setup import shuffle_decks
from moothall.games.thrones.transport import defended
from moothall.games.thrones.victory import SHARED


@module.event("The garrison of {house} in {area} is active again.", rule="gold-market.16")
class GarrisonActive(Event, frozen=True):
    house: str
    area: str


@module.event("{house} puts a spare Consolidate Power on {area}, which is in revolt.", rule="gold-market.22")
class RebelsOrdered(Event, frozen=True):
    house: str
    area: str


@module.step("Set-up", after=shuffle_decks)
def note_the_garrisons(game: Thrones) -> None:
    homes, garrisons = game.state.homes, game.state.garrisons
    module.state(game).garrisons = {
        area: own for area, own in garrisons.items() if homes.get(area) == own.house
    }


def reactivate(game: Thrones, area: str) -> None:
    game.state.garrisons[area] = garrison = module.state(game).garrisons[area]
    game.announce(GarrisonActive(garrison.house, area))


@module.on(SETTLED)
def permanent_garrisons_return(game: Thrones) -> None:
    state = module.state(game)
    for area, how in state.fortified.items():
        lost = area in state.garrisons and area not in game.state.garrisons
        if how == "permanent" and lost and game.controller(area) == state.garrisons[area].house:
            reactivate(game, area)


def in_revolt(game: Thrones) -> dict[str, str]:
    """The owner of each shared home."""
    state = game.state
    return {
        area: owner
        for area, how in module.state(game).fortified.items()
        if how == "revolt" and (owner := state.homes.get(area)) in game.players
        if owner and state.control.get(area) not in (None, owner)
    }


@module.changes(SHARED)
def both_score_it(game: Thrones, shared: dict[str, str]) -> dict[str, str]:
    return shared | in_revolt(game)


@module.changes(MUSTERING_POINTS, "base")
def both_muster_there(game: Thrones, points: dict[str, int], house: str) -> dict[str, int]:
    homes = [area for area, owner in in_revolt(game).items() if owner == house]
    return points | {area: size for area in homes if (size := game.board.castles.get(area))}


@module.changes(MUSTER_SITES, "limit")
def outside_the_walls(
    game: Thrones, sites: list[str], house: str, castle: str, recruit: Recruit
) -> list[str] | None:
    if in_revolt(game).get(castle) != house:
        return None
    if game.unit_types[recruit.unit].afloat:
        return [site for site in sites if game.board.areas[site].kind == "sea"]
    near = [] if recruit.replaces else game.board.lands_by[castle]
    free = (
        area for area in near if game.controller(area) in (None, house) and area not in game.state.blocked
    )
    return [area for area in free if not defended(game, area, house)]


# After the recruits are paid for, since taking an area may end the game.
@module.at(MUSTERED, priority=10)
async def rebels_take_ground(game: Thrones, house: str, levies: list[Levy]) -> None:
    if any(in_revolt(game).get(levy.castle) == house for levy in levies):
        await settle(game)


@module.step("Planning", after=use_raven)
def order_the_rebels(game: Thrones) -> None:
    state = module.state(game)
    state.consolidating = []
    for area, house in in_revolt(game).items():
        placed = [order.token for order in game.state.orders.values() if order.house == house]
        if CONSOLIDATE in Tokens(game, house).left(placed):
            state.consolidating.append(area)
            game.announce(RebelsOrdered(house, area))


@module.question("Does {house} take 1 gold in place of 1 power from {area}?", "gold.8", "consolidating power")
def rebel_coin(game: Thrones, house: str, area: str) -> Form[bool]:
    return yes_or_no()


@module.step("Consolidate Power", after=consolidation, priority=100)
async def rebels_consolidate(game: Thrones) -> None:
    state = module.state(game)
    for area in list(state.consolidating):
        house = game.state.homes[area]
        if area in in_revolt(game) or game.controller(area) == house:
            coin = gold_in_play(game) and may_swap(game, house) and await rebel_coin(game, house, area)
            await (swap if coin else collect)(game, house, area)
    state.consolidating = []


@module.on(SCENE)
def garrisons_and_rebels(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, name, shared = module.state(game), game.rules.words.name, in_revolt(game)
    for area, garrison in state.garrisons.items():
        house, how = garrison.house, state.fortified.get(area)
        if area not in game.state.garrisons and house in game.players:
            label = f"{name(house)} garrison, inactive"
            scene.pieces.append(Piece(area, "garrison", label, house, "marker", "–", spent=True))
        if how:
            what = "in revolt, and shared" if area in shared else f"fortified ({how})"
            scene.pieces.append(
                Piece(area, f"fortified-{how}", f"{name(house)}'s home, {what}", house, "marker")
            )
        if area in state.consolidating:
            label = f"{name(house)}: {name(CONSOLIDATE)}, which cannot be raided"
            scene.pieces.append(Piece(area, CONSOLIDATE, label, house, "marker"))
