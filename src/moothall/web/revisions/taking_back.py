"""Taking back one's own last move."""

from contextlib import suppress

from django.db.models import Q

from moothall.engine import Closed, Match, Refusal, RuleSet
from moothall.engine.inputs import Input
from moothall.engine.records import play_again
from moothall.web.accounts.models import User
from moothall.web.clocks.votes import in_play
from moothall.web.tables import store
from moothall.web.tables.errors import Conflict
from moothall.web.tables.models import LogLine, Move, Table
from moothall.web.tables.visits import Visit
from moothall.web.tables.writer import writes

# Only standing instructions are looked past, and nobody sets this many in a row.
LOOK_BACK = 200
CORRECTED = "The rules have been corrected since that move, so it cannot be taken back."


def _instructs(rules: RuleSet, given: Input) -> bool:
    return given.type == "act" and given.kind in rules.instructions


def last_move(table: Table, seats: tuple[str, ...]) -> Move:
    """The move that the seats could take back, judged by what they know: its offer must betray nothing."""
    known = table.moves.filter(Q(secret=False) | Q(seat__in=seats), number__lt=table.move_count)
    for move in known.defer("checkpoint").order_by("-number")[:LOOK_BACK].iterator(4):
        entry = store.entry_of(move)
        given = entry.input
        if given is None or given.type not in ("answer", "act"):
            break
        if given.seat not in seats:
            raise Conflict("Somebody else has moved since you did.")
        if entry.revealed or (move.secret and _was_overheard(move)):
            raise Conflict("Something has been rolled or revealed, so your move cannot be taken back.")
        if given.by in ("bot", "timeout"):
            raise Conflict("That move was made for you, and cannot be taken back.")
        if given.by == "player" and not _instructs(table.rules, given):
            return move
    raise Conflict("You have no move to take back.")


def _was_overheard(move: Move) -> bool:
    lines = LogLine.objects.filter(table=move.table_id, move=move.number)
    # A note of the table's business is filed under whichever move came before it.
    return lines.exclude(hearers__in=(LogLine.EVERYONE, f"|{move.seat}|")).exists()


def may_take_back(visit: Visit) -> bool:
    with suppress(Conflict):
        return visit.table.status == Table.Status.PLAYING and bool(last_move(visit.table, visit.seats))
    return False


@writes
def take_back(user: User, table_id: str, only: tuple[str, ...]) -> None:
    """Behind a curtain, `only` is fewer than the seats that the user holds."""
    table = in_play(user, table_id)
    seats = tuple(table.seats.filter(user=user, key__in=only).values_list("key", flat=True))
    match = store.match_to_play(table)
    move = last_move(table, seats)
    replaced = _replaced_since(move, seats, match.rules)
    with store.running_rules(table):
        outcome = match.take_back(move.seat, saved_before(move))
    store.append(table, match, outcome)
    for given in replaced:
        with suppress(Closed, Refusal), store.running_rules(table):
            if again := match.answer(given.question, given.answer, given.by):
                store.append(table, match, again)


def _replaced_since(move: Move, seats: tuple[str, ...], rules: RuleSet) -> list[Input]:
    """Others' changes to their sealed answers are kept, since refusing for them would give them away."""
    later = Move.objects.filter(table=move.table_id, number__gt=move.number).exclude(seat__in=seats)
    inputs = (store.entry_of(each).input for each in later.defer("checkpoint").order_by("number"))
    unseen = [given for given in inputs if given and not _instructs(rules, given)]
    if any(given.type != "answer" for given in unseen):
        raise Conflict("Somebody else has moved since you did.")
    return unseen


def saved_before(move: Move) -> bytes:
    """Only checkpoints are stored, so the moves since the last one are made again."""
    earlier = Move.objects.filter(table=move.table_id, number__lt=move.number)
    start = earlier.filter(checkpoint__isnull=False).latest("number")
    match = Match.load(start.saved_match)
    try:
        for each in earlier.filter(number__gt=start.number).order_by("number"):
            play_again(match, store.entry_of(each).input, {})
    except (Closed, Refusal):
        raise Conflict(CORRECTED) from None
    if match.position != move.number - 1:
        raise Conflict(CORRECTED)
    return match.save()
