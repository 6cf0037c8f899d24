from contextlib import suppress
from typing import Any

from django import template

from moothall.engine import MoothallError
from moothall.web.revisions import correcting, taking_back
from moothall.web.revisions.models import Slate
from moothall.web.tables.visits import Visit

register = template.Library()
register.filter(taking_back.may_take_back)


@register.filter
def may_correct(visit: Visit) -> bool:
    with suppress(MoothallError):
        correcting.check_corrector(visit.caller.pk, visit.table)
        return True
    return False


@register.inclusion_tag("revisions/start.html", takes_context=True)
def starting_position(context: template.Context, visit: Visit) -> dict[str, Any]:
    """Players see what the host has entered before they sit down to it."""
    slate = Slate.objects.filter(table=visit.table).first()
    shown = {"visit": visit, "table": visit.table, "slate": slate, "csrf_token": context.get("csrf_token")}
    if slate and not visit.table.held:
        with suppress(MoothallError):
            shown["said"] = correcting.worked(visit.table, slate.wanted.changes).amendment.said
    return shown
