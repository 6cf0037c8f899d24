"""Changes of player once the game has begun: resigning, replacing and taking over."""

from contextlib import suppress
from datetime import timedelta

from django.http import Http404
from django.utils.crypto import constant_time_compare

from moothall.engine import Act, Match, Unreadable, View
from moothall.engine.farewells import FAREWELLS
from moothall.engine.layouts import layouts
from moothall.web.accounts.models import User, new_key
from moothall.web.clocks import votes
from moothall.web.clocks.models import SavedDesk, Timer
from moothall.web.clocks.running import own_timers, timer_of
from moothall.web.clocks.votes import Terms
from moothall.web.clocks.watch import Watch, seat_name, watching
from moothall.web.notices import outbox
from moothall.web.tables import store
from moothall.web.tables.errors import HIDDEN, Conflict, NotAllowed
from moothall.web.tables.models import Seat, Table
from moothall.web.tables.writer import locked, writes

# At a table with no deadlines, this long a silence counts as a miss.
LONG_SILENCE = timedelta(days=3)
LEAP = 1000


def reseat(table: Table, timer: Timer, user: User | None, kind: Seat.Kind = Seat.Kind.PERSON) -> None:
    seat = timer.seat
    if seat.user_id:
        if seat.kind == Seat.Kind.PERSON:
            timer.former = [*timer.former, seat.user_id]
        if not table.seats.filter(user=seat.user_id).exclude(id=seat.id).exists():
            SavedDesk.objects.filter(table=table, user=seat.user_id).delete()
            outbox.withdraw(table, user=seat.user_id)
    seat.kind, seat.user, seat.invite = kind if user else Seat.Kind.BOT, user, new_key()
    seat.save()
    timer.misses, timer.stood_in, timer.on_offer = 0, False, user is None
    timer.away_until = timer.moved = None
    # The seat's private changes leave its old player's version, which must not fall or give their count.
    table.seating_changes += LEAP * (1 + table.private_changes.get(seat.key, 0) // LEAP)


def host_has_played(table: Table) -> bool:
    """Resigning does not make a referee of a player, who could take the seat again. A proxy never plays."""
    formers = Timer.objects.filter(seat__table=table).values_list("former", flat=True)
    seated = table.seats.filter(user=table.host_id, kind=Seat.Kind.PERSON).exists()
    return seated or any(table.host_id in users for users in formers)


def drop_instructions(table: Table, key: str) -> None:
    """Whoever plays the seat next has not seen them. A game that cannot be opened can still be left."""
    with suppress(Unreadable):
        match = store.match_to_play(table)
        while not match.ending and (names := match.driver.game.root.instructions.get(key)):
            with store.running_rules(table):
                outcome = match.act(key, next(iter(names)), None, "bot")
            store.append(table, match, outcome)


def vacancy(table: Table, key: str) -> str:
    name = seat_name(table, key)
    if table.is_campaign:
        return f"The seat of {name} is free until somebody takes it."
    return f"A bot plays {name} until somebody takes the seat."


def resign(user: User, table: Table, key: str | None) -> None:
    for timer in own_timers(Watch(table), user, key):
        drop_instructions(table, timer.seat.key)
    with watching(table) as watch:
        for timer in own_timers(watch, user, key):
            reseat(table, timer, None)
            text = f"{user.name} resigns. {vacancy(table, timer.seat.key)}"
            store.note(table, "resigned", text, weight="major", naming=[user])
        watch.tell_everyone("seat", "A player has resigned.")
    votes.recount(table)


def is_absent(watch: Watch, timer: Timer) -> bool:
    """Whether the host may look for another player without asking the table."""
    if timer.seat.user_id is None or timer.stood_in or timer.misses:
        return True
    waiting = not watch.pace.timed and watch.is_running(timer)
    return bool(waiting and timer.asked and watch.now - timer.asked >= LONG_SILENCE)


def replace(user: User, table: Table, key: str) -> None:
    """An absent player keeps the seat until it is taken. One who is still playing goes only by vote."""
    with watching(table) as watch:
        timer, name = timer_of(watch, key), seat_name(table, key)
        player = timer.seat.user
        if table.host_id == user.pk and (is_absent(watch, timer) or player == user):
            if not timer.on_offer:
                timer.on_offer, timer.stood_in = True, player is not None
                timer.seat.invite = new_key()
                timer.seat.save()
                whose = "" if table.is_campaign else " from a bot"
                store.note(table, "on-offer", f"The host looks for somebody to take over {name}{whose}.")
            player = None
        elif player is None:
            raise NotAllowed("Only the host can offer a bot's seat.")
    if player is None:
        votes.recount(table)
    elif len({user, *votes.present(table)} - {player}) < 2 and not is_absent(watch, timer):
        raise Conflict(f"{player.name} is still playing, and one voice is not enough to replace them.")
    else:
        terms = {"seat": key, "user": player.pk}
        votes.put(user, table, "replace", f"replace {player.name} as {name}", terms, without=player)


@votes.motion("replace")
def _replace(table: Table, terms: Terms) -> None:
    with watching(table) as watch:
        timer = watch.timers[terms["seat"]]
        if timer.seat.user_id != terms["user"]:
            raise Conflict("The seat has already changed hands.")
        reseat(table, timer, None)
        # A campaign's invite would let them straight back in.
        table.invite = new_key()
        table.save(update_fields=["invite"])
        store.note(table, "replaced", vacancy(table, timer.seat.key), weight="major")
    drop_instructions(table, terms["seat"])


def is_on_offer(seat: Seat) -> bool:
    return Timer.objects.filter(seat=seat, on_offer=True, seat__table__status=Table.Status.PLAYING).exists()


def barred(watch: Watch, timer: Timer, user_id: int | None) -> str:
    """Why someone may not take a seat over: nobody gets to know the secrets of two."""
    if user_id in timer.former:
        return ""
    if user_id == watch.table.host_id:
        return "The host cannot take another seat once the game has started."
    if user_id and any(user_id in (other.seat.user_id, *other.former) for other in watch.timers.values()):
        return "You have played another seat at this table, and know its secrets."
    return ""


@writes
def take_over(user: User, table_id: str, key: str, invite: str | None) -> None:
    """A public table needs no invite. A newcomer has a whole deadline; a former player, what was left."""
    table = locked(table_id)
    with watching(table) as watch:
        timer = watch.timers.get(key)
        if timer is None or not timer.on_offer or table.finished:
            raise Conflict("That seat has been taken.")
        if not (table.public if invite is None else constant_time_compare(invite, timer.seat.invite)):
            if table.public or user.pk in (table.host_id, *(other.seat.user_id for other in watch.people)):
                raise NotAllowed("That seat needs its own invite.")
            raise Http404(HIDDEN)
        if timer.seat.user_id == user.pk:
            watch.welcome(timer)
            return
        _seat(watch, timer, user, "takes over")
    drop_instructions(table, key)


def _seat(watch: Watch, timer: Timer, user: User, does: str) -> None:
    table = watch.table
    if reason := barred(watch, timer, user.pk):
        raise NotAllowed(reason)
    if user.pk not in timer.former:
        timer.reset()
        timer.asked, timer.vacation_taken = watch.now, timedelta()
    reseat(table, timer, user)
    text = f"{user.name} {does} {seat_name(table, timer.seat.key)}."
    store.note(table, "taken-over", text, weight="major", naming=[user])
    watch.welcome(timer)
    watch.run_or_stop(timer)
    if timer.questions:
        watch.call(timer)


def unused_seat(table: Table, view: View) -> Seat | None:
    """What a campaign's own invite leads to: a player's seat with no past, and no invite of its own."""
    if table.finished:
        return None
    layout = layouts()[table.setup.game]
    free = Timer.objects.filter(seat__table=table, seat__user=None, on_offer=False).select_related("seat")
    never_held = (timer.seat for timer in free.order_by("seat_id") if not timer.former)
    players = (seat for seat in never_held if seat.key != layout.keeper)
    return next((seat for seat in players if not layout.has_character(view, seat.key)), None)


@writes
def join_campaign(user: User, table_id: str, invite: str) -> None:
    table = locked(table_id)
    if table.seats.filter(user=user).exists():
        return  # The second of a double click.
    seat = unused_seat(table, store.match_to_play(table).view())
    if not (seat and constant_time_compare(invite, table.invite)):
        raise Conflict("That invite has no free seat left.")
    with watching(table) as watch:
        _seat(watch, watch.timers[seat.key], user, "joins as")


def farewell(match: Match, key: str) -> Act | None:
    """The game's own way for a seat to leave, if it has one now."""
    if not match.rules[FAREWELLS]:
        return None
    return next((act for act, _, _ in match.view(key).acts() if act.name in match.rules[FAREWELLS]), None)


def _farewell_of_empty_seat(table: Table, match: Match, key: str) -> Act:
    if timer_of(Watch(table), key).seat.user_id:
        raise Conflict("That seat has a player.")
    if act := farewell(match, key):
        return act
    raise Conflict("The rules give that seat no way to leave the game.")


def retire(user: User, table: Table, key: str) -> None:
    """Takes a seat that has no player out of the game, in the game's own way."""
    act = _farewell_of_empty_seat(table, store.match_to_play(table), key)
    wording = table.rules[FAREWELLS][act.name].wording.format(seat=seat_name(table, key))
    votes.put(user, table, "retire", wording, {"seat": key})


@votes.motion("retire")
def _retire(table: Table, terms: Terms) -> None:
    match, key = store.match_to_play(table), terms["seat"]
    act = _farewell_of_empty_seat(table, match, key)
    with store.running_rules(table):
        outcome = match.act(key, act.name, match.rules[FAREWELLS][act.name].answer, "bot")
    store.append(table, match, outcome)
    with watching(table) as watch:
        watch.timers[key].on_offer = False
