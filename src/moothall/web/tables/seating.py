"""Making a table and filling its seats. The game starts as soon as none is open."""

import logging
from collections.abc import Callable, Sequence
from typing import Literal

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection
from django.http import Http404
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from moothall.engine import BadSetup, Luck, Refusal, RuleSet
from moothall.web.accounts.models import User, new_key
from moothall.web.storage import quick
from moothall.web.tables import store
from moothall.web.tables.changes import changes
from moothall.web.tables.errors import HIDDEN, Conflict, NotAllowed
from moothall.web.tables.models import Seat, Table, usual_name
from moothall.web.tables.writer import locked, writes

log = logging.getLogger(__name__)
Plan = Literal["me", "open", "proxy", "bot"]
_KINDS = {"me": Seat.Kind.PERSON, "open": Seat.Kind.OPEN, "proxy": Seat.Kind.PROXY, "bot": Seat.Kind.BOT}
_PROXY_PLAYS = "A host who is proxy for others sees their secrets, and so cannot also play."
_BYTES_STORED = {
    "postgresql": "SELECT pg_database_size(current_database())",
    "sqlite": "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
}


@writes
def create_table(
    host: User,
    rules: RuleSet,
    plans: Sequence[Plan] | None = None,
    *,
    public: bool = False,
    name: str = "",
    furnish: Callable[[Table], object] | None = None,
) -> Table:
    """`plans` has one entry for each seat. By default the host takes the first and bots the rest.

    `furnish` adds another app's rows to the table before its game can start.
    """
    keys = rules.seat_ids
    if plans is None:
        default: list[Plan] = ["bot" if place else "me" for place in range(len(keys))]
        plans = default
    if len(plans) != len(keys):
        raise BadSetup(f"This table has {len(keys)} seats, but {len(plans)} were listed.")
    if "me" in plans and "proxy" in plans:
        raise BadSetup(_PROXY_PLAYS)
    _check_room(host)
    _check_storage()
    table = Table.objects.create(
        name=name or usual_name(host.name),
        host=host,
        public=public,
        stored_setup=msgspec.json.encode(rules.setup),
        secret=Luck.fresh().secret,
    )
    Seat.objects.bulk_create(
        Seat(table=table, key=key, kind=_KINDS[plan], user=host if plan in ("me", "proxy") else None)
        for key, plan in zip(keys, plans, strict=True)
    )
    if furnish:
        furnish(table)
    seating_changed(table)
    return table


def _check_room(host: User) -> None:
    """The host's row is locked, so that two server processes cannot both add the last table."""
    unfinished = (
        User.objects.select_for_update(no_key=True)
        .get(id=host.pk)
        .hosted.exclude(status=Table.Status.FINISHED)
    )
    if unfinished.count() >= (most := settings.LIMITS.tables):
        raise Conflict(f"You can host {most:,} unfinished tables at most. Finish or cancel one first.")


def _check_storage() -> None:
    """What is left of the disk is kept for the games under way."""
    if quick.run(_BYTES_STORED[connection.vendor])[0][0] >= (most := settings.LIMITS.storage) * 2**20:
        log.warning("A table was refused. To allow more than %d MB, raise storage in MOOTHALL_LIMITS.", most)
        raise Conflict(f"This server has used its {most:,} MB of storage, so it takes no new tables.")


@writes
def take_seat(user: User, table_id: str, key: str, invite: str | None = None, phrase: str = "") -> None:
    """The host needs no invite, and nor does anyone at a public table."""
    table = locked(table_id)
    _check_invite(user, table, key, invite)
    seat = _seat(table, key)
    if seat.user_id == user.pk:
        return
    if not seat.is_open:
        raise Conflict("That seat has been taken.")
    if table.seats.filter(user=user, kind=Seat.Kind.PROXY).exists():
        raise BadSetup(_PROXY_PLAYS)
    seat.kind, seat.user, seat.phrase = Seat.Kind.PERSON, user, _checked(phrase)
    seat.save()
    seating_changed(table)


def _check_invite(user: User, table: Table, key: str, invite: str | None) -> None:
    codes = [table.invite, *table.seats.filter(key=key).values_list("invite", flat=True)]
    free_to_sit = table.public or table.host_id == user.pk
    if free_to_sit if invite is None else any(constant_time_compare(invite, code) for code in codes):
        return
    if free_to_sit or table.seats.filter(user=user).exists():
        raise NotAllowed("That seat needs its own invite.")
    raise Http404(HIDDEN)


@writes
def open_seat(user: User, table_id: str, key: str) -> None:
    """Players may leave their own seats, and the host may empty any."""
    table = _waiting(table_id)
    seat = _seat(table, key)
    if user.pk not in (seat.user_id, table.host_id):
        raise NotAllowed("That is not your seat.")
    if seat.is_open:
        return
    if seat.user_id not in (None, user.pk):
        # Whoever is turned out must not come back by the link to the whole table.
        table.invite = new_key()
    vacate(seat)
    seating_changed(table)


def vacate(seat: Seat) -> None:
    seat.kind, seat.user, seat.phrase, seat.invite = Seat.Kind.OPEN, None, "", new_key()
    seat.save()


@writes
def fill_with_bots(user: User, table_id: str, key: str | None = None) -> None:
    """One open seat, or all of them."""
    table = hosted(user, table_id)
    seats = table.seats.filter(kind=Seat.Kind.OPEN)
    if not (seats if key is None else seats.filter(key=key)).update(kind=Seat.Kind.BOT):
        raise Conflict("That seat has been taken.")
    seating_changed(table)


@writes
def set_phrase(user: User, table_id: str, phrase: str) -> None:
    """A player has one phrase, however many seats they hold."""
    table = _waiting(table_id)
    seats = table.seats.filter(user=user)
    if (first := seats.first()) is None:
        raise NotAllowed("Take a seat before adding a phrase.")
    seats.update(phrase="")
    seats.filter(id=first.id).update(phrase=_checked(phrase))
    seating_changed(table)


@writes
def cancel_table(user: User, table_id: str) -> None:
    hosted(user, table_id).delete()
    changes.announce(table_id)


def _checked(phrase: str) -> str:
    try:
        Seat._meta.get_field("phrase").run_validators(phrase)
    except ValidationError as error:
        raise Refusal(f"That phrase cannot be used. {error.messages[0]}") from None
    return phrase


def _seat(table: Table, key: str) -> Seat:
    if seat := table.seats.filter(key=key).first():
        return seat
    raise Http404("This table has no such seat.")


def _waiting(table_id: str) -> Table:
    table = locked(table_id)
    if table.started:
        raise Conflict("The game has already started.")
    return table


def hosted(user: User, table_id: str) -> Table:
    table = _waiting(table_id)
    if table.host_id != user.pk:
        raise NotAllowed("Only the host can do that.")
    return table


def seating_changed(table: Table) -> None:
    table.seating_changes += 1
    table.changed = timezone.now()
    if table.held or table.seats.filter(kind=Seat.Kind.OPEN).exists():
        table.save()
        changes.announce(table.id)
    else:
        store.begin(table)
