"""Dragonglass, without which a beaten walker only falls."""

from moothall.engine import Event
from moothall.engine.forms import Form, yes_or_no
from moothall.games.thrones.common.lore import CHILDREN, DRAGONGLASS, GLASS_HOLDERS, LORES, TAUGHT
from moothall.games.thrones.modules.night_king.module import Options, module
from moothall.games.thrones.pieces import BLADE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power


@module.event("{house} pays {price} power for dragonglass.", "night-king.70")
class GlassBought(Event, frozen=True):
    house: str
    price: int


module.changes(LORES)(lambda game, lores: [*lores, DRAGONGLASS, CHILDREN])
module.changes(GLASS_HOLDERS)(lambda game, houses: houses + module.state(game).dragonglass)


def armed(game: Thrones, house: str) -> bool:
    return game.master(house) in (*GLASS_HOLDERS.apply(game, []), game.holder(BLADE))


@module.question(
    "Does {house} pay {price} power for dragonglass, which destroys the walkers that it beats?",
    "night-king.70",
    "buying dragonglass",
)
def buy_glass(game: Thrones, house: str, price: int) -> Form[bool]:
    return yes_or_no(able=game.power(house) >= price)


@module.step("Dragonglass")
async def sell_dragonglass(game: Thrones) -> None:
    price, holders = game.options(Options).glass_price, GLASS_HOLDERS.apply(game, [])
    for house in () if TAUGHT.apply(game, False) else game.players:
        if house not in holders and await buy_glass(game, house, price):
            module.state(game).dragonglass.append(house)
            game.announce(GlassBought(house, lose_power(game, house, price, None)))
