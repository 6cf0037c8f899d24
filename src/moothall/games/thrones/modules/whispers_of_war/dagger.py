"""The Valyrian Steel Dagger, which stays in play."""

from moothall.engine import Event
from moothall.engine.forms import Form, Json, yes_or_no
from moothall.games.thrones.combat.fight import (
    COMBAT_BEGAN,
    MAY_WIELD,
    OTHER_WEAPONS,
    blade,
)
from moothall.games.thrones.combat.strength import (
    FINAL_STRENGTH,
)
from moothall.games.thrones.influence import TRACK_CHANGED, move_on_track
from moothall.games.thrones.interface.instructions import spare_weapon
from moothall.games.thrones.modules.whispers_of_war.combat import boost
from moothall.games.thrones.modules.whispers_of_war.module import Dagger, Play, module, rule
from moothall.games.thrones.modules.whispers_of_war.piles import discard_face_up
from moothall.games.thrones.modules.whispers_of_war.playing import (
    dagger,
)
from moothall.games.thrones.pieces import BLADE, FIEFDOMS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.round import begin_round


@module.event("{house} draws the Valyrian Steel Dagger for +1.", rule(57))
class DaggerUsed(Event, frozen=True):
    house: str


@module.event("{house} is no longer where the Valyrian Steel Dagger put it, and discards it.", rule(56))
class DaggerLost(Event, frozen=True):
    house: str


@dagger.does
def take_second_place(game: Thrones, house: str, play: Play) -> None:
    if game.track(FIEFDOMS).index(house) > 1:
        move_on_track(game, house, FIEFDOMS, 1)
    module.state(game).dagger = Dagger(house, game.track(FIEFDOMS).index(house))


dagger.needs(lambda game, house: bool(game.track(FIEFDOMS)))


@module.on(TRACK_CHANGED)
def it_goes_with_the_place(game: Thrones, track: str) -> None:
    state = module.state(game)
    if not (own := state.dagger):
        return
    if own.house not in game.players or game.track(FIEFDOMS).index(own.house) != own.place:
        state.dagger = None
        discard_face_up(game, dagger.id)
        game.announce(DaggerLost(own.house))


@module.step(after=begin_round)
def sharpen_the_dagger(game: Thrones) -> None:
    it_goes_with_the_place(game, FIEFDOMS)
    if own := module.state(game).dagger:
        own.used = False


def dagger_is_ready(game: Thrones, house: str) -> bool:
    own = module.state(game).dagger
    return own is not None and own.house == house and not own.used and house in game.players


def draw_the_dagger(game: Thrones, side: Side) -> None:
    state = module.state(game)
    assert state.dagger
    state.dagger.used = True
    boost(side, dagger.id, strength=1)
    game.announce(DaggerUsed(side.house))


@module.changes(MAY_WIELD)
def never_both_blades(game: Thrones, may: bool, side: Side) -> bool:
    return may and not any(term.source == dagger.id for term in side.boosts)


@module.warns(blade)
def a_dagger_may_follow(game: Thrones, house: str, draft: Json) -> list[str]:
    armed = [
        side.house for side in game.combat.sides if dagger_is_ready(game, side.house) and side.house != house
    ]
    text = "{house} decides after you whether to draw the Valyrian Steel Dagger for +1."
    return [game.rules.words.say(text, {"house": other}) for other in armed]


@module.question("Does {house} use the Valyrian Steel Dagger for +1?", rule(57), "weighing the Dagger")
def use_dagger(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no()


module.instruction(
    "spare-dagger",
    "Ask about the Dagger only when it would turn the combat",
    {use_dagger: spare_weapon},
    rule=rule(57),
    usual=True,
)


@module.at(OTHER_WEAPONS)
async def offer_the_dagger(game: Thrones) -> None:
    blade_drawn = module.state(game).blade_was_ready and BLADE in game.state.used_tokens
    for side in game.combat.sides:
        able = dagger_is_ready(game, side.house) and not (blade_drawn and game.holder(BLADE) == side.house)
        if able and FINAL_STRENGTH.apply(game, None, side) is None and await use_dagger(game, side.house):
            draw_the_dagger(game, side)


@module.at(COMBAT_BEGAN)
def note_the_blade(game: Thrones) -> None:
    module.state(game).blade_was_ready = BLADE not in game.state.used_tokens
