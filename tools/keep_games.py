"""Saves games as this version stores them, for every later version to open: python -m tools.keep_games

Run it for each release. It writes tests/web/kept/VERSION, and never replaces what is there.
"""

import gzip
import json
import os
import sys
import tempfile
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from random import Random

import msgspec
from django.db import connection

from moothall.engine import set_up
from moothall.lab.games import random_act
from moothall.web.storage.backups import back_up
from moothall.web.storage.data import open_data

KEPT = Path(__file__).parents[1] / "tests" / "web" / "kept"
MODULES = ["tides-of-battle", "gold", "mercenaries", "special-units", "pacts", "hostages", "messenger-ravens"]
# The game, its players and modules, and how many moves are made.
UNFINISHED = [
    ("thrones", 6, MODULES, 130),
    ("houses", 4, [], 50),
    ("nations", 3, [], 30),
    ("knights", 4, [], 60),
]
FINISHED = [("thrones", 3), ("houses", 2), ("nations", 2)]


def play(table_id, moves):
    from moothall.web.tables import bots, store
    from moothall.web.tables.writer import locked

    table, random = locked(table_id), Random(1)
    match = store.match_to_play(table)
    while not match.ending and table.move_count <= moves:
        if match.questions:
            question = match.questions[0]
            store.append(table, match, match.answer(question.id, bots.think(match, question)))
        else:
            store.append(table, match, random_act(match, random))


def keep(target, folder):
    from moothall.web.accounts.models import Token, User
    from moothall.web.api.showing import table_view
    from moothall.web.clocks import sweep
    from moothall.web.clocks.pace import Pace
    from moothall.web.clocks.running import end
    from moothall.web.clocks.watch import set_pace
    from moothall.web.tables import log, store
    from moothall.web.tables.models import Table
    from moothall.web.tables.seating import create_table
    from moothall.web.tables.visits import visit_table
    from moothall.web.tables.writer import locked, writes
    from moothall.web.talk.speaking import say
    from moothall.web.talk.threads import TABLE

    host = User.objects.named("Host")

    def played(game, players, modules, moves):
        pace = Pace(deadline_seconds=timedelta(days=2).total_seconds())
        rules = set_up(game, players=players, modules=modules)
        table = create_table(host, rules, ["me"] * players, furnish=lambda table: set_pace(table, pace))
        writes(play)(table.id, moves)
        return visit_table(host, table.id)

    seen, records = {}, {}
    for plan in UNFINISHED:
        visit = played(*plan)
        say(visit, visit.seats[0], TABLE, "Shall we play on next year?", "")
        seen[visit.table.id] = {
            "game": plan[0],
            "questions": [question.id for question in table_view(visit).questions],
            "log": {entry.n: entry.line.text for entry in log.latest(visit, 5)},
        }
        assert not visit.table.finished
    for game, players in FINISHED:
        records[game] = store.record(played(game, players, [], 10**6).table)
    campaign = played("knights", 3, [], 60).table
    writes(lambda: end(host, locked(campaign.id), []))()
    records["knights"] = store.record(visit_table(host, campaign.id).table)
    # Their records are enough, and keep the database small.
    Table.objects.filter(status=Table.Status.FINISHED).delete()
    connection.cursor().execute("VACUUM")
    sweep.beat(timedelta.max)

    target.mkdir(parents=True)
    for game, record in records.items():
        (target / f"{game}.json.gz").write_bytes(gzip.compress(msgspec.json.encode(record), mtime=0))
    manifest = {"token": Token.issue(host, "Tests"), "tables": seen}
    (target / "seen.json").write_text(json.dumps(manifest, indent=1, ensure_ascii=False) + "\n")
    back_up(folder, target / "backup.zip")


if __name__ == "__main__":
    if (target := KEPT / version("moothall")).exists():
        sys.exit(f"{target} exists. Later versions must open it as it is.")
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as scratch:
        keep(target, open_data(Path(scratch)))
