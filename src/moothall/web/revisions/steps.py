"""The steps that a game has passed through, and going back to one by agreement."""

from typing import NamedTuple

from django.db.models import QuerySet

from moothall.engine import Match, Refusal
from moothall.engine.words import capitalised, joined
from moothall.web.accounts.models import User
from moothall.web.clocks import votes
from moothall.web.tables import store
from moothall.web.tables.errors import NotAllowed
from moothall.web.tables.models import LogLine, Move, Table, read_line
from moothall.web.tables.undone import Undone
from moothall.web.tables.writer import writes

PAGE = 40


class Step(NamedTuple):
    """Steps are numbered from 1 among those that everyone saw, so that no gap betrays a secret move."""

    number: int
    heading: str
    doing: str
    after: str
    undone: bool

    def __str__(self) -> str:
        return f"step {self.number} ({': '.join(filter(None, [self.heading, self.doing]))})"


def _steps(table: Table) -> QuerySet[Move]:
    """The move that ends a game leaves nothing to play."""
    end = table.move_count - table.finished
    return table.moves.filter(checkpoint__isnull=False, secret=False, number__lt=end).order_by("number")


def count(table: Table) -> int:
    return _steps(table).count()


def page(table: Table, before: int | None = None) -> list[Step]:
    """The last steps, or the last ones before a given one, newest first."""
    end = count(table) if before is None else max(0, min(count(table), before - 1))
    start = max(0, end - PAGE)
    found = [_told(table, number, move) for number, move in enumerate(_steps(table)[start:end], start + 1)]
    return found[::-1]


def find(table: Table, number: int) -> tuple[Step, bytes]:
    """The step with its saved match."""
    if not 1 <= number <= count(table):
        raise Refusal("This game has no such step.")
    move = _steps(table)[number - 1]
    return _told(table, number, move), move.saved_match


def _told(table: Table, number: int, move: Move) -> Step:
    with store.running_rules(table):
        view = Match.load(move.saved_match).view()
        heading = view.scene().heading
    names = list(dict.fromkeys(view.rules.words.name(awaited.actor) for awaited in view.awaited))
    doing = f"{joined(names) if len(names) < 3 else 'the players'} {view.awaited[0].doing}" if names else ""
    public = table.lines.filter(move=move.number, hearers=LogLine.EVERYONE).values_list("line", flat=True)
    lines = map(read_line, public)
    told = [
        line.text
        for line in lines
        if line.weight in ("major", "plain") and not line.kind.startswith(store.NOTE)
    ]
    return Step(
        number, heading, capitalised(doing), told[-1] if told else "", Undone(table).has_move(move.number)
    )


@writes
def propose_rewind(user: User, table_id: str, number: int) -> None:
    table = votes.in_play(user, table_id)
    if table.host_id != user.pk:
        raise NotAllowed("Only the host can propose a rewind.")
    step, _ = find(table, number)
    if not table.moves.filter(number__gt=_steps(table)[number - 1].number, secret=False).exists():
        raise Refusal("Play is at that step already.")
    votes.put(user, table, "rewind", f"go back to {step}", {"step": number})


@votes.motion("rewind")
def _rewind(table: Table, terms: votes.Terms) -> None:
    match, (_, saved) = store.match_to_play(table), find(table, terms["step"])
    with store.running_rules(table):
        outcome = match.take_back("", saved, past_reveals=True)
    store.append(table, match, outcome)
