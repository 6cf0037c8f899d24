"""After every move: whose time starts and stops, and who is called to play."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from moothall.engine import Match, Outcome
from moothall.engine.asides import asides as asides_of
from moothall.engine.play import Owed
from moothall.web.clocks import asides
from moothall.web.clocks.models import Timer
from moothall.web.clocks.watch import Watch, watching
from moothall.web.notices import outbox
from moothall.web.tables.models import Table
from moothall.web.tables.signals import moved
from moothall.web.tables.waits import Wait, is_answerable, waits

# Whoever has just moved is probably still at the page.
STILL_THERE = timedelta(minutes=10)


@receiver(moved)
def _follow(table: Table, match: Match, outcome: Outcome, **_: Any) -> None:
    """A seat's time lasts until all the questions that it was given for have closed."""
    with watching(table) as watch:
        given = outcome.input
        mover = watch.timers.get(given.seat) if given and given.by == "player" else None
        if mover and mover.seat.user_id:
            watch.welcome(mover)
            for timer in watch.people:
                if timer.seat.user_id == mover.seat.user_id:
                    timer.moved = watch.now
        awaited = waits(match)
        for key, timer in watch.timers.items():
            unanswered = [name for name, wait in awaited.items() if wait.seat == key]
            lasting = [name for name in unanswered if not _is_renewed(awaited[name], outcome)]
            kept = [name for name in timer.questions if name in lasting]
            timer.answerable = all(is_answerable(awaited[name]) for name in (kept or unanswered)[:1])
            if kept:
                timer.questions = kept
            elif timer.questions or unanswered:
                _ask(
                    watch, timer, unanswered, again=bool(given and given.type == "back" and given.seat == key)
                )
        if any(timer.questions and not timer.stood_in for timer in watch.people):
            watch.clock.unattended = 0
        outbox.withdraw_calls(table, but={timer.seat.user_id for timer in watch.people if timer.questions})
        asides.follow(watch, asides_of(match))
        if match.ending:
            table.votes.all().delete()
            watch.tell_everyone("ended", "The game is over.")


def _is_renewed(wait: Wait, outcome: Outcome) -> bool:
    """A seat that has made the act that it owed, and owes the like again, has a new deadline."""
    given = outcome.input
    if not isinstance(wait, Owed) or given is None or given.seat != wait.seat:
        return False
    return given.kind == wait.act if wait.act else any(told.audience is None for told in outcome.told)


def _ask(watch: Watch, timer: Timer, questions: list[str], again: bool) -> None:
    """A player who takes a move back is asked `again`, with the time that they had left."""
    if timer.questions and not again:
        timer.spare = timer.due - watch.now if timer.due else timer.left
        timer.hour = timer.due or timer.hour
    timer.questions, timer.asked = questions, watch.now
    timer.reset()
    if again and questions and timer.spare is not None and watch.pace.timed:
        timer.left = max(timer.spare, timedelta())
        timer.remind_within(timer.left)
        if timer.hour and timer.hour <= watch.now:
            # A later fixed time would let a player stall for ever.
            timer.hour = None
    watch.run_or_stop(timer)
    if questions and timer.seat.user_id:
        patience = min(STILL_THERE, (timer.due - watch.now) / 4) if timer.due else STILL_THERE
        watch.call(
            timer, max(outbox.SETTLE, timer.moved + patience - watch.now if timer.moved else timedelta())
        )
