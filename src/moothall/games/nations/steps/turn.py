"""The order of play."""

from moothall.engine import ABSENT, Event, sealed
from moothall.engine.farewells import FAREWELLS, Farewell
from moothall.engine.forms import OneOf
from moothall.games.nations.base import base
from moothall.games.nations.founding.deployment import deploy
from moothall.games.nations.founding.steps import draw_populous, lay_table
from moothall.games.nations.npc import npc_orders

# Imported for the natural lines that it adds to the forms.
from moothall.games.nations.orders import phrases  # noqa: F401
from moothall.games.nations.orders.form import OrdersForm
from moothall.games.nations.play import Nations
from moothall.games.nations.steps.fortune import random_event
from moothall.games.nations.steps.growth import attrition, building, call_crusades, placement, research
from moothall.games.nations.steps.plague import plague
from moothall.games.nations.steps.victory import victory_check
from moothall.games.nations.steps.war import attacks, marches


@base.event("Turn {turn}", rule="N.turn.2", weight="heading")
class TurnBegan(Event, frozen=True):
    turn: int


@base.event("The player of {nation} resigns, and it becomes a non-player nation.", "N.turn.6", "major")
class Resigned(Event, frozen=True):
    nation: str


@base.step("Upkeep", gist="Plague, then the event, then attrition.")
def begin_turn(game: Nations) -> None:
    game.state.turn += 1
    game.dice.begin_turn(game.state.turn)
    game.announce(TurnBegan(game.state.turn))


@base.question("Give your orders for Turn {turn}.", "N.turn.4", "giving orders")
def orders(game: Nations, nation: str, turn: int) -> OrdersForm:
    return OrdersForm(game, nation)


@base.step("Orders", gist="Everyone secretly orders research, placements, builds and moves.")
async def take_orders(game: Nations) -> None:
    """The later steps take the orders as they lie here, in order of initiative."""
    given = await sealed(game, (orders(game, nation, game.state.turn) for nation in game.players))
    players = game.players
    game.state.orders = {n: given[n] if n in players else npc_orders(game, n) for n in game.initiative}


@base.step()
def next_turn(game: Nations) -> None:
    game.next(turn())


def _resignation(game: Nations, seat: str) -> OneOf[bool] | None:
    return OneOf([True], label="Hand your Nation to the non-player rules") if game.nation_at(seat) else None


@base.act("Resign", _resignation, "N.turn.6", rare=True)
def resign(game: Nations, seat: str, _: bool) -> None:
    if nation := game.nation_at(seat):
        game.state.nations[nation].npc = True
        game.announce(Resigned(nation))


base.register(FAREWELLS, {resign.name: Farewell(True, "hand the Nation of {seat} to the non-player rules")})


@base.changes(ABSENT)
def has_resigned(game: Nations, absent: bool, seat: str) -> bool:
    return absent or any(its.npc and its.banner == seat for its in game.state.nations.values())


upkeep = base.schedule("upkeep", begin_turn, plague, random_event, attrition)
turn = base.schedule(
    "turn",
    upkeep,
    take_orders,
    call_crusades,
    placement,
    building,
    marches,
    attacks,
    research,
    victory_check,
    next_turn,
)
whole_game = base.schedule("game", lay_table, draw_populous, deploy, turn)
