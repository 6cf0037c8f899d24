"""The log as a game's own pages show it, and as a document."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from moothall.engine import Line
from moothall.post.markup import FORMATS, Block, written
from moothall.post.reports import narration, story
from moothall.web.tables import log
from moothall.web.tables.models import LogLine, read_line
from moothall.web.tables.undone import Undone
from moothall.web.tables.visits import Visit, visit_table

ENTRY = ".entry"


def recent(visit: Visit, count: int) -> list[tuple[Line, bool, bool]]:
    """The last lines, and whether each is of the last move, and undone.

    They are unnumbered, so that a long log costs no more.
    """
    rows = list(log.heard(visit).order_by("-id").values_list("move", "line")[:count])
    undone, lines = Undone(visit.table), ((move, read_line(line)) for move, line in reversed(rows))
    return [(line, move == rows[0][0], undone.has_line(move, line)) for move, line in lines]


@gzip_page
@require_GET
def document(request: HttpRequest, table_id: str, style: str) -> HttpResponse:
    """It is meant to be posted, so it leaves out even the caller's own secrets."""
    table = visit_table(request.user, table_id).table
    if style not in FORMATS:
        raise Http404(f"A chronicle comes as {', '.join(FORMATS)}.")
    blocks = [Block("title", table.name)]
    for line in log.standing(table, table.lines.filter(hearers=LogLine.EVERYONE)):
        blocks += narration(line.text) if line.kind.endswith(ENTRY) else story([line])
    name = f"chronicle-{table.id}.{'md' if style == 'markdown' else 'txt'}"
    return HttpResponse(
        written(blocks, FORMATS[style]) + "\n",
        content_type=f"{FORMATS[style].media_type}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
