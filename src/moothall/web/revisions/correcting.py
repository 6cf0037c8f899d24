"""A host's changes to the position: who may make them, what they come to, and putting them in force."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from moothall.engine import MoothallError, Refusal, View
from moothall.engine.corrections import UNPLAYABLE, Amendment, Change, Changes, inconsistent
from moothall.engine.restarts import between_steps
from moothall.web.accounts.models import User
from moothall.web.clocks.handover import host_has_played
from moothall.web.revisions.models import Slate
from moothall.web.tables import seating, store
from moothall.web.tables.errors import Conflict, NotAllowed, RuleFault
from moothall.web.tables.models import Table
from moothall.web.tables.writer import locked, writes


def check_corrector(user_id: int | None, table: Table) -> None:
    """Before the start any host may enter a position, because the players see it before they play."""
    if table.host_id != user_id:
        raise NotAllowed("Only the host can change the position.")
    if table.finished:
        raise Conflict("The game has ended.")
    if not table.started and not table.held:
        raise Conflict("This table is not waiting for a position.")
    if table.started and host_has_played(table):
        raise NotAllowed("A host who plays cannot correct the position. The players can agree to a rewind.")


class Worked(NamedTuple):
    """What the changes come to, as a spectator would see it."""

    amendment: Amendment
    view: View


def worked(table: Table, changes: list[Change]) -> Worked:
    """Raises Refusal if a change cannot be made. Inconsistencies are left for later changes to mend."""
    if table.started:
        checkpoint = store.match_to_read(table)[1].driver.checkpoint
    else:
        checkpoint = msgspec.json.encode(Slate.of(table).wanted.position)
    with store.running_rules(table):
        driver = between_steps(table.rules, checkpoint)
        amendment = Amendment(driver.game)
        try:
            for change in changes:
                amendment.make(change)
        except Refusal as refusal:
            raise Refusal(table.rules.words.reason(refusal), refusal.rule) from None
    try:
        with store.running_rules(table):
            view = View(driver, (), 0)
            view.scene()
    except RuleFault:
        raise Refusal(UNPLAYABLE) from None
    return Worked(amendment, view)


def still_fitting(table: Table, changes: list[Change]) -> Worked:
    """Play may have moved on since they were entered. The amendment has `said` those that were made."""
    for count in range(len(changes), 0, -1):
        with suppress(MoothallError):
            return worked(table, changes[:count])
    return worked(table, [])


@writes
def chalk(user: User, table_id: str, edit: Callable[[list[Change]], list[Change]], key: str) -> None:
    """Changes the list on the host's slate."""
    table = locked(table_id)
    check_corrector(user.pk, table)
    slate = Slate.of(table)
    if slate.key != key:
        wanted = slate.wanted
        slate.wanted, slate.key = Changes(edit(wanted.changes), wanted.position), key
        slate.save()


@writes
def correct(user: User, table_id: str, changes: list[Change] | None = None, key: str = "") -> None:
    """Puts changes in force, by default those on the slate. A table that was held can then start."""
    table = locked(table_id)
    if key and table.host_id == user.pk and table.moves.filter(key=key, seat="").exists():
        return
    check_corrector(user.pk, table)
    slate = Slate.of(table)
    wanted = Changes(slate.wanted.changes if changes is None else changes, slate.wanted.position)
    if table.started:
        match = store.match_to_play(table)
        with store.running_rules(table):
            outcome = match.correct(msgspec.to_builtins(wanted))
        store.append(table, match, outcome, key)
        if changes is None:
            slate.delete()
        return
    if faults := worked(table, wanted.changes).amendment.faults():
        raise inconsistent(faults)
    slate.wanted, table.held = wanted, False
    slate.save()
    seating.seating_changed(table)
