"""Where lenders meet the modules that tamper with loans, though neither requires the other."""

from moothall.engine import Filter, Moment, Signal
from moothall.games.thrones.play import Thrones

DEBTS: Filter[Thrones, list[str], [str]] = Filter(
    "debts", "The loans that a house holds, each by a named id."
)
FORGIVEN: Signal[Thrones, [str, str]] = Signal("forgiven", "One of a house's debts is to be struck out.")
BEFORE_INTEREST: Moment[Thrones, []] = Moment("before-interest", "The Iron Bank is about to collect.")
OWES_INTEREST: Filter[Thrones, list[str], []] = Filter(
    "owes-interest", "The houses that pay interest this round."
)
WILDFIRE: Moment[Thrones, [str, str]] = Moment(
    "wildfire",
    "A house burns the castle in an area, as the Pyromancer loan does. The Iron Bank carries it out.",
)
