from typing import Any

from django import template

from moothall.web.clocks import votes
from moothall.web.tables.visits import Visit

register = template.Library()


@register.inclusion_tag("clocks/votes.html")
def open_votes(visit: Visit) -> dict[str, Any]:
    found = [] if visit.table.finished else visit.table.votes.select_related("proposer")
    return {"visit": visit, "votes": [(vote, votes.undecided(vote)) for vote in found]}
