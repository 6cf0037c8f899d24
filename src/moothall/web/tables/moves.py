"""Answers and acts. Each is one transaction, and one that is refused or repeated changes nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import msgspec

from moothall.engine import Closed, Refusal
from moothall.engine.forms import Json
from moothall.engine.inputs import By
from moothall.web.storage import quick
from moothall.web.tables import store
from moothall.web.tables.errors import NotAllowed, NotAsked
from moothall.web.tables.models import Move, Seat, Table
from moothall.web.tables.visits import Loaded, Visit, visit_table
from moothall.web.tables.writer import locked, writes

DEEPEST = 32


def answer(visit: Visit, question: str, given: Json) -> Visit:
    """Raises Refusal if the answer is illegal, and Closed if the question was settled with another."""
    _refuse_deep(given)
    loaded = answer_for(visit.table.id, _seats(visit), question, given, "player")
    return replace(visit_table(visit.caller, visit.table.id), loaded=loaded)


def act(
    visit: Visit, name: str, given: Json, key: str, seat: str | None = None, dice: Sequence[int] = ()
) -> Visit:
    """A `key` that the caller has used before does nothing. `seat` is needed if they hold several."""
    seats = _seats(visit)
    if seat is None and len(seats) > 1:
        raise Refusal("You hold several seats, so say which one acts.")
    if seat is not None and seat not in seats:
        raise NotAllowed("That is not your seat.")
    # A campaign's own rules say when they are allowed. Elsewhere they would let a player choose a roll.
    if dice and not visit.table.is_campaign:
        raise Refusal("This game takes no real dice.")
    _refuse_deep(given)
    _act_once(visit.table.id, seats, seat or seats[0], name, given, key, dice)
    return visit_table(visit.caller, visit.table.id)


def instruct(visit: Visit, settings: list[tuple[str, str, Json]]) -> Visit:
    """Sets standing instructions, each given by seat and name. One may end the game, or shut out the next."""
    for seat, name, setting in settings:
        with suppress(Refusal):
            act(visit, name, setting, "", seat)
    return visit_table(visit.caller, visit.table.id)


def _refuse_deep(given: Json, room: int = DEEPEST) -> None:
    if isinstance(given, dict | list):
        if not room:
            raise Refusal("The answer is nested too deeply.")
        for part in given.values() if isinstance(given, dict) else given:
            _refuse_deep(part, room - 1)


def _seats(visit: Visit) -> tuple[str, ...]:
    if visit.is_spectator:
        raise NotAllowed("You have no seat at this table.")
    return visit.seats


@writes
def answer_for(table_id: str, seats: tuple[str, ...], question: str, given: Json, by: By) -> Loaded | None:
    table = locked(table_id)
    match = store.match_to_play(table)
    # A question's id is its seat's id and a number.
    seat = question.rpartition("-")[0]
    # A person may have taken the seat over while its bot was thinking.
    held = quick.first(Seat, "table_id = %s AND key = %s", table_id, seat) if seat in seats else None
    if held is None or (held.user_id is None) != (by == "bot"):
        raise NotAsked("You have not been asked that question.")
    try:
        with store.running_rules(table):
            outcome = match.answer(question, given, by)
    except Closed:
        if _was_answered(table, question, given):
            return None
        raise
    if outcome:
        store.append(table, match, outcome)
    return Loaded(table.move_count, match)


def _was_answered(table: Table, question: str, given: Json) -> bool:
    last = max(table.moves.filter(question=question), key=lambda move: move.number, default=None)
    stored = store.entry_of(last).input if last else None
    return stored is not None and _canonical(stored.answer) == _canonical(given)


def _canonical(given: Json) -> bytes:
    """Compared as JSON, because in Python true equals 1."""
    return msgspec.json.encode(given, order="sorted")


@writes
def _act_once(
    table_id: str, seats: tuple[str, ...], seat: str, name: str, given: Json, key: str, dice: Sequence[int]
) -> None:
    table = locked(table_id)
    if key and any(
        move.seat in seats for move in quick.select(Move, "table_id = %s AND key = %s", table_id, key)
    ):
        return
    match = store.match_to_play(table)
    with store.running_rules(table):
        outcome = match.act(seat, name, given, dice=dice)
    store.append(table, match, outcome, key)
