"""What a game master does besides pasting: resolving a turn, seating players and narrating."""

from collections.abc import Mapping, Sequence

from moothall.engine import Refusal
from moothall.post.text import folded
from moothall.web.clocks import handover, votes
from moothall.web.clocks.watch import watching
from moothall.web.forum.models import NAME_LENGTH, NARRATION_LENGTH, Forum
from moothall.web.forum.posting import names_at
from moothall.web.tables import store
from moothall.web.tables.errors import Conflict, NotAllowed
from moothall.web.tables.models import Seat, Table
from moothall.web.tables.visits import Visit
from moothall.web.tables.writer import locked, writes


def is_game_master(visit: Visit) -> bool:
    """A host who has played is none, because a game master sees the players' secrets."""
    return visit.is_host and not handover.host_has_played(visit.table)


def _hosted(visit: Visit) -> Table:
    if not visit.is_host:
        raise NotAllowed("Only the host can do that.")
    return locked(visit.table.id)


def _mastered(visit: Visit) -> Table:
    if not is_game_master(visit):
        raise NotAllowed("Only a host who does not play can do that.")
    return locked(visit.table.id)


@writes
def resolve(visit: Visit, questions: Sequence[str]) -> None:
    """Gives the default to the proxy seats' questions that were on show, and to none that follow them."""
    table = _mastered(visit)
    match = store.match_to_play(table)
    proxies = set(table.seats.filter(kind=Seat.Kind.PROXY).values_list("key", flat=True))
    names, before = names_at(table, match.view()), table.move_count
    while question := next((q for q in match.questions if q.id in questions and q.seat in proxies), None):
        store.note(table, "unposted", f"{names[question.seat][0]} has not posted, so the default stands.")
        with store.running_rules(table):
            outcome = match.answer(question.id, question.form.default(), "timeout")
        assert outcome is not None
        store.append(table, match, outcome)
    if table.move_count == before:
        raise Conflict("Those decisions have been settled already.")


@writes
def name_players(visit: Visit, given: Mapping[str, str]) -> None:
    table = _mastered(visit)
    _name(table, {seat: name for seat, name in given.items() if seat in visit.seats})


def _name(table: Table, given: Mapping[str, str]) -> None:
    forum = Forum.of(table)
    forum.players |= {seat: " ".join(name.split()) for seat, name in given.items()}
    forum.save()
    names = names_at(table, store.match_to_play(table).view())
    for seat in given:
        if len(name := forum.players[seat]) > NAME_LENGTH or not name.isprintable():
            raise Refusal(f"A player's name has at most {NAME_LENGTH} printable characters.")
        others = (folded(its) for other in names if other != seat for its in names[other])
        if name and folded(name) in others:
            raise Refusal(f"{name} could be taken for another player in a heading.")


@writes
def seat_latecomer(visit: Visit, key: str, name: str) -> None:
    """A player on the forum takes over from a bot."""
    _hand_over(_mastered(visit), key, Seat.Kind.BOT, name)


@writes
def hand_to_bot(visit: Visit, key: str) -> None:
    _hand_over(_mastered(visit), key, Seat.Kind.PROXY, "")


def _hand_over(table: Table, key: str, held_by: Seat.Kind, name: str) -> None:
    if table.finished or not table.seats.filter(key=key, kind=held_by).exists():
        raise Conflict("That seat cannot change hands now.")
    _name(table, {key: name})
    faction = names_at(table, store.match_to_play(table).view())[key][0]
    with watching(table) as watch:
        timer = watch.timers[key]
        if held_by == Seat.Kind.BOT:
            timer.reset()
            handover.reseat(table, timer, table.host, Seat.Kind.PROXY)
            text = f"{Forum.of(table).players[key] or 'A new player'} joins, and takes over {faction}."
        else:
            handover.reseat(table, timer, None)
            timer.on_offer = False
            text = handover.vacancy(table, key)
        store.note(table, "taken-over", text, weight="major")
    handover.drop_instructions(table, key)
    votes.recount(table)


@writes
def choose_orders(visit: Visit, open_orders: bool) -> None:
    """Posts that were sealed stay so."""
    table = _mastered(visit)
    forum = Forum.of(table)
    if forum.open_orders != open_orders:
        forum.open_orders = open_orders
        forum.save()
        now = "open as they are posted" if open_orders else "sealed"
        store.note(table, "orders", f"From now on, orders from the forum are {now}.")


@writes
def narrate(visit: Visit, turn: int, text: str) -> None:
    if len(text) > NARRATION_LENGTH:
        raise Refusal(f"Narration may run to {NARRATION_LENGTH:,} characters.")
    forum = Forum.of(_hosted(visit))
    forum.narration[str(turn)] = text.replace("\0", "").strip()
    forum.save()


@writes
def mark_posted(visit: Visit, lines: int) -> None:
    forum = Forum.of(_hosted(visit))
    forum.posted = lines
    forum.save()
