"""Losing victory points: with a garrison, or by being forced after a combat."""

from typing import Any

from moothall.engine import ASK, INVARIANTS, Event, Filter, Moment, Question, Signal, Words
from moothall.engine.forms import Form, Json, yes_or_no
from moothall.games.thrones.combat.fight import COMBAT_ENDED, GARRISON_FELL
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.interface.instructions import rivals
from moothall.games.thrones.modules.roberts_rebellion_roles.module import Options, module, rule
from moothall.games.thrones.modules.roberts_rebellion_roles.roles import reckon
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

SHIELD: Filter[Thrones, str | None, [Side]] = Filter(
    "shield", "The card, if any, by which a beaten side cannot be forced to lose a victory point."
)
FORCING: Moment[Thrones, [Side]] = Moment(
    "forcing", "The winner has chosen to force this side to lose a victory point. Cancel to spare it."
)
FORCED: Signal[Thrones, [Side]] = Signal("forced", "A side has lost a victory point by being forced.")

add_causes(
    module, {"forced": ("forced by the winner", rule(16)), "garrison-fell": ("its garrison fell", rule(17))}
)


@module.event(weight="major")
class PointLost(Event, frozen=True):
    house: str
    left: int
    cause: str

    def sentence(self, words: Words) -> str:
        rest = "has {left} left." if self.left else "has none left."
        return self.say(words, "{house} loses a victory point ({cause}), and " + rest)


@module.event("{house} lets {loser} keep its victory point.", rule(16))
class Spared(Event, frozen=True):
    house: str
    loser: str


@module.event("{house} cannot be forced to lose a victory point ({cause}).")
class Shielded(Event, frozen=True):
    house: str
    cause: str


def points(game: Thrones, house: str) -> int:
    return module.state(game).points[house]


def points_lost(game: Thrones, house: str) -> int:
    return max(game.options(Options).points - points(game, house), 0)


def lose_point(game: Thrones, house: str, cause: str, by: str | None = None) -> None:
    """It may end the game. `by` is the house that chose to do the harm."""
    state = module.state(game)
    if state.points[house] > 0:
        state.points[house] -= 1
        if by:
            blows = state.blows.setdefault(by, {})
            blows[house] = blows.get(house, 0) + 1
        game.announce(PointLost(house, state.points[house], cause))
        reckon(game)


@module.on(GARRISON_FELL)
def a_point_for_a_garrison(game: Thrones, house: str, area: str) -> None:
    lose_point(game, house, "garrison-fell", game.state.combat.winner if game.state.combat else None)


@module.question("Does {house} force {loser} to lose a victory point?", rule(16), "deciding the loser's fate")
def force(game: Thrones, house: str, loser: str) -> Form[bool]:
    return yes_or_no()


# The last step of a combat, after every other module's.
@module.at(COMBAT_ENDED, priority=100)
async def force_the_loser(game: Thrones) -> None:
    loser = game.combat.loser
    winner = game.opponent(loser).house
    if points(game, loser.house) <= 0:
        return
    if card := SHIELD.apply(game, None, loser):
        game.announce(Shielded(loser.house, card))
    elif not await force(game, winner, loser.house):
        game.announce(Spared(winner, loser.house))
    elif await FORCING.fire(game, loser):
        lose_point(game, loser.house, "forced", winner)
        FORCED.send(game, loser)


def _as_resolved(game: Thrones, question: Question[Any], _: Json) -> Json:
    """The two instructions are read together, and a house named in both is asked about."""
    loser = question.details["loser"]
    always, never = (
        loser in (each.setting(game, question.seat) or ()) for each in (always_force, never_force)
    )
    return ASK if always == never else always


always_force = module.instruction(
    "always-force",
    "Always force these houses to lose a victory point",
    {force: _as_resolved},
    form=rivals,
    rule=rule(16),
)
never_force = module.instruction(
    "never-force",
    "Never force these houses to lose a victory point",
    {force: _as_resolved},
    form=rivals,
    rule=rule(16),
)


@module.on(INVARIANTS)
def every_house_has_its_points(game: Thrones, faults: list[str]) -> None:
    held = module.state(game).points
    if sorted(held) != sorted(game.state.houses) or min(held.values(), default=0) < 0:
        faults.append("Every house must have victory points of 0 or more.")
