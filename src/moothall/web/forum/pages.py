"""The report's page, and the map's address."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from moothall.post import markup
from moothall.post.markup import FORMATS, SHORTEST_PART, Block
from moothall.web.forum import reporting, running
from moothall.web.forum.models import NARRATION_LENGTH
from moothall.web.forum.reporting import Report
from moothall.web.forum.roll import players
from moothall.web.numbers import whole_number
from moothall.web.parts import origin
from moothall.web.tables.errors import HIDDEN
from moothall.web.tables.models import Table
from moothall.web.tables.visits import Visit, visit_table

_REMEMBERED = ("format", "longest")


class Choices(forms.Form):
    turn = forms.IntegerField(min_value=0, required=False)
    format = forms.ChoiceField(choices=[(key, style.name) for key, style in FORMATS.items()], required=False)
    longest = forms.IntegerField(min_value=SHORTEST_PART, required=False)
    new = forms.BooleanField(required=False)

    @classmethod
    def of(cls, request: HttpRequest) -> "Choices":
        """A game master's forum stays the same from turn to turn, so its format and limit are remembered."""
        form = cls(request.session.get("report", {}) | request.GET.dict())
        form.is_valid()
        if "format" in request.GET and request.user.is_authenticated:
            request.session["report"] = {name: form.cleaned_data.get(name) for name in _REMEMBERED}
        return form

    @property
    def style(self) -> str:
        return self.cleaned_data.get("format") or "bbcode"

    def posts(self, blocks: list[Block]) -> list[str]:
        style, longest = FORMATS[self.style], self.cleaned_data.get("longest")
        return markup.split(blocks, style, longest) if longest else [markup.written(blocks, style)]


@never_cache
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    if not visit.table.started:
        return redirect(visit.table)
    form = Choices.of(request)
    chosen, parts = form.cleaned_data, form.posts
    found = Report(visit.table, chosen.get("turn"))
    if request.method == "POST":
        return _noted(request, visit, found)
    only_new = chosen["new"] and found.is_current
    blocks = found.blocks(origin(request), only_new)
    notes = [(player, found.note(player.seat.key)) for player in players(visit, found.now) if player.mine]
    context = {
        "visit": visit,
        "table": found.table,
        "report": found,
        "form": form,
        "formats": FORMATS,
        "only_new": only_new,
        "blocks": blocks,
        "parts": parts(blocks),
        "notes": [
            (player, parts([Block("title", f"For {player.name}"), *its])) for player, its in notes if its
        ],
        "reference": parts(reference) if (reference := found.reference()) else [],
        "narration": found.forum.narration.get(str(found.turn), ""),
        "narration_length": NARRATION_LENGTH,
        "map": found.map_path(found.turn),
        "is_local": not settings.PUBLIC_URL,
    }
    return render(request, "forum/report.html", context)


def _noted(request: HttpRequest, visit: Visit, found: Report) -> HttpResponse:
    if (posted := whole_number(request.POST.get("posted"))) is not None:
        running.mark_posted(visit, min(posted, found.told))
        messages.success(request, "The next report can take up from here.")
        return redirect("forum:desk", visit.table.id)
    running.narrate(visit, found.turn, request.POST.get("narration", ""))
    new = "&new=on" * ("new" in request.GET)
    return redirect(f"{reverse('forum:report', args=[visit.table.id])}?turn={found.turn}{new}")


@require_safe
@cache_control(max_age=60)
def picture(request: HttpRequest, table_id: str, key: str, turn: int | None = None) -> HttpResponse:
    table = Table.objects.filter(id=table_id).first()
    if table is None or not constant_time_compare(key, reporting.map_key(table)):
        raise Http404(HIDDEN)
    return HttpResponse(reporting.picture(table, turn), content_type="image/png")
