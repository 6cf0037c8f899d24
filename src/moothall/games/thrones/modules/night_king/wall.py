"""The Host assaults the Wall, and the Night King comes to it."""

from moothall.engine import Event, Words
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.modules.night_king.dead import (
    change_horde,
    draw_tide,
    host_size,
    host_strength,
)
from moothall.games.thrones.modules.night_king.haunting import skulls_rise
from moothall.games.thrones.modules.night_king.module import (
    CHILDREN_ROUND,
    DEAD,
    HEIR_ROUND,
    LAST_ROUND,
    WALKER,
    WALL,
    Party,
    module,
)
from moothall.games.thrones.modules.night_king.watch import lose_men, man_the_wall
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.victory import scores
from moothall.games.thrones.wildlings import WATCH

# By round: the brothers whom the Host does not dare to assault.
DETERRENT = {HEIR_ROUND: 6, CHILDREN_ROUND: 9}

add_causes(module, {"holding-the-wall": ("the Host's assault", 46)})


@module.event("The Watch has {brothers} brothers, and the Host does not dare assault it.", "night-king.45")
class HostDeterred(Event, frozen=True):
    brothers: int


@module.event(rule="night-king.46", weight="major")
class WallAssaulted(Event, frozen=True):
    card: str
    strength: int
    against: int

    def sentence(self, words: Words) -> str:
        if self.strength >= self.against:
            return self.say(
                words, "The Host assaults the Wall, and {card} holds it, {strength} to {against}."
            )
        return self.say(words, "The Host assaults the Wall, and overwhelms {card}, {against} to {strength}.")


@module.event("The Wall is breached! No house can win while the dead are loose.", "night-king.47", "major")
class WallBreached(Event, frozen=True):
    pass


@module.event("The Night King comes to the Wall with {walkers}.", "night-king.57", "major")
class KingCame(Event, frozen=True):
    walkers: tuple[str, ...]


def breach(game: Thrones) -> None:
    if not module.state(game).breached:
        module.state(game).breached = True
        game.announce(WallBreached())
        skulls_rise(game)


@module.step("The Wall")
async def assault(game: Thrones) -> None:
    state = module.state(game)
    if state.breached:
        return
    if state.brothers >= DETERRENT[game.state.round]:
        game.announce(HostDeterred(state.brothers))
        return
    host = Party(DEAD, host_strength(game))
    report, card = await man_the_wall(game, host)
    host.tide = draw_tide(game, DEAD)
    host.total, own = host_strength(game, host.tide), report.defender.total.value
    report.winner = WATCH if own >= host.total.value else DEAD
    game.announce(WallAssaulted(card, own, host.total.value))
    lose_men(game, 1 - game.rules[HOUSE_CARDS][card].fortifications, "holding-the-wall")
    if report.winner == DEAD:
        breach(game)


def waiting_walkers(game: Thrones) -> int:
    """The Host, which in the last round is the horde that the Night King is about to bring."""
    if game.state.round < LAST_ROUND:
        return host_size(game)
    return sum(scores(game).values()) + module.state(game).swelled


@module.step("The Wall")
def the_king_comes(game: Thrones) -> None:
    state = module.state(game)
    if state.king is None and game.state.round >= LAST_ROUND:
        breach(game)
        walkers = waiting_walkers(game)
        state.king, state.swelled = WALL, 0
        change_horde(game, WALL, standing=walkers)
        game.announce(KingCame((WALKER,) * walkers))
