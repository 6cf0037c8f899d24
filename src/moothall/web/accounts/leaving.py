"""Bans and deleted accounts. Either way, no game is left waiting for somebody who cannot come back."""

from django.contrib.auth.hashers import make_password
from django.db.models import Q, QuerySet

from moothall.web.accounts.models import User, new_key
from moothall.web.clocks import handover
from moothall.web.clocks.models import SavedDesk, Vote
from moothall.web.history.models import Bookmark
from moothall.web.notices.models import Channel, Notice
from moothall.web.tables import seating, store
from moothall.web.tables.changes import changes
from moothall.web.tables.models import Table, usual_name
from moothall.web.tables.writer import writes
from moothall.web.talk.models import Message, Reading

NAMELESS = "A former player"


def tables_of(user: User) -> QuerySet[Table]:
    return Table.objects.filter(Q(host=user) | Q(id__in=user.seats.values("table")))


def ban(user: User) -> None:
    _mark_banned(user)
    _leave_tables(user, for_good=False)


@writes
def unban(user: User) -> None:
    User.objects.filter(id=user.pk, standing=User.Standing.BANNED).update(standing=User.Standing.GOOD)


def delete(user: User) -> None:
    """The account goes last, so that if this is cut short its owner can ask again."""
    _leave_tables(user, for_good=True)
    _erase(user)


@writes
def _mark_banned(user: User) -> None:
    User.objects.filter(id=user.pk, standing=User.Standing.GOOD).update(standing=User.Standing.BANNED)
    Notice.objects.filter(channel=user.pk).delete()


@writes
def _erase(user: User) -> None:
    Table.objects.filter(name=usual_name(user.name), host=user).update(name=usual_name(NAMELESS))
    for model in (Channel, SavedDesk, Bookmark, Reading):
        model.objects.filter(user=user).delete()
    Message.objects.filter(author=user).delete()
    Vote.objects.filter(without=user).delete()
    store.unname(user, NAMELESS.lower())
    user.tokens.all().delete()
    User.objects.filter(id=user.pk).update(
        standing=User.Standing.DELETED,
        name=NAMELESS,
        handle=None,
        password=make_password(None),
        link_key=new_key(),
        last_login=None,
    )


def _leave_tables(user: User, for_good: bool) -> None:
    """Each has a transaction of its own, so that other people's moves do not wait for them all."""
    for table_id in list(tables_of(user).values_list("id", flat=True)):
        _leave(user, table_id, for_good)


@writes
def _leave(user: User, table_id: str, for_good: bool) -> None:
    if (table := Table.objects.select_for_update().filter(id=table_id).first()) is None:
        return
    others = table.seats.filter(user__standing=User.Standing.GOOD).exclude(user=user)
    heir = others.values_list("user", flat=True).first()
    if table.host_id == user.pk:
        if not table.started or (for_good and not table.seats.exclude(Q(user=None) | Q(user=user)).exists()):
            table.delete()
            changes.announce(table_id)
            return
        if heir is None:
            # Nobody else is waiting, so it is kept in case the ban is lifted.
            table.public = False
            _save(table)
            return
        if table.finished:
            return
        if table.name == usual_name(user.name):
            table.name = usual_name(User.objects.get(id=heir).name)
        table.host_id = heir
        _save(table)
    _give_up_seats(User(id=user.pk, name=NAMELESS) if for_good else user, table)


def _save(table: Table) -> None:
    """Open streams then look again at who may see it."""
    table.seating_changes += 1
    table.save()
    changes.announce(table.id)


def _give_up_seats(user: User, table: Table) -> None:
    seats = list(table.seats.filter(user=user))
    if seats and not table.started:
        for seat in seats:
            seating.vacate(seat)
        seating.seating_changed(table)
    elif seats and not table.finished:
        handover.resign(user, table, None)
