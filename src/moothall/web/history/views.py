from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from moothall.engine.layouts import layouts
from moothall.web.history import bookmarks
from moothall.web.history.replay import Replay
from moothall.web.history.secrets import secret_panels, secret_pieces
from moothall.web.history.templatetags.history import missed
from moothall.web.numbers import whole_number
from moothall.web.play.picture import Picture
from moothall.web.play.rulebook import address
from moothall.web.tables import log, store
from moothall.web.tables.visits import visit_table


@never_cache
@require_http_methods(["GET", "POST"])
def bookmark(request: HttpRequest, table_id: str) -> HttpResponse:
    """A page reports its last line or its version as it is left, and asks what it missed on return."""
    visit = visit_table(request.user, table_id)
    if request.method == "GET":
        return render(request, "history/missed.html", missed(visit))
    if request.POST.get("version") == str(visit.version):
        bookmarks.place_at_end(visit)
    else:
        bookmarks.place(visit, whole_number(request.POST.get("line")) or 0)
    return HttpResponse(status=204)


@gzip_page
@never_cache
@require_safe
def catch_up(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    if not visit.table.started:
        return redirect(visit.table)
    after = whole_number(request.GET.get("after"))
    after = bookmarks.last_seen(visit) or 0 if after is None else after
    view, public_view = visit.view(), replace(visit, only=()).view()
    with store.running_rules(visit.table):
        page, public = Picture(view), public_view.scene()
    pieces = secret_pieces(page.scene, public)
    context = {
        "visit": visit,
        "table": visit.table,
        "page": page,
        "factions": page.factions,
        "rules_url": address(view.rules, visit.table.id),
        "after": after,
        "missed": log.after(visit, after, bookmarks.MOST_UNREAD),
        "panels": secret_panels(page.scene, public),
        "pieces": [(page.words.name(piece.area), piece) for piece in pieces],
        "sealed": [(q.prompt, q.form.say(q.reply, page.words)) for q in view.sealed],
        "confided": log.confided(visit),
    }
    return render(request, "history/catch_up.html", context)


@gzip_page
@never_cache
@require_safe
def replay(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    if not visit.table.started:
        return redirect(visit.table)
    reel = Replay(visit)
    last, index = len(reel.frames) - 1, whole_number(request.GET.get("frame"))
    index = reel.holding(whole_number(request.GET.get("line")) or 0) if index is None else min(index, last)
    view = reel.view(reel.frames[index])
    with store.running_rules(visit.table):
        page = Picture(view, home=visit.seats)
    context = {
        "visit": visit,
        "table": visit.table,
        "page": page,
        "factions": page.factions,
        "rules_url": address(view.rules, visit.table.id),
        "index": index,
        "last": last,
        "lines": reel.lines(reel.frames[index]),
    }
    if layout := layouts().get(game := view.rules.game.id):
        with store.running_rules(visit.table):
            context |= layout.show(view, {}) | {"game_id": game, "offers": (), "replaying": True}
        return render(request, f"{game}/replay.html", context)
    return render(request, "history/frame.html" if "parts" in request.GET else "history/replay.html", context)
