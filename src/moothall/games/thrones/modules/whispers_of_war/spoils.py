"""The cards that conquests and raids bring."""

from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.modules.whispers_of_war.module import module
from moothall.games.thrones.modules.whispers_of_war.piles import draw, place_among_players
from moothall.games.thrones.pieces import FIEFDOMS, RAID
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import AFTER_MARCH
from moothall.games.thrones.steps.marching import March
from moothall.games.thrones.steps.raid import RAID_RESOLVED, RAIDING


async def reward(game: Thrones, house: str, taken: str = "") -> None:
    """The first on Fiefdoms keeps both cards for a castle (size 1), and the second for a stronghold (2)."""
    if house not in game.players:
        return
    place = place_among_players(game, house, FIEFDOMS)
    if place in (1, 2):
        await draw(game, house, 2, keep_all=game.board.castles.get(taken, 0) >= place)
    else:
        await draw(game, house, 1, keep_all=True)


@module.at(COMBAT_ENDED, priority=30)
async def for_a_conquest(game: Thrones) -> None:
    side = game.combat.attacker
    if game.won(side) and side.area in game.board.lands and game.units_of(side.house, side.area):
        await reward(game, side.house, side.area)


@module.at(AFTER_MARCH, priority=-1)
async def for_a_neutral_force(game: Thrones, house: str, chosen: March) -> None:
    if (found := module.state(game).marched) and found.neutral:
        await reward(game, house, found.neutral)


# After any rule that might cancel the raid.
@module.at(RAIDING, priority=300)
def note_the_raid(game: Thrones, house: str, origin: str, target: str) -> None:
    module.state(game).raided = game.has_order(origin, RAID)


@module.at(RAID_RESOLVED, priority=-1)
async def for_a_raid(game: Thrones, house: str, origin: str) -> None:
    state = module.state(game)
    if state.raided:
        state.raided = False
        await reward(game, house)
