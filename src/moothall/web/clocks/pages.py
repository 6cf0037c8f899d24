"""The table's own page, where it is run rather than played."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from moothall.engine import MoothallError
from moothall.web.accounts.models import User
from moothall.web.clocks import votes
from moothall.web.tables.visits import visit_table


@require_safe
@never_cache
def manage(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    if not visit.table.started:
        return redirect(visit.table)
    return render(request, "clocks/manage.html", {"visit": visit, "table": visit.table})


@require_POST
@login_required
def vote(request: HttpRequest, table_id: str, vote_id: int) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    assert isinstance(request.user, User)
    try:
        votes.cast(request.user, table_id, vote_id, request.POST.get("agree") == "true")
    except MoothallError as error:
        messages.error(request, str(error))
    return redirect(visit.table)
