"""Who sits at a table, by what name, and whether they have posted."""

from typing import NamedTuple

from msgspec import UNSET

from moothall.engine import Match
from moothall.engine.scene import Faction
from moothall.post.decisions import decisions_of
from moothall.post.names import Lexicon
from moothall.web.forum import posting
from moothall.web.forum.models import Forum
from moothall.web.tables.models import Seat
from moothall.web.tables.visits import Visit


class Player(NamedTuple):
    """`orders` are the sealed ones that stand, and are known only for a seat that the visitor holds."""

    seat: Seat
    faction: Faction
    name: str
    poster: str
    mine: bool
    doing: str
    has_posted: bool
    orders: list[str]


def players(visit: Visit, match: Match) -> list[Player]:
    view = match.view()
    names, posters = posting.names_at(visit.table, view), Forum.of(visit.table).players
    factions = {faction.id: faction for faction in (*view.rules.seats, *view.scene().factions)}
    doing = {awaited.seat: awaited.doing for awaited in view.awaited}
    found = []
    for seat in visit.seating:
        key, mine = seat.key, seat.key in visit.seats
        sealed = [each for each in match.driver.asked if each.seat == key and each.reply is not UNSET]
        decisions = decisions_of(Lexicon(match.view(key))) if mine and sealed else []
        orders = [
            text
            for decision in decisions
            if decision.question and decision.question.reply is not UNSET
            for text in decision.in_words(decision.question.reply)
        ]
        poster, awaited = posters.get(key, ""), doing.get(key, "")
        found.append(Player(seat, factions[key], names[key][0], poster, mine, awaited, bool(sealed), orders))
    return found
