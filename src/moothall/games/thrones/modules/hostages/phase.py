"""The Hostage phase."""

from moothall.games.thrones.modules.hostages.executions import declare_executions
from moothall.games.thrones.modules.hostages.module import PHASE, module
from moothall.games.thrones.modules.hostages.ransoms import answer_offers, make_offers, move_hostages
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.consolidate import consolidation


@module.step(PHASE)
def offers_lapse(game: Thrones) -> None:
    module.state(game).ransoms = []


@module.step(
    PHASE, after=consolidation, priority=1, gist="While any is held: offers, answers, moves and executions."
)
def hostage_phase(game: Thrones) -> None:
    state, players = module.state(game), game.players
    state.tried = []
    if state.prisons:
        game.next(
            *map(make_offers, players),
            *map(answer_offers, players),
            offers_lapse(),
            *map(move_hostages, players),
            *map(declare_executions, players),
        )
