"""The campaign on the map: the dead, the Watch, the haunted lands and the roads of the hordes."""

from collections.abc import Iterator

from moothall.engine import SCENE
from moothall.engine.scene import Arrow, Ground, Piece, Scene
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.modules.night_king.art import FACTIONS
from moothall.games.thrones.modules.night_king.dead import lairs, overrun
from moothall.games.thrones.modules.night_king.lands import GOALS, road_from
from moothall.games.thrones.modules.night_king.module import (
    BEYOND,
    BROTHER,
    DEAD,
    DEAD_DRAGON,
    FREE_FOLK,
    HEIR_ROUND,
    WALKER,
    WALL,
    module,
)
from moothall.games.thrones.modules.night_king.wall import waiting_walkers
from moothall.games.thrones.modules.night_king.watch import men
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.wildlings import WATCH

FROST = "#e4f6ff"
# How many figures stand for a crowd, whose number is shown beside them.
FEW, A_HOST = 3, 6


def _spot(area: str) -> str:
    """A horde at the Wall is drawn on its far side."""
    return BEYOND if area == WALL else area


def _host(area: str, standing: int, fallen: int, most: int) -> Iterator[Piece]:
    upright = min(standing, most)
    yield from [Piece(area, WALKER, "Walker")] * upright
    yield from [Piece(area, WALKER, "Walker (fallen)", spent=True)] * min(fallen, max(most - upright, 1))
    if standing + fallen > most:
        label = f"{standing + fallen} walkers" + f", {fallen} of them fallen" * bool(fallen)
        yield Piece(area, "horde", label, DEAD, "marker", str(standing + fallen))


def _the_dead(game: Thrones) -> Iterator[Piece]:
    state = module.state(game)
    waiting = state.king is None and not state.outcome
    throne = _spot(state.king) if state.king else BEYOND
    if state.king or (waiting and game.state.round >= HEIR_ROUND):
        label = "The Night King" + " (fallen)" * state.king_fallen
        yield Piece(throne, "night-king", label, DEAD, spent=state.king_fallen)
    if state.king or waiting:
        yield from [Piece(throne, DEAD_DRAGON, "Dead dragon", DEAD)] * state.dead_dragons
    if waiting and game.state.round >= HEIR_ROUND:
        yield from _host(BEYOND, waiting_walkers(game), 0, A_HOST - 1)
    for area, horde in state.hordes.items():
        yield from _host(_spot(area), horde.standing, horde.fallen, A_HOST if area == WALL else FEW)
    for area, count in state.skulls.items():
        yield from [Piece(area, "skulls", f"Skulls: {count}", spot="marker")] * count


def _the_watch(game: Thrones) -> Iterator[Piece]:
    state = module.state(game)
    folk = min(state.free_folk, FEW)
    yield from [Piece(WALL, BROTHER, "Brother of the Watch")] * min(state.brothers, A_HOST - folk)
    yield from [Piece(WALL, FREE_FOLK, "One of the free folk")] * folk
    if men(game):
        label = game.rules.words.say("The Watch: {men}", {"men": men(game)[::-1]})
        yield Piece(WALL, "garrison", label, WATCH, "marker", str(len(men(game))))
    if state.breached:
        yield Piece(WALL, "breach", "The Wall is breached", spot="order")


def _battlefield(game: Thrones) -> list[str]:
    """Where the fight in progress is, or where the campaign was decided."""
    state = module.state(game)
    if state.outcome == "lost":
        return [goal for goal in GOALS if goal in lairs(game)]
    if state.report and (state.report.winner is None or state.fight or state.outcome == "slain"):
        return [BEYOND, WALL] if state.report.place == WALL else [state.report.place]
    return []


@module.on(SCENE, priority=1)
def on_the_map(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = module.state(game)
    scene.factions += FACTIONS
    scene.pieces += [*_the_dead(game), *_the_watch(game)]
    scene.pieces += [Piece(area, "child-of-the-forest", "Child of the Forest") for area in state.children]
    for area in state.haunted:
        scene.ground[area].wash = FROST
    for area in overrun(game):
        scene.ground[area].owner = DEAD
    for area in _battlefield(game):
        scene.ground.setdefault(area, Ground()).contested = True
    if fight := state.fight:
        side = fight.side
        attack = (
            Arrow(side.origin, side.area, side.house)
            if side.origin
            else Arrow(_spot(fight.lair), side.area, DEAD)
        )
        scene.arrows += [
            attack,
            *(Arrow(area, side.area, side.house, dashed=True) for area in support_of(game, side)),
        ]
    elif state.breached and not state.outcome and not game.state.combat:
        for lair in lairs(game):
            scene.arrows += [Arrow(_spot(lair), to, DEAD, dashed=True) for to in road_from(game, lair)[:1]]
