from typing import Any

from django import template

from moothall.web.history import bookmarks
from moothall.web.tables import log
from moothall.web.tables.visits import Visit

register = template.Library()
# With fewer new lines than this, the end of the log says it all.
FEWEST = 6
HEADLINES = 5
MOST_LINES = 2000


@register.inclusion_tag("history/missed.html")
def missed(visit: Visit) -> dict[str, Any]:
    seen = bookmarks.last_seen(visit)
    lines = [] if seen is None else log.after(visit, seen, MOST_LINES)
    news = [line for _, line, undone in lines if not undone and line.weight in ("major", "plain")]
    headlines = [line for line in news if line.weight == "major" or line.audience is not None] or news
    return {
        "table": visit.table,
        "after": seen,
        "count": len(news),
        "headlines": headlines[-HEADLINES:] if len(news) >= FEWEST else [],
    }
