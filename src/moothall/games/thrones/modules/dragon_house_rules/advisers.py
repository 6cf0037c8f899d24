"""The standard bot covets the capital, trades at sea, and spends little on a throne that it already has."""

from typing import Any

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bidding import bid
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.bot.advisers import ADVISERS, options
from moothall.games.thrones.bot.council import AREA_WORTH, Council
from moothall.games.thrones.bot.court import BID_WANTED
from moothall.games.thrones.bot.orders import ORDER_WORTH, UNRAIDED
from moothall.games.thrones.modules.dragon_house_rules.capital import enthroned, ruler
from moothall.games.thrones.modules.dragon_house_rules.module import module
from moothall.games.thrones.modules.dragon_house_rules.seas import cargo, trading
from moothall.games.thrones.modules.sea_orders import BANK_ORDER
from moothall.games.thrones.pieces import IRON_THRONE
from moothall.games.thrones.play import Thrones

THE_THRONE = 3.0
# The ruler bids for a favourite only a share of the power that it has beyond its needs.
WAR_CHEST = 12
PATRONAGE = 0.3


@enthroned.changes(AREA_WORTH)
def the_throne_goes_with_it(game: Thrones, worth: float, council: Council, area: str) -> float | None:
    return worth + THE_THRONE if area == CAPITAL and council.house in game.players else None


@enthroned.changes(BID_WANTED, "limit")
def only_spare_power(game: Thrones, wanted: float, council: Council, stake: str) -> float | None:
    if stake != IRON_THRONE or council.house != ruler(game):
        return None
    return PATRONAGE * max(game.power(council.house) - WAR_CHEST, 0)


def favour_the_harmless(council: Council, form: Form[Any], stake: str) -> Json:
    return min(filter(None, options(form)), key=council.rivalry, default=None)


@trading.changes(ORDER_WORTH, "limit")
def a_ships_cargo(game: Thrones, worth: float, council: Council, area: str, token: str) -> float | None:
    return UNRAIDED * council.purse_change(cargo(game, council.house, area)) if token == BANK_ORDER else None


module.register(ADVISERS, {f"{bid.name}/favourite": favour_the_harmless})
