"""The abilities of the Tyrell house cards."""

from moothall.engine import Event
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.cards.ability import Ability
from moothall.games.thrones.combat.casualties import in_combat, spared
from moothall.games.thrones.combat.fight import OCCUPIED
from moothall.games.thrones.combat.playing import IMMEDIATE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Order, Side
from moothall.games.thrones.units import Placed, destroy, some_units

mace = Ability("mace-tyrell")
loras = Ability("ser-loras-tyrell")
queen_of_thorns = Ability("queen-of-thorns")


@base.question("Mace Tyrell: which footman is destroyed?", "T.card.22")
def mace_victim(game: Thrones, house: str, footmen: list[Placed]) -> Form[list[Placed]]:
    return some_units(footmen, 1)


@mace.at(IMMEDIATE)
async def destroy_a_footman(game: Thrones, side: Side) -> None:
    opponent = game.opponent(side)
    footmen = [placed for placed in in_combat(game, opponent) if game.is_a(placed.unit, "footman")]
    if footmen and not spared(game, opponent):
        await destroy(game, await mace_victim(game, side.house, footmen), mace.card)


@base.event("Ser Loras Tyrell carries the March order into {area}.", rule="T.card.23")
class MarchCarried(Event, frozen=True):
    area: str


@loras.on(OCCUPIED)
def carry_the_march(game: Thrones, side: Side) -> None:
    if side.order:
        game.state.orders[side.area] = Order(side.house, side.order)
        game.announce(MarchCarried(side.area))


@base.question("Queen of Thorns: which order of {victim} is removed?", "T.card.24")
def thorns_order(game: Thrones, house: str, victim: str, areas: list[str]) -> Form[str]:
    return OneOf(areas, "area", "Order in")


@queen_of_thorns.at(IMMEDIATE)
async def remove_an_adjacent_order(game: Thrones, side: Side) -> None:
    victim, orders = game.opponent(side).house, game.state.orders
    nearby = (area for area in game.board.neighbours[side.area] if area != game.combat.attacker.origin)
    if areas := [area for area in nearby if area in orders and orders[area].house == victim]:
        queen_of_thorns.remove_order(game, await thorns_order(game, side.house, victim, areas))
