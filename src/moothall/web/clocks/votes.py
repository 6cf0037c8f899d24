"""Whatever needs the players' agreement. Everyone who is present must agree, and one refusal ends it.

    @votes.motion("rewind")                  # in a module that is imported at start-up
    def rewind(table, terms): ...            # runs in the deciding vote's transaction, on the locked table

    votes.put(user, votes.in_play(user, table_id), "rewind", "go back to step 3", {"step": 3})

The game page and the table's page show open votes, whatever their motion.
"""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from moothall.engine import MoothallError
from moothall.web.accounts.models import User
from moothall.web.clocks.models import Vote
from moothall.web.notices import outbox
from moothall.web.tables import store
from moothall.web.tables.errors import Conflict, NotAllowed
from moothall.web.tables.models import Table
from moothall.web.tables.writer import locked

Terms = dict[str, Any]
Carry = Callable[[Table, Terms], None]
_motions: dict[str, Carry] = {}


def motion(name: str) -> Callable[[Carry], Carry]:
    """If the function raises a MoothallError, the vote lapses and the table is told why."""

    def declare(function: Carry) -> Carry:
        _motions[name] = function
        return function

    return declare


def carry(table: Table, name: str, terms: Terms) -> None:
    _motions[name](table, terms)


def in_play(user: User, table_id: str) -> Table:
    """The locked table, if its game is under way and the user is its host or one of its players."""
    table = locked(table_id)
    if table.host_id != user.pk and not table.seats.filter(user=user).exists():
        raise NotAllowed("You have no seat at this table.")
    if table.status != Table.Status.PLAYING:
        raise Conflict("The game has ended." if table.finished else "The game has not started.")
    return table


def present(table: Table) -> list[User]:
    """Bots have no vote, and nor has a player for whom a bot stands in."""
    seats = table.seats.exclude(timer__stood_in=True).select_related("user")
    return list(dict.fromkeys(seat.user for seat in seats if seat.user))


def undecided(vote: Vote) -> list[User]:
    return [user for user in present(vote.table) if user.pk not in (*vote.ayes, vote.without_id)]


def put(user: User, table: Table, name: str, wording: str, terms: Terms, without: User | None = None) -> None:
    """`wording` follows "proposes to", and everyone reads it. If nobody else is present, it is done now.

    The table is locked. `without` is someone who has no say.
    """
    if rival := table.votes.filter(motion=name).first():
        if rival.terms == terms and user.pk in rival.ayes:
            return
        raise Conflict(f"The table is still voting on whether to {rival.wording}.")
    vote = Vote(
        table=table, motion=name, terms=terms, wording=wording, proposer=user, without=without, ayes=[user.pk]
    )
    store.note(table, "proposed", f"{user.name} proposes to {wording}.", naming=[user, *vote.named])
    if voters := undecided(vote):
        vote.save()
        for voter in voters:
            outbox.queue(table, voter.pk, outbox.VOTE, "The table is waiting for your vote.")
    else:
        carry(table, name, terms)


def cast(user: User, table: Table, vote_id: int, agree: bool) -> None:
    """The proposer withdraws by voting against."""
    vote = table.votes.filter(id=vote_id).first()
    if vote is None:
        raise Conflict("That vote is over.")
    plays = table.seats.filter(user=user).exists() and user.pk != vote.without_id
    if not plays and user.pk != vote.proposer_id:
        raise NotAllowed("You have no say in this vote.")
    if not any(user in undecided(other) for other in table.votes.exclude(id=vote.id)):
        outbox.withdraw(table, outbox.VOTE, user.pk)
    if not agree:
        vote.delete()
        if not table.votes.exists():
            outbox.withdraw(table, outbox.VOTE)
        verb = "withdraws" if user.pk == vote.proposer_id else "turns down"
        text = f"{user.name} {verb} the proposal to {vote.wording}."
        store.note(table, "refused", text, naming=[user, *vote.named])
    elif user.pk not in vote.ayes:
        vote.ayes.append(user.pk)
        vote.save()
        text = f"{user.name} agrees to {vote.wording}."
        store.note(table, "agreed", text, weight="minor", naming=[user, *vote.named])
        recount(table)


def recount(table: Table) -> None:
    """Carries each vote that waits for nobody, as when its last voter has left."""
    for vote in table.votes.all():
        if table.finished or undecided(vote) or not Vote.objects.filter(id=vote.id).delete()[0]:
            continue
        try:
            with transaction.atomic():
                store.note(table, "carried", f"The players agree to {vote.wording}.", naming=vote.named)
                carry(table, vote.motion, vote.terms)
        except MoothallError as error:
            table.refresh_from_db()
            store.note(
                table, "lapsed", f"The proposal to {vote.wording} has lapsed. {error}", naming=vote.named
            )
        if not table.votes.exists():
            outbox.withdraw(table, outbox.VOTE)
