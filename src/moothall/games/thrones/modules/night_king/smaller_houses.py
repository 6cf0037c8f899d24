"""Stronger Together: the neutral forces declare for whoever bids most."""

from typing import Any

from moothall.engine import NAMES, Event
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.games.thrones.bidding import rank, sealed_bids
from moothall.games.thrones.control import settle
from moothall.games.thrones.levies import RECRUITS, Levy, Mustering
from moothall.games.thrones.modules.night_king.module import module
from moothall.games.thrones.muster import place_levies
from moothall.games.thrones.pieces import BASE_UNITS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import stock

STAKE = "smaller-houses"
PHASE = "Stronger Together"

module.register(NAMES, {STAKE: "smaller houses"})


@module.event(
    "The neutral force in {area} declares for {house}, with {points} points.", "night-king.40", "major"
)
class ForceWonOver(Event, frozen=True):
    house: str
    area: str
    points: int


@module.question(
    "Which neutral force, if any, does {house} win over?", "night-king.39", "winning a force over"
)
def win_over(game: Thrones, house: str) -> Form[dict[str, Any]]:
    left, supply, recruits = stock(game, house), Supply(game, house), game.rules[RECRUITS]
    ashore = [kind for kind, unit in BASE_UNITS.items() if not unit.afloat and left.get(kind, 0) > 0]
    firsts = {
        area: OneOf(kinds, "recruit", "Its first unit")
        for area, force in sorted(game.state.neutral_forces.items())
        if supply.room(area, 1) and (kinds := [kind for kind in ashore if recruits[kind].cost <= force])
    }
    return Group({"area": OneOf([None, *firsts], "area", "The force in"), "first": Depends("area", firsts)})


@module.question("What else does {house} muster in {area}?", "night-king.40", "mustering")
def more_banners(game: Thrones, house: str, area: str, points: int) -> Form[list[Levy]]:
    form = Mustering(game, house, {area: points})
    ordinary = (name for name in form.recruits if name.removeprefix("upgrade-to-") in BASE_UNITS)
    form.recruits = {name: form.recruits[name] for name in ordinary}
    return form


@module.step(PHASE)
async def take_a_force(game: Thrones, house: str) -> None:
    if house not in game.players or not game.state.neutral_forces:
        return
    chosen = await win_over(game, house)
    if area := chosen["area"]:
        points = game.state.neutral_forces.pop(area)
        game.announce(ForceWonOver(house, area, points))
        place_levies(game, house, [Levy(area, chosen["first"], area)])
        await settle(game)
        points -= game.rules[RECRUITS][chosen["first"]].cost
        place_levies(game, house, await more_banners(game, house, area, points))
        await settle(game)


@module.step(PHASE)
async def stronger_together(game: Thrones) -> None:
    if game.state.neutral_forces:
        bids = {house: amount for house, amount in (await sealed_bids(game, STAKE)).items() if amount}
        game.next(*map(take_a_force, await rank(game, STAKE, bids)))
