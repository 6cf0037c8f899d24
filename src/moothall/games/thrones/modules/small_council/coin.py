"""The Master of Coin: more from Consolidate Power, a gift to keep the envious quiet, and a cheaper loan."""

from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.debts import DISCOUNT, LOAN_BOUGHT
from moothall.games.thrones.modules.small_council.gifts import give_power
from moothall.games.thrones.modules.small_council.module import COIN, holder, holds, may_use, module, use
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import EARNINGS, room_for_power
from moothall.games.thrones.steps.consolidate import consolidation

GIFT, CHEAP_LOAN = "master-of-coins-gift", "cheap-loan"

add_causes(module, {GIFT: ("the Master of Coin's gift", "small-council.51")})


@module.changes(EARNINGS)
def a_little_extra(game: Thrones, amount: int, house: str, cause: str) -> int:
    """Power from an order has the order's area as its cause. One that is taken as gold gains nothing."""
    return amount + (amount > 0 and cause in game.board.areas and holds(game, house, COIN))


def needy(game: Thrones, house: str) -> list[str]:
    return [other for other in game.other_players(house) if room_for_power(game, other) > 0]


@module.question(
    "To whom does {house}, as Master of Coin, give 1 power?", "small-council.51", "making a gift"
)
def share(game: Thrones, house: str) -> Form[str | None]:
    # An act may fill the last pool, or empty the purse, while this is open.
    others: list[str | None] = [*needy(game, house)] if game.power(house) else []
    return OneOf(others or [None], "house", "Give it to", "Nobody")


@module.step("Consolidate Power", after=consolidation, priority=1)
async def quiet_the_envious(game: Thrones) -> None:
    house = holder(game, COIN)
    if house and game.power(house) and needy(game, house) and (other := await share(game, house)):
        give_power(game, house, other, GIFT)


@module.changes(DISCOUNT)
def a_friend_at_the_bank(game: Thrones, discount: int, house: str) -> int:
    return discount + may_use(game, house, COIN, CHEAP_LOAN)


@module.on(LOAN_BOUGHT)
def only_one_a_round(game: Thrones, house: str) -> None:
    if may_use(game, house, COIN, CHEAP_LOAN):
        use(game, CHEAP_LOAN)
