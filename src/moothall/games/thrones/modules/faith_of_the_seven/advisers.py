"""How the standard bot leads the Faith."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.bot.advisers import options
from moothall.games.thrones.bot.battles import side_to_take
from moothall.games.thrones.combat.strength import lead
from moothall.games.thrones.common.forces.vacating import keep_what_is_worth_it
from moothall.games.thrones.modules.faith_of_the_seven.militant import commit, may_back, within_call
from moothall.games.thrones.modules.faith_of_the_seven.module import Options, module
from moothall.games.thrones.modules.faith_of_the_seven.preaching import convert, keep_area
from moothall.games.thrones.units import Placed

# The most by which house cards are expected to move a combat.
SWING = 3


def weaken_a_rival(council: Council, form: Form[Any]) -> Json:
    def harm(name: str | None) -> float:
        if name is None:
            return 0.0
        area, unit = Placed.parse(name)
        if council.friendly(unit.house):
            return -1.0
        emptied = council.worth(area) / 2 if len(council.game.state.units[area]) == 1 else 0
        return council.unit_worth(unit.kind) + emptied + council.rivalry(unit.house)

    return max(options(form), key=harm)


def tip_a_close_combat(council: Council, form: Form[Any], area: str) -> Json:
    game = council.game
    backed = side_to_take(council, [side.house for side in game.combat.sides])
    if backed not in may_back(game, council.house):
        return {"side": None}
    ahead, sparrows = lead(game, game.combat.side_of(backed)), within_call(game)
    if ahead + len(sparrows) * game.options(Options).strength < 0 or ahead > SWING:
        return {"side": None}
    return {"side": backed, "sparrows": sparrows}


module.register(
    ADVISERS,
    {convert.name: weaken_a_rival, keep_area.name: keep_what_is_worth_it, commit.name: tip_a_close_combat},
)
