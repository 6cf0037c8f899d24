"""Plays the bots' seats. They think away from the writer, and move through it like anyone."""

import logging
import time
from typing import Any

from moothall.engine import Closed, Match, Question
from moothall.engine.asides import Aside
from moothall.engine.forms import Json
from moothall.engine.play import Owed
from moothall.web.storage import postgres, quick
from moothall.web.tables import store
from moothall.web.tables.errors import OUTAGES, Unavailable
from moothall.web.tables.models import Table
from moothall.web.tables.moves import answer_for
from moothall.web.tables.thinker import thinker
from moothall.web.tables.waits import waits
from moothall.web.tables.writer import locked, writes
from moothall.web.workers import Rest, Worker

log = logging.getLogger(__name__)
RETRY_SECONDS = 60
# Nothing announces that another process died while its bot was thinking.
REST_SECONDS = 5
_AWAITING_BOTS = """id IN (
    SELECT table_id FROM tables_seat LEFT JOIN clocks_timer ON seat_id = id
    WHERE kind = 'bot' AND awaited = TRUE AND coalesce(answerable, TRUE)
) ORDER BY id"""


def tables_awaiting_bots() -> list[str]:
    """In a campaign the keeper acts for a free seat, and a bot would get there first."""
    return [table.id for table in quick.select(Table, _AWAITING_BOTS) if not table.is_campaign]


def move_a_bot(table_id: str) -> None:
    """Answers one question. A bot that fails gives the default, so that its table can play on."""
    table, match = store.match_to_read(quick.select(Table, "id = %s", table_id)[0])
    seats = tuple(seat.key for seat in table.read_seats() if seat.is_bot)
    question = next((question for question in match.questions if question.seat in seats), None)
    if question is None:
        _make_owed_act(table_id)
        return
    try:
        answer_for(table_id, seats, question.id, think(match, question), "bot")
    except Closed:
        return
    except Unavailable:
        raise
    except Exception:
        # If someone moved while the bot was thinking, its answer may rightly have been refused.
        if Table.objects.filter(id=table_id, move_count=table.move_count).exists():
            log.exception("The bot failed on %s at table %s.", question.kind.name, table_id)
            answer_for(table_id, seats, question.id, question.form.default(), "bot")


@writes
def _make_owed_act(table_id: str) -> None:
    table = locked(table_id)
    match = store.match_to_play(table)
    for wait in waits(match).values():
        if isinstance(wait, Owed) and wait.act and table.seats.filter(key=wait.seat, user=None).exists():
            with store.running_rules(table):
                outcome = match.act(wait.seat, wait.act, wait.answer, "bot")
            store.append(table, match, outcome)
            return


def think(match: Match, question: Question[Any], faithful: bool = False) -> Json:
    return thinker.think(match, question.id, faithful)


def weigh(match: Match, aside: Aside) -> Json:
    return thinker.think(match, aside.key)


class BotRunner(Worker):
    """Its queue is the seats that the database shows as awaited, so a restart loses nothing."""

    def __init__(self) -> None:
        super().__init__("bots")
        self._retry_at: dict[str, float] = {}

    def work(self) -> Rest:
        """Moves once at each table."""
        now = time.monotonic()
        self._retry_at = {table_id: when for table_id, when in self._retry_at.items() if when > now}
        awaiting = [table_id for table_id in tables_awaiting_bots() if table_id not in self._retry_at]
        for table_id in awaiting:
            if self.stopping:
                break
            try:
                with postgres.if_free(f"bots at {table_id}") as free:
                    if free:
                        move_a_bot(table_id)
            except (Unavailable, *OUTAGES):
                raise
            except Exception as error:
                log.error("The bots at table %s are stuck, and will try again. %s", table_id, error)
                self._retry_at[table_id] = now + RETRY_SECONDS
        return Rest(REST_SECONDS, idle=not awaiting)
