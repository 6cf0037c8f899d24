"""Martell's Assassination order."""

from typing import Any

from msgspec import structs

from moothall.engine import NAMES, SCENE, Event, Secret
from moothall.engine.forms import Form, Group, OneOf
from moothall.engine.scene import Note, Piece, Scene
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import settle
from moothall.games.thrones.modules.special_units.module import Mark, favoured, module
from moothall.games.thrones.pieces import CONSOLIDATE, OrderType, add_orders
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Unit
from moothall.games.thrones.steps.consolidate import USES, USES_OFFERED
from moothall.games.thrones.steps.planning import ORDER_TOKENS, reveal_orders
from moothall.games.thrones.steps.raven import use_raven
from moothall.games.thrones.steps.round import begin_round, clean_up
from moothall.games.thrones.units import Placed, destroy

MARTELL, ASSASSINATION = "martell", "assassination"

add_orders(
    module,
    {
        ASSASSINATION: OrderType(
            "Assassination ★",
            "Secretly mark a footman or knight anywhere. Unless this is raided, it dies next round.",
            (ASSASSINATION,),
            special=True,
            resolved_with=CONSOLIDATE,
            ashore_only=True,
        )
    },
)


@module.event("{house} has given its Assassination order, and secretly notes a victim.", "special-units.13")
class VictimNoted(Event, frozen=True):
    house: str


@module.event("Your assassin will look for a {house} {unit} in {area}.", rule="special-units.13")
class VictimNamed(Event, frozen=True):
    area: str
    house: str
    unit: str


@module.event("The assassin of {house} sets out, to strike as the next round begins.", "special-units.14")
class AssassinSent(Event, frozen=True):
    house: str


@module.event("The Assassination order is gone, and its note is dropped unseen.", rule="special-units.14")
class PlotFoiled(Event, frozen=True):
    pass


@module.event("Martell's assassin looks for a {house} {unit} in {area}.", "special-units.15", "major")
class AssassinStruck(Event, frozen=True):
    area: str
    house: str
    unit: str


@module.changes(ORDER_TOKENS)
def one_more_token(game: Thrones, tokens: dict[str, int], house: str) -> dict[str, int] | None:
    return tokens | {ASSASSINATION: 1} if favoured(game, house, "martell") else None


@module.question(
    "Whom does the assassin of {house} look for as the next round begins?",
    "special-units.13",
    "noting a victim",
    private=True,
)
def victim(game: Thrones, house: str) -> Form[dict[str, Any]]:
    lands = [area for area in game.board.areas if area in game.board.lands and area not in game.state.blocked]
    return Group(
        {
            "area": OneOf(sorted(lands), "area", "In"),
            "house": OneOf(sorted(other for other in game.state.houses if other != house), "house", "House"),
            "unit": OneOf(["footman", "knight"], "unit-type", "Unit"),
        }
    )


async def note_victim(game: Thrones) -> None:
    state, seat = module.state(game), game.seat_of(MARTELL)
    noted = await victim(game, MARTELL)
    state.plot, state.mark = "noted", Secret(Mark(**noted), (seat,))
    game.announce(VictimNoted(MARTELL))
    game.confide(VictimNamed(**noted), seat)


@module.step("Planning", before=reveal_orders, priority=1)
async def plot_murder(game: Thrones) -> None:
    """All orders are down, so showing this one first changes nothing, and the wait gives nothing away."""
    for secret in game.state.planned.values():
        if secret.face.token == ASSASSINATION:
            game.reveal(secret)
            await note_victim(game)


@module.step("Planning", after=use_raven)
async def plot_by_raven(game: Thrones) -> None:
    if not module.state(game).plot and any(o.token == ASSASSINATION for o in game.state.orders.values()):
        await note_victim(game)


@module.changes(USES_OFFERED)
def only_the_assassin(game: Thrones, offered: dict[str, list[str]], house: str) -> None:
    for area in offered:
        if game.state.orders[area].token == ASSASSINATION:
            offered[area] = ["assassinate"]


async def send_assassin(game: Thrones, house: str, area: str) -> None:
    # An order that some other rule put down after planning has no note yet.
    if not module.state(game).plot:
        await note_victim(game)
    module.state(game).plot = "paid"
    game.announce(AssassinSent(house))


@module.step(before=clean_up)
def drop_the_note(game: Thrones) -> None:
    state = module.state(game)
    if state.plot == "noted":
        state.plot = state.mark = None
        game.announce(PlotFoiled())


@module.step("Assassination", after=begin_round, gist="Last round’s plot, if any, strikes.")
async def assassinate(game: Thrones) -> None:
    state = module.state(game)
    secret, state.plot, state.mark = state.mark, None, None
    if secret:
        mark = game.reveal(secret)
        game.announce(AssassinStruck(mark.area, mark.house, mark.unit))
        if (unit := Unit(mark.house, mark.unit)) in game.state.units.get(mark.area, ()):
            await destroy(game, [Placed(mark.area, unit)], "assassin")
            await settle(game)


@module.on(SCENE)
def the_plot(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, say = module.state(game), game.rules.words.say
    if state.plot:
        text = "Martell has noted a victim."
        if state.mark:
            mark = state.mark.face
            text = say("Your mark is a {house} {unit} in {area}.", structs.asdict(mark))
            scene.pieces.append(Piece(mark.area, "dagger", text, None, "marker"))
        standing = state.plot == "paid" or any(
            order.token == ASSASSINATION for order in game.state.orders.values()
        )
        if standing or game.state.planned:
            when = "The assassin strikes as the next round begins"
            text += f" {when}." if state.plot == "paid" else f" {when}, unless the order is removed first."
        else:
            text += " The order is gone, so nothing will come of it."
        scene.panels.append(Note(text, id="assassination", title="Assassination"))


module.register(USES, {"assassinate": send_assassin})
module.register(NAMES, {"assassinate": "send the assassin"})
add_causes(module, {"assassin": ("assassinated", "special-units.15")})
