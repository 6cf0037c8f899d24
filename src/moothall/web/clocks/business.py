"""What can be asked of a table in play. Pages and the API both send these, as their docstrings describe."""

from typing import Annotated

from msgspec import Meta, Struct

from moothall.web.accounts.models import User
from moothall.web.clocks import handover, running, votes
from moothall.web.clocks.pace import FORTNIGHT, Pace
from moothall.web.tables.models import Table
from moothall.web.tables.writer import writes

YEAR = 365 * 24 * 60 * 60


class Business(Struct, tag_field="action", tag=str.lower, forbid_unknown_fields=True):
    def do(self, user: User, table: Table) -> None:
        raise NotImplementedError


class Pause(Business):
    """Stops every clock, for some seconds or until `resume`. Players other than the host call a vote."""

    seconds: Annotated[int, Meta(ge=1, le=YEAR)] | None = None

    def do(self, user: User, table: Table) -> None:
        running.pause(user, table, self.seconds)


class Resume(Business):
    """Ends a pause. Players other than the host call a vote."""

    def do(self, user: User, table: Table) -> None:
        running.resume(user, table)


class Extend(Business):
    """Gives more time to a seat, or to all that are awaited. Players other than the host call a vote."""

    seconds: Annotated[int, Meta(ge=1, le=FORTNIGHT)]
    seat: str | None = None

    def do(self, user: User, table: Table) -> None:
        running.extend(user, table, self.seconds, self.seat)


class Vacation(Business):
    """Stops the clock of one of the caller's seats, or of all of them."""

    days: Annotated[int, Meta(ge=1, le=90)]
    seat: str | None = None

    def do(self, user: User, table: Table) -> None:
        running.take_vacation(user, table, self.days, self.seat)


class Return(Business):
    """Ends the caller's vacation, sends their stand-in away and wakes a sleeping table."""

    seat: str | None = None

    def do(self, user: User, table: Table) -> None:
        running.come_back(user, table, self.seat)


class Resign(Business):
    """Leaves one of the caller's seats, or all of them, to a bot until somebody takes over."""

    seat: str | None = None

    def do(self, user: User, table: Table) -> None:
        handover.resign(user, table, self.seat)


class Replace(Business):
    """Gives a seat an invite. Unless the host asks and its player is absent, this calls a vote."""

    seat: str

    def do(self, user: User, table: Table) -> None:
        handover.replace(user, table, self.seat)


class Retire(Business):
    """Calls a vote to take a bot's seat out of the game, where the rules have a way."""

    seat: str

    def do(self, user: User, table: Table) -> None:
        handover.retire(user, table, self.seat)


class ChangePace(Business, tag="pace"):
    """Calls a vote on new deadlines."""

    pace: Pace

    def do(self, user: User, table: Table) -> None:
        running.change_pace(user, table, self.pace)


class End(Business):
    """Calls a vote to end the game."""

    winners: list[str] = []

    def do(self, user: User, table: Table) -> None:
        running.end(user, table, self.winners)


class Ballot(Business, tag="vote"):
    """Answers an open vote."""

    vote: Annotated[int, Meta(ge=0, le=2**62)]
    agree: bool

    def do(self, user: User, table: Table) -> None:
        votes.cast(user, table, self.vote, self.agree)


AnyBusiness = (
    Pause | Resume | Extend | Vacation | Return | Resign | Replace | Retire | ChangePace | End | Ballot
)


@writes
def transact(user: User, table_id: str, business: Business) -> None:
    business.do(user, votes.in_play(user, table_id))
