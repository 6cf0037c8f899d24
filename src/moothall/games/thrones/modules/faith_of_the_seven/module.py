"""The Septon and the Sparrows, and what they weigh on supply."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from moothall.engine import INVARIANTS, NAMES, PLURALS, SCENE, Data, Event, Module, Public
from moothall.engine.corrections import correctable
from moothall.engine.scene import Note, Piece, Scene
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import settle
from moothall.games.thrones.map.drawing import GOLD, add_art, circle, figure, shape, solid
from moothall.games.thrones.map.heraldry import DARK
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import FOLLOWERS
from moothall.games.thrones.units import DESTROYED, LAID_WASTE, Placed

SPARROW = "sparrow"
# The round in which the Septon token finds its last holder.
FINAL_ROUND = 6


class Faith(Data):
    septon: Public[str | None] = None
    # The area of each Sparrow on the board.
    sparrows: Public[list[str]] = []


class Options(Data, rename="kebab"):
    first_round: Annotated[Literal[5, 6], Meta(title="The Faith appears in round")] = 5
    sparrows: Annotated[int, Meta(ge=1, le=12, title="Sparrows in the game")] = 7
    strength: Annotated[int, Meta(ge=1, le=3, title="What each Sparrow adds to a combat")] = 1


module = Module(
    "faith-of-the-seven",
    "The Faith of the Seven",
    "From mid-game the trailing player leads Sparrows, who spread through other houses' armies.",
    state=Faith,
    options=Options,
    theme="Houses and armies",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
correctable(module, "septon", "Septon", values="house")
correctable(module, "sparrows", "Sparrows", values="land")


@module.event("The Faith loses {sparrows} in {area} ({cause}).")
class SparrowsLost(Event, frozen=True):
    sparrows: tuple[str, ...]
    area: str
    cause: str


def septon(game: Thrones) -> str | None:
    """Nobody, once the token's holder has lost its player."""
    holder = module.state(game).septon
    return holder if holder and holder in game.players else None


def remove_sparrows(game: Thrones, area: str, count: int, cause: str) -> None:
    for _ in range(count):
        module.state(game).sparrows.remove(area)
    if count:
        game.announce(SparrowsLost((SPARROW,) * count, area, cause))


@module.on(LAID_WASTE)
def perish_with_the_rest(game: Thrones, area: str) -> None:
    remove_sparrows(game, area, module.state(game).sparrows.count(area), "sparrows-perished")


@module.changes(FOLLOWERS)
def mouths_to_feed(game: Thrones, followers: dict[str, int]) -> None:
    for area in module.state(game).sparrows:
        followers[area] = followers.get(area, 0) + 1


@module.at(DESTROYED)
async def starved_out(game: Thrones, lost: list[Placed], cause: str) -> None:
    """Without Sparrows, reconciling never empties an area, so nothing else settles the board after it."""
    if cause == "over-supply" and not game.state.combat:
        sparrows = module.state(game).sparrows
        if any(placed.area in sparrows for placed in lost):
            await settle(game)


@module.on(INVARIANTS)
def sparrows_are_few_and_ashore(game: Thrones, faults: list[str]) -> None:
    sparrows = module.state(game).sparrows
    if len(sparrows) > game.options(Options).sparrows or not game.board.lands.issuperset(sparrows):
        faults.append(f"Sparrows stand in {sparrows}.")


@module.on(SCENE)
def the_faithful(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, options = module.state(game), game.options(Options)
    scene.pieces += [Piece(area, SPARROW, "Sparrow of the Faith") for area in state.sparrows]
    if state.septon:
        text = "{house} is the Septon" + f", until round {FINAL_ROUND}" * (game.state.round < FINAL_ROUND)
        text += ". Sparrows: {where:raw}; {left} more can be converted. Each counts in the army beside it."
        places = [
            f"{count} in {game.rules.words.name(area)}" for area, count in Counter(state.sparrows).items()
        ]
        details = {
            "house": state.septon,
            "where": ", ".join(places) or "none on the board",
            "left": options.sparrows - len(state.sparrows),
        }
        scene.panels.append(Note(game.rules.words.say(text, details), id="faith", title="The Faith"))
    else:
        text = f"In round {options.first_round} the player with the fewest points becomes the Septon."
        scene.panels.append(Note(text, id="faith", title="The Faith", place="reference"))


module.register(NAMES, {SPARROW: "Sparrow"})
add_causes(module, {"sparrows-perished": ("everything there was destroyed", "faith-of-the-seven.11")})
module.register(PLURALS, {SPARROW: "Sparrows"})

_ROBE = "M22 94 32 46Q28 16 50 5 72 16 68 46L78 94z"
_SEVEN_POINTS = "M50 54 53 63 63 60 58 69 66 74 56 75 57 85 50 78 43 85 44 75 34 74 42 69 37 60 47 63z"
add_art(
    module,
    {
        SPARROW: f'<g fill="#8a7355">{figure(_ROBE)}</g>'
        + shape(circle(8, 50, 31), DARK)
        + solid(_SEVEN_POINTS, GOLD)
    },
)
