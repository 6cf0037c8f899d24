"""The desk at which posts are pasted."""

import re
import secrets
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from moothall.engine import MoothallError
from moothall.engine.words import joined
from moothall.post.threads import Receipt
from moothall.web.forum import posting, running
from moothall.web.forum.models import NAME_LENGTH, Forum, Taken
from moothall.web.forum.reporting import deadline
from moothall.web.forum.roll import players
from moothall.web.play.rulebook import address
from moothall.web.tables import store
from moothall.web.tables.errors import NotAllowed
from moothall.web.tables.visits import Visit, visit_table


def seated(request: HttpRequest, table_id: str) -> Visit:
    visit = visit_table(request.user, table_id)
    if visit.is_spectator and not visit.is_host:
        raise NotAllowed("You have no seat at this table.")
    return visit


@never_cache
@require_http_methods(["GET", "POST"])
def desk(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = seated(request, table_id)
    if not visit.table.started:
        return redirect(visit.table)
    return _desk(request, table_id, _pasted(request, visit) if request.method == "POST" else {})


def _desk(request: HttpRequest, table_id: str, context: dict[str, Any]) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    table, match = store.match_to_read(visit.table)
    with store.running_rules(table):
        seats, scene = players(visit, match), match.view().scene()
    by_seat = {player.seat.key: player for player in seats}
    missing = [player for player in seats if player.doing and player.mine]
    receipts = [(by_seat.get(each.post.seat or ""), each) for each in context.get("receipts", ())]
    begun = Taken.objects.filter(table=table).exists()
    context |= {
        "visit": visit,
        "table": table,
        "scene": scene,
        "rules_url": address(table.rules, table.id),
        "players": seats,
        "receipts": receipts,
        "refused": [(player, each) for player, each in receipts if each.problems and not each.early],
        "missing": joined([player.name for player in missing]) if missing else "",
        "bots": [player for player in seats if player.seat.is_bot],
        "naming_first": visit.is_proxy and not (receipts or begun or any(each.poster for each in seats)),
        "questions": [question.id for question in match.questions if question.seat in visit.seats],
        "due": deadline(table),
        "moment": posting.moment(match, visit.seats),
        "key": secrets.token_hex(8),
        "is_master": running.is_game_master(visit),
        "open_orders": Forum.of(table).open_orders,
        "name_length": NAME_LENGTH,
    }
    return render(request, "forum/desk.html", context)


def _pasted(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    given, only_checked = request.POST, "check" in request.POST
    text, seat, as_new = given.get("text", ""), given.get("seat") or None, "as_new" in given
    kept = {"text": text, "chosen": seat}
    try:
        posts = posting.read(visit, text, seat)
        if only_checked:
            taken = posting.rehearse(visit, posts, as_new)
        else:
            taken = posting.take(visit, posts, given.get("moment", ""), given.get("key", "")[:64], as_new)
    except MoothallError as error:
        return kept | {"error": str(error)}
    if only_checked or taken.hasty:
        has_old = any(receipt.status == "old" for receipt in taken.receipts)
        return kept | taken._asdict() | {"only_checked": True, "has_old": has_old or as_new, "as_new": as_new}
    return kept | taken._asdict() | _left_in_the_box(visit, text, taken)


def _left_in_the_box(visit: Visit, text: str, taken: posting.Delivery) -> dict[str, Any]:
    """A post stays until it is taken. So does a missing player's old one, which may be meant again."""
    receipts = taken.receipts
    latest = {receipt.post.seat: receipt for receipt in receipts}
    missing = () if taken.moved_on else visit.table.seats.filter(awaited=True).values_list("key", flat=True)
    again = [each for seat, each in latest.items() if each.status == "old" and seat in missing]
    untaken = [each for each in receipts if each.status in ("refused", "empty") or each in again]
    left = _lines_of(text, receipts, untaken)
    early = _lines_of(text, receipts, [each for each in receipts if each.early])
    return {
        "text": "\n".join(left.values()).rstrip(),
        "line_numbers": " ".join(map(str, left)),
        "early": "\n".join(early.values()).strip(),
        "has_old": bool(again),
    }


def _lines_of(text: str, receipts: list[Receipt], wanted: list[Receipt]) -> dict[int, str]:
    """The lines of only some of the posts, by their numbers in the whole text."""
    lines = re.split(r"\r\n|[\r\n]", text)
    ends = [receipt.post.begins for receipt in receipts[1:]] + [len(lines) + 1]
    spans = (range(each.post.begins, end) for each, end in zip(receipts, ends, strict=True) if each in wanted)
    return {number: lines[number - 1] for span in spans for number in span}


@require_POST
def run(request: HttpRequest, table_id: str, action: str) -> HttpResponse:
    visit, given = visit_table(request.user, table_id), request.POST
    try:
        match action:
            case "resolve":
                running.resolve(visit, given.getlist("question"))
                if not given.get("early"):
                    return redirect("forum:report", table_id)
                messages.success(request, "Resolved. The posts that were waiting are in the box.")
                waiting = {"text": given["early"], "early": given["early"], "chosen": given.get("chosen")}
                return _desk(request, table_id, waiting)
            case "players":
                names = {key: given[f"name-{key}"] for key in visit.seats if f"name-{key}" in given}
                running.name_players(visit, names)
                running.choose_orders(visit, given.get("orders") == "open")
                messages.success(request, "Saved.")
            case "seat":
                running.seat_latecomer(visit, given.get("seat", ""), given.get("name", ""))
            case "unseat":
                running.hand_to_bot(visit, given.get("seat", ""))
            case _:
                raise Http404("That is not one of this page's buttons.")
    except MoothallError as error:
        messages.error(request, str(error))
    return redirect("forum:desk", table_id)
