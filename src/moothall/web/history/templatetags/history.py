from typing import Any

from django import template

from moothall.web.history import bookmarks
from moothall.web.tables.visits import Visit

register = template.Library()
# With fewer new lines than this, the end of the log says it all.
FEWEST = 6
HEADLINES = 5
MOST_LINES = 2000


@register.inclusion_tag("history/missed.html")
def missed(visit: Visit) -> dict[str, Any]:
    news = [line for line in bookmarks.unread(visit, MOST_LINES) if line.weight in ("major", "plain")]
    headlines = [line for line in news if line.weight == "major" or line.audience is not None] or news
    return {
        "table": visit.table,
        "after": bookmarks.last_seen(visit) if len(news) >= FEWEST else None,
        "count": len(news),
        "headlines": headlines[-HEADLINES:] if len(news) >= FEWEST else [],
    }
