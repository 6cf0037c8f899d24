"""Interest and default, and where lenders meet the modules that tamper with loans."""

from moothall.engine import Event, Filter, Moment, Rule, Signal
from moothall.engine.forms import Form
from moothall.games.thrones.bot import ADVISERS
from moothall.games.thrones.bot.losses import destroy_the_most_missed
from moothall.games.thrones.control import settle
from moothall.games.thrones.pieces import BLADE, FIEFDOMS
from moothall.games.thrones.play import PLAYERS, Thrones
from moothall.games.thrones.steps.westeros import reveal_westeros_cards
from moothall.games.thrones.units import Placed, all_units, destroy, some_units

DEBTS: Filter[Thrones, list[str], [str]] = Filter(
    "debts", "The loans that a house holds, each by a named id."
)
FORGIVEN: Signal[Thrones, [str, str]] = Signal("forgiven", "One of a house's debts is to be struck out.")
LENDING: Filter[Thrones, bool, []] = Filter("lending", "Whether the game has loans of any kind.")
DISCOUNT: Filter[Thrones, int, [str]] = Filter("discount", "How much less a loan card costs a house.")
LOAN_BOUGHT: Signal[Thrones, [str]] = Signal("loan-bought", "A house has paid for a loan card.")
LOANS_TAKEN: Signal[Thrones, [str, int]] = Signal("loans-taken", "A house has taken this many loans.")
INTEREST_PAID: Signal[Thrones, [str, int]] = Signal(
    "interest-paid", "A house has paid the interest on this many loans."
)
BEFORE_INTEREST: Moment[Thrones, []] = Moment("before-interest", "The lenders are about to collect.")
INTEREST_DUE: Moment[Thrones, [str]] = Moment("interest-due", "A house pays each lender its interest.")
OWES_INTEREST: Filter[Thrones, list[str], []] = Filter(
    "owes-interest", "The houses that pay interest this round."
)
WILDFIRE: Moment[Thrones, [str, str]] = Moment(
    "wildfire",
    "A house burns the castle in an area, as the Pyromancer loan does. The Iron Bank carries it out.",
)

creditors = Rule("creditors")


@creditors.event("{house} cannot pay {unpaid} of its interest.", weight="major")
class Defaulted(Event, frozen=True):
    house: str
    unpaid: int
    cause: str


@creditors.question("{debtor} is in default, so {house} destroys {count} of its units.", "")
def collect_debt(game: Thrones, house: str, debtor: str, count: int, cause: str) -> Form[list[Placed]]:
    return some_units(all_units(game, debtor), count)


async def default_on(game: Thrones, house: str, unpaid: int, cause: str) -> None:
    """Each lender has its own `cause`, with its name and its rule."""
    if unpaid:
        game.announce(Defaulted(house, unpaid, cause))
        # A player who can never hold the Blade may still be the next on its track.
        in_line = game.claimants(BLADE) + PLAYERS.apply(game, list(game.track(FIEFDOMS)))
        collector = next((other for other in in_line if other != house), house)
        await destroy(game, await collect_debt(game, collector, house, unpaid, cause), cause)
        await settle(game)


@creditors.step("Interest", before=reveal_westeros_cards, priority=1, gist="Each loan’s interest falls due.")
async def pay_interest(game: Thrones) -> None:
    await BEFORE_INTEREST.fire(game)
    for house in OWES_INTEREST.apply(game, game.players):
        await INTEREST_DUE.fire(game, house)


creditors.changes(LENDING)(lambda game, lending: True)
creditors.register(ADVISERS, {collect_debt.name: destroy_the_most_missed})
