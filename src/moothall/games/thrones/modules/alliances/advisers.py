"""The standard bot allies when a joint victory is nearer than its own."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot.advisers import ADVISERS, options
from moothall.games.thrones.bot.council import AREA_WORTH, SCRUPLES, Council
from moothall.games.thrones.modules.alliances.module import Options, ally_of, module
from moothall.games.thrones.modules.alliances.proposals import accept, propose
from moothall.games.thrones.modules.alliances.winning import at_home
from moothall.games.thrones.play import Thrones

# More than any order could gain, so that none is planned against an ally.
FORBIDDEN = 100.0


def promising(council: Council, other: str) -> bool:
    """Whether meeting both marks would win, and the house is not about to win alone."""
    game, house, numbers = council.game, council.house, council.game.options(Options)
    enough = council.scores[house] + council.scores[other] + 2 * numbers.gain >= numbers.joint_score
    return enough and at_home(game, house) and at_home(game, other) and not council.about_to_win(house)


def court_the_strongest(council: Council, form: Form[Any], *_: object) -> Json:
    hopes = [other for other in options(form) if other and promising(council, other)]
    return max(hopes, key=council.scores.__getitem__, default=None)


def accept_if_it_could_win(council: Council, form: Form[Any], proposer: str) -> Json:
    return promising(council, proposer)


@module.changes(SCRUPLES)
def not_against_an_ally(game: Thrones, cost: float, council: Council, kind: str, victim: str) -> float | None:
    return FORBIDDEN if ally_of(game, council.house) == victim else None


@module.changes(AREA_WORTH)
def the_mark_may_win(game: Thrones, worth: float, council: Council, area: str) -> float | None:
    if not ally_of(game, council.house):
        return None
    needed = council.holdings.get(area, 0) + (game.state.homes.get(area) == council.house)
    return worth + council.point_worth * needed


module.register(ADVISERS, {propose.name: court_the_strongest, accept.name: accept_if_it_could_win})
