"""What Suggest fills in: a bot's advice for someone who plays only bots, and otherwise the default."""

import logging

from moothall.bots import bots
from moothall.engine import View
from moothall.engine.questions import Amended
from moothall.web.play.desk import Decision
from moothall.web.play.drafts import Draft, Sketch, spelt_out
from moothall.web.tables import store
from moothall.web.tables.bots import think
from moothall.web.tables.thinker import BotFault
from moothall.web.tables.visits import Visit

log = logging.getLogger(__name__)


def _is_advised(visit: Visit, view: View, decision: Decision) -> bool:
    """Advice would be unfair to another person at the table."""
    alone = sum(not seat.is_bot for seat in visit.seating) == 1
    return alone and decision.awaited and "standard" in bots(view.rules.game.id).found


def is_offered(visit: Visit, view: View, decision: Decision) -> bool:
    """A default of doing nothing would fill in nothing."""
    if _is_advised(visit, view, decision):
        return True
    return not Draft(decision.form, Sketch(decision.form.default())).untouched


def advice(visit: Visit, view: View, decision: Decision) -> Sketch | None:
    """The answer that a bot would give in this seat, from what the seat can see."""
    if not _is_advised(visit, view, decision):
        return None
    _, match = store.match_to_read(visit.table)
    question = next((question for question in match.questions if question.id == decision.key), None)
    if question is None:
        return None
    try:
        answer = think(match, question)
    except BotFault:
        log.exception("The bot could not advise at table %s.", visit.table.id)
        return None
    form = decision.form
    return Sketch(spelt_out(form, form.whole(answer) if isinstance(form, Amended) else answer))
