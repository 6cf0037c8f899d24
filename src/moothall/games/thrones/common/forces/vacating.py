"""An area that loses its last unit outside a march."""

from collections.abc import Awaitable, Callable
from typing import Any

from moothall.engine import Rule
from moothall.engine.forms import Form, Json, yes_or_no
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.bot.advisers import options
from moothall.games.thrones.control import leave_power_token
from moothall.games.thrones.play import Thrones

vacating = Rule("vacating")


@vacating.question("Does {house} leave a power token to keep {area}?", "T.control.3", "leaving a power token")
def keep_area(game: Thrones, house: str, area: str) -> Form[bool]:
    return yes_or_no()


async def offer_to_keep(
    game: Thrones, house: str, area: str, ask: Callable[[Thrones, str, str], Awaitable[bool]]
) -> None:
    """Lets a house leave a power token in an area that it has left empty, and would otherwise lose."""
    state = game.state
    unheld = area in game.board.lands and area not in state.power_tokens and state.homes.get(area) != house
    # The power may be given away while the question is open.
    if unheld and game.power(house) and await ask(game, house, area) and game.power(house):
        leave_power_token(game, house, area)


async def vacate(game: Thrones, house: str, area: str) -> None:
    """An area emptied outside a march loses its order, and its owner may leave a power token."""
    if not game.units_of(house, area):
        game.state.orders.pop(area, None)
        await offer_to_keep(game, house, area, keep_area)


def keep_what_is_worth_it(council: Council, form: Form[Any], area: str) -> Json:
    return True in options(form) and council.worth(area) > council.power_worth


vacating.register(ADVISERS, {keep_area.name: keep_what_is_worth_it})
