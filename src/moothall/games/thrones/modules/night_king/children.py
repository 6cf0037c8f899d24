"""The Children of the Forest, who strike at the living and the dead."""

from typing import Any

from moothall.engine import FACES, Event, RuleSet, Words
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.lore import CHILDREN, learned_by
from moothall.games.thrones.control import settle
from moothall.games.thrones.interface import faces
from moothall.games.thrones.modules.faith_of_the_seven.preaching import trailing
from moothall.games.thrones.modules.night_king.dead import destroy_walkers, horde_in
from moothall.games.thrones.modules.night_king.haunting import is_mortal
from moothall.games.thrones.modules.night_king.module import WALKER, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.units import Placed, destroy

PHASE = "Children of the Forest"
GROVES = ("greywater-watch", "harrenhal")
DIE, HITS_FROM = 6, 4

add_causes(module, {"child-struck": ("a Child of the Forest", 50)})


@module.event("Children of the Forest appear in {areas}, and answer to {house}.", "night-king.48", "major")
class ChildrenAppeared(Event, frozen=True):
    house: str
    areas: tuple[str, ...]


@module.event("A Child of the Forest slips from {origin} to {to}.", "night-king.50")
class ChildMoved(Event, frozen=True):
    origin: str
    to: str


@module.event(rule="night-king.50")
class ChildStruck(Event, frozen=True):
    area: str
    unit: str
    roll: int
    house: str | None = None

    def sentence(self, words: Words) -> str:
        victim = "a {unit} of {house}" if self.house else "a {unit}"
        result = "hits" if self.roll >= HITS_FROM else "misses"
        return self.say(words, f"A Child strikes at {victim} in {{area}}, rolls {{roll}}, and {result}.")


def quarry_face(rules: RuleSet, name: str) -> Face:
    return Face(f"quarry:{name}", "A walker", art=WALKER) if name == WALKER else faces.unit(rules, name)


module.register(FACES, {"quarry": quarry_face})


def friend(game: Thrones) -> str:
    first = module.state(game).childrens_friend
    return learned_by(game, CHILDREN) or (first if first and first in game.players else trailing(game))


def quarry_in(game: Thrones, area: str) -> list[str]:
    units = (Placed(area, unit).id for unit in game.state.units.get(area, ()) if is_mortal(game, unit))
    return [WALKER] * bool(horde_in(game, area).standing) + list(dict.fromkeys(units))


@module.question(
    "Where does the Child of the Forest in {area} go for {house}, and whom does it strike at?",
    "night-king.50",
    "guiding the Children",
)
def guide_child(game: Thrones, house: str, area: str) -> Form[dict[str, Any]]:
    areas = [area, *sorted(other for other in game.board.lands_by[area] if other not in game.state.blocked)]
    label = f"Strike at (a roll of {HITS_FROM} or more destroys it)"
    strikes = {
        to: OneOf([None, *quarry], "quarry", label, "Nobody")
        for to in areas
        if (quarry := quarry_in(game, to))
    }
    return Group({"to": OneOf(areas, "area", "Stay in, or go to"), "victim": Depends("to", strikes)})


@module.step(PHASE)
async def child_acts(game: Thrones, number: int) -> None:
    children = module.state(game).children
    if number >= len(children):
        return
    chosen = await guide_child(game, friend(game), origin := children[number])
    area = children[number] = chosen["to"]
    if area != origin:
        game.announce(ChildMoved(origin, area))
    if not (victim := chosen.get("victim")):
        return
    roll, unit = game.dice.roll(DIE, "child"), None if victim == WALKER else Placed.parse(victim).unit
    game.announce(ChildStruck(area, unit.kind, roll, unit.house) if unit else ChildStruck(area, WALKER, roll))
    if roll >= HITS_FROM:
        if unit:
            await destroy(game, [Placed(area, unit)], "child-struck")
        else:
            destroy_walkers(game, area, 1, "child-struck")
        await settle(game)


@module.step(PHASE)
def children_stir(game: Thrones) -> None:
    state = module.state(game)
    if not state.children:
        state.children, state.childrens_friend = list(GROVES), friend(game)
        game.announce(ChildrenAppeared(state.childrens_friend, GROVES))
    game.next(*map(child_acts, range(len(state.children))))
