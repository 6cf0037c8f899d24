"""Between matches and rows.

No match is kept between requests. Loading one replays only the current step, and gives each thread
a match of its own.
"""

import logging
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
from django.db import Error
from django.utils import timezone
from django.utils.crypto import salted_hmac

from moothall.engine import Entry, Line, Luck, Match, MoothallError, Outcome, offer
from moothall.engine.events import Weight
from moothall.engine.records import Record, make_record, rules_versions
from moothall.engine.words import capitalised
from moothall.web.accounts.models import User
from moothall.web.storage import quick
from moothall.web.tables.changes import changes
from moothall.web.tables.errors import Conflict, RuleFault
from moothall.web.tables.models import LogLine, Mention, Move, Table, read_line
from moothall.web.tables.signals import began, moved
from moothall.web.tables.waits import waits
from moothall.web.tables.writer import locked, writes

log = logging.getLogger(__name__)
encode = msgspec.json.encode
NOTE = "table."


@contextmanager
def running_rules(table: Table) -> Iterator[None]:
    """An unexpected error may quote a secret, so only the operator gets to read it."""
    try:
        yield
    except (MoothallError, Error):
        raise
    except Exception as error:
        blame = offer(table.setup.game).modules.blame(error)
        log.exception("A rule failed at table %s after move %d. %s", table.id, table.move_count, blame)
        raise RuleFault(blame) from None


def begin(table: Table) -> None:
    """Starts the game of a locked table."""
    phrases = tuple(seat.phrase for seat in table.seats.all() if seat.phrase)
    with running_rules(table):
        match = Match.start(table.rules, Luck(table.secret, phrases))
    table.rules_versions = rules_versions(match.rules)
    _append_opening(table, match)
    began.send(Table, table=table, match=match)


def match_to_read(table: Table) -> tuple[Table, Match]:
    """The table comes back newer if a corrected rule moved its game."""
    match = _load(table)
    return _settle(table.id) if match.opening else (table, match)


def match_to_play(table: Table) -> Match:
    """The match of a locked table."""
    match = _load(table)
    _append_opening(table, match)
    return match


@writes
def _settle(table_id: str) -> tuple[Table, Match]:
    table = locked(table_id)
    return table, match_to_play(table)


def _load(table: Table) -> Match:
    if not table.started:
        raise Conflict("The game has not started: some seats are still open.")
    with running_rules(table):
        return Match.load(bytes(table.position))


def _append_opening(table: Table, match: Match) -> None:
    if match.opening:
        append(table, match, match.opening)


def append(table: Table, match: Match, outcome: Outcome, key: str = "") -> None:
    """Adds to a locked table's history, with the answers that standing instructions then give."""
    _append(table, match, outcome, key)
    for answered in instructed(table, match):
        _append(table, match, answered)


def instructed(table: Table, match: Match) -> Iterator[Outcome]:
    """A fault leaves the question to its player: refusing the move before it would betray the instruction."""
    with suppress(MoothallError), running_rules(table):
        yield from match.follow_instructions()


def _append(table: Table, match: Match, outcome: Outcome, key: str = "") -> None:
    with running_rules(table):
        entry, position = outcome.entry(match.rules.words), match.save()
    given, number = entry.input, table.move_count
    at_checkpoint = given is None or given.type in ("back", "correct") or not match.driver.inputs
    secret = match.version() == table.public_changes
    move = Move(
        table_id=table.id,
        number=number,
        entry=encode(msgspec.structs.replace(entry, lines=())),
        checkpoint=zlib.compress(position) if at_checkpoint else None,
        seat=given.seat if given else "",
        question=given.question if given else "",
        key=key,
        secret=secret,
    )
    quick.insert(move)
    quick.insert(*(_row(table, number, line) for line in entry.lines))
    if given and given.type == "back":
        table.returns = [*table.returns, [number, given.answer, given.seat if secret else ""]]
    table.move_to(position)
    _summarise(table, match)
    quick.save(table)
    moved.send(Table, table=table, match=match, outcome=outcome)
    changes.announce(table.id)


def note(
    table: Table,
    kind: str,
    text: str,
    seat: str | None = None,
    weight: Weight = "plain",
    naming: Sequence[User] = (),
) -> None:
    """Logs the business of a locked table, such as a vote. It is no part of the game or of its record.

    Everyone's version rises, so a note for one `seat` must go with something that all can see.
    `naming` lists the people whose names are in the text.
    """
    line = Line(NOTE + kind, text, (seat,) if seat else None, weight=weight)
    row = _row(table, table.move_count - 1, line)
    row.save()
    quick.insert(*(Mention(line=row, user_id=user.pk, name=user.name) for user in naming))
    table.seating_changes += 1
    table.save(update_fields=["seating_changes"])
    changes.announce(table.id)


def unname(user: User, instead: str) -> None:
    """Takes a person's name out of every note."""
    for mention in user.mentions.select_related("line"):
        row = mention.line
        line, name = read_line(row.line), rf"(?<!\w){re.escape(mention.name)}(?!\w)"
        # Only the first, since a player may be called after their house.
        text = re.sub(
            name, lambda found: instead if found.start() else capitalised(instead), line.text, count=1
        )
        row.line = encode(msgspec.structs.replace(line, text=text))
        row.save(update_fields=["line"])
    user.mentions.all().delete()


def _row(table: Table, move: int, line: Line) -> LogLine:
    hearers = LogLine.EVERYONE if line.audience is None else f"|{'|'.join(line.audience)}|"
    return LogLine(table_id=table.id, move=move, hearers=hearers, line=encode(line))


def _summarise(table: Table, match: Match) -> None:
    public = match.version()
    if public != table.public_changes:
        table.public_changes, table.changed = public, timezone.now()
    table.private_changes = {seat: match.version(seat) - public for seat in match.rules.seat_ids}
    table.status = Table.Status.FINISHED if match.ending else Table.Status.PLAYING
    awaited = {wait.seat for wait in waits(match).values()}
    for seat, key, was in quick.run("SELECT id, key, awaited FROM tables_seat WHERE table_id = %s", table.id):
        if was != (key in awaited):
            quick.run("UPDATE tables_seat SET awaited = %s WHERE id = %s", not was, seat)
    if match.ending:
        table.seats.filter(key__in=match.ending.winners).update(won=True)


def entry_of(move: Move) -> Entry:
    """Without its lines."""
    return msgspec.json.decode(move.entry, type=Entry)


def record(table: Table) -> Record:
    """The whole game with its secrets, which is why there is none before the end."""
    if not table.finished:
        raise Conflict("The record is shown once the game has ended.")
    table, match = match_to_read(table)
    lines = defaultdict(list)
    for number, stored in table.lines.values_list("move", "line"):
        if not (line := read_line(stored)).kind.startswith(NOTE):
            lines[number].append(line)
    moves = table.moves.defer("checkpoint").order_by("number")
    entries = (msgspec.structs.replace(entry_of(move), lines=tuple(lines[move.number])) for move in moves)
    # The record shows the table's own secret, so the salt comes from the server's.
    salt = salted_hmac("letters", table.id, algorithm="sha256").digest()
    return make_record(match, entries, table.rules_versions, salt)
