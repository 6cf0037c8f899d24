from typing import Any

from django import template

from moothall.engine.scene import Faction
from moothall.web.tables.visits import Visit
from moothall.web.talk import threads
from moothall.web.talk.models import Message
from moothall.web.talk.parlour import Parlour

register = template.Library()


@register.inclusion_tag("talk/opener.html")
def talk_opener(visit: Visit) -> dict[str, Any]:
    return {"table": visit.table, "unread": threads.unread(visit).total(), "heard": visit.talk_heard}


@register.filter
def speaker(message: Message, parlour: Parlour) -> Faction | None:
    return parlour.factions.get(message.seat)
