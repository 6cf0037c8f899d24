"""Running a table: pauses, extensions, vacations, a new pace and an agreed ending."""

from datetime import timedelta

import msgspec

from moothall.engine import Refusal
from moothall.engine.words import joined
from moothall.web.accounts.models import User
from moothall.web.clocks import votes
from moothall.web.clocks.models import Timer
from moothall.web.clocks.pace import Pace, spoken
from moothall.web.clocks.votes import Terms
from moothall.web.clocks.watch import Watch, seat_name, watching
from moothall.web.notices import outbox
from moothall.web.tables import store
from moothall.web.tables.errors import Conflict, NotAllowed
from moothall.web.tables.models import Table


def timer_of(watch: Watch, key: str) -> Timer:
    if key not in watch.timers:
        raise Refusal("This table has no such seat.")
    return watch.timers[key]


def own_timers(watch: Watch, user: User, key: str | None) -> list[Timer]:
    """That of one seat, or of all that the user holds."""
    own = [timer for timer in watch.people if timer.seat.user_id == user.pk and key in (None, timer.seat.key)]
    if not own:
        raise NotAllowed("That is not your seat." if key else "You have no seat at this table.")
    return own


def _rule_or_propose(user: User, table: Table, name: str, wording: str, terms: Terms) -> None:
    """What only gives time is the host's to do. Anyone else asks the table."""
    if table.host_id == user.pk:
        store.note(table, "ruled", f"The host, {user.name}, decides to {wording}.", naming=[user])
        votes.carry(table, name, terms)
    else:
        votes.put(user, table, name, wording, terms)


def pause(user: User, table: Table, seconds: int | None) -> None:
    length = f"for {spoken(timedelta(seconds=seconds))}" if seconds else "until further notice"
    _rule_or_propose(user, table, "pause", f"stop the clocks {length}", {"seconds": seconds})


@votes.motion("pause")
def _pause(table: Table, terms: Terms) -> None:
    with watching(table) as watch:
        watch.clock.paused = True
        watch.clock.paused_until = terms["seconds"] and watch.now + timedelta(seconds=terms["seconds"])
    outbox.withdraw(table, outbox.REMINDER)


def resume(user: User, table: Table) -> None:
    if not Watch(table).clock.paused:
        raise Conflict("The table is not paused.")
    _rule_or_propose(user, table, "resume", "end the pause", {})


@votes.motion("resume")
def _resume(table: Table, terms: Terms) -> None:
    with watching(table) as watch:
        if watch.clock.paused:
            end_pause(watch)


def end_pause(watch: Watch) -> None:
    watch.clock.paused, watch.clock.paused_until = False, None
    store.note(watch.table, "resumed", "The pause is over, and the clocks go on.")
    for timer in watch.people:
        watch.run_or_stop(timer)
        if watch.is_running(timer):
            watch.call(timer)


def _extendable(watch: Watch, key: str | None) -> list[Timer]:
    timers = [timer_of(watch, key)] if key else watch.people
    if found := [timer for timer in timers if timer.seat.user_id and (timer.due or timer.left is not None)]:
        return found
    raise Conflict("There is no deadline to extend.")


def extend(user: User, table: Table, seconds: int, key: str | None) -> None:
    names = joined([seat_name(table, timer.seat.key) for timer in _extendable(Watch(table), key)])
    wording = f"give {names} {spoken(timedelta(seconds=seconds))} more"
    _rule_or_propose(user, table, "extend", wording, {"seconds": seconds, "seat": key})


@votes.motion("extend")
def _extend(table: Table, terms: Terms) -> None:
    more = timedelta(seconds=terms["seconds"])
    with watching(table) as watch:
        for timer in _extendable(watch, terms["seat"]):
            timer.missed = False
            if timer.due:
                timer.due += more
            elif timer.left is not None:
                timer.left += more
                timer.hour = timer.hour and timer.hour + more
            if timer.due:
                timer.remind_within(timer.due - watch.now)


def vacation_left(watch: Watch, timer: Timer) -> timedelta:
    return max(timedelta(), timedelta(days=watch.pace.vacation_days) - timer.vacation_taken)


def take_vacation(user: User, table: Table, days: int, key: str | None) -> None:
    length = timedelta(days=days)
    with watching(table) as watch:
        for timer in own_timers(watch, user, key):
            if timer.away_until:
                raise Conflict("You are already on vacation.")
            if length > (left := vacation_left(watch, timer)):
                raise Refusal(f"That is more vacation than you have left here, which is {spoken(left)}.")
            timer.away_until, timer.vacation_taken = watch.now + length, timer.vacation_taken + length
            name = seat_name(table, timer.seat.key)
            store.note(table, "vacation", f"{name} is on vacation for {spoken(length)}, and its clock stops.")


def end_vacation(watch: Watch, timer: Timer) -> None:
    """What was not used can be taken later."""
    assert timer.away_until
    timer.vacation_taken -= max(timedelta(), timer.away_until - watch.now)
    timer.away_until, timer.asked = None, watch.now
    name = seat_name(watch.table, timer.seat.key)
    store.note(watch.table, "vacation-over", f"The vacation of {name} is over.")
    owed = timer.left
    watch.run_or_stop(timer)
    if owed and timer.due:
        # The wait for a later fixed time is vacation too, or a minute away would buy a day.
        timer.vacation_taken += max(timedelta(), timer.due - watch.now - owed)
    if timer.questions:
        watch.call(timer)


def come_back(user: User, table: Table, key: str | None) -> None:
    """From a vacation, from missed deadlines, or to a sleeping table."""
    with watching(table) as watch:
        for timer in own_timers(watch, user, key):
            watch.welcome(timer)
            if timer.away_until:
                end_vacation(watch, timer)


def change_pace(user: User, table: Table, pace: Pace) -> None:
    """Even the host must ask, because a shorter deadline could catch a rival asleep."""
    vacation = f"{pace.vacation_days} days of vacation each" if pace.vacation_days else "No vacations"
    wording = f"play on new terms: {pace.terms[0].lower()}{pace.terms[1:]} {vacation}"
    votes.put(user, table, "pace", wording, msgspec.to_builtins(pace))


@votes.motion("pace")
def _change_pace(table: Table, terms: Terms) -> None:
    with watching(table) as watch:
        watch.pace = watch.clock.pace = msgspec.convert(terms, Pace)
        for timer in watch.timers.values():
            timer.reset()
            timer.spare = None


def end(user: User, table: Table, winners: list[str]) -> None:
    watch = Watch(table)
    winners = list(dict.fromkeys(timer_of(watch, key).seat.key for key in winners))
    names = joined([seat_name(table, key) for key in winners])
    result = f"as a win for {names}" if winners else "with no winner"
    votes.put(user, table, "end", f"end the game {result}", {"winners": winners})


@votes.motion("end")
def _end(table: Table, terms: Terms) -> None:
    match = store.match_to_play(table)
    with store.running_rules(table):
        outcome = match.end(terms["winners"])
    store.append(table, match, outcome)
