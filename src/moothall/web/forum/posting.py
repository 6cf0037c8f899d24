"""Typed orders, taken into a table in one transaction."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from moothall.engine import Match, Refusal, View
from moothall.post.moves import Move
from moothall.post.names import seat_names
from moothall.post.threads import Post, Receipt, deliver, post_of, posts_of
from moothall.web.forum.models import Forum
from moothall.web.tables import bots, store
from moothall.web.tables.errors import Conflict, NotAllowed
from moothall.web.tables.models import Seat, Table
from moothall.web.tables.visits import Visit
from moothall.web.tables.writer import locked, writes

MOST_POSTS = 100
MOST_NUDGES = 20
MOVED_ON = "Play has moved on since this page was drawn. If the posts still apply, send them again."


class Delivery(NamedTuple):
    """It is `hasty` if play moved on with a seat's earlier orders, because its latest post was refused."""

    receipts: list[Receipt]
    moved_on: bool
    hasty: bool


def names_at(table: Table, view: View) -> dict[str, list[str]]:
    """All that a heading may call each seat, the fullest name first."""
    players = Forum.of(table).players
    return {seat: [*its, *filter(None, [players.get(seat)])] for seat, its in seat_names(view).items()}


def moment(match: Match, seats: Sequence[str]) -> str:
    """Names the decisions that these seats are in the middle of."""
    return " ".join(question.id for question in match.driver.asked if question.seat in seats)


def read(visit: Visit, text: str, seat: str | None) -> list[Post]:
    """Without a `seat`, the text is a thread."""
    if visit.is_spectator:
        raise NotAllowed("You have no seat at this table.")
    if seat is not None and seat not in visit.seats:
        raise NotAllowed("That is not your seat.")
    if not text.strip():
        raise Refusal("There is nothing to read.")
    table, match = store.match_to_read(visit.table)
    names = names_at(table, match.view())
    posts = [post_of(text, seat, names)] if seat else posts_of(text, names)
    if len(posts) > MOST_POSTS:
        raise Refusal(f"That is more than {MOST_POSTS} posts. Paste a part at a time.")
    for post in posts:
        if post.seat and post.seat not in visit.seats:
            raise NotAllowed(f"There is a post by {names[post.seat][0]}, whose seat you do not hold.")
    return posts


def rehearse(visit: Visit, posts: Sequence[Post]) -> Delivery:
    """What would come of the posts. Nothing is stored, and no bot moves."""
    table, match = store.match_to_read(visit.table)
    with store.running_rules(table):
        return _delivered(match, posts)


def _delivered(match: Match, posts: Sequence[Post], *more: Any) -> Delivery:
    asked = {question.id: question.seat for question in match.driver.asked}
    receipts = deliver(match, posts, *more)
    settled = asked.keys() - {question.id for question in match.driver.asked}
    latest = {receipt.post.seat: receipt for receipt in receipts if receipt.status != "empty"}
    refused = {seat for seat, receipt in latest.items() if receipt.status == "refused"}
    return Delivery(receipts, bool(settled), any(asked[key] in refused for key in settled))


@writes
def take(visit: Visit, posts: Sequence[Post], meant_for: str | None = None, key: str = "") -> Delivery:
    """A `key` takes effect once, and posts `meant_for` one moment are not played into another."""
    table = locked(visit.table.id)
    match, seating = store.match_to_play(table), list(table.seats.all())
    if Visit(visit.caller, table, seating).held != visit.held:
        raise Conflict(MOVED_ON)
    if key and table.moves.filter(key=key, seat__in=visit.seats).exists():
        raise Conflict("Those posts have been taken already.")
    if meant_for not in (None, moment(match, visit.seats)):
        raise Conflict(MOVED_ON)
    nudges = count()

    def nudge() -> bool:
        """A thread of sheets would otherwise stop at the first bot that has yet to fill in its own."""
        playing = {seat.key for seat in seating if seat.is_bot}
        question = next((question for question in match.questions if question.seat in playing), None)
        if question is None or len(posts) == 1 or next(nudges) >= MOST_NUDGES:
            return False
        if outcome := match.answer(question.id, bots.think(match, question), "bot"):
            store.append(table, match, outcome)
        return True

    def announce(move: Move) -> None:
        seat, said = move.decision.lexicon.view.seats[0], "; ".join(line.text for line in move.lines)
        asking = match.driver.game.asking
        # An answer that is not sealed is told by the game itself.
        if seat in shown and (move.decision.act or (asking and asking.sealed)):
            name = names_at(table, match.view())[seat][0]
            store.note(table, "posted", f"{name} posts: {said}", weight="minor")

    shown = [seat.key for seat in seating if seat.kind == Seat.Kind.PROXY and Forum.of(table).open_orders]
    with store.running_rules(table):
        return _delivered(match, posts, partial(store.append, table, match, key=key), nudge, announce)
