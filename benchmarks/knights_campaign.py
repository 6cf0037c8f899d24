"""How long a long campaign of Knights takes to open and to take an act, against a new one.

The long one's history is half a year of random acts, stored again and again. The new one is an import of
its state, so that the two differ only in their history.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from moothall.web.storage.data import open_data


def play(table_id, acts):
    from moothall.lab.games import random_act
    from moothall.web.tables import store
    from moothall.web.tables.models import LogLine, Move
    from moothall.web.tables.writer import locked

    table, random = locked(table_id), Random(1)
    match = store.match_to_play(table)
    while match.driver.game.state.now < 500:
        store.append(table, match, random_act(match, random))
    played, moves, lines = table.move_count, list(table.moves.values()), list(table.lines.values())
    for start in range(played, acts, played):
        Move.objects.bulk_create(Move(**row | {"id": None, "number": row["number"] + start}) for row in moves)
        LogLine.objects.bulk_create(
            LogLine(**row | {"id": None, "move": row["move"] + start}) for row in lines
        )
        table.move_count = start + played
    table.save()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--acts", type=int, default=20_000)
    acts = parser.parse_args().acts

    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from moothall.engine import set_up
    from moothall.web.accounts.models import User
    from moothall.web.tables.seating import create_table
    from moothall.web.tables.writer import writes

    user, client = User.objects.named("Referee"), Client(headers={"Host": "localhost"})
    client.force_login(user)
    old = create_table(user, set_up("knights", players=4))
    writes(play)(old.id, acts)
    exported = client.get(f"/tables/{old.id}/export/").json() | {"chronicle": []}
    upload = SimpleUploadedFile("campaign.json", json.dumps(exported).encode())
    pages = {
        "long": f"/tables/{old.id}/play/",
        "new": client.post("/games/knights/import/", {"file": upload}).url + "play/",
    }
    for what in ("open", "act"):
        taken = {name: [] for name in pages}
        for number in range(15):
            press = json.dumps({"act": "knights.free-roll", "seat": "referee", "key": f"{what}{number}"})
            for name, page in pages.items():
                started = time.process_time()
                response = client.post(page, {"press": press}) if what == "act" else client.get(page)
                taken[name].append(time.process_time() - started)
                assert response.status_code == 200
        long, new = (1000 * statistics.median(taken[name]) for name in pages)
        print(f"{what}: {long:.0f} CPU ms after {acts:,} acts, {new:.0f} when new, ratio {long / new:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        open_data(Path(folder))
        main()
