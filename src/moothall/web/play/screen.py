"""The big screen: the invite while the seats fill, and then the game as a spectator sees it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from moothall.engine import MoothallError
from moothall.engine.layouts import layouts
from moothall.web.layouts.pages import own_page
from moothall.web.play.desk import Desk
from moothall.web.play.page import Page
from moothall.web.play.views import trouble
from moothall.web.tables import store
from moothall.web.tables.pages.room import seating_plan
from moothall.web.tables.visits import visit_table


@gzip_page
@never_cache
@require_http_methods(["GET", "POST"])
def big_screen(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    if not visit.table.started:
        return render(request, "play/screen/gathering.html", seating_plan(request, visit))
    if "HX-Request" in request.headers:
        # The last seat has been taken.
        return HttpResponseClientRefresh()
    visit.only = ()
    if layout := layouts().get(visit.table.setup.game):
        return own_page(request, visit, layout, big_screen=True)
    try:
        view = visit.view()
        with store.running_rules(visit.table):
            page = Page(visit, view, Desk())
    except MoothallError as error:
        return trouble(request, visit, error)
    context = {"page": page, "table": visit.table, "factions": page.factions, "screen": True}
    return render(request, f"play/screen/{'parts' if 'parts' in request.POST else 'page'}.html", context)
