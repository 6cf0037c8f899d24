"""Typed orders, taken into a table in one transaction."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from moothall.engine import Closed, Match, Outcome, Refusal, View
from moothall.engine.inputs import Input
from moothall.post.moves import Move
from moothall.post.names import seat_names
from moothall.post.threads import Post, Receipt, deliver, post_of, posts_of
from moothall.web.forum import repeats
from moothall.web.forum.models import Forum, Taken
from moothall.web.tables import bots, store
from moothall.web.tables.errors import Conflict, NotAllowed
from moothall.web.tables.models import Seat, Table
from moothall.web.tables.visits import Visit, visit_table
from moothall.web.tables.writer import locked, writes

MOST_POSTS = 100
MOST_NUDGES = 20
MOST_TRIES = 5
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


class _Plan(NamedTuple):
    """The `steps` are moves to make and lines to log. `taken` counts the posts taken before these."""

    delivery: Delivery
    steps: list[Input | str]
    moment: str
    taken: int


def rehearse(visit: Visit, posts: Sequence[Post], as_new: bool = False) -> Delivery:
    """What would come of the posts. Nothing is stored, and no bot moves."""
    table, match = store.match_to_read(visit.table)
    return _planned(table, match, posts, as_new, ()).delivery


def take(
    visit: Visit, posts: Sequence[Post], meant_for: str | None = None, key: str = "", as_new: bool = False
) -> Delivery:
    """A `key` takes effect once, and posts `meant_for` one moment are not played into another.

    Reading can take seconds, so it is done on a copy, and only the moves wait for the writer.
    Nothing is stored of a hasty delivery. With `as_new`, a thread's old posts are taken too.
    """
    by_program = meant_for is None
    for _ in range(MOST_TRIES):
        table, match = store.match_to_read(visit_table(visit.caller, visit.table.id).table)
        if by_program and (first := repeats.by_key(table, posts[0], key)):
            return Delivery([first], False, False)
        if key and Taken.objects.filter(table=table, key=key, seat__in=visit.seats).exists():
            raise Conflict("Those posts have been taken already.")
        if meant_for not in (None, now := moment(match, visit.seats)):
            break
        meant_for = now
        nudged = [seat.key for seat in visit.seating if seat.is_bot and len(posts) > 1]
        plan = _planned(table, match, posts, as_new, nudged)
        if plan.delivery.hasty or not plan.steps:
            return plan.delivery
        # Somebody else's move may have come between the reading and the writing.
        with suppress(Refusal, Closed):
            return _carry_out(visit, plan, meant_for, key)
    raise Conflict(MOVED_ON)


def _planned(table: Table, match: Match, posts: Sequence[Post], as_new: bool, nudged: Sequence[str]) -> _Plan:
    """Plays the posts into a match that is then thrown away."""
    now, taken = moment(match, match.rules.seat_ids), Taken.objects.filter(table=table).count()
    is_thread = any(post.headed for post in posts)
    if not is_thread and (first := repeats.sent_twice(table, posts[0], now)):
        return _Plan(Delivery([first], False, False), [], now, taken)
    old = repeats.old_among(table, posts, now) if is_thread and not as_new else set()
    steps: list[Input | str] = []
    nudges, asked = count(), _asked(match)
    proxies = table.seats.filter(kind=Seat.Kind.PROXY) if Forum.of(table).open_orders else ()
    shown = [seat.key for seat in proxies]

    def keep(outcome: Outcome) -> None:
        assert outcome.input
        steps.append(outcome.input)
        list(store.instructed(table, match))

    def nudge() -> bool:
        """A thread of sheets would otherwise stop at the first bot that has yet to fill in its own."""
        question = next((question for question in match.questions if question.seat in nudged), None)
        if question is None or next(nudges) >= MOST_NUDGES:
            return False
        if outcome := match.answer(question.id, bots.think(match, question), "bot"):
            keep(outcome)
        return True

    def announce(move: Move) -> None:
        seat, said = move.decision.lexicon.view.seats[0], "; ".join(line.text for line in move.lines)
        asking = match.driver.game.asking
        # An answer that is not sealed is told by the game itself.
        if seat in shown and (move.decision.act or (asking and asking.sealed)):
            steps.append(f"{names_at(table, match.view())[seat][0]} posts: {said}")

    with store.running_rules(table):
        fresh = [post for place, post in enumerate(posts) if place not in old]
        given = iter(deliver(match, fresh, keep, nudge, announce))
    receipts = [Receipt(post, "old") if place in old else next(given) for place, post in enumerate(posts)]
    return _Plan(_delivery(receipts, asked, match), steps, now, taken)


def _asked(match: Match) -> dict[str, str]:
    return {question.id: question.seat for question in match.driver.asked}


def _delivery(receipts: list[Receipt], asked: dict[str, str], match: Match) -> Delivery:
    settled = asked.keys() - _asked(match).keys()
    latest = {receipt.post.seat: receipt for receipt in receipts if receipt.status not in ("empty", "old")}
    refused = {seat for seat, receipt in latest.items() if receipt.status == "refused"}
    return Delivery(receipts, bool(settled), any(asked[key] in refused for key in settled))


@writes
def _carry_out(visit: Visit, plan: _Plan, meant_for: str, key: str) -> Delivery:
    table = locked(visit.table.id)
    match = store.match_to_play(table)
    if Visit(visit.caller, table, list(table.seats.all())).held != visit.held:
        raise Conflict(MOVED_ON)
    if (moment(match, visit.seats), Taken.objects.filter(table=table).count()) != (meant_for, plan.taken):
        raise Closed(MOVED_ON)
    asked = _asked(match)
    for step in plan.steps:
        if isinstance(step, str):
            store.note(table, "posted", step, weight="minor")
            continue
        with store.running_rules(table):
            outcome = (
                match.answer(step.question, step.answer, step.by)
                if step.question
                else match.act(step.seat, step.kind, step.answer)
            )
        if outcome:
            store.append(table, match, outcome, key)
    delivery = _delivery(plan.delivery.receipts, asked, match)
    if delivery.hasty:
        raise Closed(MOVED_ON)
    repeats.remember(table, delivery.receipts, plan.moment, key)
    return delivery
