"""The skulls that spread from Castle Black, and what becomes of those who die."""

from collections import Counter

from moothall.engine import CAUSES, Event, Words
from moothall.games.thrones.combat.casualties import in_combat
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.night_king.dead import can_lie_in, change_horde, join_the_king
from moothall.games.thrones.modules.night_king.lands import CASTLE_BLACK, GOALS, overland
from moothall.games.thrones.modules.night_king.module import (
    CHILDREN_ROUND,
    LAST_ROUND,
    SIGHT_ROUND,
    WALKER,
    module,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit
from moothall.games.thrones.units import DESTROYED, Placed, destroy

# Martell's assassins, the Faceless Men and the Crown Regent's contracts, by their rules.
ASSASSINATIONS = ("special-units.15", "TX.loan.11", "small-council.28")

add_causes(
    module,
    {
        "no-escape": ("nobody escapes a haunted land", 53),
        "first-skull": ("the first sign of the dead", 31),
        "weak-watch": ("the Watch is too few", 33),
        "died-there": ("a death in a haunted land", 32),
        "skulls-rise": ("the Wall is breached", 47),
        "died-haunted": ("a death in a haunted land", 54),
        "died-in-the-long-night": ("all who die now rise", 55),
    },
)


@module.event()
class SkullsPlaced(Event, frozen=True):
    area: str
    count: int
    cause: str

    def sentence(self, words: Words) -> str:
        skulls = "{count} skulls appear" if self.count > 1 else "A skull appears"
        return self.say(words, skulls + " in {area} ({cause}).")


@module.event("The dead gain {walkers} in {area}, fallen for now ({cause}).")
class WalkersRose(Event, frozen=True):
    walkers: tuple[str, ...]
    area: str
    cause: str


@module.event("The Night King's horde gains {walkers} from the dead of {area}.", "night-king.56")
class JoinedTheKing(Event, frozen=True):
    walkers: tuple[str, ...]
    area: str


def raise_walkers(game: Thrones, area: str, count: int, cause: str) -> None:
    if can_lie_in(game, area):
        change_horde(game, area, fallen=count)
        game.announce(WalkersRose((WALKER,) * count, area, cause))
    else:
        join_the_king(game, count)
        game.announce(JoinedTheKing((WALKER,) * count, area))


def place_skulls(game: Thrones, area: str, count: int, cause: str) -> None:
    state = module.state(game)
    if area not in state.haunted:
        state.haunted.append(area)
    state.skulls[area] = state.skulls.get(area, 0) + count
    game.announce(SkullsPlaced(area, count, cause))
    if state.breached:
        skulls_rise(game)


def skulls_rise(game: Thrones) -> None:
    state = module.state(game)
    skulls, state.skulls = state.skulls, {}
    for area, count in skulls.items():
        raise_walkers(game, area, count, "skulls-rise")


def next_to_be_haunted(game: Thrones) -> str | None:
    haunted, far = module.state(game).haunted, overland(game, CASTLE_BLACK)
    near = {other for area in haunted for other in game.board.lands_by[area] if other in far}
    return min(near.difference(haunted, GOALS), key=lambda area: (far[area], area), default=None)


@module.step("The skulls spread")
def spread_skulls(game: Thrones) -> None:
    state = module.state(game)
    if CASTLE_BLACK not in state.haunted:
        place_skulls(game, CASTLE_BLACK, 1, "first-skull")
    for _ in range(game.state.round - state.brothers if game.state.round >= SIGHT_ROUND else 0):
        if area := next_to_be_haunted(game):
            place_skulls(game, area, 1, "weak-watch")


def is_mortal(game: Thrones, unit: Unit) -> bool:
    return game.is_a(unit, "footman") or game.is_a(unit, "knight")


def embattled(game: Thrones) -> str | None:
    """The area of the combat or the fight in progress."""
    if fight := module.state(game).fight:
        return fight.side.area
    return game.state.combat.area if game.state.combat else None


@module.at(DESTROYED)
def the_dead_do_not_rest(game: Thrones, lost: list[Placed], cause: str) -> None:
    haunted, now = module.state(game).haunted, game.state.round
    murdered = game.rules[CAUSES].get(cause) in ASSASSINATIONS
    for area, count in Counter(area for area, unit in lost if is_mortal(game, unit)).items():
        if now >= LAST_ROUND:
            raise_walkers(game, area, count, "died-in-the-long-night")
        elif area in haunted and (murdered or area == embattled(game)):
            if now >= CHILDREN_ROUND:
                raise_walkers(game, area, count, "died-haunted")
            else:
                place_skulls(game, area, count, "died-there")


async def cut_off(game: Thrones, loser: Side) -> None:
    if game.state.round >= CHILDREN_ROUND and loser.area in module.state(game).haunted:
        doomed = [placed for placed in in_combat(game, loser) if is_mortal(game, placed.unit)]
        await destroy(game, doomed, "no-escape")


# Before any rule that takes beaten units out of the area.
@module.at(AFTER_CASUALTIES)
async def no_retreat_from_a_haunted_land(game: Thrones) -> None:
    await cut_off(game, game.combat.loser)
